package review

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

// DiffImpact finds, on the new side of a diff, the citations of each requirement that the diff changes.
// The paths choose the specs, and do not limit the search.
func (r *Reviewer) DiffImpact(args git.Args) (*citation.Impact, error) {
	_, err := r.repo.Place()
	if err != nil {
		return nil, err
	}
	return gitDiff{Reviewer: r, args: args}.impact()
}

// RangeImpact is DiffImpact for the nearest project's specs, between revisions that come from an untrusted caller.
func (r *Reviewer) RangeImpact(revisions []string) (*citation.Impact, error) {
	if err := checkRange(revisions); err != nil {
		return nil, err
	}
	project, err := r.trackedProject()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	return r.projectDiff(project, revisions).impact()
}

// ChangeImpact finds, in the worktree, the citations of each requirement that an open change would change.
func (r *Reviewer) ChangeImpact(id string) (*citation.Impact, error) {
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
	withoutHistory := *project // so that no time goes into finding stale deltas
	withoutHistory.NoGit = errNoHistory
	report, err := previewDeltas(r.builder, &withoutHistory, project, paths...)
	if err != nil {
		return nil, err
	}
	impact := citation.Changed(report.Files)
	return impact, r.findCitations(impact, git.Worktree)
}

// trackedProject opens the nearest project, which must be in a repository. Close it after use.
func (r *Reviewer) trackedProject() (*source.Project, error) {
	project, err := r.repo.Project()
	if err == nil && project.NoGit != nil {
		project.Close()
		return nil, fmt.Errorf("impact searches with git: %w", project.NoGit)
	}
	return project, err
}

// impact compares the specs without the checks that need history, and then searches.
func (d gitDiff) impact() (impact *citation.Impact, err error) {
	d.repo.Prepare() // for a diff of the index too
	err = d.run(func(listing diffListing) (err error) {
		impact, err = listing.findImpact()
		return err
	})
	return impact, err
}

func (d diffListing) findImpact() (*citation.Impact, error) {
	builder := d.builder
	builder.newTree = d.newTree
	report, err := builder.build(d.pairs...)
	if err != nil {
		return nil, err
	}
	ends, err := d.ends()
	if err != nil {
		return nil, err
	}
	impact := citation.Changed(report.Files)
	impact.Touched, err = d.touchedFiles(ends)
	if err != nil {
		return nil, err
	}
	err = d.findCitations(impact, ends.after)
	if err != nil {
		return nil, err
	}
	untracked, err := d.waitForUntracked()
	if len(untracked) > 0 {
		impact.Notes = append(impact.Notes, "untracked, so not compared: "+strings.Join(untracked, ", "))
	}
	return impact, err
}

// touchedFiles returns all that the diff edits, also outside the paths that chose its specs.
func (d diffListing) touchedFiles(ends diffEnds) (map[string]bool, error) {
	records := d.records
	if len(ends.paths) > 0 {
		whole, err := d.Git.Separate(d.args)
		if err != nil {
			return nil, err
		}
		whole.Paths = nil
		records, err = d.Git.Diff(whole)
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

// findCitations runs one git grep. Each spec that it finds is read at once, while it goes on.
func (r *Reviewer) findCitations(impact *citation.Impact, at git.Endpoint) error {
	if len(impact.Requirements) == 0 {
		return nil
	}
	tree, err := r.repo.Tree(at)
	if err != nil {
		return err
	}
	tree = source.Cached(tree)
	var files [][]citation.Line
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	err = r.Git.Grep(at, impact.Patterns(), func(line git.GrepLine) {
		last, isArchived := len(files)-1, citation.IsArchived(line.Path)
		if last >= 0 && files[last][0].Path == line.Path {
			if !isArchived {
				files[last] = append(files[last], citation.Line(line))
			}
			return
		}
		files = append(files, []citation.Line{citation.Line(line)})
		if !isArchived && mdspec.IsSpec(line.Path) {
			reading.Go(func() error {
				return panics.AsError(func() error {
					_, err := tree.Read(line.Path)
					return err
				})
			})
		}
	})
	err = errors.Join(err, reading.Wait())
	if err != nil {
		return err
	}
	return impact.Find(files, tree.Read)
}
