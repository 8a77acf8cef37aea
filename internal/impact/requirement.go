package impact

import (
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

// RequirementImpact finds, in the worktree, the citations of one requirement by any name that it has had.
// As for RequirementLog, the name may be an old one, and the pathspecs only say which requirement is meant.
func (r *Finder) RequirementImpact(name string, pathspecs []string) (*citation.Impact, error) {
	project, err := r.trackedProject()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	found, err := r.history.FindInBaselines(project, name, pathspecs)
	if err != nil {
		return nil, err
	}
	impact := citation.One(found.Path(), found.Subject())
	return impact, r.findCitations(impact, git.Worktree)
}
