package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// A MergeSide is the files of one side of a merge, with those that it has renamed since the fork.
type MergeSide struct {
	Files source.Snapshot
	Renames
}

// Merged is the Snapshot of a project as a merge would leave it. Where the sides conflict, it has theirs.
type Merged struct {
	Ours, Theirs MergeSide
	Fork         source.Snapshot
}

// origin returns the path at the fork of a file of either side, and PathOf the one that it has after the merge.
func (m Merged) origin(path string) string { return m.Theirs.OldPath(m.Ours.OldPath(path)) }

// PathOf returns where the merge puts a file of either side.
func (m Merged) PathOf(path string) string { return m.Theirs.NewPath(m.Ours.NewPath(m.origin(path))) }

// Read merges the versions of a file.
func (m Merged) Read(path string) (*mdspec.Spec, error) {
	if m.PathOf(path) != path {
		return nil, nil
	}
	spec, _, err := m.merge(path)
	return spec, err
}

// Conflicts reports whether the merge would stop at a file of either side.
func (m Merged) Conflicts(path string) bool {
	_, conflicts, _ := m.merge(path) // reading the file reports any error
	return conflicts
}

func (m Merged) merge(path string) (spec *mdspec.Spec, conflicts bool, err error) {
	origin := m.origin(path)
	ours, oursErr := m.Ours.Files.Read(m.Ours.NewPath(origin))
	fork, forkErr := m.Fork.Read(origin)
	theirs, theirsErr := m.Theirs.Files.Read(m.Theirs.NewPath(origin))
	same := func(a, b *mdspec.Spec) bool { return (a == nil) == (b == nil) && a.OrEmpty().Text == b.OrEmpty().Text }
	switch err := cmp.Or(oursErr, forkErr, theirsErr); {
	case err != nil || same(fork, theirs):
		return ours, false, err
	case same(fork, ours) || same(ours, theirs):
		return theirs, false, nil
	case ours == nil || theirs == nil:
		return theirs, true, nil
	}
	// A code host merges by lines, and so makes this text even where it is wrong.
	if text, clean := textdiff.Merge(ours.Text, fork.OrEmpty().Text, theirs.Text); clean {
		return mdspec.Parse(text), false, nil
	}
	merged, err := merge.Specs(ours, fork.OrEmpty(), theirs)
	if err != nil {
		return theirs, true, nil //nolint:nilerr // a file that cannot be merged by its parts counts as a conflict
	}
	return mdspec.Parse(merged.Text(merge.Markers{Favor: merge.FavorTheirs})), !merged.Clean(), nil
}

// List has the files of both sides, less those that one has deleted or renamed.
func (m Merged) List(folder string) ([]string, error) {
	ours, oursErr := m.Ours.Files.List(folder)
	fork, forkErr := m.Fork.List(folder)
	theirs, theirsErr := m.Theirs.Files.List(folder)
	has := func(list []string, file string) bool {
		_, found := slices.BinarySearch(list, file)
		return found
	}
	files := slices.DeleteFunc(slices.Concat(ours, theirs), func(file string) bool {
		return has(fork, file) && (!has(ours, file) || !has(theirs, file)) || m.PathOf(file) != file
	})
	slices.Sort(files)
	return slices.Compact(files), cmp.Or(oursErr, forkErr, theirsErr)
}

// RealPath follows the links of our side.
func (m Merged) RealPath(path string) (string, error) { return m.Ours.Files.RealPath(path) }

// EditedTooLate returns the old paths of the deltas that one side has archived while the other edited them.
// Git takes such an edit into the archive, so it never reaches the baseline.
func (m Merged) EditedTooLate(archiver MergeSide) (paths []string, err error) {
	for _, open := range slices.Sorted(maps.Keys(archiver.byOld)) {
		if !source.IsOpenDelta(open) || !mdspec.Locate(archiver.NewPath(open)).Archived {
			continue
		}
		archived, archivedErr := archiver.Files.Read(archiver.NewPath(open))
		merged, conflicts, mergeErr := m.merge(open)
		if err := cmp.Or(archivedErr, mergeErr); err != nil {
			return nil, err
		}
		if !conflicts && !semantic.SameText(archived.OrEmpty().Text, merged.OrEmpty().Text) {
			paths = append(paths, open)
		}
	}
	return paths, nil
}
