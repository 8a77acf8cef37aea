package source

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// DeltasOf lists the deltas of some open changes, which may be named by their folders, or of all.
func (p *Project) DeltasOf(changes ...string) ([]string, error) {
	wanted := map[string]bool{}
	for _, change := range changes {
		id := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(change), "openspec/changes/"), "/")
		if _, err := p.OpenChanges(id); err != nil {
			return nil, err
		}
		wanted[id] = true
	}
	paths, err := p.OpenDeltas(p.Root)
	return slices.DeleteFunc(paths, func(path string) bool { return len(changes) > 0 && !wanted[mdspec.Locate(path).Change] }), err
}
