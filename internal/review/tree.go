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
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A tree is the files of one revision, of the index or of a folder. A delta finds its baseline and its rivals there.
type tree interface {
	// read returns the spec at a path, or nil if there is none.
	read(path string) (*mdspec.Spec, error)
	// deltas lists the specs in the open changes of some openspec folders.
	deltas(roots []string) ([]string, error)
}

// tree returns the files at one end of a diff.
func (r *Reviewer) tree(at git.Endpoint) (tree, error) {
	if at != git.Worktree {
		return gitTree{r, at}, nil
	}
	if r.confined != nil {
		return r.confined, nil
	}
	top, err := r.onDisk("")
	return diskTree{files: os.DirFS(top)}, err
}

// onDisk returns the name by which to open a path of the worktree.
func (r *Reviewer) onDisk(path string) (string, error) {
	place, err := r.place()
	// Joining would cancel ".." against the folder's name, which is wrong if that is a link.
	return filepath.FromSlash(cmp.Or(r.dir, ".") + "/" + place.Up + path), err
}

type gitTree struct {
	*Reviewer
	at git.Endpoint
}

func (t gitTree) read(path string) (*mdspec.Spec, error) { return t.blobs.byPath(t.at, path) }

func (t gitTree) deltas(roots []string) ([]string, error) {
	folders := make([]string, len(roots))
	for i, root := range roots {
		folders[i] = root + "/changes"
	}
	files, err := t.Git.Files(t.at, folders)
	return slices.DeleteFunc(files, func(file string) bool { return !isOpenDelta(file) }), err
}

func isOpenDelta(file string) bool {
	at := mdspec.Locate(file)
	return mdspec.IsSpec(file) && at.Change != "" && !at.Archived && !strings.HasPrefix(at.Change, ".")
}

// A diskTree is a folder. Its paths start with prefix.
type diskTree struct {
	files  fs.FS
	prefix string
}

func (t diskTree) read(path string) (*mdspec.Spec, error) {
	file, err := t.files.Open(strings.TrimPrefix(path, t.prefix))
	return ifExists(parseFile(path, file, err))
}

func (t diskTree) deltas(roots []string) ([]string, error) {
	var files []string
	for _, root := range roots {
		changes := strings.TrimPrefix(root+"/changes", t.prefix)
		err := fs.WalkDir(t.files, changes, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case errors.Is(err, fs.ErrNotExist):
				return nil
			case err == nil && name == path.Join(changes, "archive"):
				return fs.SkipDir
			case err == nil && !entry.IsDir() && isOpenDelta(t.prefix+name):
				files = append(files, t.prefix+name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// A cachedTree parses each file once, however many deltas have it as their baseline.
type cachedTree struct {
	tree
	mu    sync.Mutex
	specs map[string]loader
}

func (t *cachedTree) read(path string) (*mdspec.Spec, error) {
	t.mu.Lock()
	load := t.specs[path]
	if load == nil {
		if t.specs == nil {
			t.specs = map[string]loader{}
		}
		load = sync.OnceValues(func() (*mdspec.Spec, error) { return t.tree.read(path) })
		t.specs[path] = load
	}
	t.mu.Unlock()
	return load()
}

// mustRead is read for a file that was listed, and so is missing only if it is a broken link.
func (t *cachedTree) mustRead(path string) (*mdspec.Spec, error) {
	s, err := t.read(path)
	if s == nil && err == nil {
		err = fmt.Errorf("reading %s: %w", path, fs.ErrNotExist)
	}
	return s, err
}
