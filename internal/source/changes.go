package source

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/suggest"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file lists the changes of a project and their deltas, and finds the change that a user names.

// ErrNoSuchChange starts the error for an id that no open change has.
var ErrNoSuchChange = errors.New("no open change is called")

// OpenChanges returns the ids of all open changes, sorted.
func (p *Project) OpenChanges() ([]string, error) {
	folder := p.Root + "/changes"
	entries, err := p.disk.changeEntries(folder) // a change may have no file yet
	skipped, skippedErr := p.disk.skippedFiles(folder + "/")
	if err := cmp.Or(err, skippedErr); err != nil {
		return nil, err
	}
	ids := changesHolding(listed(folder, skipped))
	for _, e := range entries {
		ids = append(ids, e.Name())
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// ChangesWithFiles returns the ids of the open changes that have a file in a snapshot, sorted.
func ChangesWithFiles(s Snapshot, root string) ([]string, error) {
	files, err := s.List(root + "/changes")
	return changesHolding(files), err
}

func changesHolding(files []string) (ids []string) {
	for _, file := range files {
		ids = append(ids, mdspec.Locate(file).Change)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// FindOpenChanges returns, for each project, the sorted ids of the open changes that
// a user names, or of all if there is no name. Each name must be in some project.
func (all Projects) FindOpenChanges(names ...string) ([][]string, error) {
	found := make([][]string, len(all))
	var open []string
	for i, p := range all {
		ids, err := p.OpenChanges()
		if err != nil {
			return nil, err
		}
		open = append(open, ids...)
		found[i] = slices.DeleteFunc(ids, func(id string) bool {
			return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return trimChangesFolder(name) == id })
		})
	}
	for _, name := range names {
		if id := trimChangesFolder(name); !slices.Contains(open, id) {
			return nil, noSuchChange(id, open)
		}
	}
	return found, nil
}

// FindOpenChanges returns the sorted ids of the open changes that a user names, by id or by folder, or
// of all if there is no name. The error for an unknown name suggests another.
func (p *Project) FindOpenChanges(names ...string) ([]string, error) {
	found, err := Projects{p}.FindOpenChanges(names...)
	if err != nil {
		return nil, err
	}
	return found[0], nil
}

func noSuchChange(id string, open []string) error {
	list := "; the open ones: " + cmp.Or(strings.Join(open, ", "), "none")
	return fmt.Errorf("%w %q%s", ErrNoSuchChange, id, cmp.Or(suggest.Question(id, open), list))
}

// trimChangesFolder turns the path of a change's folder into its name under openspec/changes. It leaves an id as it is.
func trimChangesFolder(name string) string {
	name = strings.TrimSuffix(filepath.ToSlash(name), "/")
	if _, id, ok := strings.Cut(name, "openspec/changes/"); ok {
		return id
	}
	return name
}

// DeltasOf lists the deltas of some open changes, which may be named by their folders, or of all.
func (p *Project) DeltasOf(names ...string) ([]string, error) {
	if len(names) == 0 {
		return OpenDeltas(p, p.Root)
	}
	ids, err := p.FindOpenChanges(names...)
	if err != nil {
		return nil, err
	}
	paths, err := OpenDeltas(p, p.Root)
	return slices.DeleteFunc(paths, func(file string) bool { return !slices.Contains(ids, mdspec.Locate(file).Change) }), err
}

// ArchivedFolders lists the folders in the archive that a name stands for, the oldest first. It is a change's id, or its folder's name.
func (p *Project) ArchivedFolders(name string) ([]string, error) {
	name = trimChangesFolder(name)
	archive := p.Root + "/changes/archive"
	entries, err := p.archive()
	var folders []string
	for _, e := range entries {
		if !strings.HasSuffix(e.Name(), path.Base(name)) {
			continue
		}
		folder := path.Join(archive, e.Name())
		named := name == e.Name() || name == "archive/"+e.Name() || name == mdspec.Locate(folder+"/proposal.md").Change
		if named && p.HasFolder(folder) {
			folders = append(folders, folder)
		}
	}
	slices.Sort(folders)
	return folders, err
}

// DeltasIn lists the deltas in the folder of a change, sorted.
func (p *Project) DeltasIn(folder string) ([]string, error) {
	files, err := p.List(folder)
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !mdspec.IsSpec(file) || mdspec.Locate(file).Misplaced }), err
}
