package history

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// lookAhead is how many commits each stage of a walk may be ahead of the next.
const lookAhead = 64

// A walk makes a result of each commit of a git log. It has three stages that overlap: git lists the
// commits and unpacks their files, workers compare those, and the caller gets the results in order.
type walk[T any] struct {
	log git.Args
	// counts, if set, tells which commits are shown, and page which of those. Git cannot count them, as it lists more.
	counts func(*git.Commit) (bool, error)
	page   git.Paging
	// start asks git for the files of a commit, and returns the work that is left.
	start func(*git.Commit) (work func() (T, error))
}

// run calls visit with each result, until that returns an error or git.ErrStop.
func (w walk[T]) run(r *Reader, visit func(T) error) error {
	r.Repo.Prepare()
	stages, ctx := errgroup.WithContext(r.ctx)
	toRun, toVisit := make(chan func() (T, error), lookAhead), make(chan func() (T, error), lookAhead)
	var listErr error // reported after the commits that came before it
	stages.Go(func() error {
		defer close(toRun)
		defer close(toVisit)
		w.log = r.WithRenameOption(w.log)
		listErr = w.list(git.In(ctx, r.dir), func(commit *git.Commit) error {
			work := sync.OnceValues(w.start(commit))
			return cmp.Or(send(ctx, toVisit, work), send(ctx, toRun, work))
		})
		return nil
	})
	for range min(runtime.GOMAXPROCS(0), lookAhead) {
		stages.Go(func() error {
			for work := range toRun {
				if ctx.Err() == nil {
					_, _ = work() // the last stage takes the result
				}
			}
			return nil
		})
	}
	stages.Go(func() error {
		for work := range toVisit {
			result, err := work()
			if err == nil {
				err = visit(result)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	err := stages.Wait()
	if errors.Is(err, git.ErrStop) {
		return nil
	}
	return cmp.Or(err, listErr)
}

// list runs git log, and applies --skip, --max-count and --reverse to the commits that count.
func (w walk[T]) list(g git.Git, submit func(*git.Commit) error) error {
	if w.counts == nil {
		return g.Log(w.log, submit)
	}
	var held []*git.Commit
	page := w.page
	err := g.Log(w.log, func(commit *git.Commit) error {
		if page.Count == 0 {
			return git.ErrStop
		}
		counted, err := w.counts(commit)
		switch {
		case !counted:
			return err
		case page.Skip > 0:
			page.Skip--
			return nil
		case page.Reverse:
			held = append(held, commit)
		default:
			err = submit(commit)
		}
		if page.Count--; page.Count == 0 && err == nil {
			return git.ErrStop
		}
		return err
	})
	for _, commit := range slices.Backward(held) {
		if err == nil {
			err = submit(commit)
		}
	}
	return err
}

func send[T any](ctx context.Context, to chan<- T, value T) error {
	select {
	case to <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
