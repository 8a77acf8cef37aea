package check

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Changes previews the open changes that a scope on disk names, and gives a verdict on each.
func Changes(differ *diff.Differ, scope diff.Scope) (*semantic.ChangeReport, error) {
	report, err := judge(differ, scope, nil, nil)
	if err == nil && len(scope.Changes) == 1 {
		err = judgeDependencies(differ, scope, &report.Verdicts[0])
	}
	return report, err
}

// judge runs the rules on some baselines and on the deltas of the scope's changes. The target may be nil.
func judge(differ *diff.Differ, scope diff.Scope, baselines []string, target *mergeTarget) (*semantic.ChangeReport, error) {
	deltas, err := source.OpenDeltas(scope.New, scope.Folder.Root)
	if err != nil {
		return nil, err
	}
	deltas = slices.DeleteFunc(deltas, func(path string) bool {
		_, wanted := slices.BinarySearch(scope.Changes, mdspec.Locate(path).Change)
		return !wanted || scope.Folder.IsBrokenLink(path)
	})
	report, onChanges, err := runRules(differ.Diff(scope, scope.Whole(slices.Concat(baselines, deltas)...)...))
	if err == nil && target != nil {
		err = target.addFindingsAfterMerge(report, differ, scope)
	}
	if err != nil {
		return nil, err
	}
	changes := &semantic.ChangeReport{Report: *report}
	for _, id := range scope.Changes {
		var faults []finding.Finding
		for _, found := range onChanges {
			if found.change.name == id {
				faults = append(faults, found.Finding)
			}
		}
		changes.Faults = append(changes.Faults, faults...)
		changes.Verdicts = append(changes.Verdicts, semantic.Verdict{Root: scope.Folder.Root, Change: id, Blockers: finding.CountBlockers(faults)})
	}
	changes.Verdicts = semantic.Judge(changes.Verdicts, report.Files)
	return changes, nil
}

// judgeDependencies corrects the verdict on a change that was judged alone, if one that it depends on does not apply.
func judgeDependencies(differ *diff.Differ, scope diff.Scope, verdict *semantic.Verdict) error {
	for needed := verdict.DependsOn; verdict.Applies && len(needed) > 0; {
		scope.Changes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(scope.Changes, needed))))
		report, err := judge(differ, scope.Without(diff.History), nil, nil)
		if err != nil {
			return err
		}
		needed = nil
		for _, v := range report.Verdicts {
			verdict.Applies = verdict.Applies && v.Applies
			needed = append(needed, v.DependsOn...)
		}
		needed = slices.DeleteFunc(needed, func(id string) bool { return slices.Contains(scope.Changes, id) })
	}
	return nil
}
