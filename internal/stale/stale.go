// Package stale finds the MODIFIED blocks that would undo a later edit of their requirement.
package stale

import (
	"cmp"
	"maps"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A MODIFIED block is stale if its requirement was edited after the block was written. This file chooses the deltas
// to check, filehistory.go reads their commits, drafts.go finds what each author saw, and package history judges.

// A staleCandidate is a delta that modifies requirements, and so may undo later edits of them.
type staleCandidate struct {
	// index is that of its pair, and of the File that gets the findings.
	index int
	mdspec.Location
	// baseline is the spec that the delta is applied to, and landed is what the diff makes of that by archiving it.
	delta, baseline, landed *mdspec.Spec
	// path is where the delta is in the commit that its history leads to.
	path string
	// blocks is the result of the check, with an item for each MODIFIED block.
	blocks []history.Refresh
}

// findings words the results for some candidates.
func findings(d *diff.Diff, checked []staleCandidate) (found []finding.Finding, _ error) {
	comparison, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	for _, c := range checked {
		for _, block := range c.blocks {
			if c.takesEffect(block.Block, block.Current) {
				found = append(found, block.Findings(comparison.Files[c.index], d.Incoming.Name)...)
			}
		}
	}
	return found, nil
}

func modifiesRequirements(delta *mdspec.Spec) bool {
	return len(delta.Delta(mdspec.Lenient).Modified) > 0
}

// InOpenDeltas is the rule for the open deltas that a diff adds.
func InOpenDeltas(d *diff.Diff) ([]finding.Finding, error) {
	candidates, err := openCandidates(d)
	if err != nil || len(candidates) == 0 {
		return nil, err
	}
	ends, err := d.Ends()
	if err != nil {
		return nil, err
	}
	return checkCandidates(d, ends.After.Tip(), candidates)
}

func openCandidates(d *diff.Diff) (candidates []staleCandidate, err error) {
	for i, pair := range d.Pairs {
		at := mdspec.Locate(pair.Path)
		if !source.IsOpenDelta(pair.Path) || at.Misplaced {
			continue
		}
		v, err := d.Versions(i)
		if err != nil {
			return nil, err
		}
		if !v.EarlierDelta(pair).Empty() || !modifiesRequirements(v.After) {
			continue
		}
		baseline, err := d.New.Read(at.Baseline())
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, staleCandidate{index: i, Location: at, delta: v.After, baseline: baseline, path: pair.Path})
	}
	return candidates, nil
}

// InArchivedDeltas is the rule for the deltas that a diff archives. It checks each against the history that leads to its archiving.
func InArchivedDeltas(d *diff.Diff) ([]finding.Finding, error) {
	comparison, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	byTip := map[git.Endpoint][]staleCandidate{}
	for i, f := range comparison.Files {
		if f.Kind != semantic.ArchivedDelta || !modifiesRequirements(f.After) {
			continue
		}
		c, tip, err := archivedCandidate(d, comparison, i)
		if err != nil {
			return nil, err
		}
		byTip[tip] = append(byTip[tip], c)
	}
	tips := slices.Sorted(maps.Keys(byTip))
	found := make([][]finding.Finding, len(tips))
	err = parallel.For(len(tips), func(i int) (err error) {
		found[i], err = checkCandidates(d, tips[i], byTip[tips[i]])
		return err
	})
	return slices.Concat(found...), err
}

// archivedCandidate describes an archived delta as it was in the last commit in which it was open, and returns that commit too.
func archivedCandidate(d *diff.Diff, comparison *diff.Comparison, index int) (c staleCandidate, tip git.Endpoint, err error) {
	f := comparison.Files[index]
	c = staleCandidate{index: index, Location: f.Location, delta: f.After, path: cmp.Or(f.OldPath, f.Delta())}
	ends, err := d.Ends()
	oldTip, newTip := ends.Before.Tip(), ends.After.Tip()
	if err == nil {
		c.landed, err = d.New.Read(c.Baseline())
	}
	if err != nil {
		return c, "", err
	}
	edited := slices.IndexFunc(comparison.Files, func(other *semantic.File) bool { return other.Path == c.Baseline() })
	move, committed := comparison.ArchiveMoves[f.Path]
	switch {
	case committed:
		tip, c.path = move.Parent, move.OpenPath
	case !d.OneCommit && oldTip != newTip: // the range ends in the index or the worktree, and is archived there
		tip = newTip
	case edited >= 0 && comparison.Files[edited].Before != nil:
		c.baseline = comparison.Files[edited].Before
		return c, oldTip, nil
	default: // a baseline that a range leaves as it was may still have had an edit, which the delta undid
		tip = oldTip
	}
	c.baseline, err = d.Repo.Snapshot(tip).Read(c.Baseline())
	return c, tip, err
}

// checkCandidates checks the candidates against the history that leads to tip.
// One that is neither committed there nor has a base comment was written against the present baseline.
func checkCandidates(d *diff.Diff, tip git.Endpoint, candidates []staleCandidate) ([]finding.Finding, error) {
	place, _ := d.Repo.Place() // the tips came from git, so this is a repository
	var checked []staleCandidate
	var deltas []openDelta
	for _, c := range candidates {
		if place.Shallow && c.Archived {
			return nil, diff.ErrShallow // even the commit before may be missing
		}
		open, hasHistory, err := newOpenDelta(d, tip, c)
		if err != nil {
			return nil, err
		}
		if hasHistory && c.baseline != nil {
			checked, deltas = append(checked, c), append(deltas, open)
		}
	}
	if len(checked) == 0 {
		return nil, nil
	}
	if place.Shallow {
		return nil, diff.ErrShallow
	}
	isCommit, err := d.Repo.IsCommit(tip)
	if !isCommit {
		return nil, cmp.Or(err, error(diff.Unavailable("only a commit has a history")))
	}
	tips := []git.Endpoint{tip}
	if d.Incoming.Tip != "" {
		tips = append(tips, d.Incoming.Tip)
	}
	refreshes, err := refreshDeltas(d.Repo, deltas, tips...)
	for i, blocks := range refreshes {
		checked[i].blocks = blocks
	}
	if err != nil {
		return nil, err
	}
	return findings(d, checked)
}

// newOpenDelta describes a candidate by the paths that git keeps its files under, which differ if there are links.
func newOpenDelta(in *diff.Diff, tip git.Endpoint, c staleCandidate) (d openDelta, hasHistory bool, err error) {
	d = openDelta{deltaPaths: deltaPaths{root: c.Root}, spec: c.delta, baselineSpec: c.baseline, worktreeBaseline: presentBaseline}
	var deltaErr, baselineErr, seenErr error
	d.delta, deltaErr = in.Repo.Snapshot(tip).RealPath(c.path)
	d.baseline, baselineErr = in.Repo.Snapshot(tip).RealPath(c.Baseline())
	if in.Incoming.Tip != "" { // an author has not seen the baseline of the other branch
		d.worktreeBaseline, seenErr = in.Repo.BlobID(tip, d.baseline)
	}
	id, err := in.Repo.BlobID(tip, d.delta)
	recorded, _ := c.delta.Base()
	return d, id != "" || recorded != "" || in.Incoming.Tip != "", cmp.Or(deltaErr, baselineErr, seenErr, err)
}

// takesEffect reports whether a block will replace a requirement, or did and still stands.
// If the baseline was edited by hand instead, archive-mismatch says so.
func (c staleCandidate) takesEffect(block mdspec.Entry, replaced *mdspec.Part) bool {
	return !c.Archived || semantic.Alike(block.Part, c.landed.Requirement(block.Name)) && !semantic.Alike(block.Part, replaced)
}
