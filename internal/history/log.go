package history

import (
	"errors"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// Show reports on one commit: a root commit against nothing, and a merge against its first parent.
// Unlike Log, it also judges open deltas by their history and by the other open changes.
func (r *Reader) Show(args git.Args) (*semantic.Report, error) {
	var commit *git.Commit
	args = r.WithRenameOption(args).With("--no-walk", "--first-parent", "--sparse", "--always")
	r.Repo.Prepare()
	err := r.Repo.Git.Log(args, func(c *git.Commit) error {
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
	commits := *r
	commits.inputs = diff.EditInputs
	return commits.review(commit)
}

// Log calls visit with the report of each commit that edited a spec, as soon as it is ready.
// Each names the changes behind its edits, even if their files are outside the paths.
func (r *Reader) Log(args git.Args, visit func(*semantic.Report) error) error {
	return r.log(args, true, visit)
}

// LogWithinPaths is Log, but names only the changes whose deltas the paths match. That saves reading each commit twice.
func (r *Reader) LogWithinPaths(args git.Args, visit func(*semantic.Report) error) error {
	return r.log(args, false, visit)
}

func (r *Reader) log(args git.Args, beyondPaths bool, visit func(*semantic.Report) error) error {
	args, err := r.Repo.Git.Separate(args)
	if err != nil {
		return err
	}
	follows := args.Has("--follow")
	args, page, err := args.WithoutPaging()
	if err != nil {
		return err
	}
	commits, args, done := r.forHistory(args.When(follows, "--follow"))
	defer done()
	if !beyondPaths {
		commits.allMarkdown = nil
	}
	commits.inputs, commits.namesChanges = LogInputs, true
	everyRecord := func(records []git.Record) []git.Record { return records }
	return commits.walkPage(args, page, everyRecord, func(_ *git.Commit, report *semantic.Report) error {
		if len(report.Files) == 0 {
			return nil
		}
		return visit(report)
	})
}
