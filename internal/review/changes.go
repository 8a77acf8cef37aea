package review

import (
	"cmp"
	"errors"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// Check reports the findings of every baseline and open change, old faults included, and a verdict on each change.
// Pathspecs, if any, choose the projects. Given a base revision, it also judges the changes as they would stand after a merge with that.
func (r *Reviewer) Check(base string, pathspecs []string) (*semantic.Check, error) {
	r.Repo().Prepare()
	projects, err := r.Repo().AllProjects(pathspecs)
	if err != nil {
		return nil, err
	}
	defer projects.Close()
	return check.Projects(r.differ, projects, base)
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
	var notFound error
	for _, project := range projects {
		ids, err := project.FindOpenChanges(names...)
		if errors.Is(err, source.ErrNoSuchChange) {
			notFound = cmp.Or(notFound, err)
			continue
		} else if err != nil {
			return nil, err
		}
		changes, err := check.Changes(r.differ, diff.FolderScope(project, ids...))
		if err != nil {
			return nil, err
		}
		report.Append(changes)
	}
	if len(report.Verdicts) > 0 {
		return report, nil
	}
	report.Notes = append(report.Notes, "there is no open change")
	return report, notFound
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
