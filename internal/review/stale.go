package review

import (
	"cmp"
	"errors"
	"maps"
	"slices"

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

const shallowHistory = "the history of a shallow clone is cut short (git fetch --unshallow, or fetch-depth: 0 on GitHub)"

var errNoHistory = errors.New("there is no git history (run this in a full clone)")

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

// A staleCheck is the result for the candidates of one history.
type staleCheck struct {
	checked []staleCandidate
	// obstacle says why they could not be checked, or is "".
	obstacle string
}

// findStaleDeltas adds the findings on the open deltas, and on those that the diff archives.
func (r *reportInProgress) findStaleDeltas() error {
	checks, err := r.checkArchivedDeltas()
	if err != nil {
		return err
	}
	for _, check := range append(checks, r.openStaleCheck) {
		if check.obstacle != "" {
			r.report.Skip(finding.StaleDelta, check.obstacle)
		}
		for _, c := range check.checked {
			for _, block := range c.blocks {
				if c.takesEffect(block.Block, block.Current) {
					block.AddTo(r.report.Files[c.index], r.base.name)
				}
			}
		}
	}
	return nil
}

func modifiesRequirements(delta *mdspec.Spec) bool {
	return len(delta.Delta(mdspec.Lenient).Modified) > 0
}

// checkOpenDeltas checks the open deltas that the diff adds. It needs no File.
func (r *reportInProgress) checkOpenDeltas() (staleCheck, error) {
	candidates, err := r.openCandidates()
	if err != nil || len(candidates) == 0 {
		return staleCheck{}, err
	}
	_, tip, err := r.tips()
	if errors.Is(err, errNoHistory) {
		return staleCheck{obstacle: err.Error()}, nil
	} else if err != nil {
		return staleCheck{}, err
	}
	return r.checkCandidates(tip, candidates)
}

func (r *reportInProgress) openCandidates() (candidates []staleCandidate, err error) {
	for i, pair := range r.pairs {
		at := mdspec.Locate(pair.Path)
		if !source.IsOpenDelta(pair.Path) || at.Misplaced {
			continue
		}
		v, err := r.versions[i]()
		if err != nil {
			return nil, err
		}
		if !v.earlierDelta(pair).Empty() || !modifiesRequirements(v.after) {
			continue
		}
		baseline, err := r.readNew(at.Baseline())
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, staleCandidate{index: i, Location: at, delta: v.after, baseline: baseline, path: pair.Path})
	}
	return candidates, nil
}

// checkArchivedDeltas checks each delta that the diff archives against the history that leads to its archiving.
func (r *reportInProgress) checkArchivedDeltas() ([]staleCheck, error) {
	byTip := map[git.Endpoint][]staleCandidate{}
	for i, f := range r.report.Files {
		if r.tips == nil || f.Kind != semantic.ArchivedDelta || !modifiesRequirements(f.After) {
			continue
		}
		c, tip, err := r.archivedCandidate(i)
		if err != nil {
			return nil, err
		}
		byTip[tip] = append(byTip[tip], c)
	}
	tips := slices.Sorted(maps.Keys(byTip))
	checks := make([]staleCheck, len(tips))
	return checks, parallel.For(len(tips), func(i int) (err error) {
		checks[i], err = r.checkCandidates(tips[i], byTip[tips[i]])
		return err
	})
}

// archivedCandidate describes an archived delta as it was in the last commit in which it was open, and returns that commit too.
func (r *reportInProgress) archivedCandidate(index int) (c staleCandidate, tip git.Endpoint, err error) {
	f := r.report.Files[index]
	c = staleCandidate{index: index, Location: f.Location, delta: f.After, path: cmp.Or(f.OldPath, f.Delta())}
	oldTip, newTip, err := r.tips()
	if err == nil {
		c.landed, err = r.readNew(c.Baseline())
	}
	if err != nil {
		return c, "", err
	}
	edited := slices.IndexFunc(r.report.Files, func(other *semantic.File) bool { return other.Path == c.Baseline() })
	move, committed := r.archiveMoves[f.Path]
	switch {
	case committed:
		tip, c.path = move.parent, move.openPath
	case r.commitsBetween != nil && oldTip != newTip: // the range ends in the index or the worktree, and is archived there
		tip = newTip
	case edited >= 0 && r.report.Files[edited].Before != nil:
		c.baseline = r.report.Files[edited].Before
		return c, oldTip, nil
	default: // a baseline that a range leaves as it was may still have had an edit, which the delta undid
		tip = oldTip
	}
	c.baseline, err = r.repo.Read(tip, c.Baseline())
	return c, tip, err
}

// checkCandidates checks the candidates against the history that leads to tip.
// One that is neither committed there nor has a base comment was written against the present baseline.
func (r *reportInProgress) checkCandidates(tip git.Endpoint, candidates []staleCandidate) (staleCheck, error) {
	place, _ := r.repo.Place() // the tips came from git, so this is a repository
	var checked []staleCandidate
	var deltas []openDelta
	for _, c := range candidates {
		if place.Shallow && c.Archived {
			return staleCheck{obstacle: shallowHistory}, nil // even the commit before may be missing
		}
		d, hasHistory, err := r.openDelta(tip, c)
		if err != nil {
			return staleCheck{}, err
		}
		if hasHistory && c.baseline != nil {
			checked, deltas = append(checked, c), append(deltas, d)
		}
	}
	if len(checked) == 0 {
		return staleCheck{}, nil
	}
	if place.Shallow {
		return staleCheck{obstacle: shallowHistory}, nil
	}
	isCommit, err := r.repo.IsCommit(tip)
	if !isCommit {
		return staleCheck{obstacle: "only a commit has a history"}, err
	}
	tips := []git.Endpoint{tip}
	if r.base.tip != "" {
		tips = append(tips, r.base.tip)
	}
	refreshes, err := refreshDeltas(r.repo, deltas, tips...)
	for i, blocks := range refreshes {
		checked[i].blocks = blocks
	}
	return staleCheck{checked: checked}, err
}

// openDelta describes a candidate by the paths that git keeps its files under, which differ if there are links.
func (r *reportInProgress) openDelta(tip git.Endpoint, c staleCandidate) (d openDelta, hasHistory bool, err error) {
	d = openDelta{deltaPaths: deltaPaths{root: c.Root}, spec: c.delta, baselineSpec: c.baseline, worktreeBaseline: presentBaseline}
	var deltaErr, baselineErr, seenErr error
	d.delta, deltaErr = r.repo.RealPath(tip, c.path)
	d.baseline, baselineErr = r.repo.RealPath(tip, c.Baseline())
	if r.base.tip != "" { // an author has not seen the baseline of the other branch
		d.worktreeBaseline, seenErr = r.repo.BlobID(tip, d.baseline)
	}
	id, err := r.repo.BlobID(tip, d.delta)
	recorded, _ := c.delta.Base()
	return d, id != "" || recorded != "" || r.base.tip != "", cmp.Or(deltaErr, baselineErr, seenErr, err)
}

// takesEffect reports whether a block will replace a requirement, or did and still stands.
// If the baseline was edited by hand instead, archive-mismatch says so.
func (c staleCandidate) takesEffect(block mdspec.Entry, replaced *mdspec.Part) bool {
	return !c.Archived || semantic.Alike(block.Part, c.landed.Requirement(block.Name)) && !semantic.Alike(block.Part, replaced)
}
