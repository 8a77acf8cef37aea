package review

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
)

// Check reports the findings of every baseline and open change, old faults included, and a verdict on each change.
// Pathspecs, if any, choose the projects. Given a base revision, it also judges the changes as they would stand after a merge with that.
func (r *Reviewer) Check(base string, pathspecs []string) (*semantic.Check, error) {
	r.repo.Prepare()
	projects, err := r.repo.AllProjects(pathspecs)
	if err != nil {
		return nil, err
	}
	defer projects.Close()
	var target *mergeTarget
	if base != "" {
		target, err = r.findMergeTarget(base)
		if err != nil {
			return nil, err
		}
	}
	report := &semantic.Check{}
	for _, project := range projects {
		err := r.checkProject(report, project, target)
		if err != nil {
			return nil, err
		}
	}
	return report, nil
}

func (r *Reviewer) checkProject(report *semantic.Check, project *source.Project, target *mergeTarget) error {
	paths, baselinesErr := project.Baselines()
	ids, changesErr := project.OpenChanges()
	if err := cmp.Or(baselinesErr, changesErr); err != nil {
		return err
	}
	faults, err := checkBaselines(project, paths)
	if err != nil {
		return err
	}
	builder := r.builder
	builder.excerpters = map[string]*delta.Excerpter{}
	for _, path := range paths {
		if !slices.ContainsFunc(faults, func(f finding.Finding) bool { return f.Severity == finding.Error && f.Path == path }) {
			spec, _ := project.Read(path) // it has just been read
			builder.excerpters[path] = delta.NewExcerpter(spec)
		}
	}
	changes, err := r.judgeChanges(builder, project, ids, target)
	if err != nil {
		return err
	}
	nameBlockedChanges(faults, changes.Files)
	report.Findings = append(report.Findings, withoutRepeats(append(faults, changes.Findings()...))...)
	report.Baselines, report.Verdicts = report.Baselines+len(paths), append(report.Verdicts, changes.Verdicts...)
	report.AddSkipped(changes.Coverage)
	return nil
}

// checkBaselines returns all that is wrong with some baselines, in the order of the files and their lines.
func checkBaselines(project *source.Project, paths []string) ([]finding.Finding, error) {
	found := make([][]finding.Finding, len(paths))
	err := parallel.For(len(paths), func(i int) error {
		found[i] = linkedBaselineFault(project, paths[i])
		if found[i] != nil {
			return nil
		}
		spec, err := project.Read(paths[i])
		found[i] = allFaults(spec)
		for j := range found[i] {
			found[i][j].Path = paths[i]
		}
		slices.SortStableFunc(found[i], func(a, b finding.Finding) int { return a.Line - b.Line })
		return err
	})
	return slices.Concat(found...), err
}

func allFaults(baseline *mdspec.Spec) []finding.Finding {
	found := slices.Concat(lint.Baseline(baseline), lint.Validate(baseline), lint.NoRequirements(baseline))
	parts, usesSteps := baseline.Parts(), lint.UsesSteps(baseline)
	for i := range parts {
		found = append(found, lint.Requirement(&parts[i])...)
		if usesSteps {
			found = append(found, lint.Scenario(&parts[i])...)
		}
	}
	return found
}

// nameBlockedChanges tells, on the first error of each baseline, which changes it keeps from being archived.
func nameBlockedChanges(faults []finding.Finding, previews []*semantic.File) {
	blocked := map[string][]finding.Place{} // by baseline
	for _, f := range previews {
		if slices.ContainsFunc(f.Findings, func(x finding.Finding) bool { return x.Rule == finding.InvalidBaseline }) {
			blocked[f.Baseline()] = append(blocked[f.Baseline()], finding.Place{Path: f.Path})
		}
	}
	for i, fault := range faults {
		if changes := blocked[fault.Path]; changes != nil && fault.Severity == finding.Error {
			faults[i].Related = changes
			delete(blocked, fault.Path)
		}
	}
}

// withoutRepeats keeps one finding for a fault of a baseline, which each of its deltas reports too.
func withoutRepeats(findings []finding.Finding) []finding.Finding {
	type identity struct {
		rule, path, fact string
		line             int
	}
	seen := map[identity]bool{}
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		id := identity{f.ID, f.Path, f.Fact, f.Line}
		repeats := seen[id]
		seen[id] = true
		return repeats
	})
}
