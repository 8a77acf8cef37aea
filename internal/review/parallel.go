package review

import (
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Safely turns a panic into an error, so that a fault of ours does not stop a commit, a git diff or a server.
func Safely(work func() error) (err error) {
	defer func() {
		fault := recover()
		if fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	return work()
}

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
				err := Safely(func() error { return work(i) })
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
