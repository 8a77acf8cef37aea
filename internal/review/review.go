// Package review turns revisions, files or open changes into a report. It is the
// one path that the commands, the diff driver, the hooks and the MCP server share.
//
// Each method of [Reviewer] chooses pairs of versions and hands them to the passes
// in passes.go. The package may ask git for diffs and logs. It reads specs only through
// package source, leaves all judging to package semantic, and prints and writes nothing.
package review

import (
	"context"
	"sync/atomic"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Reviewer answers questions about one folder. It starts git only when a question needs it.
type Reviewer struct {
	// Git runs git in the folder.
	Git git.Git
	// Config returns the settings of git, which are read once.
	Config func() (git.Config, error)

	repo *source.Repo
	// builder knows nothing of a diff yet. Each question fills in a copy.
	builder reportBuilder
	commits commitReviewer
}

// Open returns a Reviewer for a folder, or for the current one if dir is "". Close it after use.
func Open(ctx context.Context, dir string, opts semantic.Options) *Reviewer {
	g := git.In(ctx, dir)
	repo := source.Open(g, dir)
	builder := reportBuilder{repo: repo, opts: opts, compared: new(atomic.Int64)}
	return &Reviewer{
		Git: g, Config: repo.Config,
		repo: repo, builder: builder, commits: commitReviewer{ctx: ctx, dir: dir, repo: repo, builder: builder},
	}
}

// Repo returns the reader of specs that the Reviewer uses.
func (r *Reviewer) Repo() *source.Repo { return r.repo }

// Close ends the git process that reads blobs, if there is one.
func (r *Reviewer) Close() { r.repo.Close() }

// Compared returns how many files have been compared so far. It may be called at any time.
func (r *Reviewer) Compared() int { return int(r.builder.compared.Load()) }

// withRenameOption makes git follow renamed files only if renamed requirements are followed.
func withRenameOption(args git.Args, opts semantic.Options) git.Args {
	return args.When(opts.NoRenames, "--no-renames")
}
