// Package parallel runs work on several processors, or beside a git process.
package parallel

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/git-specdiff/git-specdiff/internal/panics"
)

// For calls work for every index below n, on all processors, and returns the first error. A panic is an error.
// The caller's goroutine is one of the workers, since a new one must first grow its stack.
func For(n int, work func(i int) error) error {
	var taken atomic.Int64
	worker := func() error {
		return panics.AsError(func() (err error) {
			for err == nil {
				i := int(taken.Add(1)) - 1
				if i >= n {
					break
				}
				err = work(i)
			}
			return err
		})
	}
	var others errgroup.Group
	for range min(runtime.GOMAXPROCS(0), n) - 1 {
		others.Go(worker)
	}
	err := worker()
	return cmp.Or(err, others.Wait())
}

// Start starts work in a goroutine, and returns a function that waits for its result.
func Start[T any](work func() (T, error)) (wait func() (T, error)) {
	wait = sync.OnceValues(func() (result T, err error) {
		err = panics.AsError(func() (err error) {
			result, err = work()
			return err
		})
		return result, err
	})
	go func() { _, _ = wait() }()
	return wait
}
