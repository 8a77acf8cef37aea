// Package filehistory reads the commits that edited one file, and from those the versions of its requirements.
//
// A file's history is a chain of blobs. The commit that wrote its present blob names the blob before (a merge names
// several), and so on back to the commit that created it. One git log lists those commits for all files of a
// folder, and is read only as far as the chains that are asked for reach.
package filehistory

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Reader reads the histories of single files. It is safe for concurrent use. Close it after use.
type Reader struct {
	repo *source.Repo

	mu sync.Mutex
	// logs has the logs that have been started, by their first pathspec.
	logs map[string][]*folderLog
}

// NewReader returns a reader that has started no git yet.
func NewReader(repo *source.Repo) *Reader {
	return &Reader{repo: repo, logs: map[string][]*folderLog{}}
}

// Close ends the git processes.
func (r *Reader) Close() {
	for _, logs := range r.logs {
		for _, log := range logs {
			log.stop()
			log.renames.Close()
		}
	}
}

// Read returns the edits that lead to a file as some commits have it, across renames. The path must have no link in it.
func (r *Reader) Read(path string, tips ...git.Endpoint) (*File, error) {
	f := &File{reader: r, repo: r.repo, path: path, newest: source.Absent}
	var commits []string
	var wanted []blobQuery
	for _, tip := range tips {
		commit, commitErr := r.repo.CommitID(tip)
		id, err := r.repo.BlobID(tip, path)
		if err := cmp.Or(commitErr, err); err != nil {
			return nil, err
		}
		if id != "" && commit != "" {
			commits, wanted, f.newest = append(commits, commit), append(wanted, blobQuery{id: id, path: path}), r.repo.Blob(id, path)
		}
	}
	if len(wanted) == 0 {
		return f, nil
	}
	log, err := r.logFor(pathspecsFor(path), commits)
	if err == nil {
		f.edits, err = log.follow(wanted, commits)
	}
	if err == nil {
		err = r.prefetch(f.edits)
	}
	return f, err
}

// prefetch has a partial clone fetch all versions of a file at once. Reading them would fetch one at a time.
func (r *Reader) prefetch(edits []*fileEdit) error {
	if len(edits) < 3 {
		return nil
	}
	config, err := r.repo.Config()
	if err != nil || !config.Partial() {
		return err
	}
	ids := make([]string, len(edits))
	for i, edit := range edits {
		ids[i] = edit.New.ID
	}
	return r.repo.Git.FetchBlobs(ids)
}

// pathspecsFor returns the folder in which a file may have been renamed: that of the baselines, or of the open changes.
func pathspecsFor(path string) []string {
	switch at := mdspec.Locate(path); {
	case at.Root == "" || at.Archived: // only a link leads there
		return git.Exactly(path)
	case strings.HasPrefix(path, at.Root+"/changes/"):
		return append(git.Exactly(at.Root+"/changes"), ":(top,literal,exclude)"+at.Root+"/changes/archive")
	default:
		return git.Exactly(at.Root + "/specs")
	}
}

// logFor returns a log that has all that leads to some commits. So the log command, which
// asks about every commit that archives a change, needs one git log and not one for each.
func (r *Reader) logFor(pathspecs, tips []string) (*folderLog, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	logs := r.logs[pathspecs[0]]
	for _, log := range logs {
		if leadsToTips, err := log.ancestors(tips); leadsToTips != nil || err != nil {
			return log, err
		}
	}
	if head, _ := r.repo.CommitID("HEAD"); len(logs) > 0 && head != "" {
		tips = append(slices.Clone(tips), head) // the questions may be moving towards it, as under --reverse
	}
	log := startFolderLog(r.repo, git.Args{Revisions: tips, Paths: pathspecs})
	r.logs[pathspecs[0]] = append(logs, log)
	return log, nil
}
