package stale

import (
	"cmp"
	"slices"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// An openDelta is a delta whose MODIFIED blocks are to be merged with the later edits of a baseline.
type openDelta struct {
	deltaPaths
	spec, baselineSpec *mdspec.Spec
	// worktreeBaseline is the id of the baseline that the author of an uncommitted edit of the delta sees.
	worktreeBaseline string
}

// A deltaHistory tells when each MODIFIED block of a delta was written, and against which baseline.
type deltaHistory struct {
	repo *source.Repo
	openDelta
	// tip is the revision that the baseline's history leads to.
	tip git.Endpoint
	// deltaEdits and baselineEdits are newest first.
	deltaEdits, baselineEdits []fileEdit
	// timeline reads baselineEdits, once for all deltas of the baseline.
	timeline func() (history.Timeline, error)
	// versions has the present delta, and then the delta as each of deltaEdits left it.
	versions []*mdspec.Spec
}

// refreshDeltas returns, for each delta, what it takes to bring each of its MODIFIED
// blocks up to date. The deltas' history leads to the first of the tips.
func refreshDeltas(repo *source.Repo, deltas []openDelta, tips ...git.Endpoint) ([][]history.Refresh, error) {
	edits, err := readFileHistories(repo, deltas, tips)
	if err != nil {
		return nil, err
	}
	timelines := map[string]func() (history.Timeline, error){}
	for _, d := range deltas {
		timelines[d.baseline] = sync.OnceValues(func() (history.Timeline, error) { return readTimeline(repo, edits[d.baseline]) })
	}
	refreshes := make([][]history.Refresh, len(deltas))
	err = parallel.For(len(deltas), func(i int) (err error) {
		d := deltas[i]
		h := deltaHistory{
			repo: repo, openDelta: d, tip: tips[len(tips)-1],
			deltaEdits: edits[d.delta], baselineEdits: edits[d.baseline], timeline: timelines[d.baseline],
		}
		refreshes[i], err = h.refreshBlocks()
		return err
	})
	return refreshes, err
}

func (h deltaHistory) refreshBlocks() (refreshes []history.Refresh, err error) {
	loaders := []source.Loader{source.Loaded(h.spec)}
	for _, edit := range h.deltaEdits {
		loaders = append(loaders, h.repo.Side(edit.after))
	}
	h.versions, err = source.LoadAll(loaders...)
	if err != nil {
		return nil, err
	}
	operations := h.spec.Delta(mdspec.Lenient)
	for _, block := range operations.Modified {
		r := history.Restatement{Block: block, Target: block.Name, Baseline: h.baselineSpec}
		for _, renaming := range slices.Backward(operations.Renamed) {
			if renaming.To.Name == r.Target && h.baselineSpec.Requirement(r.Target) == nil {
				r.Target = renaming.From.Name
			}
		}
		refresh, err := h.refresh(r)
		if err != nil {
			return nil, err
		}
		refreshes = append(refreshes, refresh)
	}
	return refreshes, nil
}

// refresh finds the baseline that the author of a block saw, and merges the block with the edits since.
func (h deltaHistory) refresh(r history.Restatement) (history.Refresh, error) {
	drafts := h.drafts(r.Block.Name)
	first, seenID, err := h.startingVersion(len(drafts))
	if err == nil {
		r.Seen, err = h.baselineByID(seenID)
	}
	if err != nil {
		return history.Refresh{}, err
	}
	return r.Refresh(func() (history.Since, error) {
		later, draftsErr := h.draftsAfter(first, drafts)
		timeline, timelineErr := h.timeline()
		return history.Since{Drafts: later, Timeline: timeline, Unseen: h.editsSince(seenID)}, cmp.Or(draftsErr, timelineErr)
	})
}

// draftsAfter returns the drafts that edited a block after one version of the delta, oldest first, with their baselines.
func (h deltaHistory) draftsAfter(version int, drafts []mdspec.Entry) (later []history.Draft, err error) {
	for i := version - 1; i >= 0; i-- {
		if drafts[i].Whole == drafts[i+1].Whole {
			continue
		}
		id, err := h.baselineSeenAt(i)
		if err != nil {
			return nil, err
		}
		baseline, err := h.baselineByID(id)
		if err != nil {
			return nil, err
		}
		later = append(later, history.Draft{Block: drafts[i], Baseline: baseline})
	}
	return later, nil
}

// drafts returns a MODIFIED block as each version of the delta has it, up to the first that lacks it.
func (h deltaHistory) drafts(name string) []mdspec.Entry {
	var drafts []mdspec.Entry
	for i, part := range history.Versions(name, h.versions...) {
		blocks := h.versions[i].Delta(mdspec.Lenient).Modified
		at := slices.IndexFunc(blocks, func(e mdspec.Entry) bool { return e.Part == part })
		if at < 0 {
			break
		}
		drafts = append(drafts, blocks[at])
	}
	return drafts
}

// presentBaseline stands in for the id of the baseline that the delta is judged against, which may not be committed.
const presentBaseline = "present"

// startingVersion returns the version of the delta from which a block's history counts, and the id of
// the baseline that its author had then. versionsWithBlock counts those that have the block, from the present one back.
// The base comment outranks history, unless the block was added after it.
func (h deltaHistory) startingVersion(versionsWithBlock int) (version int, seenID string, err error) {
	recorded, _ := h.spec.Base()
	for version+1 < len(h.versions) {
		if earlier, _ := h.versions[version+1].Base(); earlier != recorded {
			break
		}
		version++
	}
	if recorded != "" && version < versionsWithBlock {
		seenID, err = h.usableBase(recorded, version)
		if seenID != "" || err != nil {
			return version, seenID, err
		}
	}
	version = max(versionsWithBlock-1, 0)
	seenID, err = h.baselineSeenAt(version)
	return version, seenID, err
}

// usableBase checks the id in the base comment that a version of the delta first had. It returns "" if git lacks that blob.
func (h deltaHistory) usableBase(recorded string, version int) (string, error) {
	atTip, err := h.repo.BlobID(h.tip, h.baseline)
	if err != nil || recorded == atTip || slices.ContainsFunc(h.baselineEdits, func(e fileEdit) bool { return e.before.ID == recorded || e.after.ID == recorded }) {
		return recorded, err
	}
	// This history does not have it. If the baseline is still as it was when the comment was written,
	// the delta was rebased onto another branch, and is ahead of this baseline and not behind it.
	thenID, err := h.baselineSeenAt(version)
	if err != nil {
		return "", err
	}
	then, err := h.baselineByID(thenID)
	if err != nil || then.OrEmpty().Text == h.baselineSpec.OrEmpty().Text {
		return presentBaseline, err
	}
	if _, err := h.repo.Blob(recorded, h.baseline)(); err != nil {
		return "", nil //nolint:nilerr // it was never pushed, or has been pruned
	}
	return recorded, nil
}

// baselineSeenAt returns the id of the baseline that the author of a version of the delta saw, or "" if there was none.
//
// That is the baseline in the commit's tree, less any edit that was authored after
// the commit: git rebase puts such edits into the tree, and keeps the author's date.
func (h deltaHistory) baselineSeenAt(version int) (string, error) {
	if version == 0 {
		return h.worktreeBaseline, nil
	}
	commit := h.deltaEdits[version-1].commit
	id, err := baselineID(h.repo, commit, h.baseline, h.baselineEdits)
	for _, edit := range h.baselineEdits {
		if edit.after.ID == id && edit.commit.Date.After(commit.Date) {
			id = edit.before.ID
			if !edit.before.Exists() {
				return "", err
			}
		}
	}
	return id, err
}

func (h deltaHistory) baselineByID(id string) (*mdspec.Spec, error) {
	switch id {
	case "":
		return nil, nil
	case presentBaseline:
		return h.baselineSpec, nil
	}
	return h.repo.Blob(id, h.baseline)()
}

// editsSince tells, for each edit of the baseline from the oldest on, whether a version of it lacks that edit.
func (h deltaHistory) editsSince(id string) []bool {
	unseen := make([]bool, len(h.baselineEdits))
	for i, edit := range h.baselineEdits {
		if edit.after.ID == id {
			id = edit.before.ID
		} else {
			unseen[len(unseen)-1-i] = true
		}
	}
	return unseen
}

// readTimeline reads the versions of a baseline a few at a time, since together they can be large.
func readTimeline(repo *source.Repo, newestFirst []fileEdit) (timeline history.Timeline, err error) {
	const editsAtATime = 8
	edits := slices.Clone(newestFirst)
	slices.Reverse(edits)
	for some := range slices.Chunk(edits, editsAtATime) {
		var loaders []source.Loader
		for _, edit := range some {
			loaders = append(loaders, repo.Side(edit.before), repo.Side(edit.after))
		}
		specs, err := source.LoadAll(loaders...)
		if err != nil {
			return timeline, err
		}
		for i, edit := range some {
			timeline.Add(source.CommitHeader(edit.commit), specs[2*i], specs[2*i+1])
		}
	}
	return timeline, nil
}
