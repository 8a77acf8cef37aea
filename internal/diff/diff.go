// Package diff compares the specs of two revisions, folders or files. It chooses the versions, applies each open delta
// to its baseline, and relates the files to each other: moves, archives and what a merge commit inherited.
//
// Its findings are only those that comparing raises on the way. Package check runs the other rules on a [Diff].
package diff

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/git-specdiff/git-specdiff/internal/filehistory"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A Differ makes the diffs of one repository. It is safe for concurrent use.
type Differ struct {
	Repo    *source.Repo
	Options semantic.Options
	// FileHistory is for the rules that need the input History.
	FileHistory *filehistory.Reader

	compared atomic.Int64
}

// Compared returns how many files have been compared so far.
func (d *Differ) Compared() int { return int(d.compared.Load()) }

// WithRenameOption makes git follow renamed files only if renamed requirements are followed.
func (d *Differ) WithRenameOption(args git.Args) git.Args {
	return args.When(d.Options.NoRenames, "--no-renames")
}

// A Diff is some pairs of versions within their scope. It reads and compares them when first asked, and once, so
// that a rule which waits for git can start before the comparison is done.
type Diff struct {
	*Differ
	Scope
	Pairs []source.Pair
	// OtherFiles counts the changed files that are not specs.
	OtherFiles int
	// Comparison returns the result.
	Comparison func() (*Comparison, error)

	versions []func() (Versions, error)
	// excerpters has one for all deltas of each baseline.
	excerpters parallel.OnceByKey[*mdspec.Spec, *delta.Excerpter]
	validated  parallel.OnceByKey[*mdspec.Spec, []finding.Finding]
}

// A Comparison is the result of a Diff.
type Comparison struct {
	// Files is in the order of the pairs.
	Files []*semantic.File
	// ArchiveMoves has, by its path in the archive, the move of each delta that a commit of a range archived.
	ArchiveMoves map[string]ArchiveMove

	archivings []archiving
}

// Versions is the two texts of a pair. The File of a preview has the baseline and the result instead.
type Versions struct{ Before, After *mdspec.Spec }

// Diff returns the diff of some pairs.
func (d *Differ) Diff(scope Scope, pairs ...source.Pair) *Diff {
	diff := &Diff{Differ: d, Scope: scope, Pairs: pairs}
	for _, pair := range pairs {
		diff.versions = append(diff.versions, sync.OnceValues(func() (Versions, error) { return scope.load(pair) }))
	}
	diff.Comparison = sync.OnceValues(func() (*Comparison, error) {
		c := &Comparison{Files: make([]*semantic.File, len(pairs))}
		return c, panics.AsError(func() error { return diff.compare(c) })
	})
	return diff
}

// Versions returns the texts of the pair with an index.
func (d *Diff) Versions(i int) (Versions, error) { return d.versions[i]() }

// Report returns the comparison alone, for a caller that runs no rule.
func (d *Diff) Report() (*semantic.Report, error) {
	c, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	return &semantic.Report{Files: c.Files, OtherFiles: d.OtherFiles}, nil
}

// compare compares each pair, and then relates the files. Moves come before
// archives, so that a moved requirement is not taken for an undeclared removal.
func (d *Diff) compare(c *Comparison) error {
	err := parallel.For(len(d.Pairs), func(i int) (err error) {
		defer d.compared.Add(1)
		c.Files[i], err = d.comparePair(i)
		return err
	})
	if err != nil {
		return err
	}
	semantic.FindMoves(c.Files, d.Options)
	if !d.Has(OldVersions | Baselines) {
		return nil
	}
	return d.reconcileArchives(c)
}

func (d *Diff) comparePair(i int) (f *semantic.File, err error) {
	pair := d.Pairs[i]
	v, err := d.Versions(i)
	if err != nil {
		return nil, err
	}
	// An edit that empties or deletes a delta withdraws it. On disk, an empty delta is one that archive refuses.
	if d.Has(Baselines) && source.IsOpenDelta(pair.Path) && (!d.Has(OldVersions) || !v.After.Empty()) {
		f, err = d.applyDelta(pair.Path, v.EarlierDelta(pair), v.After)
	} else {
		f = semantic.Compare(pair.Path, v.Before, v.After, d.Options)
	}
	if err != nil {
		return nil, err
	}
	f.Notes = append(f.Notes, pair.Notes...)
	if pair.OldPath != pair.Path {
		f.OldPath = pair.OldPath
	}
	parents, err := source.LoadAll(pair.OtherParents...)
	for _, parent := range parents {
		f.DropInherited(parent)
	}
	return f, err
}

func (s Scope) load(pair source.Pair) (Versions, error) {
	before, oldErr := loadThroughLink(pair.Before, pair.OldPath, pair.WasLink, s.Old)
	after, newErr := loadThroughLink(pair.After, pair.Path, pair.IsLink, s.New)
	return Versions{before, after}, cmp.Or(oldErr, newErr)
}

// loadThroughLink loads a version. A link stands for the spec that it leads to, if there is one.
func loadThroughLink(load source.Loader, path string, isLink bool, files source.Snapshot) (*mdspec.Spec, error) {
	spec, err := load()
	if err != nil || !isLink {
		return spec, err
	}
	target, err := files.Read(path)
	return cmp.Or(target, spec), err
}
