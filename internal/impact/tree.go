package impact

import (
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

func (r *Finder) findCitations(impact *citation.Impact, at git.Endpoint) error {
	return impact.Find(searchedTree{r.Repo.Snapshot(at), r.Repo.Git, at})
}

// A searchedTree is a revision, the index or the worktree, as a search for citations sees it.
type searchedTree struct {
	source.Snapshot
	git git.Git
	at  git.Endpoint
}

func (t searchedTree) Files() ([]string, error) {
	if t.at == git.Index || t.at == git.Worktree {
		return t.git.Files(git.Index, []string{""})
	}
	return t.git.Files(t.at, nil)
}

func (t searchedTree) Grep(pattern string, visit func([]citation.Line)) error {
	return t.git.Grep(t.at, git.Grep{Pattern: pattern, Except: "**/openspec/changes/archive/**", Visit: func(found []git.GrepLine) {
		lines := make([]citation.Line, len(found))
		for i, line := range found {
			lines[i] = citation.Line(line)
		}
		visit(lines)
	}})
}
