package citation

import (
	"cmp"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Tree is the files that are searched. Its methods are called from several goroutines.
type Tree interface {
	// Files lists all paths, sorted.
	Files() ([]string, error)
	// Read returns the spec at a path, or nil if there is none.
	Read(path string) (*mdspec.Spec, error)
	// Remotes returns the URLs of the repository.
	Remotes() []string
	// Grep visits the lines that match a pattern, a file at a time, outside the archives of openspec folders. Other lines do no harm.
	// The pattern matches bytes, in either case of ASCII. It is in Perl's syntax. Its lookbehinds only narrow it, and may be left out.
	Grep(pattern string, visit func([]Line)) error
}

// A search holds what is known of the tree.
type search struct {
	*catalog
	tree Tree
	// specs has the baselines and the open deltas, by path.
	specs map[string]*mdspec.Spec
	// deltas has the paths of each change's deltas, and archive those of each baseline's archived deltas, the oldest first.
	deltas  map[changeKey][]string
	archive map[string][]string

	// mu guards the rest, and the citations of the impact.
	mu sync.Mutex
	// changes keeps the results of changeOf, and err its first failure to read a delta.
	changes map[string]*Change
	err     error
}

// Find fills in the citations. It keeps the specs in memory, and of the other files one for each processor.
func (im *Impact) Find(tree Tree) error {
	if len(im.Requirements) == 0 {
		return nil
	}
	s := &search{
		catalog: newCatalog(im), tree: tree, specs: map[string]*mdspec.Spec{},
		deltas: map[changeKey][]string{}, archive: map[string][]string{}, changes: map[string]*Change{},
	}
	pattern := s.pattern()
	waitForSpecs := parallel.Start(func() (struct{}, error) { return struct{}{}, s.readSpecs() })
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	grepErr := tree.Grep(pattern, func(lines []Line) {
		if _, err := waitForSpecs(); err == nil {
			workers.Go(func() error { return panics.AsError(func() error { s.citeIn(lines); return nil }) })
		}
	})
	_, specsErr := waitForSpecs()
	workersErr := workers.Wait()
	for _, key := range slices.Sorted(maps.Keys(s.changes)) {
		if change := s.changes[key]; change.Citations != nil {
			im.Changes = append(im.Changes, change)
		}
	}
	return cmp.Or(grepErr, specsErr, workersErr, s.err)
}

// readSpecs completes the catalog, and lists the deltas. An archived one is read only if a line cites its change.
func (s *search) readSpecs() error {
	paths, err := s.tree.Files()
	if err != nil {
		return err
	}
	paths = filter(paths, mdspec.IsSpec)
	specs := make([]*mdspec.Spec, len(paths))
	err = parallel.For(len(paths), func(i int) (err error) {
		if !mdspec.Locate(paths[i]).Archived {
			specs[i], err = s.tree.Read(paths[i])
		}
		return err
	})
	for i, path := range paths {
		if specs[i] != nil {
			s.specs[path] = specs[i]
			s.addUnwanted(baselineOf(path), specs[i])
		}
		if at := mdspec.Locate(path); at.Change != "" && !at.Misplaced && (at.Archived || specs[i] != nil) {
			s.addDelta(path, at)
		}
	}
	s.keys = slices.Sorted(maps.Keys(s.names))
	return err
}
