package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

var errEscapes = errors.New("the path escapes from the project through a link")

// A Project is an openspec folder on disk. As a Snapshot it has that folder, and what
// its links lead to in the folder that holds it. It reads each file once.
type Project struct {
	Snapshot
	// Root is the folder's path: from the top of the worktree, or just "openspec" without git.
	Root string
	// NoGit is why git cannot be asked about the folder, or nil.
	NoGit error

	disk disk
	// folder is nil if a sparse checkout leaves the whole of it out.
	folder *os.Root
	// archive lists the folder of archived changes, once.
	archive func() ([]fs.DirEntry, error)
}

func (r *Repo) openProject(found root) (*Project, error) {
	folder, err := os.OpenRoot(filepath.Join(found.dir, "openspec"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("opening the project: %w", err)
	}
	p := &Project{Root: found.path, NoGit: found.noGit, folder: folder}
	p.disk = disk{dir: found.dir + string(filepath.Separator), prefix: strings.TrimSuffix(p.Root, "openspec"), open: p.open}
	if p.NoGit == nil {
		p.disk.repo = r
	}
	p.Snapshot = Lazy(func() (Snapshot, error) { return p.disk, nil })
	p.archive = sync.OnceValues(func() ([]fs.DirEntry, error) { return p.disk.entries(p.Root+"/changes/archive", true) })
	err = p.refuseStore()
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// open opens a file of the openspec folder. A link may lead from there to elsewhere in the project, but
// only to Markdown or a file of the same name, so that it cannot pass off something like .env as a spec.
func (p *Project) open(name string) (*os.File, error) {
	if p.folder == nil {
		return nil, fs.ErrNotExist
	}
	folder := p.disk.fileName(p.Root + "/")
	file, err := p.folder.Open(strings.TrimPrefix(name, folder))
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	_, inFolder := PathInside(folder, name)
	target, inProject := PathInside(p.disk.dir, name)
	if !inFolder && (!inProject || !info.IsDir() && !mdspec.IsMarkdown(target) && path.Base(target) != filepath.Base(name)) {
		return nil, errEscapes
	}
	return os.Open(name)
}

// Close releases the folder.
func (p *Project) Close() {
	if p.folder != nil {
		_ = p.folder.Close() // nothing was written
	}
}

// FileName returns the name by which to open a path of the project. For "", it is that of the folder which holds Root.
func (p *Project) FileName(path string) string { return p.disk.fileName(path) }

// HasFolder reports whether a path of the project leads to a folder on disk.
func (p *Project) HasFolder(path string) bool { return IsFolder(p.disk.fileName(path)) }

// IsLink reports whether a path of the project is itself a symbolic link.
func (p *Project) IsLink(path string) bool {
	info, err := os.Lstat(p.disk.fileName(path))
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// IsBrokenLink reports whether a path of the project is a link that leads nowhere.
func (p *Project) IsBrokenLink(path string) bool {
	_, err := os.Stat(p.disk.fileName(path))
	return err != nil && p.IsLink(path)
}

// LinksOutOf reports whether a path is a link to something that exists, and is in none of the folders.
func (p *Project) LinksOutOf(path string, folders ...string) bool {
	return p.IsLink(path) && !p.IsBrokenLink(path) && !slices.ContainsFunc(folders, func(folder string) bool {
		_, inside := PathInside(p.disk.fileName(folder), p.disk.fileName(path))
		return inside
	})
}

// CheckName refuses the name of a capability or a change unless it is a plain path below a folder.
func CheckName(what, name string) error {
	if !fs.ValidPath(name) || name == "." || strings.ContainsAny(name, "\\\x00\r\n") {
		return fmt.Errorf("%q is not the name of a %s", name, what)
	}
	return nil
}

// Capabilities lists the names of the baselines. With an error, it returns those found so far.
func (p *Project) Capabilities() ([]string, error) {
	names, err := Baselines(p, p.Root)
	for i, file := range names {
		names[i] = mdspec.Locate(file).Capability
	}
	return names, err
}

// RealPaths returns the project's root, and where the links among its specs lead. Those are the paths under which git keeps it.
func (p *Project) RealPaths() ([]string, error) {
	files, err := p.List(p.Root + "/specs")
	paths := []string{p.Root}
	for _, path := range append([]string{p.Root, p.Root + "/specs", p.Root + "/changes"}, files...) {
		if p.IsLink(path) {
			target, _ := p.RealPath(path) // on disk, that does not fail
			paths = append(paths, target)
		}
	}
	return paths, err
}
