package check

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A Request says what the command check is to judge.
type Request struct {
	// Changes names some open changes, by id or by folder. With none, every baseline and open change is judged.
	Changes []string
	// Base is the revision that the worktree will be merged with, or "". With one, only
	// what the branch brings is reported, unless All asks for the old faults too.
	Base string
	All  bool
	// Paths, if there are any, are the pathspecs that choose the projects.
	Paths []string
	// SkipArchive leaves the archived changes unread.
	SkipArchive bool
}

// Projects reports the findings of baselines and open changes, and a verdict on each change.
func Projects(differ *diff.Differ, projects source.Projects, request Request) (*semantic.Check, error) {
	named, err := projects.FindOpenChanges(request.Changes...)
	if err != nil {
		return nil, err
	}
	selections := make([]selection, len(projects))
	for i, project := range projects {
		selections[i] = selection{diff.FolderScope(project, named[i]...)}
		if len(request.Changes) > 0 {
			selections[i].Inputs |= diff.NamedChanges
		} else if !request.SkipArchive {
			selections[i].Inputs |= diff.Archive
		}
	}
	if request.Base != "" {
		return judgeBranch(differ, projects, request, selections)
	}
	all := &semantic.Check{}
	for _, s := range selections {
		one, err := s.survey(differ)
		if err != nil {
			return nil, err
		}
		all.Append(one)
	}
	return all, nil
}

// A selection is the part of one project that is judged: the named changes and their baselines, or else all of it.
type selection struct{ diff.Scope }

func (s selection) baselines() ([]string, error) {
	baselines, baselinesErr := source.Baselines(s.New, s.Folder.Root)
	deltas, deltasErr := deltasOf(s.Scope)
	return slices.DeleteFunc(baselines, func(path string) bool {
		return s.Has(diff.NamedChanges) && !slices.ContainsFunc(deltas, func(delta string) bool { return mdspec.Locate(delta).Baseline() == path })
	}), cmp.Or(baselinesErr, deltasErr)
}

func (s selection) survey(differ *diff.Differ) (*semantic.Check, error) {
	baselines, err := s.baselines()
	if err != nil {
		return nil, err
	}
	return Survey(differ, s.Scope, baselines)
}

// Survey compares some baselines with nothing, so that all their faults are new, and judges the scope's changes.
func Survey(differ *diff.Differ, scope diff.Scope, baselines []string) (*semantic.Check, error) {
	check := &semantic.Check{Baselines: len(baselines)}
	var found []finding.Finding
	baselines = slices.DeleteFunc(baselines, func(path string) bool {
		refused := linkedBaselineFault(scope.Folder, path) // such a link may lead to what must not be read
		found = append(found, refused...)
		return refused != nil
	})
	scope.FindingsOnly = true
	report, err := judge(differ, scope, baselines)
	if err != nil {
		return nil, err
	}
	found = append(found, (&semantic.Report{Files: report.Files[:len(baselines)]}).Findings()...)
	report.Files = report.Files[len(baselines):]
	relateBlockedDeltas(found, report.Files)
	check.Findings, check.Verdicts, check.Coverage = finding.Distinct(append(found, report.Findings()...)), report.Verdicts, report.Coverage
	return check, nil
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
