package review

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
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
	// commitsBetween returns the commits of the diff that edited some paths, oldest first. It is nil for a single commit.
	commitsBetween func(paths []string) ([]*git.Commit, error)
	// oldTree returns all files of the diff's old side. It is needed only to follow a link.
	oldTree func() (source.Tree, error)
	// base is another branch, whose edits of the baselines newTree includes. It is the zero value if there is none.
	base mergeTarget
	// inLog limits the checks that tips turns on to archived deltas. An open one may be fixed by a later commit.
	inLog bool
	// judgesChanges reports that the caller looks for the faults of whole changes itself.
	judgesChanges bool
	// excerpters is set if the caller wants only findings. It has one for each valid baseline, by its path.
	excerpters map[string]*delta.Excerpter
	// previewAll applies even an empty delta to its baseline.
	previewAll bool
}

// checksPresentState reports whether to run the costlier checks on faults that a later commit may have fixed.
func (b reportBuilder) checksPresentState() bool { return b.tips != nil && !b.inLog }

// A reportInProgress is what the passes work on.
type reportInProgress struct {
	reportBuilder
	report *semantic.Report
	// pairs and versions are in the order of report.Files. Each of versions loads its pair once.
	pairs    []source.Pair
	versions []func() (pairVersions, error)
	// openStaleCheck is what history says of the open deltas.
	openStaleCheck staleCheck
	// archiveMoves has, by its path in the archive, the move of each delta that a commit of a range archived.
	archiveMoves map[string]archiveMove
}

// pairVersions is what a pair's loaders returned. The File of a preview has the baseline and the result instead.
type pairVersions struct{ before, after *mdspec.Spec }

