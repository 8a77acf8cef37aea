package impact

import (
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

// Searched returns how many files the search has passed, and whether it has begun. It may be called at any time.
func (r *Finder) Searched() (files int, begun bool) {
	return int(r.searched.Load()), r.searching.Load()
}

func (r *Finder) findCitations(impact *citation.Impact, at git.Endpoint) error {
	r.searching.Store(true)
	files := sync.OnceValues(func() ([]string, error) {
		if at == git.Index || at == git.Worktree {
			return r.Repo.Git.Files(git.Index, []string{""})
		}
		return r.Repo.Git.Files(at, nil)
	})
	return impact.Find(searchedTree{r.Repo.Snapshot(at), r, at, files})
}

// A searchedTree is a revision, the index or the worktree, as a search for citations sees it.
type searchedTree struct {
	source.Snapshot
	finder *Finder
	at     git.Endpoint
	files  func() ([]string, error)
}

func (t searchedTree) Files() ([]string, error) { return t.files() }

func (t searchedTree) Remotes() (urls []string) {
	config, _ := t.finder.Repo.Config() // a git that cannot read its settings cannot search either
	for _, setting := range config {
		if strings.HasPrefix(setting.Key, "remote.") && strings.HasSuffix(setting.Key, ".url") {
			urls = append(urls, setting.Value)
		}
	}
	return urls
}

func (t searchedTree) Grep(pattern string, visit func([]citation.Line)) error {
	return t.finder.Repo.Git.Grep(t.at, git.Grep{Pattern: pattern, Except: "**/openspec/changes/archive/**", Visit: func(found []git.GrepLine) {
		lines := make([]citation.Line, len(found))
		for i, line := range found {
			lines[i] = citation.Line(line)
		}
		visit(lines)
		files, _ := t.files()                                    // the search reports a failure
		position, _ := slices.BinarySearch(files, found[0].Path) // git goes through the files in order
		t.finder.searched.Store(int64(position + 1))
	}})
}
