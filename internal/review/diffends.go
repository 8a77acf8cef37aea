package review

import (
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
)

// This file finds the two ends of a diff, with their files and the commits between them.

// diffEnds is what a diff compares.
type diffEnds struct {
	before, after git.Endpoint
	paths         []string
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
