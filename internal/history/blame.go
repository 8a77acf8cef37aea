package history

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

const shallowNote = "this clone is shallow, so its first commit stands for all before it"

// Blame finds the commit that last edited the wording of each requirement and
// scenario of a spec, which is named by its file, its folder or its capability.
// With no revision it reads the worktree.
func (r *Reader) Blame(revision, spec string) (*history.Blame, error) {
	r.Repo.Prepare()
	place, err := r.Repo.Place()
	if err != nil {
		return nil, err
	}
	at, tip := git.Worktree, "HEAD"
	if revision != "" {
		ids, _, err := r.Repo.Git.Resolve([]string{revision})
		if err != nil || len(ids) != 1 {
			return nil, cmp.Or(err, fmt.Errorf("%q is not one commit", revision))
		}
		at, tip = git.Endpoint(ids[0]), ids[0]
	}
	file, content, err := findSpec(r.Repo, at, place, spec)
	if err != nil {
		return nil, err
	}
	w := blameWalk{Reader: r, tip: tip, renames: r.Repo.Git.TreeDiffs(git.Args{Flags: []string{"-M"}})}
	defer w.renames.Close()
	if at == git.Worktree {
		w.uncommitted = sync.OnceValues(func() ([]*semantic.File, error) { return w.compareWorktree(file, content) })
	}
	blame, err := history.BlameSpec(file, content, w.walk)
	if err != nil {
		return nil, err
	}
	if place.Shallow {
		blame.Notes = append(blame.Notes, shallowNote)
	}
	return blame, nil
}

// A blameWalk gives package history the commits that lead to the spec that is blamed.
type blameWalk struct {
	*Reader
	tip string
	// renames lists a commit with its edited renames. Finding those in every commit would take half of git's time.
	renames *git.TreeDiffs
	// uncommitted compares HEAD with the worktree. It is nil if a revision is blamed.
	uncommitted func() ([]*semantic.File, error)
}

// walk is a [history.Walk].
func (w blameWalk) walk(paths []string, visit func(history.CommitDiff) (bool, error)) error {
	if w.uncommitted != nil {
		files, err := w.uncommitted()
		if err != nil {
			return err
		}
		if more, err := visit(history.CommitDiff{Files: files}); !more || err != nil {
			return err
		}
	}
	log := git.Args{Flags: []string{"--date-order", "--full-diff"}, Revisions: []string{w.tip}, Paths: git.Exactly(paths...)}.When(!w.Options.NoRenames, "-M100%")
	start := func(commit *git.Commit) func() (history.CommitDiff, error) { return w.start(commit, paths) }
	return walk[history.CommitDiff]{log: log, start: start}.run(w.Reader, func(c history.CommitDiff) error {
		more, err := visit(c)
		if !more && err == nil {
			return git.ErrStop
		}
		return err
	})
}

// start asks git for a commit's versions of some files, and returns the work of comparing them.
func (w blameWalk) start(commit *git.Commit, paths []string) func() (history.CommitDiff, error) {
	isFollowed := func(path string) bool { return slices.Contains(paths, path) }
	var listErr error
	if !w.Options.NoRenames && source.MayRename(commit.Records, isFollowed) {
		commit.Records, listErr = w.renames.Diff(commit.ID)
	}
	var followed, otherBaselines, archived []git.Record
	for _, record := range source.FollowedRecords(commit.Records, isFollowed) {
		switch at := mdspec.Locate(record.New.Path); {
		case isFollowed(record.New.Path):
			followed = append(followed, record)
		case at.Change == "":
			otherBaselines = append(otherBaselines, record)
		case at.Archived && isFollowed(at.Baseline()):
			archived = append(archived, record)
		}
	}
	pairs := w.Repo.PairsOf(followed, nil)
	changes := newCommitChanges(w.Repo, commit.ID, commit.Records)
	deltas := changes.requestDeltas(isFollowed)
	return func() (history.CommitDiff, error) {
		report, err := w.Diff(diff.TextScope(), pairs...).Report()
		if err := cmp.Or(listErr, err); err != nil {
			return history.CommitDiff{}, err
		}
		c := history.CommitDiff{Commit: source.CommitHeader(commit), Files: report.Files}
		// Only a baseline gets requirements from elsewhere. A whole review would show a delta by its effect, and not by its own text.
		if mdspec.Locate(paths[0]).Change == "" {
			c.AllFiles = func() ([]*semantic.File, error) {
				moves, err := w.mayMoveRequirements(report.Files, otherBaselines)
				if err != nil || !moves {
					return report.Files, err
				}
				whole, err := w.startReview(commit, slices.Concat(followed, otherBaselines, archived), baselineInputs)()
				if err != nil {
					return nil, err
				}
				return whole.report.Files, nil
			}
		}
		c.Deltas, err = deltas()
		if err != nil {
			return c, err
		}
		return c, changes.readProposals(c.Deltas.BehindAny(c.Files))
	}
}

// mayMoveRequirements reports whether a commit takes a requirement's name out of any baseline. Otherwise
// it moves and renames none, and the other baselines need not be compared.
func (w blameWalk) mayMoveRequirements(followed []*semantic.File, others []git.Record) (bool, error) {
	if semantic.Count(followed...).Removed > 0 {
		return true, nil
	}
	existed := slices.DeleteFunc(slices.Clone(others), func(record git.Record) bool { return !record.Old.Exists() })
	for _, pair := range w.Repo.PairsOf(existed, nil) {
		versions, err := source.LoadAll(pair.Before, pair.After)
		if err != nil {
			return false, err
		}
		if slices.ContainsFunc(versions[0].Requirements, func(p *mdspec.Part) bool { return versions[1].Requirement(p.Name) == nil }) {
			return true, nil
		}
	}
	return false, nil
}

// compareAsDocuments compares the specs of some records, without applying a delta to its baseline.
func (w blameWalk) compareAsDocuments(records []git.Record) ([]*semantic.File, error) {
	report, err := w.Diff(diff.TextScope(), w.Repo.PairsOf(records, func() bool { return true })...).Report()
	if err != nil {
		return nil, err
	}
	return report.Files, nil
}

// compareWorktree compares HEAD with a spec on disk.
func (w blameWalk) compareWorktree(file string, content *mdspec.Spec) ([]*semantic.File, error) {
	committed, err := w.Repo.Snapshot("HEAD").Read(file)
	if err != nil {
		return nil, err
	}
	alone := []*semantic.File{semantic.Compare(file, committed, content, w.Options)}
	if !alone[0].Differs() || w.Repo.Git.HasNoCommit() {
		return alone, nil
	}
	// Only the whole diff shows a file that was renamed, or a requirement that was moved in.
	records, err := w.Repo.Git.Diff(w.WithRenameOption(git.Args{Revisions: []string{"HEAD"}, Paths: allMarkdown}))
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
			s, err := repo.Snapshot(at).Read(guess)
			if err != nil {
				return "", nil, err
			}
			if s != nil {
				file, err := repo.Snapshot(at).RealPath(guess)
				return file, s, err
			}
		}
	}
	return "", nil, fmt.Errorf("no spec file or capability is called %q", name)
}
