package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// This file turns a Refresh into findings for the report on its delta.

// AddTo gives a delta's report the finding stale-delta if the block is stale,
// and points the blockers that a rebase would clear to that command.
func (r Refresh) AddTo(f *semantic.File) {
	if r.Merge == nil || f == nil {
		return
	}
	rebase, renamed := "run git specdiff rebase "+f.Change, false
	merged := mdspec.Parse(r.Merge.Text(merge.Markers{Favor: merge.FavorOurs}))
	for i, blocker := range f.Findings {
		switch {
		case blocker.Subject != r.Block.Name:
		case blocker.Rule == finding.TargetNotFound:
			renamed = true
			f.Findings[i] = blocker.About(r.Block.Mention(), blocker.Fact, "it is now called "+finding.Quote(r.Current.Name)+", so "+rebase)
		case blocker.Rule == finding.ScenarioDropped && hasScenariosOf(merged, r.Current):
			f.Findings[i] = blocker.About(r.Block.Mention(), blocker.Fact, "the baseline has changed since, so "+rebase)
		}
	}
	fact, advice := finding.Quote(r.Block.Name)+" was written before "+r.source()+" and would undo ", rebase
	if len(r.Commits) > 1 {
		fact += "them"
	} else {
		fact += "it"
	}
	if !r.Merge.Clean() {
		fact, advice = fact+", and both changed the same text", rebase+", and resolve the conflict"
	}
	if f.Kind == semantic.ArchivedDelta {
		advice = "put that edit back into the baseline"
	}
	stale := finding.StaleDelta.About(r.Block.Mention(), fact, advice)
	stale.Details = slices.Concat(lackingEdits(compareTexts(r.Block.Wording(), merged.Text).Changes), conflictingEdits(r.Merge))
	if !renamed || len(stale.Details) > 1 { // a rename alone is told by the blocker
		f.Findings = append(f.Findings, stale)
	}
}

func hasScenariosOf(block *mdspec.Spec, requirement *mdspec.Part) bool {
	return !slices.ContainsFunc(requirement.Children, func(wanted mdspec.Part) bool {
		return !slices.ContainsFunc(block.Parts(), func(p mdspec.Part) bool { return p.Kind == mdspec.Scenario && p.Name == wanted.Name })
	})
}

// source names the commits whose edits the block would undo.
func (r Refresh) source() string {
	if len(r.Commits) == 0 {
		return "an uncommitted edit"
	}
	names := make([]string, len(r.Commits))
	for i, commit := range r.Commits {
		names[i] = commit.Short() + " (" + commit.Subject + ")"
	}
	if r.EarlierCommits {
		names = append(names, "and earlier commits")
	}
	return strings.Join(names, ", ")
}

// lackingEdits returns a line for each edit, in its place. The diffs lead from the block to its merge.
func lackingEdits(diffs []semantic.PartDiff) []string {
	var lines []string
	for _, d := range diffs {
		where := ""
		if !d.IsRequirement() {
			where = finding.Quote(d.Part().Name) + ": "
		}
		switch d.Op {
		case semantic.Added:
			lines = append(lines, "lacks "+markEdits("", heading(d.After)))
		case semantic.Removed:
			lines = append(lines, "lacks "+markEdits(heading(d.Before), ""))
		case semantic.Modified:
			if d.Renamed {
				lines = append(lines, "lacks "+markEdits(heading(d.Before), heading(d.After)))
			}
			for _, line := range d.Lines() {
				if line.Op != semantic.Unchanged {
					lines = append(lines, "lacks "+where+markEdits(blockText(line.Before), blockText(line.After)))
				}
			}
			lines = append(lines, lackingEdits(d.Children)...)
		}
	}
	return lines
}

func conflictingEdits(merged *merge.Result) []string {
	var lines []string
	for _, c := range merged.Conflicts() {
		lines = append(lines, "the baseline has "+markEdits(c.Base, c.Theirs), "but the delta has "+markEdits(c.Base, c.Ours))
	}
	return lines
}

func heading(p *mdspec.Part) string { return strings.TrimPrefix(p.Label+": "+p.Name, ": ") }

func blockText(b *mdspec.Block) string {
	if b == nil {
		return ""
	}
	return b.Keyword + " " + b.Text
}

// markEdits writes the new text on one line, with its edits marked [-so-]{+and so+}, and a few words around each.
func markEdits(old, fresh string) string {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	d := words.Compare(oneLine(old), oneLine(fresh))
	defer d.Release()
	var line strings.Builder
	runs := d.Runs()
	for i, run := range runs {
		line.WriteString(shorten(run.Kept, i > 0, i < len(runs)-1))
		if strings.HasPrefix(cmp.Or(run.Removed, run.Added), " ") {
			line.WriteString(" ")
			run.Removed, run.Added = strings.TrimPrefix(run.Removed, " "), strings.TrimPrefix(run.Added, " ")
		}
		if run.Removed != "" {
			line.WriteString("[-" + run.Removed + "-]")
		}
		if run.Added != "" {
			line.WriteString("{+" + run.Added + "+}")
		}
	}
	return cmp.Or(line.String(), "nothing")
}

// shorten cuts a long unchanged text down to the words next to the edit before it, after it, or both.
func shorten(text string, editBefore, editAfter bool) string {
	const context = 6 // words
	all := strings.Split(text, " ")
	if len(all) <= 2*context {
		return text
	}
	kept := []string{"…"}
	if editBefore {
		kept = slices.Concat(all[:context], kept)
	}
	if editAfter {
		kept = append(kept, all[len(all)-context:]...)
	}
	return strings.Join(kept, " ")
}
