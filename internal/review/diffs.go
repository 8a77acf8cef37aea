package review

import (
	"cmp"
	"fmt"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// Diff reports on the specs that git diff would compare.
func (r *Reviewer) Diff(args git.Args) (*semantic.Report, error) {
	return r.gitDiff(diff.Request{Args: args})
}

// Staged reports on the specs in the index.
func (r *Reviewer) Staged() (*semantic.Report, error) {
	return r.Diff(git.Args{Flags: []string{"--cached"}})
}

// Range reports on the nearest project's specs between revisions that come from an untrusted caller.
func (r *Reviewer) Range(revisions []string) (*semantic.Report, error) {
	project, err := r.Repo().Project()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	request, err := diff.ProjectRange(project, revisions)
	if err != nil {
		return nil, err
	}
	return r.gitDiff(request)
}

func (r *Reviewer) gitDiff(request diff.Request) (report *semantic.Report, err error) {
	err = r.differ.List(request, func(listing diff.Listing) error {
		report, err = check.Run(listing.Diff)
		if err == nil {
			report.Proposals = diff.AddedChanges(listing.Records, listing.New)
			report.Untracked, err = listing.Untracked()
		}
		return err
	})
	return report, err
}

// Files compares two files or two folders, with no repository. Two files count as specs whatever their names.
func (r *Reviewer) Files(oldName, newName string) (*semantic.Report, error) {
	return checked(r.differ.Files(oldName, newName))
}

// Folders compares the specs in two folders. The report's paths start with label.
func (r *Reviewer) Folders(oldFolder, newFolder, label string) (*semantic.Report, error) {
	return checked(r.differ.Folders(oldFolder, newFolder, label))
}

// FilePair compares the two files that git hands to a diff driver or a difftool.
// It returns no report if they are not a spec's. As git does not say which
// revisions they come from, a delta shows the operations that it declares.
func (r *Reviewer) FilePair(files git.FilePair) (*semantic.Report, error) {
	pair, err := source.DriverPair(files)
	if pair == nil {
		return nil, err
	}
	return check.Run(r.differ.Diff(diff.TextScope(), *pair))
}

func checked(d *diff.Diff, err error) (*semantic.Report, error) {
	if err != nil {
		return nil, err
	}
	return check.Run(d)
}

// Spec compares one capability's baseline on disk with HEAD or, given a change, with what that would make of it.
func (r *Reviewer) Spec(capability, change string) (*semantic.Report, error) {
	if err := source.CheckName("capability", capability); err != nil {
		return nil, err
	}
	project, err := r.Repo().Project()
	if err != nil && change != "" {
		return nil, fmt.Errorf("change spec not found: %w", err)
	} else if err != nil {
		return nil, err
	}
	defer project.Close()
	at := mdspec.Location{Root: project.Root, Change: change, Capability: capability}
	if change == "" {
		return checked(r.baselineAgainstHead(project, at.Baseline()))
	}
	return checked(r.deltaOnBaseline(project, at))
}

func (r *Reviewer) baselineAgainstHead(project *source.Project, path string) (*diff.Diff, error) {
	if project.NoGit != nil {
		return nil, fmt.Errorf("git required for HEAD comparison: %w", project.NoGit)
	}
	scope := diff.EndsScope(r.Repo(), diff.Ends{Before: "HEAD", After: git.Worktree})
	scope.New = project
	after, newErr := scope.New.Read(path)
	before, oldErr := scope.Old.Read(path)
	if err := cmp.Or(newErr, oldErr); err != nil {
		return nil, err
	} else if before == nil && after == nil {
		return nil, fmt.Errorf("spec not found, on disk or in HEAD: %s", path)
	}
	return r.differ.Diff(scope, source.PairAt(path, source.Loaded(before), source.Loaded(after))), nil
}

func (r *Reviewer) deltaOnBaseline(project *source.Project, at mdspec.Location) (*diff.Diff, error) {
	if err := source.CheckName("change", at.Change); err != nil {
		return nil, err
	}
	delta, err := project.Read(at.Delta())
	if err != nil {
		return nil, err
	} else if delta == nil || !source.IsOpenDelta(at.Delta()) {
		return nil, fmt.Errorf("change spec not found: %s", at.Delta())
	}
	scope := diff.FolderScope(project, at.Change)
	return r.differ.Diff(scope, scope.Whole(at.Delta())...), nil
}
