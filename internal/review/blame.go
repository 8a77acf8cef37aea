package review

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// Blame finds the commit that last changed the wording of each requirement and
// scenario of a spec, which is named by its file, its folder or its capability.
// With no revision it reads the worktree.
func (r *Reviewer) Blame(revision, spec string) (*history.Blame, error) {
	place, err := r.place()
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
	file, text, err := r.findSpec(at, place, spec)
	if err != nil {
		return nil, err
	}
	b := history.NewBlamer(file, text)
	if place.Shallow {
		b.Notes = append(b.Notes, "this clone is shallow, so its first commit stands for all before it")
	}
	for again := true; again && err == nil; again = b.Again() {
		if at == git.Worktree {
			err = r.blameUncommitted(b, file)
		}
		if err == nil && !b.Done() {
			err = r.blameHistory(b, tip)
		}
	}
	return &b.Blame, err
}

// blameHistory walks the commits that changed the requirements' files, until all is settled or another file turns up.
func (r *Reviewer) blameHistory(b *history.Blamer, tip string) error {
	homes := b.Homes()
	args := git.Args{Flags: []string{"--date-order", "--full-diff"}, Revisions: []string{tip}, Paths: git.Exactly(homes...)}
	return r.Git.Log(r.withRenames(args), func(commit *git.Commit) error {
		files, err := r.compareAlone(slices.DeleteFunc(slices.Clone(commit.Changes), func(c git.Change) bool { return !slices.Contains(homes, c.New.Path) }))
		if err == nil && b.Gains(files) && slices.ContainsFunc(commit.Changes, func(c git.Change) bool { return c.Old.Exists() }) {
			var whole *semantic.Report // what is new here may have come from another file, or be declared a rename
			if whole, err = r.review(r.request(commit, commit.Changes), false); err == nil {
				files = whole.Files
			}
		}
		if err != nil {
			return err
		}
		if b.Take(header(commit), files); b.Done() || len(b.Homes()) > len(homes) {
			return git.ErrStop
		}
		return nil
	})
}

// compareAlone compares some changes without regard to the baselines and deltas around them.
func (r *Reviewer) compareAlone(changes []git.Change) ([]*semantic.File, error) {
	pairs, _ := r.pairs(changes, func() bool { return true })
	report, err := assembly{Reviewer: r}.report(pairs)
	if err != nil {
		return nil, err
	}
	return report.Files, nil
}

// blameUncommitted takes the step from HEAD to the worktree.
func (r *Reviewer) blameUncommitted(b *history.Blamer, file string) error {
	committed, err := r.blobs.byPath("HEAD", file)
	if err != nil {
		return err
	}
	files := []*semantic.File{semantic.Compare(file, committed, b.Spec, r.opts)}
	if files[0].Differs() && !r.Git.Unborn() {
		// Only the whole diff knows of a file that was renamed, or a requirement that was moved in.
		changes, err := r.Git.Diff(r.withRenames(git.Args{Revisions: []string{"HEAD"}, Paths: allMarkdown}))
		if err != nil {
			return err
		}
		all, err := r.compareAlone(changes)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(all, func(f *semantic.File) bool { return f.Path == file }) {
			files = all
		}
	}
	b.Take(nil, files)
	return nil
}

// findSpec returns the path from the top of the worktree and the content of the spec that the user means.
func (r *Reviewer) findSpec(at git.Endpoint, place git.Place, name string) (string, *mdspec.Spec, error) {
	files, err := r.tree(at)
	if err != nil {
		return "", nil, err
	}
	relative := name
	if here, err := os.Getwd(); err == nil && filepath.IsAbs(name) {
		relative, _ = filepath.Rel(here, name) // empty on failure, which finds nothing
	}
	relative = filepath.ToSlash(relative)
	guesses := []string{path.Join(place.Prefix, relative, "spec.md"), path.Join(place.Prefix, relative)}
	for folder := place.Prefix + "x"; folder != "."; {
		folder = path.Dir(folder)
		guesses = append(guesses, mdspec.Location{Root: path.Join(folder, "openspec"), Capability: relative}.Baseline())
	}
	for _, guess := range guesses {
		if mdspec.IsSpec(guess) && filepath.IsLocal(guess) {
			if s, err := files.read(guess); s != nil || err != nil {
				return guess, s, err
			}
		}
	}
	return "", nil, fmt.Errorf("no spec file or capability is called %q", name)
}
