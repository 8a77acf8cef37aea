package filehistory

import (
	"iter"
	"slices"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
)

// A folderLog is a git log of one folder, read on demand.
type folderLog struct {
	tips  []string
	graph func() (*git.Graph, error)
	// renames lists a commit with its renames. Finding those in every commit would be most of the log's cost.
	renames *git.TreeDiffs

	mu   sync.Mutex
	next func() (*git.Commit, bool)
	stop func()
	err  error
	// byBlob has the edits read so far, newest first, by the blob that each wrote.
	byBlob      map[string][]*fileEdit
	commitsRead int
}

func startFolderLog(repo *source.Repo, args git.Args) *folderLog {
	log := &folderLog{
		tips: args.Revisions, renames: repo.Git.TreeDiffs(args.With("-M")), byBlob: map[string][]*fileEdit{},
		graph: sync.OnceValues(func() (*git.Graph, error) { return repo.Git.Graph(args.Revisions) }),
	}
	log.next, log.stop = iter.Pull(func(yield func(*git.Commit) bool) {
		log.err = repo.Git.Log(args.With("--no-renames", "--date-order", "--full-history"), func(commit *git.Commit) error {
			if !yield(commit) {
				return git.ErrStop
			}
			return nil
		})
	})
	return log
}

// ancestors returns a test for whether a commit of the log leads to one of some tips, or nil if the log lacks one of those.
func (l *folderLog) ancestors(tips []string) (leadsToTips func(commit string) bool, err error) {
	if slices.Equal(l.tips, tips) {
		return func(string) bool { return true }, nil
	}
	graph, err := l.graph()
	return graph.Ancestors(tips), err
}

// A blobQuery asks which commit wrote a blob.
type blobQuery struct {
	// path is "" for any, since git does not say what the parents of a merge called a renamed file.
	id, path string
	// below is the position of the edit that replaced the blob, or 0. A revert writes a blob a second time.
	below int
}

// follow returns the edits that lead to the blobs of some tips, newest first.
func (l *folderLog) follow(wanted []blobQuery, tips []string) (edits []*fileEdit, err error) {
	leadsToTips, err := l.ancestors(tips)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	seen := map[*fileEdit]bool{}
	for i := 0; i < len(wanted); i++ {
		edit := l.find(wanted[i], leadsToTips)
		if edit == nil || seen[edit] {
			continue
		}
		seen[edit], edits = true, append(edits, edit)
		if err := l.findRename(edit); err != nil {
			return nil, err
		}
		for _, parent := range append([]git.Side{edit.Old}, edit.Others...) {
			if parent.Exists() && edit.relisted && len(edit.Others) > 0 {
				wanted = append(wanted, blobQuery{parent.ID, "", edit.position})
			} else if parent.Exists() {
				wanted = append(wanted, blobQuery{parent.ID, parent.Path, edit.position})
			}
		}
	}
	slices.SortFunc(edits, func(a, b *fileEdit) int { return a.position - b.position })
	return edits, l.err
}

// find reads the log until it has the edit that a query asks for. It returns nil if there is none.
func (l *folderLog) find(q blobQuery, leadsToTips func(commit string) bool) *fileEdit {
	for {
		for _, edit := range l.byBlob[q.id] {
			if edit.position > q.below && (q.path == "" || q.path == edit.New.Path) && leadsToTips(edit.commit.ID) {
				return edit
			}
		}
		commit, more := l.next()
		if !more {
			return nil
		}
		l.commitsRead++
		edits := make([]*fileEdit, len(commit.Records))
		for i, record := range commit.Records {
			edits[i] = &fileEdit{Record: record, commit: commit, position: l.commitsRead, sameCommit: edits}
			l.byBlob[record.New.ID] = append(l.byBlob[record.New.ID], edits[i])
		}
	}
}

// findRename corrects an edit that seems to create its file, if it renames it.
func (l *folderLog) findRename(edit *fileEdit) error {
	isOwn := func(path string) bool { return path == edit.New.Path }
	if edit.relisted || !source.MayRename(edit.commit.Records, isOwn) {
		return nil
	}
	records, err := l.renames.Diff(edit.commit.ID)
	for _, record := range source.FollowedRecords(records, isOwn) {
		if isOwn(record.New.Path) && record.New.Exists() {
			edit.Old, edit.Others = record.Old, record.Others
		}
	}
	edit.relisted = true
	return err
}
