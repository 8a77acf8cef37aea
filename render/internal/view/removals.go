package view

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// CutRemovals takes the removals out of some findings, and adds to them the sections that some baselines lose.
// Requirements come first, then sections, and then scenarios.
func CutRemovals(findings []Finding, files []File) (others, removals []Finding) {
	for i := range files {
		if f := files[i].source; f.Kind == semantic.BaselineDiff {
			removals = appendRemovedSections(removals, f, f.Changes)
		}
	}
	for _, f := range findings {
		if f.IsRemoval() {
			removals = append(removals, f)
		} else {
			others = append(others, f)
		}
	}
	rank := map[finding.Rule]int{finding.RequirementRemoved: -1, finding.ScenarioRemoved: 1}
	slices.SortStableFunc(removals, func(a, b Finding) int { return cmp.Compare(rank[a.Rule], rank[b.Rule]) })
	return others, removals
}

// appendRemovedSections leaves out the Purpose of a deleted file, which goes as a matter of course.
func appendRemovedSections(all []Finding, f *semantic.File, diffs []semantic.PartDiff) []Finding {
	for i := range diffs {
		switch d, kind := &diffs[i], diffs[i].Part().Kind; {
		case d.Duplicate, kind != mdspec.Section && (kind != mdspec.Purpose || f.Status == semantic.StatusDeleted):
		case d.Op == semantic.Removed:
			fact := "section " + finding.Quote(nameOrLabel(d.Before)) + " is removed"
			all = append(all, Finding{Message: fact, Headline: fact, Path: f.Path, Line: d.Line, subject: d.Before.Name, diff: d})
		default:
			all = appendRemovedSections(all, f, d.Children)
		}
	}
	return all
}
