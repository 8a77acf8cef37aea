// Package impact finds the lines of a repository that cite the requirements which a diff or a change touches.
package impact

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/history"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

// A Finder searches one repository.
type Finder struct {
	*diff.Differ
	history *history.Reader
	// searching is set once a search has begun, and searched counts the files that it has passed.
	searching atomic.Bool
	searched  atomic.Int64
}

// NewFinder returns a Finder for the repository of a Differ.
func NewFinder(differ *diff.Differ, commits *history.Reader) *Finder {
	return &Finder{Differ: differ, history: commits}
}

// DiffImpact finds, on the new side of a diff, the citations of each requirement that the diff changes.
// The paths choose the specs, and do not limit the search.
func (r *Finder) DiffImpact(args git.Args) (*citation.Impact, error) {
	_, err := r.Repo.Place()
	if err != nil {
		return nil, err
	}
	return r.requestImpact(diff.Request{Args: args})
}

// RangeImpact is DiffImpact for the nearest project's specs, between revisions that come from an untrusted caller.
func (r *Finder) RangeImpact(revisions []string) (*citation.Impact, error) {
	project, err := r.trackedProject()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	request, err := diff.ProjectRange(project, revisions)
	if err != nil {
		return nil, err
	}
	return r.requestImpact(request)
}

// ChangeImpact finds, in the worktree, the citations of each requirement that an open change would change.
func (r *Finder) ChangeImpact(id string) (*citation.Impact, error) {
	if id == "" {
		return nil, errors.New("the id of the change is empty")
	}
	project, err := r.trackedProject()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	paths, err := project.DeltasOf(id)
	if err != nil {
		return nil, err
	}
	scope := diff.FolderScope(project)
	report, err := r.Diff(scope, scope.Whole(paths...)...).Report()
	if err != nil {
		return nil, err
	}
	impact := citation.Changed(report.Files)
	return impact, r.findCitations(impact, git.Worktree)
}

// trackedProject opens the nearest project, which must be in a repository. Close it after use.
func (r *Finder) trackedProject() (*source.Project, error) {
	project, err := r.Repo.Project()
	if err == nil && project.NoGit != nil {
		project.Close()
		return nil, fmt.Errorf("impact searches with git: %w", project.NoGit)
	}
	return project, err
}

// requestImpact compares the specs, without the rules that need history, and then searches.
func (r *Finder) requestImpact(request diff.Request) (impact *citation.Impact, err error) {
	r.Repo.Prepare() // starts git's reader of blobs while the diff runs
	request.Without = diff.History
	err = r.List(request, func(listing diff.Listing) (err error) {
		impact, err = r.listingImpact(listing)
		return err
	})
	return impact, err
}

func (r *Finder) listingImpact(d diff.Listing) (*citation.Impact, error) {
	report, err := d.Report()
	if err != nil {
		return nil, err
	}
	ends, err := d.Ends()
	if err != nil {
		return nil, err
	}
	impact := citation.Changed(report.Files)
	impact.Touched, err = touchedFiles(d)
	if err != nil {
		return nil, err
	}
	err = r.findCitations(impact, ends.After)
	if err != nil {
		return nil, err
	}
	untracked, err := d.Untracked()
	if len(untracked) > 0 {
		impact.Notes = append(impact.Notes, "untracked, so not compared: "+strings.Join(untracked, ", "))
	}
	return impact, err
}

// touchedFiles returns all that the diff edits, also outside the paths that chose its specs.
func touchedFiles(d diff.Listing) (map[string]bool, error) {
	records := d.Records
	whole, err := d.Args()
	if err != nil {
		return nil, err
	}
	if len(whole.Paths) > 0 {
		whole.Paths = nil
		records, err = d.Repo.Git.Diff(whole)
		if err != nil {
			return nil, err
		}
	}
	touched := map[string]bool{}
	for _, record := range records {
		touched[record.New.Path] = true
	}
	return touched, nil
}
