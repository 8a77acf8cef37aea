package check

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Changes previews the open changes that a scope names, and gives a verdict on each.
func Changes(differ *diff.Differ, scope diff.Scope) (*semantic.ChangeReport, error) {
	return judge(differ, scope, nil)
}

// deltasOf lists the deltas of the scope's changes.
func deltasOf(scope diff.Scope) ([]string, error) {
	deltas, err := source.OpenDeltas(scope.New, scope.Folder.Root)
	return slices.DeleteFunc(deltas, func(path string) bool {
		_, wanted := slices.BinarySearch(scope.Changes, mdspec.Locate(path).Change)
		return !wanted || scope.Folder.IsBrokenLink(path)
	}), err
}

// judge runs the rules on some baselines and on the scope's changes. A change that
// depends on another applies only if that does, even if the scope leaves that one out.
func judge(differ *diff.Differ, scope diff.Scope, baselines []string) (*semantic.ChangeReport, error) {
	report, err := judgeAlone(differ, scope, baselines)
	if err != nil {
		return nil, err
	}
	wider := scope.Without(diff.History | diff.NamedChanges)
	for _, v := range report.Verdicts {
		wider.Changes = slices.Concat(wider.Changes, v.DependsOn)
	}
	if wider.Changes = slices.Compact(slices.Sorted(slices.Values(wider.Changes))); len(wider.Changes) == len(scope.Changes) {
		return report, nil
	}
	withDependencies, err := judge(differ, wider, nil)
	if err != nil {
		return nil, err
	}
	for i, v := range report.Verdicts {
		report.Verdicts[i].Applies = slices.ContainsFunc(withDependencies.Verdicts, func(w semantic.Verdict) bool { return w.Change == v.Change && w.Applies })
	}
	return report, nil
}

func judgeAlone(differ *diff.Differ, scope diff.Scope, baselines []string) (*semantic.ChangeReport, error) {
	deltas, err := deltasOf(scope)
	if err != nil {
		return nil, err
	}
	report, onChanges, err := runRules(differ.Diff(scope, scope.Whole(slices.Concat(baselines, deltas)...)...))
	if err != nil {
		return nil, err
	}
	changes := &semantic.ChangeReport{Report: *report}
	blockers := map[string]int{}
	slices.SortStableFunc(onChanges, func(a, b result) int { return strings.Compare(a.change.name, b.change.name) })
	for _, found := range onChanges {
		changes.Faults = append(changes.Faults, found.Finding)
		if found.Blocks {
			blockers[found.change.name]++
		}
	}
	for _, id := range scope.Changes {
		changes.Verdicts = append(changes.Verdicts, semantic.Verdict{Root: scope.Folder.Root, Change: id, Blockers: blockers[id]})
	}
	changes.Verdicts = semantic.Judge(changes.Verdicts, report.Files)
	return changes, nil
}

// unnamedDependencies blocks a delta that needs another change archived first, unless that is to be archived too.
func unnamedDependencies(d *diff.Diff, f file) (found []finding.Finding) {
	for _, other := range f.Merge.DependsOn {
		if !slices.Contains(d.Changes, other) {
			found = append(found, finding.At(1, "archive refuses this change until "+other+" is archived", "archive that one first, or name both"))
		}
	}
	return found
}
