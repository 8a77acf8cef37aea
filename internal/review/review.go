// Package review turns revisions, files or open changes into a report. It is
// the one path that the command line, the diff driver, the hook and the MCP
// server share: it fetches the texts and leaves all judging to package semantic.
package review

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Reviewer answers questions about one folder. It starts git only when a question needs it.
type Reviewer struct {
	// Git runs git in the folder.
	Git git.Git
	// Config returns the settings of git, which are read once.
	Config func() (git.Config, error)

	ctx   context.Context //nolint:containedctx // a Reviewer lives as long as one command or one request
	dir   string
	opts  semantic.Options
	place func() (git.Place, error)
	blobs blobs
	// confined, if set, is all of the worktree that may be read.
	confined tree
	compared atomic.Int64
}

// Open returns a Reviewer for a folder, or for the current one if dir is "". Close it after use.
func Open(ctx context.Context, dir string, opts semantic.Options) *Reviewer {
	g := git.In(ctx, dir)
	return &Reviewer{
		Git: g, Config: sync.OnceValues(g.Config),
		ctx: ctx, dir: dir, opts: opts, place: sync.OnceValues(g.Place), blobs: blobs{git: g},
	}
}

// Close ends the git process that reads blobs, if there is one.
func (r *Reviewer) Close() { r.blobs.close() }

// Compared returns how many files have been compared so far. It may be called at any time.
func (r *Reviewer) Compared() int { return int(r.compared.Load()) }

// Safely turns a panic into an error, so that a fault of ours does not stop a commit, a git diff or a server.
func Safely(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	return work()
}

// each calls work for every index below n, on all processors.
func each(n int, work func(i int) error) error {
	var next atomic.Int64
	worker := func() error {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			if err := Safely(func() error { return work(i) }); err != nil {
				next.Store(int64(n))
				return err
			}
		}
		return nil
	}
	const filesPerWorker = 4 // fewer are done before another thread has woken
	var helpers errgroup.Group
	for range min(runtime.GOMAXPROCS(0), n/filesPerWorker) - 1 {
		helpers.Go(worker)
	}
	err := worker()
	if helperErr := helpers.Wait(); err == nil {
		return helperErr
	}
	return err
}

// background starts work at once and returns a function that waits for its result.
func background[T any](work func() (T, error)) func() (T, error) {
	wait := sync.OnceValues(work)
	go func() { _, _ = wait() }()
	return wait
}
