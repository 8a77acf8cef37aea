// Package stale has the rule stale-delta, whose answer rebase applies too. It chooses the deltas to
// judge and gathers the evidence from git. Package semantic/stale does the judging.
package stale

import (
	"cmp"
	"errors"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/stale"
)

// A Verdict says whether a block is stale, and what brings it up to date.
type Verdict = stale.Verdict

// A Delta is a delta with a verdict on each of its blocks that can be stale.
type Delta struct {
	Path     string
	Spec     *mdspec.Spec
	Verdicts []stale.Verdict

	// index is that of its pair in the diff.
	index int
	// baseline is the spec that it is applied to.
	baseline *mdspec.Spec
	// tip is the last commit in which it is open, and openPath where it is there. It need not be committed.
	tip      git.Endpoint
	openPath string
}

// InOpenDeltas is the rule for the open deltas of a diff.
func InOpenDeltas(d *diff.Diff) (found []finding.Finding, err error) {
	deltas, err := OpenDeltas(d)
	if err != nil {
		return nil, err
	}
	comparison, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	for _, delta := range deltas {
		for _, v := range delta.Verdicts {
			found = append(found, v.Findings(comparison.Files[delta.index], d.Incoming.Name)...)
		}
	}
	return found, nil
}

// OpenDeltas judges the open deltas that a diff adds or edits.
func OpenDeltas(d *diff.Diff) (deltas []*Delta, err error) {
	for i, pair := range d.Pairs {
		at := mdspec.Locate(pair.Path)
		if !source.IsOpenDelta(pair.Path) || at.Misplaced || !d.WantsAllOn(pair.Path) {
			continue
		}
		v, err := d.Versions(i)
		if err != nil {
			return nil, err
		}
		if v.After.Empty() || v.After.Text == v.EarlierDelta(pair).OrEmpty().Text {
			continue
		}
		baseline, err := d.New.Read(at.Baseline())
		if err != nil {
			return nil, err
		} else if len(stale.Blocks(v.After, baseline)) == 0 {
			continue
		}
		ends, err := d.Ends()
		if errors.Is(err, diff.ErrNoHistory) && !canBeStale(v.After) {
			continue
		} else if err != nil {
			return nil, err
		}
		delta := &Delta{Path: pair.Path, Spec: v.After, index: i, baseline: baseline, tip: ends.After.Tip(), openPath: pair.Path}
		if ends.Before.Tip() == delta.tip { // no commit has its new path yet
			delta.openPath = pair.OldPath
		}
		deltas = append(deltas, delta)
	}
	return deltas, judge(d, deltas)
}

// canBeStale reports whether a delta has a block that replaces a requirement.
func canBeStale(delta *mdspec.Spec) bool { return len(stale.Blocks(delta, nil)) > 0 }

// InArchivedDeltas is the rule for the deltas that a diff archives. It judges each by the history that leads to its archiving.
func InArchivedDeltas(d *diff.Diff) (found []finding.Finding, err error) {
	comparison, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	var deltas []*Delta
	for i, f := range comparison.Files {
		if f.Kind == semantic.ArchivedDelta && canBeStale(f.After) {
			delta, err := beforeArchiving(d, comparison, i)
			result, resultErr := d.New.Read(f.Baseline())
			if err := cmp.Or(err, resultErr); err != nil {
				return nil, err
			}
			if delta.changedAnything(result) {
				deltas = append(deltas, delta)
			}
		}
	}
	if err := judge(d, deltas); err != nil {
		return nil, err
	}
	for _, delta := range deltas {
		result, err := d.New.Read(mdspec.Locate(delta.Path).Baseline())
		if err != nil {
			return nil, err
		}
		for _, v := range delta.Verdicts {
			if !v.Adds && tookEffect(v, result) {
				found = append(found, delta.afterOthers(v, deltas).Findings(comparison.Files[delta.index], d.Incoming.Name)...)
			}
		}
	}
	return found, nil
}

// afterOthers judges a block against those of the other deltas that its commit archives. It stands in the result, so they came first.
func (delta *Delta) afterOthers(v Verdict, archived []*Delta) Verdict {
	own := mdspec.Locate(delta.Path)
	for _, other := range archived {
		if at := mdspec.Locate(other.Path); at.Change != own.Change && at.Baseline() == own.Baseline() && other.tip == delta.tip {
			for _, first := range other.Verdicts {
				v = v.After(first, at.Change)
			}
		}
	}
	return v
}

// beforeArchiving returns an archived delta with the commit and the baseline that it was archived on.
func beforeArchiving(d *diff.Diff, comparison *diff.Comparison, index int) (*Delta, error) {
	ends, err := d.Ends()
	if err != nil {
		return nil, err
	}
	f := comparison.Files[index]
	delta := &Delta{Path: f.Path, Spec: f.After, index: index, tip: ends.Before.Tip(), openPath: cmp.Or(f.OldPath, f.Delta())}
	edited := slices.IndexFunc(comparison.Files, func(other *semantic.File) bool { return other.Path == f.Baseline() })
	switch move, committed := comparison.ArchiveMoves[f.Path]; {
	case committed:
		delta.tip, delta.openPath = move.Parent, move.OpenPath
	case !d.OneCommit && delta.tip != ends.After.Tip(): // the range ends in the index or the worktree, and it is archived there
		delta.tip = ends.After.Tip()
	case edited >= 0 && comparison.Files[edited].Before != nil:
		delta.baseline = comparison.Files[edited].Before
		return delta, nil
	}
	delta.baseline, err = d.Repo.Snapshot(delta.tip).Read(f.Baseline())
	return delta, err
}

// changedAnything reports whether archiving gave one of the delta's requirements another text. One that was synced before undoes nothing now.
func (delta *Delta) changedAnything(result *mdspec.Spec) bool {
	return slices.ContainsFunc(stale.Blocks(delta.Spec, nil), func(b stale.Block) bool {
		before, after := delta.baseline.Requirement(b.Name), result.Requirement(b.Name)
		return before == nil || after != nil && before.Text != after.Text
	})
}

// tookEffect reports whether an archived block replaced its requirement, and still stands in the resulting baseline.
// If that was edited by hand instead, archive-mismatch says so.
func tookEffect(v stale.Verdict, result *mdspec.Spec) bool {
	return semantic.Alike(v.Part, result.Requirement(v.Name)) && !semantic.Alike(v.Part, v.Current)
}
