package review

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

var (
	// allSpecs are pathspecs for just the specs of a repository.
	allSpecs = []string{":(top,glob)**/spec.md", ":(top,glob,icase)**/openspec/**/specs/**/*.md"}
	// allMarkdown matches more files, but git walks a history with it in a third of the time.
	allMarkdown = []string{":(top,icase)*.md"}
)

// Diff reports on the specs that git diff would compare.
func (r *Reviewer) Diff(args git.Args) (*semantic.Report, error) {
	return gitDiff{Reviewer: r, args: args}.review()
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
	project, err := r.repo.Project()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	if project.NoGit != nil {
		return nil, project.NoGit
	}
	return gitDiff{Reviewer: r, args: git.Args{Revisions: revisions, Paths: git.Exactly(project.Root)}, worktree: project}.review()
}

// A gitDiff is the review of one git diff.
type gitDiff struct {
	*Reviewer
	args git.Args
	// worktree, if set, is the only part of the worktree in which to look for baselines and other deltas.
	worktree source.Tree
	// ends resolves the arguments. That takes git processes, so it is done once, and only if needed.
	ends func() (diffEnds, error)
}

// diffEnds is what a diff compares.
type diffEnds struct {
	before, after git.Endpoint
	paths         []string
}

// review runs the diff. Where git fails, it gives a clearer reason, or compares a branch with no commit yet as empty.
func (d gitDiff) review() (*semantic.Report, error) {
	report, err := d.run()
	var failed *git.Error
	if !errors.As(err, &failed) {
		return report, err
	}
	_, notInRepository := d.repo.Place()
	if notInRepository != nil {
		return nil, notInRepository // git diff only prints its usage there
	}
	if len(d.args.Revisions)+len(d.args.Paths) == 2 && failed.Status == 1 {
		return nil, errors.New("a path is outside the repository; compare two files with --no-index")
	}
	head := slices.Index(d.args.Revisions, "HEAD")
	if head < 0 || !d.Git.HasNoCommit() {
		return nil, err
	}
	d.args.Revisions = slices.Clone(d.args.Revisions)
	d.args.Revisions[head], err = d.Git.EmptyTree()
	if err != nil {
		return nil, err
	}
	return d.run()
}

func (d gitDiff) run() (*semantic.Report, error) {
	d.args = withRenameOption(d.args, d.builder.opts)
	d.ends = sync.OnceValues(d.resolveEnds)
	untracked := startAsync(d.untrackedSpecs)
	defer untracked() //nolint:errcheck // only waits, so that no process is left behind
	// The hook runs on every commit, and most of those have no spec to read.
	if !d.args.Has("--cached") {
		d.repo.Prepare()
	}
	records, err := d.Git.Diff(d.args)
	if err == nil {
		err = d.prefetch(records)
	}
	if err != nil {
		return nil, err
	}
	pairs, otherFiles := d.repo.Pairs(records, d.hasWorktreeSide)
	builder := d.builder
	builder.oldTree, builder.newTree, builder.tips, builder.commitsBetween = d.oldTree, d.newTree, d.tips, d.commitsBetween
	report, err := builder.build(pairs...)
	if err != nil {
		return nil, err
	}
	report.OtherFiles = otherFiles
	report.Untracked, err = untracked()
	if err != nil {
		return nil, fmt.Errorf("listing untracked specs: %w", err)
	}
	return report, nil
}

func (d gitDiff) resolveEnds() (diffEnds, error) {
	args, err := d.Git.Separate(d.args)
	ends := diffEnds{paths: args.Paths}
	if err == nil {
		ends.before, ends.after, err = d.Git.Endpoints(args)
	}
	return ends, err
}

func (d gitDiff) hasWorktreeSide() bool {
	if d.args.Has("--cached") || !d.args.Mixed && len(d.args.Revisions) > 1 {
		return false
	}
	ends, err := d.ends()
	return err == nil && (ends.before == git.Worktree || ends.after == git.Worktree)
}

func (d gitDiff) oldTree() (source.Tree, error) {
	ends, err := d.ends()
	if err != nil {
		return nil, err
	}
	return d.tree(ends.before)
}

func (d gitDiff) newTree() (source.Tree, error) {
	ends, err := d.ends()
	if err != nil {
		return nil, err
	}
	return d.tree(ends.after)
}

func (d gitDiff) tree(at git.Endpoint) (source.Tree, error) {
	if at == git.Worktree && d.worktree != nil {
		return d.worktree, nil
	}
	return d.repo.Tree(at)
}

func (d gitDiff) tips() (oldTip, newTip git.Endpoint, err error) {
	ends, err := d.ends()
	return ends.before.Tip(), ends.after.Tip(), err
}

func (d gitDiff) untrackedSpecs() ([]string, error) {
	if !d.hasWorktreeSide() {
		return nil, nil
	}
	place := startAsync(d.repo.Place) // reading the worktree will need it
	defer place()                     //nolint:errcheck // only waits; whoever reads a file gets the error
	ends, _ := d.ends()
	if len(ends.paths) == 0 {
		ends.paths = allSpecs
	}
	files, err := d.Git.Untracked(ends.paths)
	return slices.DeleteFunc(files, func(file string) bool { return !mdspec.IsSpec(file) }), err
}

// prefetch has a partial clone fetch the diff's blobs at once, if any is a spec.
func (d gitDiff) prefetch(records []git.Record) error {
	if !slices.ContainsFunc(records, func(record git.Record) bool { return source.IsSpec(record.Old) || source.IsSpec(record.New) }) {
		return nil
	}
	config, err := d.Config()
	if err != nil || !config.Partial() {
		return err
	}
	return d.Git.Prefetch(d.args)
}

// commitsBetween lists the commits between the two ends that edited some paths, oldest first.
func (d gitDiff) commitsBetween(paths []string) ([]*git.Commit, error) {
	oldTip, newTip, err := d.tips()
	if err != nil || oldTip == newTip || d.Git.HasNoCommit() {
		return nil, err
	}
	var commits []*git.Commit
	args := git.Args{Flags: []string{"-M", "--date-order", "--reverse"}, Revisions: []string{string(newTip), "^" + string(oldTip)}, Paths: git.Exactly(paths...)}
	err = d.Git.Log(args, func(commit *git.Commit) error {
		commits = append(commits, commit)
		return nil
	})
	return commits, err
}
