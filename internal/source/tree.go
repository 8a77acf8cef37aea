package source

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Tree is the files of one revision, of the index or of a folder.
type Tree interface {
	// Read returns the spec at a path, or nil if there is none.
	Read(path string) (*mdspec.Spec, error)
	// OpenDeltas lists the specs in the open changes of some openspec folders.
	OpenDeltas(roots ...string) ([]string, error)
}

// Tree returns the files of a revision, the index or the worktree.
func (r *Repo) Tree(at git.Endpoint) (Tree, error) {
	if at != git.Worktree {
		return gitTree{r, at}, nil
	}
	top, err := r.FileName("")
	return diskTree{files: os.DirFS(top)}, err
}

// Read returns the spec at a path of a revision, the index or the worktree, or nil if there is none.
func (r *Repo) Read(at git.Endpoint, path string) (*mdspec.Spec, error) {
	tree, err := r.Tree(at)
	if err != nil {
		return nil, err
	}
	return tree.Read(path)
}

// A gitTree is a revision or the index.
type gitTree struct {
	repo *Repo
	at   git.Endpoint
}

func (t gitTree) Read(path string) (*mdspec.Spec, error) {
	id, err := t.repo.BlobID(t.at, path)
	if id == "" {
		return nil, err
	}
	return t.repo.Blob(id, path)()
}

func (t gitTree) OpenDeltas(roots ...string) ([]string, error) {
	folders := make([]string, len(roots))
	for i, root := range roots {
		folders[i] = root + "/changes"
	}
	files, err := t.repo.Git.Files(t.at, folders)
	return slices.DeleteFunc(files, func(file string) bool { return !IsOpenDelta(file) }), err
}

// IsOpenDelta reports whether a path is that of a spec in a change that has not been archived.
func IsOpenDelta(file string) bool {
	at := mdspec.Locate(file)
	return mdspec.IsSpec(file) && at.Change != "" && !at.Archived && !strings.HasPrefix(at.Change, ".")
}

// A diskTree is a folder. Its paths start with prefix.
type diskTree struct {
	files  fs.FS
	prefix string
}

func (t diskTree) Read(path string) (*mdspec.Spec, error) {
	file, err := t.files.Open(strings.TrimPrefix(path, t.prefix))
	return ifExists(parseFile(path, file, err))
}

func (t diskTree) OpenDeltas(roots ...string) ([]string, error) {
	var files []string
	for _, root := range roots {
		changes := strings.TrimPrefix(root+"/changes", t.prefix)
		err := fs.WalkDir(t.files, changes, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case errors.Is(err, fs.ErrNotExist):
				return nil
			case err == nil && name == path.Join(changes, "archive"):
				return fs.SkipDir
			case err == nil && !entry.IsDir() && IsOpenDelta(t.prefix+name):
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

// Cached returns a Tree that reads each file once, however many deltas have it as their baseline.
func Cached(t Tree) Tree { return &cachedTree{Tree: t, specs: map[string]Loader{}} }

type cachedTree struct {
	Tree
	mu    sync.Mutex
	specs map[string]Loader
}

func (t *cachedTree) Read(path string) (*mdspec.Spec, error) {
	t.mu.Lock()
	load := t.specs[path]
	if load == nil {
		load = sync.OnceValues(func() (*mdspec.Spec, error) { return t.Tree.Read(path) })
		t.specs[path] = load
	}
	t.mu.Unlock()
	return load()
}
