package review

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A deltaHistory tells when each MODIFIED block of a delta was written, and against which baseline.
type deltaHistory struct {
	repo         *source.Repo
	baselinePath string
	// deltaEdits and baselineEdits are newest first.
	deltaEdits, baselineEdits []fileEdit
	// versions has the present delta, and then the delta as each of deltaEdits left it.
	versions []*mdspec.Spec
}

// loadDeltaHistory reads the committed versions of a delta.
func loadDeltaHistory(repo *source.Repo, present *mdspec.Spec, paths deltaPaths, edits fileHistories) (deltaHistory, error) {
	h := deltaHistory{repo: repo, baselinePath: paths.baseline, deltaEdits: edits[paths.delta], baselineEdits: edits[paths.baseline]}
	loaders := []source.Loader{source.Loaded(present)}
	for _, edit := range h.deltaEdits {
		loaders = append(loaders, repo.Side(edit.after))
	}
	var err error
	h.versions, err = loadAll(loaders)
	return h, err
}

// drafts returns the versions of the MODIFIED block with a name, oldest first, and the commit
// that introduced it. The commit is nil if the block is not committed, or there is no such block.
func (h deltaHistory) drafts(name string) (drafts []*mdspec.Part, firstCommit *git.Commit) {
	drafts = history.Versions(name, h.versions...)
	if end := slices.IndexFunc(drafts, func(block *mdspec.Part) bool { return block.Op != mdspec.Modify }); end >= 0 {
		drafts = drafts[:end]
	}
	if committed := len(drafts) - 1; committed > 0 {
		firstCommit = h.deltaEdits[committed-1].commit
	}
	slices.Reverse(drafts)
	return drafts, firstCommit
}

// baselineSeenBy returns the baseline that a commit's author saw, or nil if there was none,
// and the edits of it that they may not have seen, newest first.
//
// That is the baseline in the commit's tree, less any edit that was authored after
// the commit: a rebase puts such edits into the tree, and keeps the author's date.
func (h deltaHistory) baselineSeenBy(commit *git.Commit) (seen *mdspec.Spec, unseenEdits []fileEdit, err error) {
	id, err := baselineID(h.repo, commit, h.baselinePath, h.baselineEdits)
	if err != nil {
		return nil, nil, err
	}
	load := source.Loader(source.Absent)
	if id != "" {
		load = h.repo.Blob(id, h.baselinePath)
	}
	for _, edit := range h.baselineEdits {
		if edit.after.ID == id {
			if !edit.commit.Date.After(commit.Date) {
				continue
			}
			id, load = edit.before.ID, h.repo.Side(edit.before)
		}
		unseenEdits = append(unseenEdits, edit)
	}
	seen, err = load()
	return seen, unseenEdits, err
}

// loadUpdates reads both sides of some edits of the baseline.
func (h deltaHistory) loadUpdates(edits []fileEdit) ([]history.Update, error) {
	var loaders []source.Loader
	for _, edit := range edits {
		loaders = append(loaders, h.repo.Side(edit.before), h.repo.Side(edit.after))
	}
	specs, err := loadAll(loaders)
	if err != nil {
		return nil, err
	}
	updates := make([]history.Update, len(edits))
	for i, edit := range edits {
		updates[i] = history.Update{Commit: commitHeader(edit.commit), Before: specs[2*i], After: specs[2*i+1]}
	}
	return updates, nil
}

// loadAll waits for specs that have all been asked for, so that git sends them without a pause.
func loadAll(loaders []source.Loader) ([]*mdspec.Spec, error) {
	specs := make([]*mdspec.Spec, len(loaders))
	for i, load := range loaders {
		spec, err := load()
		if err != nil {
			return nil, err
		}
		specs[i] = spec
	}
	return specs, nil
}
