package review

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

var (
	// allSpecs are pathspecs for just the specs of a repository.
	allSpecs = []string{":(top,glob)**/spec.md", ":(top,glob,icase)**/openspec/**/specs/**/*.md"}
	// allMarkdown takes in more, but git walks a history with it in a third of the time.
	allMarkdown = []string{":(top,icase)*.md"}
)

// Diff reports on the specs that git diff would compare.
func (r *Reviewer) Diff(args git.Args) (*semantic.Report, error) {
	report, err := r.diff(args)
	var failed *git.Error
	if !errors.As(err, &failed) {
		return report, err
	}
	if _, outside := r.place(); outside != nil {
		return nil, outside // git diff only prints its usage there
	}
	if len(args.Revisions)+len(args.Paths) == 2 && failed.Status == 1 {
		return nil, errors.New("a path is outside the repository; compare two files with --no-index")
	}
	if head := slices.Index(args.Revisions, "HEAD"); head >= 0 && r.Git.Unborn() {
		args.Revisions = slices.Clone(args.Revisions)
		if args.Revisions[head], err = r.Git.EmptyTree(); err == nil {
			return r.diff(args)
		}
	}
	return nil, err
}

// Staged reports on the specs in the index.
func (r *Reviewer) Staged() (*semantic.Report, error) {
	return r.Diff(git.Args{Flags: []string{"--cached"}})
}

// Range reports on the nearest project's specs between revisions that come from an untrusted caller.
func (r *Reviewer) Range(revisions []string) (*semantic.Report, error) {
	if len(revisions) == 0 || len(revisions) > 2 {
		return nil, errors.New("a range is one or two revisions")
	}
	for _, revision := range revisions {
		if err := git.CheckRevision(revision); err != nil {
			return nil, err
		}
	}
	p, err := r.project()
	if err != nil {
		return nil, err
	}
	defer p.folder.Close()
	if p.noGit != nil {
		return nil, p.noGit
	}
	r.confined = p
	return r.Diff(git.Args{Revisions: revisions, Paths: git.Exactly(p.root)})
}

// A comparison is one git diff. What it takes a process to learn is learnt on demand.
type comparison struct {
	*Reviewer
	args git.Args
	ends func() (ends, error)
}

type ends struct {
	old, fresh git.Endpoint
	paths      []string
}

func (r *Reviewer) diff(args git.Args) (*semantic.Report, error) {
	c := comparison{Reviewer: r, args: r.withRenames(args)}
	c.ends = sync.OnceValues(c.resolve)
	untracked := background(c.untracked)
	defer untracked() //nolint:errcheck // only waits, so that no process is left behind
	if !args.Has("--cached") {
		go r.blobs.flush() // starts cat-file meanwhile; a commit, though, seldom has specs
	}
	changes, err := r.Git.Diff(c.args)
	if err == nil {
		err = c.prefetch(changes)
	}
	if err != nil {
		return nil, err
	}
	pairs, otherFiles := r.pairs(changes, c.onDisk)
	report, err := assembly{Reviewer: r, after: c.after, tips: c.tips, edits: c.edits}.report(pairs)
	if err != nil {
		return nil, err
	}
	report.OtherFiles = otherFiles
	if report.Untracked, err = untracked(); err != nil {
		return nil, fmt.Errorf("listing untracked specs: %w", err)
	}
	return report, nil
}

func (r *Reviewer) withRenames(args git.Args) git.Args {
	return args.When(r.opts.NoRenames, "--no-renames")
}

func (c comparison) resolve() (e ends, err error) {
	args, err := c.Git.Separate(c.args)
	if err == nil {
		e.old, e.fresh, err = c.Git.Endpoints(args)
	}
	e.paths = args.Paths
	return e, err
}

// onDisk reports whether either end is the worktree.
func (c comparison) onDisk() bool {
	if c.args.Has("--cached") || !c.args.Mixed && len(c.args.Revisions) > 1 {
		return false
	}
	e, err := c.ends()
	return err == nil && (e.old == git.Worktree || e.fresh == git.Worktree)
}

func (c comparison) after() (tree, error) {
	e, err := c.ends()
	if err != nil {
		return nil, err
	}
	return c.tree(e.fresh)
}

func (c comparison) tips() (old, fresh git.Endpoint, err error) {
	e, err := c.ends()
	return e.old.Tip(), e.fresh.Tip(), err
}

func (c comparison) untracked() ([]string, error) {
	if !c.onDisk() {
		return nil, nil
	}
	place := background(c.place)
	defer place() //nolint:errcheck // only waits; whoever reads a file gets the error
	e, _ := c.ends()
	if len(e.paths) == 0 {
		e.paths = allSpecs
	}
	files, err := c.Git.Untracked(e.paths)
	return slices.DeleteFunc(files, func(file string) bool { return !mdspec.IsSpec(file) }), err
}

func (c comparison) prefetch(changes []git.Change) error {
	if !slices.ContainsFunc(changes, func(c git.Change) bool { return isSpec(c.Old) || isSpec(c.New) }) {
		return nil
	}
	config, err := c.Config()
	if err != nil || !config.Partial() {
		return err
	}
	return c.Git.Prefetch(c.args)
}

// edits counts the commits between the two ends that edited each path.
func (c comparison) edits(paths []string) (map[string]int, error) {
	old, fresh, err := c.tips()
	if err != nil || old == fresh || c.Git.Unborn() {
		return nil, err
	}
	edits := map[string]int{}
	args := git.Args{Flags: []string{"--no-renames"}, Revisions: []string{string(fresh), "^" + string(old)}, Paths: git.Exactly(paths...)}
	return edits, c.Git.Log(args, func(commit *git.Commit) error {
		for _, change := range commit.Changes {
			edits[change.New.Path]++
		}
		return nil
	})
}
