package source

import (
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Snapshot is the files of a project at one point: on disk, in the index, in a revision or after a merge.
// All three methods follow links. Callers must not edit what they return.
type Snapshot interface {
	// Read returns the spec at a path, or nil if there is none.
	Read(path string) (*mdspec.Spec, error)
	// List returns the files below a folder, sorted. For the folder of changes it has only the open ones.
	List(folder string) ([]string, error)
	// RealPath returns the path under which git keeps the content that a path leads to.
	RealPath(path string) (string, error)
}

// Snapshot returns the files of a revision, the index or the worktree.
func (r *Repo) Snapshot(at git.Endpoint) Snapshot {
	return Lazy(func() (Snapshot, error) {
		if at != git.Worktree {
			return revision{r, at}, nil
		}
		top, err := r.FileName("")
		return disk{repo: r, dir: top, open: os.Open}, err
	})
}

// NoFiles is the Snapshot of a comparison that has no project around it.
type NoFiles struct{}

// Read finds nothing.
func (NoFiles) Read(string) (*mdspec.Spec, error) { return nil, nil }

// List finds nothing.
func (NoFiles) List(string) ([]string, error) { return nil, nil }

// RealPath returns the path itself.
func (NoFiles) RealPath(path string) (string, error) { return path, nil }

// Baselines lists the specs that OpenSpec lists in an openspec folder.
func Baselines(s Snapshot, root string) ([]string, error) {
	files, err := s.List(root + "/specs")
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !mdspec.IsBaseline(file) }), err
}

// OpenDeltas lists the specs in the open changes of an openspec folder.
func OpenDeltas(s Snapshot, root string) ([]string, error) {
	files, err := s.List(root + "/changes")
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !IsOpenDelta(file) }), err
}

// IsOpenDelta reports whether a path is that of a spec in a change that has not been archived.
func IsOpenDelta(file string) bool {
	at := mdspec.Locate(file)
	return mdspec.IsSpec(file) && at.Change != "" && !at.Archived && isOpenChange(at.Change)
}

// isOpenChange reports whether OpenSpec takes a folder of that name, in the folder of changes, for a change.
func isOpenChange(name string) bool { return name != "archive" && !strings.HasPrefix(name, ".") }

func isChangesFolder(folder string) bool { return strings.HasSuffix("/"+folder, "/openspec/changes") }

// listed sorts the files below a folder, and leaves out what Snapshot.List does not return.
func listed(folder string, files []string) []string {
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(file string) bool {
		inside, isBelow := strings.CutPrefix(file, folder+"/")
		id, _, inSubfolder := strings.Cut(inside, "/")
		return !isBelow || isChangesFolder(folder) && (!inSubfolder || !isOpenChange(id))
	})
}

// Lazy returns a Snapshot that opens another when it is first used, and asks that each question once.
func Lazy(open func() (Snapshot, error)) Snapshot { return &lazySnapshot{open: sync.OnceValues(open)} }

type lazySnapshot struct {
	open      func() (Snapshot, error)
	specs     parallel.OnceByKey[string, *mdspec.Spec]
	lists     parallel.OnceByKey[string, []string]
	realPaths parallel.OnceByKey[string, string]
}

func (s *lazySnapshot) Read(path string) (*mdspec.Spec, error) {
	return ask(s, &s.specs, Snapshot.Read, path)
}

func (s *lazySnapshot) List(folder string) ([]string, error) {
	return ask(s, &s.lists, Snapshot.List, folder)
}

func (s *lazySnapshot) RealPath(path string) (string, error) {
	return ask(s, &s.realPaths, Snapshot.RealPath, path)
}

func ask[T any](s *lazySnapshot, answers *parallel.OnceByKey[string, T], question func(Snapshot, string) (T, error), path string) (answer T, err error) {
	opened, err := s.open()
	if err != nil {
		return answer, err
	}
	return answers.Get(path, func(path string) (T, error) { return question(opened, path) })
}
