package review

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// reconcileArchives relates the deltas that the diff archives to the edits of their baselines.
func (r *reportInProgress) reconcileArchives() error {
	if r.newTree == nil {
		return nil
	}
	byPath := map[string]*semantic.File{}
	archived := map[string][]*semantic.File{} // by baseline
	for _, f := range r.report.Files {
		byPath[f.Path] = f
		if entersArchive(f) {
			archived[f.Baseline()] = append(archived[f.Baseline()], f)
		}
	}
	mismatches := map[string][]finding.Finding{} // by baseline
	for path, deltas := range archived {
		slices.SortFunc(deltas, func(x, y *semantic.File) int { return strings.Compare(x.Path, y.Path) })
		baseline, err := r.baselineAfter(path, byPath[path])
		if err != nil {
			return err
		}
		found := semantic.ReconcileArchive(baseline, byPath[path], deltas)
		if len(found) > 0 {
			mismatches[path] = found
		}
	}
	return r.addMismatches(mismatches, byPath)
}

// entersArchive reports whether a file is a delta that the diff adds to the archive, or moves there.
func entersArchive(f *semantic.File) bool {
	arrives := f.Before == nil || f.OldPath != "" && !mdspec.Locate(f.OldPath).Archived
	return f.Archived && !f.Misplaced && !f.After.Empty() && arrives
}

// baselineAfter returns a baseline as the diff leaves it. Its File is nil if the diff does not edit it.
func (r *reportInProgress) baselineAfter(path string, f *semantic.File) (*mdspec.Spec, error) {
	if f != nil {
		return f.After, nil
	}
	return r.readNew(path)
}

// addMismatches adds the findings to their files, except those about a baseline that
// several commits of the diff edited: there, another commit may have made the difference.
func (r *reportInProgress) addMismatches(mismatches map[string][]finding.Finding, byPath map[string]*semantic.File) error {
	baselines := slices.Sorted(maps.Keys(mismatches))
	var edits map[string]int
	if r.countEdits != nil && len(baselines) > 0 {
		var err error
		edits, err = r.countEdits(baselines)
		if err != nil {
			return err
		}
	}
	for _, baseline := range baselines {
		if edits[baseline] > 1 {
			continue
		}
		for _, mismatch := range mismatches[baseline] {
			f := byPath[mismatch.Path]
			f.Findings = append(f.Findings, mismatch)
		}
	}
	return nil
}
