package history

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A FoundRequirement is the history of a requirement, with each version that a commit left or replaced.
type FoundRequirement struct {
	track    *history.Track
	versions map[history.Address]mdspec.Part
	// baseline is the spec that it was last in, as that is on disk.
	baseline *mdspec.Spec
}

// FindInBaselines follows the baselines from the worktree back. If some have the name now, it reads only their history.
func (r *Reader) FindInBaselines(project *source.Project, name string, pathspecs []string) (found FoundRequirement, err error) {
	chosen, err := pathsEverMatched(r.Repo.Git, git.Args{}, pathspecs)
	if err != nil {
		return found, err
	}
	baselines, err := source.Baselines(project, project.Root)
	if err != nil {
		return found, err
	}
	var holders []string
	for _, path := range baselines {
		spec, err := project.Read(path)
		if err != nil {
			return found, err
		}
		if hasRequirement(spec, mdspec.FoldName(name)) && (chosen == nil || chosen[path]) {
			holders = append(holders, path)
		}
	}
	followed := holders
	if len(holders) == 0 {
		holders, followed = baselines, []string{project.Root + "/specs"}
	}
	tracks, versions, err := r.trackFromWorktree(project, holders, followed)
	if err != nil {
		return found, err
	}
	found.versions = versions
	found.track, err = findRequirement(tracks, name, chosen)
	if err != nil {
		return found, err
	}
	found.baseline, err = project.Read(lastPath(found.track))
	return found, err
}

func hasRequirement(spec *mdspec.Spec, foldedName string) bool {
	return slices.ContainsFunc(spec.OrEmpty().Requirements, func(p *mdspec.Part) bool { return mdspec.FoldName(p.Name) == foldedName })
}

// trackFromWorktree follows the uncommitted edits of some baselines, and then the commits that edited some paths.
func (r *Reader) trackFromWorktree(tree source.Snapshot, baselines, paths []string) ([]*history.Track, map[history.Address]mdspec.Part, error) {
	var tracker history.Tracker
	versions := map[history.Address]mdspec.Part{}
	read := func(_ *git.Commit, report *semantic.Report) error {
		tracker.Read(report.Commit, report.Files)
		for _, f := range report.Files {
			for _, d := range f.Changes {
				if d.IsRequirement() && d.Op != semantic.Unchanged {
					keepNewest(versions, f.Path, d.After)
					keepNewest(versions, f.PathBefore(), d.Before)
				}
			}
		}
		return nil
	}
	pairs := make([]source.Pair, len(baselines))
	for i, path := range baselines {
		pairs[i] = source.PairAt(path,
			source.From(r.Repo.Snapshot("HEAD"), path), source.From(tree, path))
	}
	uncommitted, err := r.Diff(diff.TextScope(), pairs...).Report()
	if err == nil {
		err = read(nil, uncommitted)
	}
	if err == nil && !r.Repo.Git.HasNoCommit() {
		err = r.walk(git.Args{Paths: git.Exactly(paths...)}, withoutOpenDeltas, read)
	}
	return tracker.Tracks(), versions, err
}

func keepNewest(versions map[history.Address]mdspec.Part, path string, p *mdspec.Part) {
	at := history.AddressOf(path, p)
	if _, seen := versions[at]; !seen && p != nil {
		versions[at] = *p
	}
}

// Path returns the baseline that the requirement was last in.
func (f FoundRequirement) Path() string { return lastPath(f.track) }

// Subject returns the requirement with its old names, less any that another requirement has taken since.
func (f FoundRequirement) Subject() citation.Subject {
	now := f.track.Addresses[0]
	s := citation.Subject{Part: f.versions[now], Status: citation.Unchanged}
	if !hasRequirement(f.baseline, now.Name) {
		s.Status = citation.Removed
	}
	for _, at := range f.track.Addresses {
		if old, known := f.versions[at]; known && at.Name != now.Name && !hasRequirement(f.baseline, at.Name) {
			s.OldNames = append(s.OldNames, old.Name)
		}
	}
	return s
}
