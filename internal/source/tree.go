package source

import (
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Tree is the files of one revision, of the index or of a folder. It follows links.
type Tree interface {
	// Read returns the spec at a path, or nil if there is none.
	Read(path string) (*mdspec.Spec, error)
	// ChangeFiles lists all files of the open changes in an openspec folder, sorted.
	ChangeFiles(root string) ([]string, error)
}

// Tree returns the files of a revision, the index or the worktree.
func (r *Repo) Tree(at git.Endpoint) (Tree, error) {
	if at != git.Worktree {
		return gitTree{r, at}, nil
	}
	top, err := r.FileName("")
	return diskTree{repo: r, dir: top, open: os.Open}, err
}

// Read returns the spec at a path of a revision, the index or the worktree, or nil if there is none.
func (r *Repo) Read(at git.Endpoint, path string) (*mdspec.Spec, error) {
	tree, err := r.Tree(at)
	if err != nil {
		return nil, err
	}
	return tree.Read(path)
}

// OpenDeltas lists the specs in the open changes of an openspec folder.
func OpenDeltas(t Tree, root string) ([]string, error) {
	files, err := t.ChangeFiles(root)
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !IsOpenDelta(file) }), err
}

// IsOpenDelta reports whether a path is that of a spec in a change that has not been archived.
func IsOpenDelta(file string) bool {
	at := mdspec.Locate(file)
	return mdspec.IsSpec(file) && at.Change != "" && !at.Archived && isOpenChange(at.Change)
}

// isOpenChange reports whether OpenSpec takes a folder of that name, in the folder of changes, for a change.
func isOpenChange(name string) bool { return name != "archive" && !strings.HasPrefix(name, ".") }

// inOpenChanges keeps the files that belong to an open change of an openspec folder.
func inOpenChanges(root string, files []string) []string {
	return slices.DeleteFunc(files, func(file string) bool {
		inside, ok := strings.CutPrefix(file, root+"/changes/")
		id, _, inFolder := strings.Cut(inside, "/")
		return !ok || !inFolder || !isOpenChange(id)
	})
}

// Cached returns a Tree that reads each file and lists each folder once. Callers must not edit its lists.
func Cached(t Tree) Tree { return &cachedTree{tree: t} }

type cachedTree struct {
	tree  Tree
	specs onceByKey[*mdspec.Spec]
	lists onceByKey[[]string]
}

func (t *cachedTree) Read(path string) (*mdspec.Spec, error) { return t.specs.get(path, t.tree.Read) }

func (t *cachedTree) ChangeFiles(root string) ([]string, error) {
	return t.lists.get(root, t.tree.ChangeFiles)
}

// A onceByKey keeps the result of a function for each key. It is safe for concurrent use.
type onceByKey[T any] struct {
	mu      sync.Mutex
	results map[string]func() (T, error)
}

func (o *onceByKey[T]) get(key string, compute func(string) (T, error)) (T, error) {
	o.mu.Lock()
	if o.results == nil {
		o.results = map[string]func() (T, error){}
	}
	result := o.results[key]
	if result == nil {
		result = sync.OnceValues(func() (T, error) { return compute(key) })
		o.results[key] = result
	}
	o.mu.Unlock()
	return result()
}
