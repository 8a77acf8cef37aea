package review

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
)

// findOverlaps names, on each delta, the other open changes that touch its requirements.
func (a assembly) findOverlaps(files []*semantic.File, pairs []pair) error {
	var roots []string
	claims := map[string]delta.Touched{} // by baseline
	for _, f := range files {
		if f.Kind.HasOutcome() {
			roots, claims[f.Baseline()] = append(roots, f.Root), delta.Touched{}
		}
	}
	if len(roots) == 0 {
		return nil
	}
	slices.Sort(roots)
	if err := a.gatherClaims(slices.Compact(roots), claims); err != nil {
		return err
	}
	for i, f := range files {
		if f.Kind.HasOutcome() {
			read := pairs[i].read
			f.Findings = append(f.Findings, claims[f.Baseline()].Overlaps(f.Change, read.before, read.after)...)
		}
	}
	return nil
}

func (a assembly) gatherClaims(roots []string, claims map[string]delta.Touched) error {
	files, err := a.after()
	if err != nil {
		return err
	}
	paths, err := files.deltas(roots)
	for _, path := range paths {
		if at := mdspec.Locate(path); claims[at.Baseline()] != nil && !at.Misplaced {
			// Another change's unreadable file is for its own review to report.
			if other, err := files.read(path); err == nil && other != nil {
				claims[at.Baseline()].Add(at.Change, other)
			}
		}
	}
	return err
}
