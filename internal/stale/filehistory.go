package stale

import (
	"slices"
	"strings"
	"time"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
)

// deltaPaths has the paths of a delta, of its baseline and of their openspec folder.
type deltaPaths struct{ delta, baseline, root string }

// A fileEdit is one commit's edit of one file.
type fileEdit struct {
	commit        *git.Commit
	before, after git.Side
	inMergeCommit bool
}

// fileHistories has the edits of some files, newest first, by the path that each has at the tip.
type fileHistories map[string][]fileEdit

// readFileHistories returns the edits of some deltas and their baselines, across renames. The deltas'
// lead to the first of the tips, and the baselines' to the last.
// A baseline's edits reach back at least to the version that each of its deltas was written against.
func readFileHistories(repo *source.Repo, deltas []openDelta, tips []git.Endpoint) (fileHistories, error) {
	if len(deltas) == 0 {
		return nil, nil
	}
	// Git walks much faster when given only the baselines concerned, unless there are many, as it
	// tries each pathspec on each file. It then cannot see a rename, though, and reports a new file.
	const fewBaselines = 8
	if len(deltas) <= fewBaselines {
		edits, err := walkFileHistories(repo, deltas, tips, func(d openDelta) string { return d.baseline })
		if err != nil || !slices.ContainsFunc(deltas, edits.baselineAddedAfterDelta) {
			return edits, err
		}
	}
	return walkFileHistories(repo, deltas, tips, func(d openDelta) string { return d.root + "/specs" })
}

// baselineAddedAfterDelta reports whether a baseline seems newer than its delta, as it would if it was renamed.
func (h fileHistories) baselineAddedAfterDelta(paths openDelta) bool {
	baseline, delta := h[paths.baseline], h[paths.delta]
	if len(baseline) == 0 || len(delta) == 0 {
		return false
	}
	oldest := baseline[len(baseline)-1]
	return !oldest.before.Exists() && oldest.commit.Date.After(delta[len(delta)-1].commit.Date)
}

// walkFileHistories runs one git log, over the open changes and the path that baselineScope gives for each delta.
func walkFileHistories(repo *source.Repo, deltas []openDelta, tips []git.Endpoint, baselineScope func(openDelta) string) (fileHistories, error) {
	w := fileHistoryWalk{
		repo: repo, tip: tips[len(tips)-1], edits: fileHistories{},
		pathAtTip: map[string]string{}, baselineOf: map[string]string{}, versionsToReach: map[string][]string{},
	}
	var pathspecs []string
	for _, d := range deltas {
		if err := w.expect(d, tips[0]); err != nil {
			return nil, err
		}
		w.pathAtTip[d.delta], w.pathAtTip[d.baseline], w.baselineOf[d.delta] = d.delta, d.baseline, d.baseline
		for _, linked := range []string{d.delta, d.baseline} {
			if !strings.HasPrefix(linked, d.root+"/changes/") && !strings.HasPrefix(linked, d.root+"/specs/") {
				pathspecs = append(pathspecs, git.Exactly(linked)...)
			}
		}
		pathspecs = append(pathspecs, git.Exactly(d.root+"/changes", baselineScope(d))...)
		pathspecs = append(pathspecs, ":(top,literal,exclude)"+d.root+"/changes/archive")
	}
	slices.Sort(pathspecs)
	pathspecs = slices.Compact(pathspecs)
	w.renames = repo.Git.TreeDiffs(git.Args{Flags: []string{"-M"}, Paths: pathspecs})
	defer w.renames.Close()
	args := git.Args{Flags: []string{"--no-renames", "--date-order"}, Paths: pathspecs}
	for _, tip := range tips {
		args.Revisions = append(args.Revisions, string(tip))
	}
	err := repo.Git.Log(args, w.visit)
	return w.edits, err
}

