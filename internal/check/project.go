package check

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Projects reports the findings of every baseline and open change, old faults included, and a verdict on each change.
// Given a base revision, it also judges the changes as they would stand after a merge with that.
func Projects(differ *diff.Differ, projects source.Projects, base string) (*semantic.Check, error) {
	target, err := findMergeTarget(differ.Repo, base)
	if err != nil {
		return nil, err
	}
	all := &semantic.Check{}
	for _, project := range projects {
		err := addProject(all, differ, project, target)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// addProject compares each baseline with nothing, so that all its faults are new, and previews every change.
func addProject(all *semantic.Check, differ *diff.Differ, project *source.Project, target *mergeTarget) error {
	baselines, baselinesErr := source.Baselines(project, project.Root)
	ids, changesErr := project.OpenChanges()
	if err := cmp.Or(baselinesErr, changesErr); err != nil {
		return err
	}
	all.Baselines += len(baselines)
	var found []finding.Finding
	baselines = slices.DeleteFunc(baselines, func(path string) bool {
		refused := linkedBaselineFault(project, path) // such a link may lead to what must not be read
		found = append(found, refused...)
		return refused != nil
	})
	scope := diff.FolderScope(project, ids...)
	scope.FindingsOnly = true
	report, err := judge(differ, scope, baselines, target)
	if err != nil {
		return err
	}
	found = append(found, (&semantic.Report{Files: report.Files[:len(baselines)]}).Findings()...)
	report.Files = report.Files[len(baselines):]
	relateBlockedDeltas(found, report.Files)
	all.Findings = append(all.Findings, finding.Distinct(append(found, report.Findings()...))...)
	all.Verdicts = append(all.Verdicts, report.Verdicts...)
	all.Include(report.Coverage)
	return nil
}

// relateBlockedDeltas gives the first error of each baseline the deltas that it keeps from being archived.
func relateBlockedDeltas(onBaselines []finding.Finding, previews []*semantic.File) {
	blocked := map[string][]finding.Place{} // by baseline
	for _, f := range previews {
		if slices.ContainsFunc(f.Findings, func(x finding.Finding) bool { return x.Rule == finding.InvalidBaseline }) {
			blocked[f.Baseline()] = append(blocked[f.Baseline()], finding.Place{Path: f.Path})
		}
	}
	for i, fault := range onBaselines {
		if deltas := blocked[fault.Path]; deltas != nil && fault.Severity == finding.Error {
			onBaselines[i].Related = deltas
			delete(blocked, fault.Path)
		}
	}
}
