// Package stale has the rule stale-delta, whose answer rebase applies too. It chooses the deltas to
// judge and gathers the evidence from git. Package semantic/stale does the judging.
package stale

import (
	"errors"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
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
	// asSquashed reports that it is judged as if the commits of a range were one.
	asSquashed bool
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
