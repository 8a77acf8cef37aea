package history

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A FoundRequirement is the history of a requirement, up to the worktree.
type FoundRequirement struct {
	track *history.Track
	// baseline is the spec that it was last in, as that is on disk.
	baseline *mdspec.Spec
}

// FindInBaselines finds a requirement as RequirementLog does, but starts from the worktree.
func (r *Reader) FindInBaselines(project *source.Project, name string, pathspecs []string) (found FoundRequirement, err error) {
	chosen, err := pathsEverMatched(r.Repo.Git, git.Args{}, pathspecs)
	if err != nil {
		return found, err
	}
	baselines, err := source.Baselines(project, project.Root)
	if err != nil {
		return found, err
	}
	var all, holders []source.Pair
	var holderPaths []string
	for _, baseline := range baselines {
		path, pathErr := project.RealPath(baseline)
		spec, err := project.Read(baseline)
		if err := cmp.Or(pathErr, err); err != nil {
			return found, err
		}
		pair := source.PairAt(path, source.From(r.Repo.Snapshot("HEAD"), path), source.Loaded(spec))
		all = append(all, pair)
		if hasRequirement(spec, name) && (chosen == nil || chosen[path]) {
			holders, holderPaths = append(holders, pair), append(holderPaths, path)
		}
	}
	// Most requirements have always been in the baseline that has them now, whose history is then enough.
	needsAll := len(holders) == 0
	if !needsAll {
		found.track, err = r.findFromWorktree(name, chosen, holders, holderPaths)
	}
	if err == nil && !needsAll {
		needsAll, err = r.mayBeOlder(found.track)
	}
	if err == nil && needsAll {
		found.track, err = r.findFromWorktree(name, chosen, all, nil)
	}
	if err == nil {
		found.baseline, err = r.Repo.Snapshot(git.Worktree).Read(found.Path())
	}
	return found, err
}

func hasRequirement(spec *mdspec.Spec, name string) bool {
	name = mdspec.FoldName(name)
	return slices.ContainsFunc(spec.OrEmpty().Requirements, func(p *mdspec.Part) bool { return mdspec.FoldName(p.Name) == name })
}

// findFromWorktree looks in some uncommitted edits, and in the commits that edited some files, or any.
func (r *Reader) findFromWorktree(name string, chosen map[string]bool, uncommitted []source.Pair, paths []string) (*history.Track, error) {
	report, err := r.Diff(diff.TextScope(), uncommitted...).Report()
	if err != nil {
		return nil, err
	}
	var tracker history.Tracker
	tracker.Read(nil, history.EditsIn(report.Files))
	if !r.Repo.Git.HasNoCommit() {
		log := r.openLog(git.Args{Flags: []string{"--date-order"}, Paths: git.Exactly(paths...)})
		defer log.close()
		if _, err := log.track(&tracker); err != nil {
			return nil, err
		}
	}
	return findRequirement(tracker.Tracks(), name, chosen)
}

// mayBeOlder reports whether the commit that seems to have added a requirement moved it in, or declared it a rename.
func (r *Reader) mayBeOlder(track *history.Track) (bool, error) {
	first := track.Events[len(track.Events)-1]
	if first.Commit == nil {
		return true, nil // the other baselines have not been compared
	}
	var tracker history.Tracker
	log := r.openLog(git.Args{Flags: []string{"--no-walk"}, Revisions: []string{first.Commit.ID}})
	defer log.close()
	_, err := log.track(&tracker)
	return slices.ContainsFunc(tracker.Tracks(), func(t *history.Track) bool { return t.Addresses[0] == first.At() && len(t.Addresses) > 1 }), err
}

// Path returns the baseline that the requirement was last in.
func (f FoundRequirement) Path() string { return lastPath(f.track) }

// Subject returns the requirement with its old names, less any that another requirement has taken since.
func (f FoundRequirement) Subject() citation.Subject {
	last := f.track.Events[0]
	version := cmp.Or(last.After, last.Before)
	s := citation.Subject{Part: mdspec.Part{Name: version.Name}, Status: citation.Unchanged}
	if requirements := mdspec.Parse(version.Text).Requirements; len(requirements) > 0 {
		s.Part = *requirements[0]
	}
	if !hasRequirement(f.baseline, version.Name) {
		s.Status = citation.Removed
	}
	for _, name := range f.track.Names() {
		if mdspec.FoldName(name) != f.track.Addresses[0].Name && !hasRequirement(f.baseline, name) {
			s.OldNames = append(s.OldNames, name)
		}
	}
	return s
}
