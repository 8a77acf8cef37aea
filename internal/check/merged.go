package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// This file judges open changes as they would stand after a merge with another branch.

// A mergeTarget is the revision that the worktree will be merged with.
type mergeTarget struct {
	diff.Branch
	// fork is the newest commit that it has in common with HEAD.
	fork git.Endpoint
}

// findMergeTarget resolves a revision. It returns nil if there is none, or HEAD has all of it already.
func findMergeTarget(repo *source.Repo, revision string) (*mergeTarget, error) {
	if revision == "" {
		return nil, nil
	}
	place, err := repo.Place()
	if err != nil {
		return nil, fmt.Errorf("--base needs git: %w", err)
	}
	target := &mergeTarget{Branch: diff.Branch{Name: revision}}
	target.Tip, err = repo.Git.Commit(revision)
	if err == nil {
		target.fork, err = repo.Git.MergeBase("HEAD", target.Tip)
	}
	switch {
	case err != nil && place.Shallow:
		return nil, fmt.Errorf("%w: %w", err, diff.ErrShallow)
	case err != nil || target.fork == target.Tip:
		return nil, err
	}
	return target, nil
}

// addFindingsAfterMerge previews a project's deltas once more, on the merged specs, and adds the warnings and errors that are new.
func (t *mergeTarget) addFindingsAfterMerge(report *semantic.Report, differ *diff.Differ, scope diff.Scope) error {
	merged := mergedSnapshot{ours: scope.New, fork: differ.Repo.Snapshot(t.fork), theirs: differ.Repo.Snapshot(t.Tip)}
	scope.New, scope.Incoming = source.Lazy(func() (source.Snapshot, error) { return merged, nil }), t.Branch
	open, err := source.OpenDeltas(scope.New, scope.Folder.Root)
	if err != nil {
		return err
	}
	var files []*semantic.File
	var paths []string
	for _, f := range report.Files {
		if slices.Contains(open, f.Path) { // the other branch may have archived it
			files, paths = append(files, f), append(paths, f.Path)
		}
	}
	after, _, err := runRules(differ.Diff(scope.Without(diff.Disk), scope.Whole(paths...)...))
	if err != nil {
		return err
	}
	for i, f := range after.Files {
		for _, found := range finding.Subtract(f.Findings, files[i].Findings, nil) {
			found.Message = "after a merge with " + t.Name + ", " + found.Message
			if found.Severity > finding.Info {
				files[i].Add(found)
			}
		}
	}
	report.Include(after.Coverage)
	return nil
}

// A mergedSnapshot is a project as a merge would leave it. Where the sides conflict, it has theirs.
type mergedSnapshot struct{ ours, fork, theirs source.Snapshot }

func (t mergedSnapshot) Read(path string) (*mdspec.Spec, error) {
	ours, oursErr := t.ours.Read(path)
	fork, forkErr := t.fork.Read(path)
	theirs, theirsErr := t.theirs.Read(path)
	same := func(a, b *mdspec.Spec) bool { return (a == nil) == (b == nil) && a.OrEmpty().Text == b.OrEmpty().Text }
	switch err := cmp.Or(oursErr, forkErr, theirsErr); {
	case err != nil || same(fork, theirs):
		return ours, err
	case same(fork, ours) || ours == nil || theirs == nil:
		return theirs, nil
	}
	merged, err := merge.Specs(ours, fork.OrEmpty(), theirs)
	if err != nil {
		return theirs, nil //nolint:nilerr // a file that cannot be merged by its parts counts as a conflict
	}
	return mdspec.Parse(merged.Text(merge.Markers{Favor: merge.FavorTheirs})), nil
}

func (t mergedSnapshot) List(folder string) ([]string, error) {
	ours, oursErr := t.ours.List(folder)
	fork, forkErr := t.fork.List(folder)
	theirs, theirsErr := t.theirs.List(folder)
	has := func(list []string, file string) bool {
		_, found := slices.BinarySearch(list, file)
		return found
	}
	files := slices.DeleteFunc(slices.Concat(ours, theirs), func(file string) bool {
		return has(fork, file) && (!has(ours, file) || !has(theirs, file))
	})
	slices.Sort(files)
	return slices.Compact(files), cmp.Or(oursErr, forkErr, theirsErr)
}

func (t mergedSnapshot) RealPath(path string) (string, error) { return t.ours.RealPath(path) }
