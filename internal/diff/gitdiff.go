package diff

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// allSpecs are pathspecs for just the specs of a repository.
var allSpecs = []string{":(top,glob)**/spec.md", ":(top,glob,icase)**/openspec/**/specs/**/*.md"}

// A Request asks for what one git diff would compare.
type Request struct {
	Args git.Args
	// Within, if set, is the only part of the worktree in which to look for baselines and other deltas.
	Within *source.Project
	// Without has the inputs that the caller does not need.
	Without Inputs
	// AddUntracked has the untracked specs compared as new files.
	AddUntracked bool
}

// ProjectRange asks for one project's specs between revisions. It refuses anything
// but one or two revisions, so that an untrusted caller cannot pass options to git.
func ProjectRange(project *source.Project, revisions []string) (Request, error) {
	if len(revisions) == 0 || len(revisions) > 2 {
		return Request{}, errors.New("a range is one or two revisions")
	}
	for _, revision := range revisions {
		if err := git.CheckRevision(revision); err != nil {
			return Request{}, err
		}
	}
	return Request{Args: git.Args{Revisions: revisions, Paths: git.Exactly(project.Root)}, Within: project}, project.NoGit
}

// A Listing is what git lists for a Request.
type Listing struct {
	*Diff
	// Records has every file that git listed, specs or not.
	Records []git.Record
	// Args returns the arguments that git was given, with the revisions told from the paths.
	Args func() (git.Args, error)
	// Untracked returns the specs that the diff leaves out because git does not track them.
	Untracked func() ([]string, error)
}

// List has git list a diff, and hands that to use. On a branch with no commit yet, HEAD stands for the empty tree.
func (d *Differ) List(request Request, use func(Listing) error) error {
	err := d.listOnce(request, use)
	var failed *git.Error
	if !errors.As(err, &failed) {
		return err
	}
	if head := slices.Index(request.Args.Revisions, "HEAD"); head >= 0 && d.Repo.Git.HasNoCommit() {
		request.Args.Revisions = slices.Clone(request.Args.Revisions)
		request.Args.Revisions[head], err = d.Repo.Git.EmptyTree()
		if err != nil {
			return err
		}
		return d.List(request, use)
	}
	if _, notInRepository := d.Repo.Place(); notInRepository != nil {
		return notInRepository // git diff only prints its usage there
	}
	if len(request.Args.Revisions)+len(request.Args.Paths) == 2 && failed.Status == 1 {
		return errors.New("a path is outside the repository; compare two files with --no-index")
	}
	return err
}

// A gitDiff is a Request under way. Resolving its arguments takes git processes, so that is done once, and only if needed.
type gitDiff struct {
	Request
	repo      *source.Repo
	separated func() (git.Args, error)
	ends      func() (Ends, error)
}

func (d *Differ) listOnce(request Request, use func(Listing) error) error {
	request.Args = d.WithRenameOption(request.Args)
	g := &gitDiff{Request: request, repo: d.Repo}
	g.separated = sync.OnceValues(func() (git.Args, error) { return d.Repo.Git.Separate(request.Args) })
	g.ends = sync.OnceValues(g.resolveEnds)
	untracked := parallel.Start(g.untrackedSpecs)
	defer untracked() //nolint:errcheck // only waits, so that no process is left behind
	// The hook runs on every commit, and most of those have no spec to read.
	if !request.Args.Has("--cached") {
		d.Repo.Prepare()
	}
	records, err := d.Repo.Git.Diff(request.Args)
	if err == nil {
		err = g.prefetch(records)
	}
	if err == nil && request.AddUntracked {
		var paths []string
		paths, err = untracked()
		for _, path := range paths {
			records = g.addUntracked(records, git.Side{Path: path, Mode: git.ModeFile})
		}
	}
	if err != nil {
		return err
	}
	scope := Scope{
		Inputs: EditInputs, Ends: g.ends,
		Old: g.side(func(e Ends) git.Endpoint { return e.Before }), New: g.side(func(e Ends) git.Endpoint { return e.After }),
	}
	pairs, otherFiles := d.Repo.Pairs(records, g.hasWorktreeSide)
	diff := d.Diff(scope.Without(request.Without), pairs...)
	diff.OtherFiles = otherFiles
	return use(Listing{diff, records, g.separated, untracked})
}

func (g *gitDiff) resolveEnds() (ends Ends, err error) {
	args, err := g.separated()
	if err == nil {
		ends.Before, ends.After, err = g.repo.Git.Endpoints(args)
	}
	return ends, err
}

// side returns the files of one end.
func (g *gitDiff) side(choose func(Ends) git.Endpoint) source.Snapshot {
	return source.Lazy(func() (source.Snapshot, error) {
		ends, err := g.ends()
		if choose(ends) == git.Worktree && g.Within != nil {
			return g.Within, err
		}
		return g.repo.Snapshot(choose(ends)), err
	})
}

func (g *gitDiff) hasWorktreeSide() bool {
	if g.Args.Has("--cached") || !g.Args.Mixed && len(g.Args.Revisions) > 1 {
		return false
	}
	ends, err := g.ends()
	return err == nil && (ends.Before == git.Worktree || ends.After == git.Worktree)
}

func (g *gitDiff) untrackedSpecs() ([]string, error) {
	if !g.hasWorktreeSide() {
		return nil, nil
	}
	place := parallel.Start(g.repo.Place) // reading the worktree will need it
	defer place()                         //nolint:errcheck // only waits; whoever reads a file gets the error
	args, _ := g.separated()              // the ends came from them
	if len(args.Paths) == 0 {
		args.Paths = allSpecs
	}
	files, err := g.repo.Git.Untracked(args.Paths)
	if err != nil {
		return nil, fmt.Errorf("listing untracked specs: %w", err)
	}
	return slices.DeleteFunc(files, func(file string) bool { return !mdspec.IsSpec(file) }), nil
}

// addUntracked adds the record of an untracked spec. If it has the text of a deleted one, that was moved without git.
func (g *gitDiff) addUntracked(records []git.Record, file git.Side) []git.Record {
	read := sync.OnceValues(source.From(g.repo.Snapshot(git.Worktree), file.Path))
	for i, record := range records {
		if record.New.Exists() || !source.IsSpec(record.Old) {
			continue
		}
		versions, err := source.LoadAll(g.repo.Side(record.Old), read) // comparing the files reports any error
		if err == nil && versions[0].OrEmpty().Text == versions[1].OrEmpty().Text {
			records[i].New = file
			return records
		}
	}
	return append(records, git.Record{Old: git.Side{Path: file.Path}, New: file})
}

// prefetch has a partial clone fetch the diff's blobs at once, if any is a spec.
func (g *gitDiff) prefetch(records []git.Record) error {
	if !slices.ContainsFunc(records, func(record git.Record) bool { return source.IsSpec(record.Old) || source.IsSpec(record.New) }) {
		return nil
	}
	config, err := g.repo.Config()
	if err != nil || !config.Partial() {
		return err
	}
	return g.repo.Git.Prefetch(g.Args)
}
