package stale

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/stale"
)

// InArchivedDeltas is the rule for the deltas that a diff archives. It judges each by the history that leads to its archiving.
func InArchivedDeltas(d *diff.Diff) (found []finding.Finding, err error) {
	comparison, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	var deltas []*Delta
	for i, f := range comparison.Files {
		if f.Kind == semantic.ArchivedDelta && canBeStale(f.After) {
			more, err := waysToJudge(d, comparison, i)
			if err != nil {
				return nil, err
			}
			deltas = append(deltas, more...)
		}
	}
	if err := judge(d, deltas); err != nil {
		return nil, err
	}
	blocks, err := archivedBlocks(d, deltas)
	for _, b := range blocks {
		// One lost edit is one finding, so a block that was overwritten is reported only if no other for its requirement is.
		isKnown := func(f finding.Finding) bool {
			return f.Subject == b.Name && (f.Path == b.delta.Path || !b.stands && mdspec.Locate(f.Path).Baseline() == mdspec.Locate(b.delta.Path).Baseline())
		}
		if slices.ContainsFunc(found, isKnown) {
			continue
		}
		if b.stands && !b.delta.asSquashed {
			b.Verdict = b.delta.afterOthers(b.Verdict, deltas)
		}
		if b.stands && b.Stale() || !b.stands && b.IsUndoneIn(b.landed) {
			found = append(found, b.Findings(comparison.Files[b.delta.index], d.Incoming.Name)...)
		}
	}
	return found, err
}

// An archivedBlock is a judged block, with its requirement as the diff leaves it.
type archivedBlock struct {
	Verdict
	delta  *Delta
	landed mdspec.Entry
	// stands reports that the requirement still says what the block does.
	stands bool
}

// archivedBlocks returns the blocks of some judged deltas that would edit their requirement. Those that stand in the result come first.
func archivedBlocks(d *diff.Diff, deltas []*Delta) ([]archivedBlock, error) {
	var standing, others []archivedBlock
	for _, delta := range deltas {
		result, err := d.New.Read(mdspec.Locate(delta.Path).Baseline())
		if err != nil {
			return nil, err
		}
		for _, v := range delta.Verdicts {
			if v.Adds || semantic.Alike(v.Part, v.Current) {
				continue
			}
			if landed := result.Entry(v.Name); semantic.Alike(v.Part, landed.Part) {
				standing = append(standing, archivedBlock{v, delta, landed, true})
			} else {
				others = append(others, archivedBlock{v, delta, landed, false})
			}
		}
	}
	return append(standing, others...), nil
}

// waysToJudge returns an archived delta on the baseline that it was archived on. That misses an edit which the diff undid by
// syncing the delta earlier, or merged in later. It then also returns the delta on the diff's old side, as a squash would have it.
func waysToJudge(d *diff.Diff, comparison *diff.Comparison, index int) (deltas []*Delta, err error) {
	ends, err := d.Ends()
	if err != nil {
		return nil, err
	}
	f := comparison.Files[index]
	squashed := Delta{Path: f.Path, Spec: f.After, index: index, tip: ends.Before.Tip(), openPath: cmp.Or(f.OldPath, f.Delta())}
	if edited := slices.IndexFunc(comparison.Files, func(other *semantic.File) bool { return other.Path == f.Baseline() }); edited >= 0 {
		squashed.baseline = comparison.Files[edited].Before
	}
	if squashed.baseline == nil {
		squashed.baseline, err = d.Repo.Snapshot(squashed.tip).Read(f.Baseline())
	}
	result, resultErr := d.New.Read(f.Baseline())
	if err := cmp.Or(err, resultErr); err != nil {
		return nil, err
	}
	actual := squashed
	if move, committed := comparison.ArchiveMoves[f.Path]; committed {
		actual.tip, actual.openPath = move.Parent, move.OpenPath
	} else if !d.OneCommit { // the range ends in the index or the worktree, and it is archived there
		actual.tip = ends.After.Tip()
	}
	if actual.tip != squashed.tip {
		if actual.baseline, err = d.Repo.Snapshot(actual.tip).Read(f.Baseline()); err != nil {
			return nil, err
		}
		if squashed.asSquashed = true; actual.changedAnything(result) {
			deltas = append(deltas, &actual)
			if seen, err := hasSeen(d, actual.tip, squashed.tip, f.Baseline()); seen || err != nil {
				return deltas, err
			}
		}
	}
	if squashed.changedAnything(result) {
		deltas = append(deltas, &squashed)
	}
	return deltas, nil
}

// hasSeen reports whether the history of one commit has a file as another commit has it.
func hasSeen(d *diff.Diff, commit, other git.Endpoint, path string) (bool, error) {
	id, idErr := d.Repo.BlobID(other, path)
	file, err := d.FileHistory.Read(path, commit)
	if err := cmp.Or(idErr, err); err != nil {
		return false, err
	}
	return id == "" || file.HasBlob(id), nil
}

// afterOthers judges a block against those of the other deltas that its commit archives. It stands in the result, so they came first.
func (delta *Delta) afterOthers(v Verdict, archived []*Delta) Verdict {
	own := mdspec.Locate(delta.Path)
	for _, other := range archived {
		if at := mdspec.Locate(other.Path); at.Change != own.Change && at.Baseline() == own.Baseline() && other.tip == delta.tip && !other.asSquashed {
			for _, first := range other.Verdicts {
				v = v.After(first, at.Change)
			}
		}
	}
	return v
}

// changedAnything reports whether one of the delta's requirements has another text in a result. One that was synced before has not.
func (delta *Delta) changedAnything(result *mdspec.Spec) bool {
	return slices.ContainsFunc(stale.Blocks(delta.Spec, nil), func(b stale.Block) bool {
		before, after := delta.baseline.Requirement(b.Name), result.Requirement(b.Name)
		return before == nil || after != nil && before.Text != after.Text && !semantic.Alike(before, b.Part)
	})
}