// build runs the passes. This is the only place that knows their order.
func (b reportBuilder) build(pairs ...source.Pair) (*semantic.Report, error) {
	if newTree := b.newTree; newTree != nil {
		b.newTree = sync.OnceValues(func() (source.Tree, error) {
			tree, err := newTree()
			return source.Cached(tree), err
		})
	}
	r := &reportInProgress{
		reportBuilder: b, pairs: pairs,
		report: &semantic.Report{Files: make([]*semantic.File, len(pairs))},
	}
	for _, pair := range pairs {
		r.versions = append(r.versions, sync.OnceValues(func() (pairVersions, error) { return r.load(pair) }))
	}
	passes := []func() error{
		// Needs the pairs, and newTree to apply an open delta to its baseline.
		// Creates each File. Meanwhile, given tips, it fills in openStaleCheck.
		r.compare,
		// Needs a merge commit's other parents. Drops the diffs and findings that one of
		// them has too, so that the later passes see only what the commit itself wrote.
		r.dropInherited,
		// Needs every baseline's diffs. Turns a removal in one and an addition in
		// another into a move, so that the next pass does not take it for either.
		r.findMoves,
		// Needs newTree, and uses commitsBetween. Makes a delta that the diff archives an ArchivedDelta and drops
		// from it what its baseline shows. Pairs declared renames in that baseline. Adds archive-mismatch.
		r.reconcileArchives,
		// Needs newTree and tips. Adds a finding to each applied delta that shares a requirement with another open change.
		r.findOverlaps,
		// Needs newTree and tips. Adds to a new delta the blockers of its change as a whole.
		r.findChangeFaults,
		// Needs tips, and the kinds and renames from reconcileArchives.
		// Adds stale-delta, or records that there is no history to check it with.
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

// compare has one worker wait for git's history of the open deltas, while the others compare.
func (r *reportInProgress) compare() error {
	if !r.checksPresentState() || r.newTree == nil {
		return parallel.For(len(r.pairs), r.comparePair)
	}
	return parallel.For(1+len(r.pairs), func(task int) (err error) {
		if task > 0 {
			return r.comparePair(task - 1)
		}
		r.openStaleCheck, err = r.checkOpenDeltas()
		return err
	})
}

func (r *reportInProgress) comparePair(i int) error {
	defer r.compared.Add(1)
	pair := r.pairs[i]
	versions, err := r.versions[i]()
	if err != nil {
		return err
	}
	f, err := r.compareVersions(pair, versions)
	if err != nil {
		return err
	}
	f.Notes = append(f.Notes, pair.Notes...)
	if pair.OldPath != pair.Path {
		f.OldPath = pair.OldPath
	}
	r.report.Files[i] = f
	return nil
}

func (r *reportInProgress) load(pair source.Pair) (pairVersions, error) {
	before, oldErr := loadThroughLink(pair.Before, pair.OldPath, pair.WasLink, r.oldTree)
	after, newErr := loadThroughLink(pair.After, pair.Path, pair.IsLink, r.newTree)
	return pairVersions{before, after}, cmp.Or(oldErr, newErr)
}

// loadThroughLink loads a version. A link stands for the spec that it leads to in tree, if there is one. tree may be nil.
func loadThroughLink(load source.Loader, path string, isLink bool, tree func() (source.Tree, error)) (*mdspec.Spec, error) {
	spec, err := load()
	if err != nil || !isLink || tree == nil {
		return spec, err
	}
	files, err := tree()
	if err != nil {
		return nil, err
	}
	target, err := files.Read(path)
	return cmp.Or(target, spec), err
}

// compareVersions chooses the kind of comparison.
func (r *reportInProgress) compareVersions(pair source.Pair, v pairVersions) (*semantic.File, error) {
	if r.newTree != nil && source.IsOpenDelta(pair.Path) && (r.previewAll || !v.after.Empty()) {
		return r.applyDelta(pair.Path, v.earlierDelta(pair), v.after)
	}
	f := semantic.Compare(pair.Path, v.before, v.after, r.opts)
	f.ReportUnreadable()
	if r.checksPresentState() && len(pair.OtherParents) == 0 {
		f.ReportInvalid()
	}
	return f, nil
}

// earlierDelta returns the old version of an open delta, or nil if the delta is new to its baseline.
func (v pairVersions) earlierDelta(pair source.Pair) *mdspec.Spec {
	from, to := mdspec.Locate(pair.OldPath), mdspec.Locate(pair.Path)
	from.Change = to.Change // a renamed change still has the same delta
	if from != to {
		return nil
	}
	return v.before
}

// applyDelta previews an open delta, or an edit of one, on top of the open changes that it depends on.
func (r *reportInProgress) applyDelta(path string, before, after *mdspec.Spec) (*semantic.File, error) {
	at := mdspec.Locate(path)
	tree, err := r.newTree()
	if err != nil {
		return nil, err
	}
	baseline, err := tree.Read(at.Baseline())
	lacksTargets := len(delta.MissingTargets(baseline, after)) > 0
	var others []delta.Open
	if err == nil && !at.Misplaced && lacksTargets {
		others, err = r.openDeltasFor(at)
	}
	if err != nil {
		return nil, err
	}
	stacked, dependencies := delta.Stack(baseline, delta.Open{Change: at.Change, Delta: after}, others)
	if excerpter := r.excerpters[at.Baseline()]; excerpter != nil && !lacksTargets {
		stacked = excerpter.For(after)
	}
	var f *semantic.File
	if before.Empty() {
		f = semantic.Preview(path, stacked, after, r.opts)
	} else {
		f = semantic.CompareDeltas(path, stacked, before, after, r.opts)
	}
	f.DependOn(dependencies, baseline, before)
	if !f.Merge.Retirable {
		return f, nil
	}
	settings, err := source.ReadChangeSettings(tree, at.Root, at.Change)
	if settings.RetireCapabilities && settings.Fault == "" {
		f.Retire()
	} else if settings.RetireCapabilities {
		f.Notes = append(f.Notes, "archive does not obey .openspec.yaml, as "+settings.Fault)
	}
	return f, err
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
