package review

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// Blame finds the commit that last edited the wording of each requirement and
// scenario of a spec, which is named by its file, its folder or its capability.
// With no revision it reads the worktree.
func (r *Reviewer) Blame(revision, spec string) (*history.Blame, error) {
	place, err := r.repo.Place()
	if err != nil {
		return nil, err
	}
	at, tip := git.Worktree, "HEAD"
	if revision != "" {
		ids, _, err := r.Git.Resolve([]string{revision})
		if err != nil || len(ids) != 1 {
			return nil, cmp.Or(err, fmt.Errorf("%q is not one commit", revision))
		}
		at, tip = git.Endpoint(ids[0]), ids[0]
	}
	file, content, err := findSpec(r.repo, at, place, spec)
	if err != nil {
		return nil, err
	}
	walk := blameWalk{commitReviewer: r.commits, tip: tip}
	if at == git.Worktree {
		walk.uncommitted, err = walk.compareWorktree(file, content)
		if err != nil {
			return nil, err
		}
	}
	blame, err := history.BlameSpec(file, content, walk.steps)
	if err != nil {
		return nil, err
	}
	if place.Shallow {
		blame.Notes = append(blame.Notes, "this clone is shallow, so its first commit stands for all before it")
	}
	return blame, nil
}

// A blameWalk gives package history the steps that lead to the spec that is blamed.
type blameWalk struct {
	commitReviewer
	tip string
	// uncommitted compares HEAD with the worktree. It is nil if a revision is blamed.
	uncommitted []*semantic.File
}

// steps is a [history.Walk].
func (w blameWalk) steps(paths []string, visit func(history.Step) (bool, error)) error {
	if w.uncommitted != nil {
		more, err := visit(history.Step{Files: w.uncommitted})
		if !more || err != nil {
			return err
		}
	}
	args := git.Args{Flags: []string{"--date-order", "--full-diff"}, Revisions: []string{w.tip}, Paths: git.Exactly(paths...)}
	return w.repo.Git.Log(withRenameOption(args, w.builder.opts), func(commit *git.Commit) error {
		step, err := w.step(commit, paths)
		if err != nil {
			return err
		}
		more, err := visit(step)
		if !more && err == nil {
			return git.ErrStop
		}
		return err
	})
}

func (w blameWalk) step(commit *git.Commit, paths []string) (history.Step, error) {
	records := source.FollowedRecords(commit.Records, func(path string) bool { return slices.Contains(paths, path) })
	editsAnySpec := slices.ContainsFunc(records, func(record git.Record) bool { return record.Old.Exists() })
	files, err := w.compareAsDocuments(slices.DeleteFunc(records, func(record git.Record) bool { return !slices.Contains(paths, record.New.Path) }))
	step := history.Step{Commit: commitHeader(commit), Files: files}
	// Only a baseline gets requirements from elsewhere, and only from a spec that existed.
	// A whole review would show a delta by its effect, and not by its own text.
	if editsAnySpec && mdspec.Locate(paths[0]).Change == "" {
		step.AllFiles = func() ([]*semantic.File, error) {
			report, err := w.review(commit)
			if err != nil {
				return nil, err
			}
			return report.Files, nil
		}
	}
	return step, err
}

// compareAsDocuments compares the specs of some records, without applying a delta to its baseline.
func (w blameWalk) compareAsDocuments(records []git.Record) ([]*semantic.File, error) {
	report, err := w.builder.build(w.repo.PairsOf(records, func() bool { return true })...)
	if err != nil {
		return nil, err
	}
	return report.Files, nil
}

// compareWorktree returns the step from HEAD to a spec on disk.
func (w blameWalk) compareWorktree(file string, content *mdspec.Spec) ([]*semantic.File, error) {
	committed, err := w.repo.Read("HEAD", file)
	if err != nil {
		return nil, err
	}
	alone := []*semantic.File{semantic.Compare(file, committed, content, w.builder.opts)}
	if !alone[0].Differs() || w.repo.Git.HasNoCommit() {
		return alone, nil
	}
	// Only the whole diff shows a file that was renamed, or a requirement that was moved in.
	records, err := w.repo.Git.Diff(withRenameOption(git.Args{Revisions: []string{"HEAD"}, Paths: allMarkdown}, w.builder.opts))
	if err != nil {
		return nil, err
	}
	records, _ = source.SpecRecords(records)
	all, err := w.compareAsDocuments(records)
	if err != nil || slices.ContainsFunc(all, func(f *semantic.File) bool { return f.Path == file }) {
		return all, err
	}
	return alone, nil // the file is untracked
}

// findSpec returns the path from the top of the worktree and the content of the spec that the user means.
func findSpec(repo *source.Repo, at git.Endpoint, place git.Place, name string) (string, *mdspec.Spec, error) {
	relative := name
	here, err := os.Getwd()
	if err == nil && filepath.IsAbs(name) {
		relative, _ = filepath.Rel(here, name) // empty on failure, which finds nothing
	}
	relative = filepath.ToSlash(relative)
	guesses := []string{path.Join(place.Prefix, relative, "spec.md"), path.Join(place.Prefix, relative)}
	// A capability may be in an openspec folder here or in any folder above. The "x" is cut off first.
	for folder := place.Prefix + "x"; folder != "."; {
		folder = path.Dir(folder)
		guesses = append(guesses, mdspec.Location{Root: path.Join(folder, "openspec"), Capability: relative}.Baseline())
	}
	for _, guess := range guesses {
		if mdspec.IsSpec(guess) && filepath.IsLocal(guess) {
			s, err := repo.Read(at, guess)
			if err != nil {
				return "", nil, err
			}
			if s != nil {
				file, err := repo.RealPath(at, guess)
				return file, s, err
			}
		}
	}
	return "", nil, fmt.Errorf("no spec file or capability is called %q", name)
}
