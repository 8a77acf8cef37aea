package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/suggest"
)

// A Project is an openspec folder on disk. As a Tree it has only that folder: no name or link leads out of it.
type Project struct {
	Tree
	// Root is the folder's path: from the top of the worktree, or just "openspec" without git.
	Root string
	// NoGit is why git cannot be asked about the folder, or nil.
	NoGit error

	folder *os.Root
}

// Project opens the nearest openspec folder, in the Repo's folder or above it. Close it after use.
func (r *Repo) Project() (*Project, error) {
	start, err := filepath.Abs(r.dir)
	if err == nil {
		start, err = filepath.EvalSymlinks(start)
	}
	if err != nil {
		return nil, fmt.Errorf("finding the project: %w", err)
	}
	dir, climbed := start, 0
	for ; !IsFolder(filepath.Join(dir, "openspec")); dir, climbed = filepath.Dir(dir), climbed+1 {
		if dir == filepath.Dir(dir) {
			return nil, fmt.Errorf("no openspec folder in %s or above it", start)
		}
	}
	folder, err := os.OpenRoot(filepath.Join(dir, "openspec"))
	if err != nil {
		return nil, fmt.Errorf("opening the project: %w", err)
	}
	p := &Project{Root: "openspec", folder: folder}
	place, err := r.Place()
	if names := strings.SplitAfter(place.Prefix, "/"); err != nil {
		p.NoGit = err
	} else if climbed >= len(names) {
		p.NoGit = errors.New("the openspec folder is outside the repository")
	} else {
		p.Root = strings.Join(names[:len(names)-1-climbed], "") + "openspec"
	}
	p.Tree = diskTree{files: p.folder.FS(), prefix: p.Root + "/"}
	return p, nil
}

// Close releases the folder.
func (p *Project) Close() { _ = p.folder.Close() } // nothing was written

// CheckName refuses the name of a capability or a change unless it is a plain path below a folder.
func CheckName(what, name string) error {
	if !fs.ValidPath(name) || name == "." || strings.ContainsAny(name, "\\\x00\r\n") {
		return fmt.Errorf("%q is not the name of a %s", name, what)
	}
	return nil
}

// OpenChanges returns the ids of all open changes, sorted, if id is "". Otherwise it returns
// just that id, or an error that suggests another if there is no such change.
func (p *Project) OpenChanges(id string) ([]string, error) {
	entries, err := fs.ReadDir(p.folder.FS(), "changes")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("listing the changes: %w", err)
	}
	var ids []string
	for _, e := range entries {
		if e.IsDir() && e.Name() != "archive" && !strings.HasPrefix(e.Name(), ".") {
			ids = append(ids, e.Name())
		}
	}
	switch near := suggest.Names(id, ids); {
	case id == "":
		return ids, nil
	case slices.Contains(ids, id):
		return []string{id}, nil
	case len(near) > 0:
		return nil, fmt.Errorf("no open change is called %q; did you mean %q?", id, near[0])
	}
	return nil, fmt.Errorf("no open change is called %q; the open ones: %s", id, cmp.Or(strings.Join(ids, ", "), "none"))
}

// Capabilities lists the names of the baselines. With an error, it returns those found so far.
func (p *Project) Capabilities() ([]string, error) {
	var names []string
	err := fs.WalkDir(p.folder.FS(), "specs", func(file string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutPrefix(path.Dir(file), "specs/"); ok && path.Base(file) == "spec.md" {
			names = append(names, name)
		}
		return err
	})
	return names, err
}
