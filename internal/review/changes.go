package review

import (
	"errors"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// Check judges the projects that some pathspecs choose or, with none, the nearest and all below it.
func (r *Reviewer) Check(request check.Request) (*semantic.Check, error) {
	r.Repo().Prepare()
	projects, err := r.Repo().AllProjects(request.Paths)
	if err != nil {
		return nil, err
	}
	defer projects.Close()
	return check.Projects(r.differ, projects, request)
}

// PreviewChanges previews an open change, or all of them if id is "".
func (r *Reviewer) PreviewChanges(id string) (*semantic.ChangeReport, error) {
	projects, err := r.Repo().NearestProjects()
	if err != nil {
		return nil, err
	}
	defer projects.Close()
	report := &semantic.ChangeReport{AllChanges: id == ""}
	var names []string
	if id != "" {
		names = []string{id}
	}
	named, err := projects.FindOpenChanges(names...)
	if err != nil {
		return nil, err
	}
	for i, project := range projects {
		changes, err := check.Changes(r.differ, diff.FolderScope(project, named[i]...))
		if err != nil {
			return nil, err
		}
		report.Append(changes)
	}
	if len(report.Verdicts) == 0 {
		report.Notes = append(report.Notes, "there is no open change")
	}
	return report, nil
}

// Change is PreviewChanges, except that an id which no open change has may be that of an archived one. It then shows what that did.
func (r *Reviewer) Change(id string) (*semantic.ChangeReport, error) {
	report, notOpen := r.PreviewChanges(id)
	if !errors.Is(notOpen, source.ErrNoSuchChange) {
		return report, notOpen
	}
	projects, err := r.Repo().NearestProjects()
	if err != nil {
		return nil, err
	}
	defer projects.Close()
	for _, project := range projects {
		folders, err := project.ArchivedFolders(id)
		if err != nil {
			return nil, err
		} else if len(folders) == 0 {
			continue
		}
		report, err := r.History.ArchivedChange(project, folders)
		if err == nil {
			report.Rules = check.RulesFor(diff.OldVersions | diff.Baselines)
		}
		return report, err
	}
	return nil, notOpen
}
