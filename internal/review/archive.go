package review

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// reconcile relates the deltas that the diff archives to the edits of their baselines.
func (a assembly) reconcile(files []*semantic.File) error {
	archivings := map[string]*semantic.Archiving{} // by baseline
	for _, f := range files {
		if f.Archived && !f.Misplaced && !f.After.Empty() && (f.Before == nil || f.OldPath != "" && !mdspec.Locate(f.OldPath).Archived) {
			if archivings[f.Baseline()] == nil {
				archivings[f.Baseline()] = &semantic.Archiving{}
			}
			archivings[f.Baseline()].Deltas = append(archivings[f.Baseline()].Deltas, f)
		}
	}
	if len(archivings) == 0 {
		return nil
	}
	byPath := map[string]*semantic.File{}
	for _, f := range files {
		byPath[f.Path] = f
	}
	mismatches := map[string][]finding.Finding{}
	var disputed []string
	for path, archiving := range archivings {
		var err error
		if archiving.Edit = byPath[path]; archiving.Edit != nil {
			archiving.Baseline = archiving.Edit.After
		} else if archiving.Baseline, err = a.baseline(archiving.Deltas[0].Location); err != nil {
			return err
		}
		slices.SortFunc(archiving.Deltas, func(x, y *semantic.File) int { return strings.Compare(x.Path, y.Path) })
		if mismatches[path] = archiving.Reconcile(); len(mismatches[path]) > 0 {
			disputed = append(disputed, path)
		}
	}
	return a.reportMismatches(disputed, mismatches, byPath)
}

// reportMismatches files the findings, except on a baseline that several
// commits of the diff edited: there the difference need not be the archive's.
func (a assembly) reportMismatches(baselines []string, mismatches map[string][]finding.Finding, byPath map[string]*semantic.File) (err error) {
	var edits map[string]int
	if a.edits != nil && len(baselines) > 0 {
		edits, err = a.edits(baselines)
	}
	for _, path := range baselines {
		for _, finding := range mismatches[path] {
			if f := byPath[finding.Path]; edits[path] <= 1 {
				f.Findings = append(f.Findings, finding)
			}
		}
	}
	return err
}
