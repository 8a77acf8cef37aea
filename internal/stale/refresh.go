package stale

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A DeltaRefresh is what it takes to bring one open delta up to date.
type DeltaRefresh struct {
	Path  string
	Delta *mdspec.Spec
	// Blocks has an item for each MODIFIED block.
	Blocks []history.Refresh
	// Diverged reports that the delta was not judged, since this branch has edits of its baseline that the other revision lacks.
	Diverged bool
}

// RefreshDeltas merges the MODIFIED blocks of some open deltas with the later
// edits of their baselines, as those are in the worktree or in a revision.
func RefreshDeltas(repo *source.Repo, project *source.Project, paths []string, onto git.Endpoint) ([]DeltaRefresh, error) {
	if project.NoGit != nil {
		return nil, fmt.Errorf("git history tells what a delta was written against: %w", project.NoGit)
	}
	place, _ := repo.Place() // the project is in a repository
	if place.Shallow {
		return nil, diff.ErrShallow
	}
	baselines, tips, forkPoint := source.Snapshot(project), []git.Endpoint{"HEAD"}, git.Endpoint("")
	if onto != git.Worktree {
		fork, err := repo.Git.MergeBase("HEAD", onto)
		if err != nil {
			return nil, err
		}
		baselines, tips, forkPoint = repo.Snapshot(onto), append(tips, onto), fork
	}
	var judged, diverged []DeltaRefresh
	var deltas []openDelta
	for _, path := range paths {
		at := mdspec.Locate(path)
		spec, err := project.Read(path)
		if err != nil {
			return nil, err
		}
		if at.Misplaced || len(spec.Delta(mdspec.Lenient).Modified) == 0 {
			continue
		}
		d := openDelta{deltaPaths: deltaPaths{path, at.Baseline(), at.Root}, spec: spec, worktreeBaseline: presentBaseline}
		if forkPoint != "" {
			atHead, headErr := repo.BlobID("HEAD", d.baseline)
			atFork, forkErr := repo.BlobID(forkPoint, d.baseline)
			if err := cmp.Or(headErr, forkErr); err != nil {
				return nil, err
			}
			if atHead != atFork {
				diverged = append(diverged, DeltaRefresh{Path: path, Delta: spec, Diverged: true})
				continue
			}
			d.worktreeBaseline = atHead
		}
		d.baselineSpec, err = baselines.Read(d.baseline)
		if err != nil {
			return nil, err
		}
		deltas, judged = append(deltas, d), append(judged, DeltaRefresh{Path: path, Delta: spec})
	}
	blocks, err := refreshDeltas(repo, deltas, tips...)
	for i := range blocks {
		judged[i].Blocks = blocks[i]
	}
	return slices.Concat(judged, diverged), err
}
