package stale

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

const mostCommitsNamed = 3

// MergeEdit returns the edit that puts the block's Merge in its place, in the delta at a path.
func (v Verdict) MergeEdit(path string, markers merge.Markers) finding.Edit {
	return finding.Edit{Path: path, Span: v.WordingSpan(), Text: strings.TrimSuffix(v.Merge.Text(markers), "\n")}
}

// BaseEdit returns the edit which records that the block's author has seen the current requirement.
func (v Verdict) BaseEdit(path string) finding.Edit {
	var older []mdspec.Entry // for a clone that lacks the current version, which may never be pushed
	if committed := v.committed.Entry(v.current.Name); committed.Part != nil {
		older = append(older, committed)
	}
	span, text := v.Delta.BaseEdit(v.Name, v.current, older...)
	return finding.Edit{Path: path, Span: span, Text: text}
}

// Findings returns the finding stale-delta if the block is stale, given the comparison of its delta. It also returns,
// with new advice, the blockers that the merge would clear. onto is the revision that has the baseline's edits, or "".
func (v Verdict) Findings(f *semantic.File, onto string) (found []finding.Finding) {
	if v.Merge == nil {
		return nil
	} else if v.Adds {
		return v.syncedBlockers(f)
	}
	rebase := "run git specdiff rebase " + finding.Argument(f.Change)
	if onto != "" {
		rebase += " --onto " + finding.Argument(onto)
	}
	merged := mdspec.Parse(v.Merge.Text(merge.Markers{Favor: merge.FavorOurs}))
	found = v.blockersCleared(f, merged, rebase)
	stale := v.staleFinding(merged, rebase, f.Archived)
	// If all that the block lacks is a new name, the blocker has said so.
	if len(stale.Details) > 1 || !slices.ContainsFunc(found, func(x finding.Finding) bool { return x.Rule == finding.TargetNotFound }) {
		found = append(found, stale)
	}
	for i := range found {
		found[i].Path = f.Path
	}
	if v.Merge.Clean() && !f.Archived {
		found[len(found)-1].Repair = &finding.Repair{Steps: []string{"merge in the later edits"}, Edits: []finding.Edit{v.BaseEdit(f.Path), v.MergeEdit(f.Path, merge.Markers{})}}
	}
	return found
}

// syncedBlockers returns the blocker of an ADDED block whose own text was synced into the baseline, with new advice and a repair.
func (v Verdict) syncedBlockers(f *semantic.File) (found []finding.Finding) {
	for _, blocker := range f.Findings {
		if blocker.Rule != finding.AlreadyExists || blocker.Line != v.Line {
			continue
		}
		advice := "it was synced and then edited, so put it under MODIFIED"
		if differ(v.Wording(), v.Merge.Text(merge.Markers{})) {
			advice += " and run git specdiff rebase " + finding.Argument(f.Change)
		}
		blocker = blocker.About(v.Mention(), blocker.Fact, advice)
		blocker.Path = f.Path
		if v.Merge.Clean() {
			blocker.Repair = v.moveUnderModified(f.Path)
		}
		found = append(found, blocker)
	}
	return found
}

// moveUnderModified takes the block out with the blank line above it, and appends its Merge in a section of its own.
func (v Verdict) moveUnderModified(path string) *finding.Repair {
	removal, addition := v.MergeEdit(path, merge.Markers{}), v.MergeEdit(path, merge.Markers{})
	removal.Span, removal.Text = mdspec.Span{Start: v.Delta.TextEnd(v.Start), End: v.Delta.TextEnd(v.End)}, ""
	end := v.Delta.TextEnd(len(v.Delta.Text))
	addition.Span, addition.Text = mdspec.Span{Start: end, End: end}, "\n\n## MODIFIED Requirements\n\n"+addition.Text
	return &finding.Repair{Steps: []string{"merge it with the synced text, under MODIFIED"}, Edits: []finding.Edit{v.BaseEdit(path), removal, addition}}
}

// blockersCleared returns the blockers that the merged block no longer has, with the advice to rebase.
func (v Verdict) blockersCleared(f *semantic.File, merged *mdspec.Spec, rebase string) (cleared []finding.Finding) {
	for _, blocker := range f.Findings {
		switch {
		case blocker.Subject != v.Name:
		case blocker.Rule == finding.TargetNotFound:
			cleared = append(cleared, blocker.About(v.Mention(), blocker.Fact, "it is now called "+finding.Quote(v.Current.Name)+", so "+rebase))
		case blocker.Rule == finding.ScenarioDropped && hasScenariosOf(merged, v.Current):
			cleared = append(cleared, blocker.About(v.Mention(), blocker.Fact, "the baseline has changed since, so "+rebase))
		}
	}
	return cleared
}

// staleFinding words the finding, given the block as a rebase would leave it and the advice to run one.
func (v Verdict) staleFinding(merged *mdspec.Spec, rebase string, archived bool) finding.Finding {
	lacking := semantic.DescribeEdits("lacks ", compareTexts(v.Wording(), merged.Text).Changes)
	fact, advice := finding.Quote(v.Name)+" was written before "+v.describeCommits(), rebase
	undoes := len(lacking) > 0 || !v.Merge.OursIncludesTheirs()
	if undoes && len(v.Commits) > 1 {
		fact += " and would undo them"
	} else if undoes {
		fact += " and would undo it"
	}
	if !v.Merge.Clean() {
		fact, advice = fact+", and both changed the same text", rebase+", and resolve the conflict"
	}
	details := slices.Concat(lacking, conflictingEdits(v.Merge))
	switch {
	case !archived:
		advice += ", or add --keep if the block is right as it is"
	case undoes:
		advice = "put that edit back into the baseline"
	default:
		advice = "check that the baseline still says what that edit meant"
	}
	if archived && v.ArchivedWith == "" { // rebase --keep takes only open changes
		details = append(details, "if the block is right as it is, start its delta with "+strings.TrimSpace(v.BaseEdit("").Text))
	}
	stale := finding.StaleDelta.About(v.Mention(), fact, advice)
	stale.Details = details
	return stale
}

func hasScenariosOf(block *mdspec.Spec, requirement *mdspec.Part) bool {
	return !slices.ContainsFunc(requirement.Children, func(wanted mdspec.Part) bool {
		return !slices.ContainsFunc(block.Parts(), func(p mdspec.Part) bool { return p.Kind == mdspec.Scenario && p.Name == wanted.Name })
	})
}

// describeCommits names the newest few commits whose edits the block would undo.
func (v Verdict) describeCommits() string {
	if v.ArchivedWith != "" {
		return "the edit of " + v.ArchivedWith + ", which is archived with it,"
	} else if len(v.Commits) == 0 {
		return "an uncommitted edit"
	}
	var names []string
	for _, commit := range v.Commits[max(len(v.Commits)-mostCommitsNamed, 0):] {
		names = append(names, commit.Short()+" ("+commit.Subject+")")
	}
	if len(names) < len(v.Commits) {
		names = append(names, "and earlier commits")
	}
	return strings.Join(names, ", ")
}

func conflictingEdits(merged *merge.Result) []string {
	var lines []string
	for _, c := range merged.Conflicts() {
		lines = append(lines, "the baseline has "+words.MarkEdits(c.Base, c.Theirs), "but the delta has "+words.MarkEdits(c.Base, c.Ours))
	}
	return lines
}
