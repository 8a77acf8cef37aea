package review

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// RequirementImpact finds, in the worktree, the citations of one requirement by any name that it has had.
// As for RequirementLog, the name may be an old one, and the pathspecs only say which requirement is meant.
func (r *Reviewer) RequirementImpact(name string, pathspecs []string) (*citation.Impact, error) {
	project, err := r.trackedProject()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	found, err := r.findInBaselines(project, name, pathspecs)
	if err != nil {
		return nil, err
	}
	impact := citation.One(lastPath(found.track), found.subject())
	return impact, r.findCitations(impact, git.Worktree)
}

// A foundRequirement is the history of a requirement, with each version that a commit left or replaced.
type foundRequirement struct {
	track    *history.Track
	versions map[history.Address]mdspec.Part
	// baseline is the spec that it was last in, as that is on disk.
	baseline *mdspec.Spec
}

// findInBaselines follows the baselines from the worktree back. If some have the name now, it reads only their history.
func (r *Reviewer) findInBaselines(project *source.Project, name string, pathspecs []string) (found foundRequirement, err error) {
	chosen, err := pathsEverMatched(r.Git, git.Args{}, pathspecs)
	if err != nil {
		return found, err
	}
	baselines, err := project.Baselines()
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
func (r *Reviewer) trackFromWorktree(tree source.Tree, baselines, paths []string) ([]*history.Track, map[history.Address]mdspec.Part, error) {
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
			func() (*mdspec.Spec, error) { return r.repo.Read("HEAD", path) }, func() (*mdspec.Spec, error) { return tree.Read(path) })
	}
	uncommitted, err := r.builder.build(pairs...)
	if err == nil {
		err = read(nil, uncommitted)
	}
	if err == nil && !r.Git.HasNoCommit() {
		err = r.commits.walk(git.Args{Paths: git.Exactly(paths...)}, withoutOpenDeltas, read)
	}
	return tracker.Tracks(), versions, err
}

func keepNewest(versions map[history.Address]mdspec.Part, path string, p *mdspec.Part) {
	at := history.AddressOf(path, p)
	if _, seen := versions[at]; !seen && p != nil {
		versions[at] = *p
	}
}

// subject returns the requirement with its old names, less any that another requirement has taken since.
func (f foundRequirement) subject() citation.Subject {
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
