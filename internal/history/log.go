package history

import (
	"cmp"
	"errors"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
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
	shown, err := r.startReview(commit, commit.Records, diff.EditInputs)()
	if err == nil {
		shown.report.Proposals = diff.AddedChanges(commit.Records, r.Repo.Snapshot(git.Endpoint(commit.ID)))
	}
	return shown.report, err
}

// Log calls visit with the report of each commit that edited a spec, as soon as it is ready.
// Each names the changes behind its edits, even if their files are outside the paths.
func (r *Reader) Log(args git.Args, visit func(*semantic.Report) error) error {
	args, err := r.Repo.Git.Separate(args)
	if err != nil {
		return err
	}
	follows := args.Has("--follow")
	args, page, err := args.WithoutPaging()
	if err != nil {
		return err
	}
	log := r.openLog(args.When(follows, "--follow"))
	defer log.close()
	counts := func(commit *git.Commit) (bool, error) {
		if !page.Cuts() {
			return true, nil
		} else if !mayBeMerge(commit) {
			specs, _ := source.SpecRecords(commit.Records)
			return len(specs) > 0, nil
		}
		c, err := log.startEntry(commit)()
		return err == nil && !c.isIdleMerge(), err
	}
	return walk[reviewedCommit]{log.args, counts, page, log.startEntry}.run(r, func(c reviewedCommit) error {
		if len(c.report.Files) == 0 || c.isIdleMerge() {
			return nil
		}
		return visit(c.report)
	})
}

// startEntry is startReview for an entry of the log, which also has the changes behind the commit, and what it discarded.
func (l specLog) startEntry(commit *git.Commit) func() (reviewedCommit, error) {
	review := l.startReview(commit, commit.Records, LogInputs)
	changes, listErr := l.changesOf(commit)
	changesBehind := changes.requestBehind(commit.Records)
	return func() (c reviewedCommit, err error) {
		c, err = review()
		if err := cmp.Or(listErr, err); err != nil {
			return c, err
		}
		c.report.Proposals, err = changesBehind(c.report.Files)
		return c, cmp.Or(err, l.addDiscarded(c))
	}
}
