package history

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// This file turns a Refresh into findings for the report on its delta.

// Findings returns, for a delta's comparison, the finding stale-delta if the block is stale, and with new advice the
// blockers that a rebase would clear. onto is the revision that has the baseline's edits, or "" if the worktree has them.
func (r Refresh) Findings(f *semantic.File, onto string) (found []finding.Finding) {
	if r.Merge == nil {
		return nil
	}
	rebase, renamed := "run git specdiff rebase "+f.Change, false
	if onto != "" {
		rebase += " --onto " + onto
	}
	merged := mdspec.Parse(r.Merge.Text(merge.Markers{Favor: merge.FavorOurs}))
	for _, blocker := range f.Findings {
		switch {
		case blocker.Subject != r.Block.Name:
		case blocker.Rule == finding.TargetNotFound:
			renamed = true
			found = append(found, blocker.About(r.Block.Mention(), blocker.Fact, "it is now called "+finding.Quote(r.Current.Name)+", so "+rebase))
		case blocker.Rule == finding.ScenarioDropped && hasScenariosOf(merged, r.Current):
			found = append(found, blocker.About(r.Block.Mention(), blocker.Fact, "the baseline has changed since, so "+rebase))
		}
	}
	stale := r.staleFinding(merged, rebase, f.Kind == semantic.ArchivedDelta)
	if !renamed || len(stale.Details) > 1 { // a rename alone is told by the blocker
		found = append(found, stale)
	}
	for i := range found {
		found[i].Path = f.Path
	}
	return found
}

// staleFinding words the finding, given the block as a rebase would leave it and the advice to run one.
func (r Refresh) staleFinding(merged *mdspec.Spec, rebase string, archived bool) finding.Finding {
	lacking := semantic.DescribeEdits("lacks ", compareTexts(r.Block.Wording(), merged.Text).Changes)
	fact, advice := finding.Quote(r.Block.Name)+" was written before "+r.describeCommits(), rebase
	undoes := len(lacking) > 0 || !oursIncludesTheirs(r.Merge)
	if undoes {
		fact += " and would undo " + r.commitsPronoun()
	}
	if !r.Merge.Clean() {
		fact, advice = fact+", and both changed the same text", rebase+", and resolve the conflict"
	}
	if archived && undoes {
		advice = "put that edit back into the baseline"
	} else if archived {
		advice = "check that the baseline still says what that edit meant"
	}
	stale := finding.StaleDelta.About(r.Block.Mention(), fact, advice)
	stale.Details = slices.Concat(lacking, conflictingEdits(r.Merge))
	return stale
}

func hasScenariosOf(block *mdspec.Spec, requirement *mdspec.Part) bool {
	return !slices.ContainsFunc(requirement.Children, func(wanted mdspec.Part) bool {
		return !slices.ContainsFunc(block.Parts(), func(p mdspec.Part) bool { return p.Kind == mdspec.Scenario && p.Name == wanted.Name })
	})
}

// describeCommits names the commits whose edits the block would undo.
func (r Refresh) describeCommits() string {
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

func (r Refresh) commitsPronoun() string {
	if len(r.Commits) > 1 {
		return "them"
	}
	return "it"
}

func conflictingEdits(merged *merge.Result) []string {
	var lines []string
	for _, c := range merged.Conflicts() {
		lines = append(lines, "the baseline has "+words.MarkEdits(c.Base, c.Theirs), "but the delta has "+words.MarkEdits(c.Base, c.Ours))
	}
	return lines
}
