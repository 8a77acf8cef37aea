package review

import (
	"sync/atomic"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A reportBuilder makes a report out of pairs of versions. Its functions tell what is known about the
// diff that the pairs come from. Each may be nil, and a pass that needs a missing one does nothing.
type reportBuilder struct {
	repo     *source.Repo
	opts     semantic.Options
	compared *atomic.Int64

	// newTree returns all files of the diff's new side. Without it no baseline
	// can be found, and a delta is shown by the operations that it declares.
	newTree func() (source.Tree, error)
	// tips returns the commits whose histories lead to the old and the new side.
	// It turns on the checks that cost more git processes.
	tips func() (oldTip, newTip git.Endpoint, err error)
	// countEdits returns how many commits of the diff edited each of some paths. It is nil for a single commit.
	countEdits func(paths []string) (map[string]int, error)
	// previewAll applies even an empty or binary delta to its baseline.
	previewAll bool
}

// A reportInProgress is what the passes work on.
type reportInProgress struct {
	reportBuilder
	report *semantic.Report
	// pairs and versions are in the order of report.Files.
	pairs    []source.Pair
	versions []pairVersions
}

// pairVersions is what a pair's loaders returned. The File of a preview has the baseline and the result instead.
type pairVersions struct{ before, after *mdspec.Spec }

// build runs the passes. This is the only place that knows their order.
func (b reportBuilder) build(pairs ...source.Pair) (*semantic.Report, error) {
	r := &reportInProgress{
		reportBuilder: b, pairs: pairs, versions: make([]pairVersions, len(pairs)),
		report: &semantic.Report{Files: make([]*semantic.File, len(pairs))},
	}
	passes := []func() error{
		// Needs the pairs, and newTree to apply an open delta to its baseline.
		// Creates each File, and fills in versions.
		r.compare,
		// Needs a merge commit's other parents. Drops the diffs and findings that one of
		// them has too, so that the later passes see only what the commit itself wrote.
		r.dropInherited,
		// Needs every baseline's diffs. Turns a removal in one and an addition in
		// another into a move, so that the next pass does not take it for either.
		r.findMoves,
		// Needs newTree, and uses countEdits. Makes a delta that the diff archives an ArchivedDelta and drops
		// from it what its baseline shows. Pairs declared renames in that baseline. Adds archive-mismatch.
		r.reconcileArchives,
		// Needs newTree and tips. Adds a finding to each applied delta that shares a requirement with another open change.
		r.findOverlaps,
		// Needs tips, and the kinds and renames from reconcileArchives.
		// Adds stale-delta, or a note that there is no history to check it with.
		r.findStaleDeltas,
	}
	for _, pass := range passes {
		err := panics.AsError(pass)
		if err != nil {
			return nil, err
		}
	}
	return r.report, nil
}

func (r *reportInProgress) compare() error {
	return inParallel(len(r.pairs), func(i int) error {
		defer r.compared.Add(1)
		pair := r.pairs[i]
		before, err := pair.Before()
		if err != nil {
			return err
		}
		after, err := pair.After()
		if err != nil {
			return err
		}
		f, err := r.compareVersions(pair, before, after)
		if err != nil {
			return err
		}
		f.Notes = pair.Notes
		if pair.OldPath != pair.Path {
			f.OldPath = pair.OldPath
		}
		r.report.Files[i], r.versions[i] = f, pairVersions{before, after}
		return nil
	})
}

// compareVersions chooses the kind of comparison.
func (r *reportInProgress) compareVersions(pair source.Pair, before, after *mdspec.Spec) (*semantic.File, error) {
	applies := r.newTree != nil && source.IsOpenDelta(pair.Path) && (r.previewAll || !after.Empty() && !after.Binary)
	if !applies {
		return semantic.Compare(pair.Path, before, after, r.opts), nil
	}
	from, to := mdspec.Locate(pair.OldPath), mdspec.Locate(pair.Path)
	baseline, err := r.readNew(to.Baseline())
	if err != nil {
		return nil, err
	}
	from.Change = to.Change           // a renamed change still has the same delta
	if before.Empty() || from != to { // the delta is new to this baseline
		return semantic.Preview(pair.Path, baseline, after, r.opts), nil
	}
	return semantic.CompareDeltas(pair.Path, baseline, before, after, r.opts), nil
}

// readNew reads a spec of the diff's new side, whether the diff edits it or not.
func (r *reportInProgress) readNew(path string) (*mdspec.Spec, error) {
	tree, err := r.newTree()
	if err != nil {
		return nil, err
	}
	return tree.Read(path)
}

func (r *reportInProgress) dropInherited() error {
	for i, pair := range r.pairs {
		for _, load := range pair.OtherParents {
			parent, err := load()
			if err != nil {
				return err
			}
			r.report.Files[i].DropInherited(parent)
		}
	}
	return nil
}

func (r *reportInProgress) findMoves() error {
	semantic.FindMoves(r.report.Files, r.opts)
	return nil
}
