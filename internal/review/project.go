package review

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

// A project is the nearest openspec folder. No name or link leads out of it.
type project struct {
	diskTree
	folder *os.Root
	// root is the folder's path: from the top of the worktree, or just "openspec" without git.
	root string
	// noGit is why git cannot be asked about the folder, or nil.
	noGit error
}

func (r *Reviewer) project() (*project, error) {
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
	p := &project{root: "openspec"}
	if p.folder, err = os.OpenRoot(filepath.Join(dir, "openspec")); err != nil {
		return nil, fmt.Errorf("opening the project: %w", err)
	}
	place, err := r.place()
	if names := strings.SplitAfter(place.Prefix, "/"); err != nil {
		p.noGit = err
	} else if climbed >= len(names) {
		p.noGit = errors.New("the openspec folder is outside the repository")
	} else {
		p.root = strings.Join(names[:len(names)-1-climbed], "") + "openspec"
	}
	p.diskTree = diskTree{files: p.folder.FS(), prefix: p.root + "/"}
	return p, nil
}

// checkName refuses a name that is no plain path below a folder.
func checkName(what, name string) error {
	if !fs.ValidPath(name) || name == "." || strings.ContainsAny(name, "\\\x00\r\n") {
		return fmt.Errorf("%q is not the name of a %s", name, what)
	}
	return nil
}

// changes returns, sorted, the one open change that is asked for, or all if id is "".
func (p *project) changes(id string) ([]string, error) {
	entries, err := fs.ReadDir(p.files, "changes")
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

// ChangeIDs lists the open changes of the nearest project, for completion. Trouble gives none.
func (r *Reviewer) ChangeIDs() []string {
	p, err := r.project()
	if err != nil {
		return nil
	}
	defer p.folder.Close()
	ids, _ := p.changes("")
	return ids
}

// Capabilities lists the baselines of the nearest project, for completion. Trouble gives none.
func (r *Reviewer) Capabilities() (names []string) {
	p, err := r.project()
	if err != nil {
		return nil
	}
	defer p.folder.Close()
	_ = fs.WalkDir(p.files, "specs", func(file string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutPrefix(path.Dir(file), "specs/"); ok && path.Base(file) == "spec.md" {
			names = append(names, name)
		}
		return err
	})
	return names
}
