package diff

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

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
