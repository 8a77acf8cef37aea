package source

import (
	"maps"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// An Overlay is a Snapshot with edits that are not saved yet.
type Overlay struct {
	Snapshot
	// Edited has the new content of some files, by path. It is nil for a file that is deleted.
	Edited map[string]*mdspec.Spec
}

// Read returns the edited version of a file, if it has one.
func (o Overlay) Read(path string) (*mdspec.Spec, error) {
	if spec, edited := o.Edited[path]; edited {
		return spec, nil
	}
	return o.Snapshot.Read(path)
}

// List has the new files, and lacks the deleted ones.
func (o Overlay) List(folder string) ([]string, error) {
	files, err := o.Snapshot.List(folder)
	files = listed(folder, slices.AppendSeq(slices.Clone(files), maps.Keys(o.Edited)))
	return slices.DeleteFunc(files, func(path string) bool {
		spec, edited := o.Edited[path]
		return edited && spec == nil
	}), err
}
