package rewrite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A NewDelta is what WriteDeltas made of the direct edit of one baseline.
type NewDelta struct {
	semantic.DerivedDelta
	// Path is the delta's and Baseline the edited spec's, both from the top of the worktree.
	Path, Baseline string
	// Untracked reports that git does not know the baseline.
	Untracked bool
}

// WriteDeltas turns the edits of baselines in a diff into the deltas of a
// change. If one of the files exists, it writes none. It leaves the baselines alone.
func WriteDeltas(repo *source.Repo, change string, diff *semantic.Report, opts semantic.Options) ([]NewDelta, error) {
	if err := source.CheckName("change", change); err != nil || strings.Contains(change, "/") || change == "archive" || change[0] == '.' {
		return nil, fmt.Errorf("%q is not the name of a change", change)
	}
	var deltas []NewDelta
	add := func(path string, before, after *mdspec.Spec, untracked bool) {
		if at := mdspec.Locate(path); at.Root != "" && at.Change == "" && at.Baseline() == path {
			at.Change = change
			deltas = append(deltas, NewDelta{semantic.DeriveDelta(at.Capability, before, after, opts), at.Delta(), path, untracked})
		}
	}
	for _, f := range diff.Files {
		if f.Binary() || f.After != nil && len(f.After.Conflicts) > 0 {
			return nil, fmt.Errorf("%s is not text, or has conflict markers", f.Path)
		}
		add(f.Path, f.Before, f.After, false)
	}
	for _, path := range diff.Untracked {
		spec, err := repo.Snapshot(git.Worktree).Read(path)
		if err != nil {
			return nil, err
		}
		add(path, nil, spec, true)
	}
	deltas = slices.DeleteFunc(deltas, func(d NewDelta) bool { return d.Text == "" && len(d.Unsaid) == 0 })
	return deltas, saveNew(repo, slices.DeleteFunc(slices.Clone(deltas), func(d NewDelta) bool { return d.Text == "" }))
}

func saveNew(repo *source.Repo, deltas []NewDelta) error {
	top, err := repo.FileName("")
	if err != nil {
		return err
	}
	for _, d := range deltas {
		name := top + filepath.FromSlash(d.Path)
		_, err := os.Lstat(name)
		if !errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("%s exists, so nothing was written; choose another name for the change", d.Path)
		}
		if _, err := resolveInside(top, name); err != nil {
			return err
		}
	}
	for _, d := range deltas {
		if err := save(top, top+filepath.FromSlash(d.Path), d.Text); err != nil {
			return err
		}
	}
	return nil
}
