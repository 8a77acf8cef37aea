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
func (r *Reviewer) Log(args git.Args, visit func(*semantic.Report) error) error {
	args, err := r.Git.Separate(args)
	if err != nil {
		return err
	}
	if _, page, _ := args.WithoutPaging(); len(args.Paths) == 0 && page.Cuts() {
		args.Paths = allSpecs // git counts the commits, so it must see no others
	} else if len(args.Paths) == 0 {
		args.Paths = allMarkdown
	}
	everyRecord := func(records []git.Record) []git.Record { return records }
	commits := r.commits
	commits.readsHistory, commits.builder.inLog = true, true
	return commits.walk(args, everyRecord, func(_ *git.Commit, report *semantic.Report) error { return visit(report) })
}
