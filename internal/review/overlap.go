package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
)

// findOverlaps names, on each applied delta, the other open changes that touch its requirements.
func (r *reportInProgress) findOverlaps() error {
	if !r.checksPresentState() {
		return nil
	}
	byBaseline := map[string][]int{} // the indexes of the applied deltas
	for i, f := range r.report.Files {
		if f.Kind.HasOutcome() && !f.Misplaced {
			byBaseline[f.Baseline()] = append(byBaseline[f.Baseline()], i)
		}
	}
	groups := slices.Collect(maps.Values(byBaseline))
	return parallel.For(len(groups), func(i int) error { return r.findOverlapsOf(groups[i]) })
}

// findOverlapsOf takes the indexes of deltas that have one baseline.
func (r *reportInProgress) findOverlapsOf(indexes []int) error {
	at := r.report.Files[indexes[0]].Location
	others, othersErr := r.openDeltasFor(at)
	baseline, baselineErr := r.readNew(at.Baseline())
	if err := cmp.Or(othersErr, baselineErr); err != nil {
		return err
	}
	touched := delta.Touched{}
	for _, other := range others {
		touched.Add(other.Change, other.Delta)
	}
	for _, i := range indexes {
		f := r.report.Files[i]
		v, _ := r.versions[i]() // they have been compared
		f.Findings = append(f.Findings, touched.Overlaps(f.Change, baseline, v.before, v.after)...)
	}
	return nil
}

// openDeltasFor returns the deltas that the open changes of the diff's new side have for one capability.
func (r *reportInProgress) openDeltasFor(at mdspec.Location) ([]delta.Open, error) {
	tree, err := r.newTree()
	if err != nil {
		return nil, err
	}
	files, err := tree.ChangeFiles(at.Root)
	suffix := "/specs/" + at.Capability + "/spec.md"
	var deltas []delta.Open
	for _, path := range files {
		if !strings.HasSuffix(path, suffix) {
			continue
		}
		other := mdspec.Locate(path)
		spec, _ := tree.Read(path) // another change's unreadable file is for its own review to report
		if spec != nil && !other.Misplaced && other.Capability == at.Capability {
			deltas = append(deltas, delta.Open{Change: other.Change, Delta: spec})
		}
	}
	return deltas, err
}
