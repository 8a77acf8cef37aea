package review

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A MODIFIED block is stale if its requirement was edited after the block was written. This file chooses the deltas
// to check, filehistory.go reads their commits, drafts.go finds what each author saw, and package history judges.

const shallowHistory = "the history of a shallow clone is cut short (git fetch --unshallow, or fetch-depth: 0 on GitHub)"

var errNoHistory = errors.New("there is no git history (run this in a full clone)")

// A staleCandidate is a delta that modifies requirements, and so may undo later edits of them.
type staleCandidate struct {
	// file gets the findings.
	file *semantic.File
	// baseline is the spec that the delta is applied to, and landed is what the diff makes of that by archiving it.
	delta, baseline, landed *mdspec.Spec
	// path is where the delta is in the commit that its history leads to.
	path string
}

func (r *reportInProgress) findStaleDeltas() error {
	open, archived := r.staleCandidates()
	if r.tips == nil || len(open)+len(archived) == 0 {
		return nil
	}
	oldTip, newTip, err := r.tips()
	if errors.Is(err, errNoHistory) {
		r.report.Skip(finding.StaleDelta, err.Error())
		return nil
	} else if err != nil {
		return err
	}
	byTip := map[git.Endpoint][]staleCandidate{}
	for _, c := range open {
		c.baseline, err = r.readNew(c.file.Baseline())
		if err != nil {
			return err
		}
		byTip[newTip] = append(byTip[newTip], c)
	}
	for _, c := range archived {
		tip, err := r.placeBeforeArchive(&c, oldTip, newTip)
		if err != nil {
			return err
		}
		byTip[tip] = append(byTip[tip], c)
	}
	tips := slices.Sorted(maps.Keys(byTip))
	obstacles := make([]string, len(tips))
	err = inParallel(len(tips), func(i int) (err error) {
		obstacles[i], err = r.checkCandidates(tips[i], byTip[tips[i]])
		return err
	})
	if obstacle := cmp.Or(obstacles...); obstacle != "" {
		r.report.Skip(finding.StaleDelta, obstacle)
	}
	return err
}

// staleCandidates returns the deltas that are previewed, and those that the diff archives.
func (r *reportInProgress) staleCandidates() (open, archived []staleCandidate) {
	files := r.report.Files
	for i, f := range files {
		c := staleCandidate{file: f, delta: r.versions[i].after, path: f.Path}
		isOpen := f.Kind == semantic.DeltaPreview && !f.Ignored && !r.inLog
		if r.tips == nil || !isOpen && f.Kind != semantic.ArchivedDelta || len(c.delta.Delta(mdspec.Lenient).Modified) == 0 {
			continue
		}
		if isOpen {
			open = append(open, c)
			continue
		}
		// A baseline that a range leaves as it was may still have had an edit, which the delta undid.
		c.path = cmp.Or(f.OldPath, f.Delta())
		if j := slices.IndexFunc(files, func(baseline *semantic.File) bool { return baseline.Path == f.Baseline() }); j >= 0 {
			c.baseline = files[j].Before
		}
		archived = append(archived, c)
	}
	return open, archived
}

// placeBeforeArchive returns the last commit in which an archived delta was open, and gives the candidate its path and baselines.
func (r *reportInProgress) placeBeforeArchive(c *staleCandidate, oldTip, newTip git.Endpoint) (tip git.Endpoint, err error) {
	c.landed, err = r.readNew(c.file.Baseline())
	if err != nil {
		return "", err
	}
	move, committed := r.archiveMoves[c.file.Path]
	switch {
	case committed:
		tip, c.path = move.parent, move.openPath
	case r.commitsBetween != nil && oldTip != newTip: // the range ends in the index or the worktree, and is archived there
		tip = newTip
	case c.baseline != nil:
		return oldTip, nil
	default:
		tip = oldTip
	}
	c.baseline, err = r.repo.Read(tip, c.file.Baseline())
	return tip, err
}

// checkCandidates checks the candidates against the history that leads to tip, or returns why it cannot.
// One that is neither committed there nor has a base comment was written against the present baseline.
func (r *reportInProgress) checkCandidates(tip git.Endpoint, candidates []staleCandidate) (obstacle string, err error) {
	place, _ := r.repo.Place() // the tips came from git, so this is a repository
	var checked []staleCandidate
	var deltas []openDelta
	for _, c := range candidates {
		if place.Shallow && c.file.Kind == semantic.ArchivedDelta {
			return shallowHistory, nil // even the commit before may be missing
		}
		d, hasHistory, err := r.openDelta(tip, c)
		if err != nil {
			return "", err
		}
		if hasHistory && c.baseline != nil {
			checked, deltas = append(checked, c), append(deltas, d)
		}
	}
	if len(checked) == 0 {
		return "", nil
	}
	if place.Shallow {
		return shallowHistory, nil
	}
	isCommit, err := r.repo.IsCommit(tip)
	if !isCommit {
		return "only a commit has a history", err
	}
	tips := []git.Endpoint{tip}
	if r.base != "" {
		tips = append(tips, r.base)
	}
	refreshes, err := refreshDeltas(r.repo, deltas, tips...)
	for i, blocks := range refreshes {
		for _, block := range blocks {
			if checked[i].takesEffect(block.Block, block.Current) {
				block.AddTo(checked[i].file)
			}
		}
	}
	return "", err
}

// openDelta describes a candidate by the paths that git keeps its files under, which differ if there are links.
func (r *reportInProgress) openDelta(tip git.Endpoint, c staleCandidate) (d openDelta, hasHistory bool, err error) {
	d = openDelta{deltaPaths: deltaPaths{root: c.file.Root}, spec: c.delta, baselineSpec: c.baseline, worktreeBaseline: presentBaseline}
	var deltaErr, baselineErr, seenErr error
	d.delta, deltaErr = r.repo.RealPath(tip, c.path)
	d.baseline, baselineErr = r.repo.RealPath(tip, c.file.Baseline())
	if r.base != "" { // an author has not seen the baseline of the other branch
		d.worktreeBaseline, seenErr = r.repo.BlobID(tip, d.baseline)
	}
	id, err := r.repo.BlobID(tip, d.delta)
	recorded, _ := c.delta.Base()
	return d, id != "" || recorded != "" || r.base != "", cmp.Or(deltaErr, baselineErr, seenErr, err)
}

// takesEffect reports whether a block will replace a requirement, or did and still stands.
// If the baseline was edited by hand instead, archive-mismatch says so.
func (c staleCandidate) takesEffect(block mdspec.Entry, replaced *mdspec.Part) bool {
	return c.file.Kind != semantic.ArchivedDelta || semantic.Alike(block.Part, c.landed.Requirement(block.Name)) && !semantic.Alike(block.Part, replaced)
}
