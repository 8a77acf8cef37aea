package history

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// lookAhead is how many commits each stage of a pipeline may be ahead of the next.
const lookAhead = 64

// pipeline runs three stages that overlap: list has git find and unpack commits and submits a task for
// each, workers run the tasks, and visit gets their results in order. visit may return git.ErrStop.
func pipeline[T any](ctx context.Context, list func(ctx context.Context, submit func(task func() (T, error)) error) error, visit func(T) error) error {
	stages, ctx := errgroup.WithContext(ctx)
	toRun, toVisit := make(chan func() (T, error), lookAhead), make(chan func() (T, error), lookAhead)
	var listErr error // reported after the commits that came before it
	stages.Go(func() error {
		defer close(toRun)
		defer close(toVisit)
		listErr = list(ctx, func(task func() (T, error)) error {
			task = sync.OnceValues(task)
			return cmp.Or(send(ctx, toVisit, task), send(ctx, toRun, task))
		})
		return nil
	})
	for range min(runtime.GOMAXPROCS(0), lookAhead) {
		stages.Go(func() error {
			for task := range toRun {
				if ctx.Err() == nil {
					_, _ = task() // the visiting stage takes the result
				}
			}
			return nil
		})
	}
	stages.Go(func() error {
		for task := range toVisit {
			result, err := task()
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

func send[T any](ctx context.Context, to chan<- T, value T) error {
	select {
	case to <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
