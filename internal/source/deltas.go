package source

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// ChangeID returns the id of a change that a user has named, perhaps by its folder.
func ChangeID(name string) string {
	name = strings.TrimSuffix(filepath.ToSlash(name), "/")
	if _, id, ok := strings.Cut(name, "openspec/changes/"); ok {
		return id
	}
	return name
}

// DeltasOf lists the deltas of some open changes, which may be named by their folders, or of all.
func (p *Project) DeltasOf(changes ...string) ([]string, error) {
	wanted := map[string]bool{}
	for _, change := range changes {
		id := ChangeID(change)
		if _, err := p.OpenChanges(id); err != nil {
			return nil, err
		}
		wanted[id] = true
	}
	paths, err := OpenDeltas(p, p.Root)
	return slices.DeleteFunc(paths, func(path string) bool { return len(changes) > 0 && !wanted[mdspec.Locate(path).Change] }), err
}
