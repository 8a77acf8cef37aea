// Package review is the way in that the commands, the diff driver, the hooks and the MCP server share.
// For each question it finds the project, says which inputs there are, and has package check run the rules that those allow.
// It prints and writes nothing.
package review

import (
	"context"
	"fmt"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/filehistory"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/history"
	"github.com/git-specdiff/git-specdiff/internal/impact"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Reviewer answers questions about one folder. It starts git only when a question needs it.
type Reviewer struct {
	// Git runs git in the folder.
	Git git.Git
	// Config returns the settings of git, which are read once.
	Config func() (git.Config, error)
	// History answers the questions about commits, and Impact those about citations.
	History *history.Reader
	Impact  *impact.Finder

	differ *diff.Differ
}

// Open returns a Reviewer for a folder, or for the current one if dir is "". Close it after use.
func Open(ctx context.Context, dir string, opts semantic.Options) *Reviewer {
	g := git.In(ctx, dir)
	repo := source.Open(g, dir)
	differ := &diff.Differ{Repo: repo, Options: opts, FileHistory: filehistory.NewReader(repo)}
	commits := history.NewReader(ctx, dir, differ, check.Run)
	return &Reviewer{Git: g, Config: differ.Repo.Config, History: commits, Impact: impact.NewFinder(differ, commits), differ: differ}
}

// Repo returns the reader of specs that the Reviewer uses.
func (r *Reviewer) Repo() *source.Repo { return r.differ.Repo }

// Differ returns the maker of diffs that the Reviewer uses.
func (r *Reviewer) Differ() *diff.Differ { return r.differ }

// Close ends the git processes that are still running.
func (r *Reviewer) Close() {
	r.differ.FileHistory.Close()
	r.Repo().Close()
}

// Progress says how far the work is. It may be called at any time.
func (r *Reviewer) Progress() string {
	if files, searching := r.Impact.Searched(); searching {
		return fmt.Sprintf("Searching files: %d done", files)
	}
	return fmt.Sprintf("Comparing specs: %d done", r.differ.Compared())
}
