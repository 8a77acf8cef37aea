package review

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
)

// findOverlaps names, on each applied delta, the other open changes that touch its requirements.
func (r *reportInProgress) findOverlaps() error {
	var roots []string
	touched := map[string]delta.Touched{} // by baseline
	for _, f := range r.report.Files {
		if f.Kind.HasOutcome() {
			roots, touched[f.Baseline()] = append(roots, f.Root), delta.Touched{}
		}
	}
	if r.tips == nil || len(roots) == 0 {
		return nil
	}
	slices.Sort(roots)
	err := r.addOpenDeltas(touched, slices.Compact(roots))
	if err != nil {
		return err
	}
	for i, f := range r.report.Files {
		if f.Kind.HasOutcome() {
			f.Findings = append(f.Findings, touched[f.Baseline()].Overlaps(f.Change, r.versions[i].before, r.versions[i].after)...)
		}
	}
	return nil
}

// addOpenDeltas records what the open changes under some openspec folders do to the baselines in touched.
func (r *reportInProgress) addOpenDeltas(touched map[string]delta.Touched, roots []string) error {
	tree, err := r.newTree()
	if err != nil {
		return err
	}
	paths, err := tree.OpenDeltas(roots...)
	for _, path := range paths {
		at := mdspec.Locate(path)
		if touched[at.Baseline()] == nil || at.Misplaced {
			continue
		}
		other, _ := tree.Read(path) // another change's unreadable file is for its own review to report
		if other != nil {
			touched[at.Baseline()].Add(at.Change, other)
		}
	}
	return err
}
