package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
)

// A Branch is a revision that the worktree will be merged with.
type Branch struct {
	// Name is the revision as the user wrote it.
	Name string
	// Tip is its commit, and Fork the newest commit that it has in common with HEAD.
	Tip, Fork git.Endpoint
}

// FindBranch resolves a revision.
func (d *Differ) FindBranch(revision string) (Branch, error) {
	b := Branch{Name: revision}
	place, err := d.Repo.Place()
	if err != nil {
		return b, fmt.Errorf("--base needs git: %w", err)
	}
	b.Tip, err = d.Repo.Git.Commit(revision)
	if err == nil {
		merging, _ := d.Repo.CommitID("MERGE_HEAD") // the worktree has a merge that is not committed yet
		b.Fork, err = d.Repo.Git.MergeBase(b.Tip, "HEAD", strings.Fields(merging)...)
	}
	if err != nil && place.Shallow {
		err = fmt.Errorf("%w: %w", err, ErrShallow)
	}
	return b, err
}

// IsAhead reports whether the branch has commits that HEAD lacks.
func (b Branch) IsAhead() bool { return b.Tip != b.Fork }

// AtTip returns the scope of a project as a branch has it.
func (d *Differ) AtTip(project *source.Project, b Branch) Scope {
	scope := FolderScope(project).Without(Disk)
	scope.New, scope.Ends = d.Repo.Snapshot(b.Tip), func() (Ends, error) { return Ends{b.Tip, b.Tip}, nil }
	return scope
}

// Since asks for what the worktree has done to some projects since it left a branch, untracked files
// included. With allRoots, that covers each openspec folder below this folder, also one that is gone.
func Since(b Branch, projects source.Projects, allRoots bool) (Request, error) {
	var paths []string
	for _, project := range projects {
		real, err := project.RealPaths()
		if err != nil {
			return Request{}, err
		}
		paths = append(paths, real...)
	}
	slices.Sort(paths)
	args := git.Args{Flags: []string{"-M"}, Revisions: []string{string(b.Fork)}, Paths: git.Exactly(slices.Compact(paths)...)}
	if allRoots {
		args.Paths = append(args.Paths, ":(glob)**/openspec/specs/**", ":(glob)**/openspec/changes/**")
	}
	return Request{Args: args, AddUntracked: true}, nil
}
