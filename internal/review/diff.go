package review

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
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
	return gitDiff{Reviewer: r, args: args}.report()
}

// Staged reports on the specs in the index.
func (r *Reviewer) Staged() (*semantic.Report, error) {
	return r.Diff(git.Args{Flags: []string{"--cached"}})
}

// Range reports on the nearest project's specs between revisions that come from an untrusted caller.
func (r *Reviewer) Range(revisions []string) (*semantic.Report, error) {
	if err := checkRange(revisions); err != nil {
		return nil, err
	}
	project, err := r.repo.Project()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	if project.NoGit != nil {
		return nil, project.NoGit
	}
	return r.projectDiff(project, revisions).report()
}

// checkRange refuses anything but one or two revisions, so that an untrusted caller cannot pass options to git.
func checkRange(revisions []string) error {
	if len(revisions) == 0 || len(revisions) > 2 {
		return errors.New("a range is one or two revisions")
	}
	for _, revision := range revisions {
		if err := git.CheckRevision(revision); err != nil {
			return err
		}
	}
	return nil
}

// projectDiff returns a diff that reads only one project's specs.
func (r *Reviewer) projectDiff(project *source.Project, revisions []string) gitDiff {
	return gitDiff{Reviewer: r, args: git.Args{Revisions: revisions, Paths: git.Exactly(project.Root)}, worktree: project}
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

// A diffListing is what git lists for a diff.
type diffListing struct {
	// gitDiff has the arguments that git was given in the end.
	gitDiff
	records    []git.Record
	pairs      []source.Pair
	otherFiles int
	// waitForUntracked returns the specs that the diff leaves out because git does not track them.
	waitForUntracked func() ([]string, error)
}

// report compares the specs with every check.
func (d gitDiff) report() (*semantic.Report, error) {
	var report *semantic.Report
	err := d.run(func(listing diffListing) (err error) {
		report, err = listing.buildReport()
		return err
	})
	if err != nil {
		return nil, d.explainFailure(err)
	}
	return report, nil
}

func (d diffListing) buildReport() (*semantic.Report, error) {
	builder := d.builder
	builder.oldTree, builder.newTree, builder.tips, builder.commitsBetween = d.oldTree, d.newTree, d.tips, d.commitsBetween
	report, err := builder.build(d.pairs...)
	if err != nil {
		return nil, err
	}
	report.OtherFiles = d.otherFiles
	report.Untracked, err = d.waitForUntracked()
	return report, err
}

// explainFailure replaces an error of git with a clearer reason, if it knows one.
func (d gitDiff) explainFailure(err error) error {
	var failed *git.Error
	if !errors.As(err, &failed) {
		return err
	}
	_, notInRepository := d.repo.Place()
	if notInRepository != nil {
		return notInRepository // git diff only prints its usage there
	}
	if len(d.args.Revisions)+len(d.args.Paths) == 2 && failed.Status == 1 {
		return errors.New("a path is outside the repository; compare two files with --no-index")
	}
	return err
}

// run lists the diff and hands it to use. On a branch with no commit yet, HEAD stands for the empty tree.
func (d gitDiff) run(use func(diffListing) error) error {
	err := d.runOnce(use)
	var failed *git.Error
	head := slices.Index(d.args.Revisions, "HEAD")
	if !errors.As(err, &failed) || head < 0 || !d.Git.HasNoCommit() {
		return err
	}
	d.args.Revisions = slices.Clone(d.args.Revisions)
	d.args.Revisions[head], err = d.Git.EmptyTree()
	if err != nil {
		return err
	}
	return d.runOnce(use)
}

func (d gitDiff) runOnce(use func(diffListing) error) error {
	d.args = withRenameOption(d.args, d.builder.opts)
	d.ends = sync.OnceValues(d.resolveEnds)
	waitForUntracked := parallel.Start(d.untrackedSpecs)
	defer waitForUntracked() //nolint:errcheck // only waits, so that no process is left behind
	// The hook runs on every commit, and most of those have no spec to read.
	if !d.args.Has("--cached") {
		d.repo.Prepare()
	}
	records, err := d.Git.Diff(d.args)
	if err == nil {
		err = d.prefetch(records)
	}
	if err != nil {
		return err
	}
	pairs, otherFiles := d.repo.Pairs(records, d.hasWorktreeSide)
	return use(diffListing{gitDiff: d, records: records, pairs: pairs, otherFiles: otherFiles, waitForUntracked: waitForUntracked})
}

func (d gitDiff) untrackedSpecs() ([]string, error) {
	if !d.hasWorktreeSide() {
		return nil, nil
	}
	place := parallel.Start(d.repo.Place) // reading the worktree will need it
	defer place()                         //nolint:errcheck // only waits; whoever reads a file gets the error
	ends, _ := d.ends()
	if len(ends.paths) == 0 {
		ends.paths = allSpecs
	}
	files, err := d.Git.Untracked(ends.paths)
	if err != nil {
		return nil, fmt.Errorf("listing untracked specs: %w", err)
	}
	return slices.DeleteFunc(files, func(file string) bool { return !mdspec.IsSpec(file) }), nil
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
