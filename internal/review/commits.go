package review

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// lookAhead is how many commits each stage of a walk may be ahead of the next.
const lookAhead = 64

// A commitReviewer makes the reports of commits, for show, log and blame.
type commitReviewer struct {
	ctx     context.Context //nolint:containedctx // it lives as long as one command or one request
	dir     string
	repo    *source.Repo
	builder reportBuilder
	// readsHistory turns on the checks that take more git processes for each commit.
	readsHistory bool
}

// A requestedCommit is one whose blobs git has been asked for.
type requestedCommit struct {
	commit     *git.Commit
	pairs      []source.Pair
	otherFiles int
}

func commitHeader(c *git.Commit) *semantic.Commit {
	return &semantic.Commit{ID: c.ID, Author: c.Author, Email: c.Email, Date: c.Date, Subject: c.Subject}
}

// request asks git for the specs among some of a commit's records.
func (c commitReviewer) request(commit *git.Commit, records []git.Record) requestedCommit {
	pairs, otherFiles := c.repo.Pairs(records, nil)
	return requestedCommit{commit, pairs, otherFiles}
}

// review compares all specs of a commit.
func (c commitReviewer) review(commit *git.Commit) (*semantic.Report, error) {
	return c.reviewRequested(c.request(commit, commit.Records))
}

func (c commitReviewer) reviewRequested(requested requestedCommit) (*semantic.Report, error) {
	builder := c.builder
	at := git.Endpoint(requested.commit.ID)
	builder.oldTree = func() (source.Tree, error) { return c.repo.Tree(at + "^") }
	builder.newTree = func() (source.Tree, error) { return c.repo.Tree(at) }
	if c.readsHistory {
		builder.tips = func() (oldTip, newTip git.Endpoint, err error) { return at + "^", at, nil }
	}
	report, err := builder.build(requested.pairs...)
	if err != nil {
		return nil, fmt.Errorf("commit %.8s: %w", requested.commit.ID, err)
	}
	report.Commit, report.OtherFiles = commitHeader(requested.commit), requested.otherFiles
	return report, nil
}

// walk reviews the commits of a git log in three stages that overlap: git lists and
// unpacks them, workers compare them, and visit gets them in order.
// Of each commit's records, only those that choose returns are compared.
func (c commitReviewer) walk(args git.Args, choose func([]git.Record) []git.Record, visit func(*git.Commit, *semantic.Report) error) error {
	type job struct {
		requestedCommit
		report func() (*semantic.Report, error)
	}
	stages, ctx := errgroup.WithContext(c.ctx)
	toCompare, toVisit := make(chan job, lookAhead), make(chan job, lookAhead)
	var logErr error // reported after the commits that came before it
	c.repo.Prepare()
	stages.Go(func() error {
		defer close(toCompare)
		defer close(toVisit)
		logErr = git.In(ctx, c.dir).Log(withRenameOption(args, c.builder.opts), func(commit *git.Commit) error {
			requested := c.request(commit, choose(commit.Records))
			j := job{requested, sync.OnceValues(func() (*semantic.Report, error) { return c.reviewRequested(requested) })}
			return cmp.Or(send(ctx, toVisit, j), send(ctx, toCompare, j))
		})
		return nil
	})
	for range min(runtime.GOMAXPROCS(0), lookAhead) {
		stages.Go(func() error {
			for j := range toCompare {
				if ctx.Err() == nil {
					_, _ = j.report() // the visiting stage takes the result
				}
			}
			return nil
		})
	}
	stages.Go(func() error {
		for j := range toVisit {
			report, err := j.report()
			if err == nil && j.worthListing(report) {
				err = visit(j.commit, report)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	err := stages.Wait()
	return cmp.Or(err, logErr)
}

// worthListing reports whether a commit touches a spec. A merge commit must also have written something itself.
func (c requestedCommit) worthListing(report *semantic.Report) bool {
	return len(c.pairs) > 0 && (len(c.pairs[0].OtherParents) == 0 || report.Differs())
}

func send[T any](ctx context.Context, to chan<- T, value T) error {
	select {
	case to <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
