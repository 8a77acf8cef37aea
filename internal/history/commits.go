// Package history walks the commits that edited specs, for show, log, blame and changelog.
package history

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// allMarkdown is a pathspec for more files than the specs, but git walks a history with it in a third of the time.
var allMarkdown = []string{":(top,icase)*.md"}

// LogInputs is what the rules have for each commit of a log.
const LogInputs = diff.EditInputs &^ diff.Project

// A Reader makes the reports of commits.
type Reader struct {
	*diff.Differ
	ctx context.Context //nolint:containedctx // it lives as long as one command or one request
	dir string
	// runRules is check.Run, which this package cannot import, since rules read history.
	runRules func(*diff.Diff) (*semantic.Report, error)
	// inputs is what the rules have for each commit.
	inputs diff.Inputs
	// namesChanges fills in the Proposals of each report.
	namesChanges bool
	// discards, if set, adds to the report of a merge what it threw away.
	discards *discardFinder
	// allMarkdown, if set, lists a commit's Markdown files, since its records have only the paths that the user asked for.
	allMarkdown *git.TreeDiffs
}

// NewReader returns a Reader for the repository of a folder.
func NewReader(ctx context.Context, dir string, differ *diff.Differ, runRules func(*diff.Diff) (*semantic.Report, error)) *Reader {
	return &Reader{Differ: differ, ctx: ctx, dir: dir, runRules: runRules, inputs: diff.OldVersions | diff.Baselines}
}

// forHistory prepares to read a log with the branches whose work a merge discarded, which git leaves out by default.
// It returns the arguments for that log, and a function to call at the end.
func (c Reader) forHistory(args git.Args) (reviewer Reader, log git.Args, done func()) {
	firstParent := args.Has("--first-parent")
	if len(args.Paths) == 0 {
		args.Paths = allMarkdown
	} else {
		merges := git.Args{Paths: allMarkdown}.When(firstParent, "--diff-merges=first-parent")
		c.allMarkdown = c.Repo.Git.TreeDiffs(merges)
	}
	if !firstParent {
		args = args.With("--full-history")
		c.discards = newDiscardFinder(c.Differ, args)
	}
	return c, args, func() {
		if c.allMarkdown != nil {
			c.allMarkdown.Close()
		}
		if c.discards != nil {
			c.discards.close()
		}
	}
}

// changesOf returns the reader of the OpenSpec changes that a commit wrote.
func (c Reader) changesOf(commit *git.Commit) (changes commitChanges, err error) {
	records := commit.Records
	if c.allMarkdown != nil {
		records, err = c.allMarkdown.Diff(commit.ID)
	}
	return newCommitChanges(c.Repo, commit.ID, records), err
}

// A requestedCommit is one whose blobs git has been asked for.
type requestedCommit struct {
	commit     *git.Commit
	pairs      []source.Pair
	otherFiles int
}

// request asks git for the specs among some of a commit's records.
func (c Reader) request(commit *git.Commit, records []git.Record) requestedCommit {
	pairs, otherFiles := c.Repo.Pairs(records, nil)
	return requestedCommit{commit, pairs, otherFiles}
}

// review compares all specs of a commit.
func (c Reader) review(commit *git.Commit) (*semantic.Report, error) {
	return c.reviewRequested(c.request(commit, commit.Records))
}

func (c Reader) reviewRequested(requested requestedCommit) (*semantic.Report, error) {
	scope := diff.CommitScope(c.Repo, requested.commit.ID)
	scope.Inputs = c.inputs
	report, err := c.runRules(c.Diff(scope, requested.pairs...))
	if err == nil {
		report.Commit, report.OtherFiles = source.CommitHeader(requested.commit), requested.otherFiles
		err = c.explain(requested.commit, report)
	}
	if err != nil {
		return nil, fmt.Errorf("commit %.8s: %w", requested.commit.ID, err)
	}
	return report, nil
}

// explain adds to a commit's report the changes behind it and what it discarded, if those are wanted.
func (c Reader) explain(commit *git.Commit, report *semantic.Report) error {
	if c.namesChanges && slices.ContainsFunc(report.Files, func(f *semantic.File) bool { return f.Change == "" && f.Differs() }) {
		changes, err := c.changesOf(commit)
		if err == nil {
			report.Proposals, err = changes.behind(report.Files)
		}
		if err != nil {
			return err
		}
	}
	if c.discards != nil && mayBeMerge(commit) {
		return c.discards.addTo(report)
	}
	return nil
}

// A reviewedCommit is a commit with its report.
type reviewedCommit struct {
	commit *git.Commit
	report *semantic.Report
}

// walk reviews the commits of a git log and visits them in order, less the merges that neither wrote nor discarded anything.
// Of each commit's records, only those that choose returns are compared.
func (c Reader) walk(args git.Args, choose func([]git.Record) []git.Record, visit func(*git.Commit, *semantic.Report) error) error {
	return c.walkPage(args, git.Paging{Count: math.MaxInt}, choose, visit)
}

// walkPage is walk for one page of the commits that edited a spec. Git cannot count those, as it lists more merges than are shown.
func (c Reader) walkPage(args git.Args, page git.Paging, choose func([]git.Record) []git.Record, visit func(*git.Commit, *semantic.Report) error) error {
	start := func(commit *git.Commit) func() (reviewedCommit, error) {
		requested := c.request(commit, choose(commit.Records))
		return func() (reviewedCommit, error) {
			report, err := c.reviewRequested(requested)
			return reviewedCommit{commit, report}, err
		}
	}
	list := func(ctx context.Context, submit func(func() (reviewedCommit, error)) error) error {
		log := func(visit func(*git.Commit) error) error {
			return git.In(ctx, c.dir).Log(c.WithRenameOption(args), visit)
		}
		submitCommit := func(commit *git.Commit) error { return submit(start(commit)) }
		if !page.Cuts() && !page.Reverse {
			return log(submitCommit)
		}
		return listPage(log, page, submitCommit, func(commit *git.Commit) (bool, error) {
			if !mayBeMerge(commit) || !page.Cuts() {
				specs, _ := source.SpecRecords(commit.Records)
				return len(specs) > 0 || !page.Cuts(), nil
			}
			reviewed, err := start(commit)()
			return err == nil && reviewed.report.Differs(), err
		})
	}
	c.Repo.Prepare()
	return pipeline(c.ctx, list, func(r reviewedCommit) error {
		if mayBeMerge(r.commit) && !r.report.Differs() {
			return nil
		}
		return visit(r.commit, r.report)
	})
}

// listPage applies git log's --skip, --max-count and --reverse to the commits of a log that count.
func listPage(log func(func(*git.Commit) error) error, page git.Paging, visit func(*git.Commit) error, counts func(*git.Commit) (bool, error)) error {
	var held []*git.Commit
	err := log(func(commit *git.Commit) error {
		if page.Count == 0 {
			return git.ErrStop
		}
		counted, err := counts(commit)
		switch {
		case !counted:
			return err
		case page.Skip > 0:
			page.Skip--
			return nil
		case page.Reverse:
			held = append(held, commit)
		default:
			err = visit(commit)
		}
		page.Count--
		if page.Count == 0 && err == nil {
			return git.ErrStop
		}
		return err
	})
	for i := len(held) - 1; i >= 0 && err == nil; i-- {
		err = visit(held[i])
	}
	return err
}
