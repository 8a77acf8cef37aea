package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// lookAhead is how many commits each stage of a log may be ahead of the next.
const lookAhead = 64

func header(c *git.Commit) *semantic.Commit {
	return &semantic.Commit{ID: c.ID, Author: c.Author, Email: c.Email, Date: c.Date, Subject: c.Subject}
}

// A pending commit is one whose blobs have been asked for.
type pending struct {
	commit     *git.Commit
	pairs      []pair
	otherFiles int
}

func (r *Reviewer) request(c *git.Commit, changes []git.Change) pending {
	pairs, otherFiles := r.pairs(changes, never)
	return pending{c, pairs, otherFiles}
}

// review compares a commit's files. To be thorough, it also looks for overlapping and stale deltas, which takes more git processes.
func (r *Reviewer) review(p pending, thorough bool) (*semantic.Report, error) {
	at := git.Endpoint(p.commit.ID)
	a := assembly{Reviewer: r, after: func() (tree, error) { return gitTree{r, at}, nil }}
	if thorough {
		a.tips = func() (old, fresh git.Endpoint, err error) { return at + "^", at, nil }
	}
	report, err := a.report(p.pairs)
	if err != nil {
		return nil, fmt.Errorf("commit %.8s: %w", p.commit.ID, err)
	}
	report.Commit, report.OtherFiles = header(p.commit), p.otherFiles
	return report, nil
}

// Show reports on one commit: a root commit against nothing, and a merge against its first parent.
func (r *Reviewer) Show(args git.Args) (*semantic.Report, error) {
	var commit *git.Commit
	args = r.withRenames(args).With("--no-walk", "--first-parent", "--sparse", "--always")
	go r.blobs.flush()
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
	return r.review(r.request(commit, commit.Changes), true)
}

// Log calls visit with the report of each commit that changed a spec, as soon as it is ready.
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
	return r.walk(args, slices.Clip, func(_ *git.Commit, report *semantic.Report) error { return visit(report) })
}

// walk reviews commits in three stages that overlap: git lists and unpacks
// them, workers compare them, and visit gets them in order.
// Of each commit's changes, only those that choose returns are compared.
func (r *Reviewer) walk(args git.Args, choose func([]git.Change) []git.Change, visit func(*git.Commit, *semantic.Report) error) error {
	type job struct {
		pending
		report func() (*semantic.Report, error)
	}
	stages, ctx := errgroup.WithContext(r.ctx)
	toCompare, toVisit := make(chan job, lookAhead), make(chan job, lookAhead)
	var logErr error // reported after the commits that came before it
	go r.blobs.flush()
	stages.Go(func() error {
		defer close(toCompare)
		defer close(toVisit)
		logErr = git.In(ctx, r.dir).Log(r.withRenames(args), func(c *git.Commit) error {
			p := r.request(c, choose(c.Changes))
			j := job{p, sync.OnceValues(func() (*semantic.Report, error) { return r.review(p, false) })}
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
			if err == nil && isNews(j.pending, report) {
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

// isNews reports whether a commit is worth listing. A merge is only if it wrote something itself.
func isNews(p pending, report *semantic.Report) bool {
	return len(p.pairs) > 0 && (len(p.pairs[0].others) == 0 || report.Differs())
}

func send[T any](ctx context.Context, to chan<- T, value T) error {
	select {
	case to <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
