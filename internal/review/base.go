package review

import (
	"cmp"
	"fmt"
	"slices"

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
	// name is the revision as the user wrote it.
	name string
	// fork is the newest commit that it has in common with HEAD.
	tip, fork git.Endpoint
}

// findMergeTarget resolves a revision. It returns nil if HEAD has all of it already.
func (r *Reviewer) findMergeTarget(revision string) (*mergeTarget, error) {
	place, err := r.repo.Place()
	if err != nil {
		return nil, fmt.Errorf("--base needs git: %w", err)
	}
	target := &mergeTarget{name: revision}
	target.tip, err = r.Git.Commit(revision)
	if err == nil {
		target.fork, err = r.Git.MergeBase("HEAD", target.tip)
	}
	switch {
	case err != nil && place.Shallow:
		return nil, fmt.Errorf("%w: %s", err, shallowHistory)
	case err != nil || target.fork == target.tip:
		return nil, err
	}
	return target, nil
}

// addFindingsAfterMerge previews a project's deltas once more, on the merged specs, and adds the warnings and errors that are new.
func (r *Reviewer) addFindingsAfterMerge(report *semantic.Report, builder reportBuilder, project *source.Project, target *mergeTarget) error {
	fork, forkErr := r.repo.Tree(target.fork)
	theirs, theirsErr := r.repo.Tree(target.tip)
	if err := cmp.Or(forkErr, theirsErr); err != nil {
		return err
	}
	tree := source.Cached(mergedTree{ours: project, fork: fork, theirs: theirs})
	open, err := source.OpenDeltas(tree, project.Root)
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
	builder.base, builder.excerpters = *target, nil // the merged baselines may not be valid
	merged, err := previewDeltas(builder, project, tree, paths...)
	if err != nil {
		return err
	}
	for i, f := range merged.Files {
		for _, found := range finding.Subtract(f.Findings, files[i].Findings, nil) {
			found.Message = "after a merge with " + target.name + ", " + found.Message
			if found.Blocks {
				files[i].Block(found)
			} else if found.Severity > finding.Info {
				files[i].Findings = append(files[i].Findings, found)
			}
		}
	}
	report.AddSkipped(merged.Coverage)
	return nil
}

// A mergedTree is a project as a merge would leave it. Where the sides conflict, it has theirs.
type mergedTree struct{ ours, fork, theirs source.Tree }

func (t mergedTree) Read(path string) (*mdspec.Spec, error) {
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

func (t mergedTree) ChangeFiles(root string) ([]string, error) {
	ours, oursErr := t.ours.ChangeFiles(root)
	fork, forkErr := t.fork.ChangeFiles(root)
	theirs, theirsErr := t.theirs.ChangeFiles(root)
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