// A fileHistoryWalk gathers edits from a git log, and stops it as early as it can.
type fileHistoryWalk struct {
	repo  *source.Repo
	tip   git.Endpoint
	edits fileHistories
	// renames lists a commit with its renames. Finding those in every commit would be most of the walk's cost.
	renames *git.TreeDiffs
	// pathAtTip maps a followed file's path at this point of the walk to its path at the tip.
	pathAtTip map[string]string
	// baselineOf gives the path of each delta's baseline.
	baselineOf map[string]string
	// deltasLeft counts the deltas whose first commit the walk has not reached.
	deltasLeft int
	// oldestDelta is the earliest date on which one of the other deltas was added.
	oldestDelta time.Time
	// versionsToReach holds, by baseline, the ids of the versions that a delta was
	// written against and that no edit so far has started from.
	versionsToReach map[string][]string
}

// expect notes how far back the walk must go for a delta: to its first commit, and to the baseline in its base comment.
func (w *fileHistoryWalk) expect(d openDelta, deltaTip git.Endpoint) error {
	committed, err := w.repo.BlobID(deltaTip, d.delta)
	if err != nil {
		return err
	}
	if committed != "" {
		w.deltasLeft++
	}
	recorded, _ := d.spec.Base()
	return w.mustReach(d.baseline, recorded)
}

func (w *fileHistoryWalk) mustReach(baseline, id string) error {
	if id == "" {
		return nil
	}
	now, err := w.repo.BlobID(w.tip, baseline)
	if id != now {
		w.versionsToReach[baseline] = append(w.versionsToReach[baseline], id)
	}
	return err
}

func (w *fileHistoryWalk) visit(commit *git.Commit) error {
	if w.deltasLeft == 0 && (w.oldestDelta.IsZero() || !commit.Date.After(w.oldestDelta)) {
		w.dropReachedVersions()
		if len(w.versionsToReach) == 0 {
			return git.ErrStop
		}
	}
	isFollowed := func(path string) bool { return w.pathAtTip[path] != "" }
	if source.MayRename(commit.Records, isFollowed) {
		var err error
		commit.Records, err = w.renames.Diff(commit.ID)
		if err != nil {
			return err
		}
	}
	for _, record := range source.FollowedRecords(commit.Records, isFollowed) {
		path, followed := w.pathAtTip[record.New.Path]
		if !followed {
			continue
		}
		w.edits[path] = append(w.edits[path], fileEdit{commit, record.Old, record.New, len(record.Others) > 0})
		delete(w.pathAtTip, record.New.Path)
		if record.Old.Exists() || w.baselineOf[path] == "" {
			w.pathAtTip[record.Old.Path] = path
			continue
		}
		err := w.deltaAdded(commit, w.baselineOf[path])
		if err != nil {
			return err
		}
	}
	return nil
}

// deltaAdded notes the commit that added a delta. The walk cannot always stop there:
// an older commit on another branch may have edited the baseline without its author knowing.
func (w *fileHistoryWalk) deltaAdded(commit *git.Commit, baseline string) error {
	w.deltasLeft--
	if w.oldestDelta.IsZero() || commit.Date.Before(w.oldestDelta) {
		w.oldestDelta = commit.Date
	}
	seen, err := baselineID(w.repo, commit, baseline, w.edits[baseline])
	if err != nil {
		return err
	}
	return w.mustReach(baseline, seen)
}

// dropReachedVersions takes out of versionsToReach those from which the edits so far lead to the tip.
func (w *fileHistoryWalk) dropReachedVersions() {
	for baseline, ids := range w.versionsToReach {
		for _, edit := range w.edits[baseline] {
			ids = slices.DeleteFunc(ids, func(id string) bool { return !edit.inMergeCommit && id == edit.before.ID })
		}
		w.versionsToReach[baseline] = ids
		if len(ids) > 0 {
			return // the walk goes on, whatever the other baselines need
		}
		delete(w.versionsToReach, baseline)
	}
}

// baselineID returns the id of a baseline in a commit, under any path that its edits show it to have had, or "".
func baselineID(repo *source.Repo, commit *git.Commit, path string, edits []fileEdit) (string, error) {
	id, err := repo.BlobID(git.Endpoint(commit.ID), path)
	for _, edit := range edits {
		if id == "" && err == nil && edit.before.Path != edit.after.Path {
			id, err = repo.BlobID(git.Endpoint(commit.ID), edit.before.Path)
		}
	}
	return id, err
}
