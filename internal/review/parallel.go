package review

import (
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/git-specdiff/git-specdiff/internal/panics"
)

// inParallel calls work for every index below n, on all processors, and returns the first error.
func inParallel(n int, work func(i int) error) error {
	indexes := make(chan int, n)
	for i := range n {
		indexes <- i
	}
	close(indexes)
	var workers errgroup.Group
	for range min(runtime.GOMAXPROCS(0), n) {
		workers.Go(func() error {
			for i := range indexes {
				err := panics.AsError(func() error { return work(i) })
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

// startAsync starts work in a goroutine, and returns a function that waits for its result.
func startAsync[T any](work func() (T, error)) (wait func() (T, error)) {
	wait = sync.OnceValues(work)
	go func() { _, _ = wait() }()
	return wait
}
