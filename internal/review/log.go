package review

import (
	"errors"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// Show reports on one commit: a root commit against nothing, and a merge against its first parent.
// Unlike Log, it also judges open deltas by their history and by the other open changes.
func (r *Reviewer) Show(args git.Args) (*semantic.Report, error) {
	var commit *git.Commit
	args = withRenameOption(args, r.builder.opts).With("--no-walk", "--first-parent", "--sparse", "--always")
	r.repo.Prepare()
	err := r.Git.Log(args, func(c *git.Commit) error {
		if commit != nil {
			return errors.New("show takes one commit; use log -p for several")
		}
		commit = c
		return nil
	})
	if err != nil {
		return nil, err
	} else if commit == nil {
		return nil, errors.New("that names no commit")
	}
	commits := r.commits
	commits.readsHistory = true
	return commits.review(commit)
}

// Log calls visit with the report of each commit that edited a spec, as soon as it is ready.
// Each names the changes behind its edits, even if their files are outside the paths.
func (r *Reviewer) Log(args git.Args, visit func(*semantic.Report) error) error {
	return r.log(args, true, visit)
}

// LogWithinPaths is Log, but names only the changes whose deltas the paths match. That saves reading each commit twice.
func (r *Reviewer) LogWithinPaths(args git.Args, visit func(*semantic.Report) error) error {
	return r.log(args, false, visit)
}

func (r *Reviewer) log(args git.Args, beyondPaths bool, visit func(*semantic.Report) error) error {
	args, err := r.Git.Separate(args)
	if err != nil {
		return err
	}
	follows := args.Has("--follow")
	args, page, err := args.WithoutPaging()
	if err != nil {
		return err
	}
	commits, args, done := r.commits.forHistory(args.When(follows, "--follow"))
	defer done()
	if !beyondPaths {
		commits.allMarkdown = nil
	}
	commits.readsHistory, commits.namesChanges, commits.builder.inLog = true, true, true
	everyRecord := func(records []git.Record) []git.Record { return records }
	return commits.walkPage(args, page, everyRecord, func(_ *git.Commit, report *semantic.Report) error {
		if len(report.Files) == 0 {
			return nil
		}
		return visit(report)
	})
}
