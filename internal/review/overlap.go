package review

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
)

// findOverlaps names, on each applied delta, the other open changes that touch its requirements.
func (r *reportInProgress) findOverlaps() error {
	if !r.checksPresentState() {
		return nil
	}
	touched := map[string]delta.Touched{} // by baseline
	for i, f := range r.report.Files {
		if !f.Kind.HasOutcome() || f.Misplaced {
			continue
		}
		if touched[f.Baseline()] == nil {
			others, err := r.openDeltasFor(f.Location)
			if err != nil {
				return err
			}
			touched[f.Baseline()] = delta.Touched{}
			for _, other := range others {
				touched[f.Baseline()].Add(other.Change, other.Delta)
			}
		}
		baseline, err := r.readNew(f.Baseline())
		if err != nil {
			return err
		}
		v, _ := r.versions[i]() // they have been compared
		f.Findings = append(f.Findings, touched[f.Baseline()].Overlaps(f.Change, baseline, v.before, v.after)...)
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
