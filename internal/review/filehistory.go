package review

import (
	"slices"
	"time"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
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

// readFileHistories returns the edits that lead to tip, of some deltas and their baselines, across renames.
// A baseline's edits reach back at least to the version that each of its deltas was written against.
func readFileHistories(repo *source.Repo, tip git.Endpoint, deltas []deltaPaths) (fileHistories, error) {
	// Git walks much faster when given only the baselines concerned, unless there are many, as it
	// tries each pathspec on each file. It then cannot see a rename, though, and reports a new file.
	const fewBaselines = 8
	if len(deltas) <= fewBaselines {
		edits, err := walkFileHistories(repo, tip, deltas, func(d deltaPaths) string { return d.baseline })
		if err != nil || !slices.ContainsFunc(deltas, edits.baselineAddedAfterDelta) {
			return edits, err
		}
	}
	return walkFileHistories(repo, tip, deltas, func(d deltaPaths) string { return d.root + "/specs" })
}

// baselineAddedAfterDelta reports whether a baseline seems newer than its delta, as it would if it was renamed.
func (h fileHistories) baselineAddedAfterDelta(paths deltaPaths) bool {
	baseline, delta := h[paths.baseline], h[paths.delta]
	if len(baseline) == 0 || len(delta) == 0 {
		return false
	}
	oldest := baseline[len(baseline)-1]
	return !oldest.before.Exists() && oldest.commit.Date.After(delta[len(delta)-1].commit.Date)
}

// walkFileHistories runs one git log, over the open changes and the path that baselineScope gives for each delta.
func walkFileHistories(repo *source.Repo, tip git.Endpoint, deltas []deltaPaths, baselineScope func(deltaPaths) string) (fileHistories, error) {
	w := fileHistoryWalk{
		repo: repo, tip: tip, edits: fileHistories{},
		pathAtTip: map[string]string{}, deltasLeft: len(deltas), versionsToReach: map[string][]string{},
	}
	var pathspecs []string
	for _, d := range deltas {
		w.pathAtTip[d.delta], w.pathAtTip[d.baseline] = d.delta, d.baseline
		pathspecs = append(pathspecs, git.Exactly(d.root+"/changes", baselineScope(d))...)
		pathspecs = append(pathspecs, ":(top,literal,exclude)"+d.root+"/changes/archive")
	}
	slices.Sort(pathspecs)
	args := git.Args{Flags: []string{"-M", "--date-order"}, Revisions: []string{string(tip)}, Paths: slices.Compact(pathspecs)}
	err := repo.Git.Log(args, w.visit)
	return w.edits, err
}

// A fileHistoryWalk gathers edits from a git log, and stops it as early as it can.
type fileHistoryWalk struct {
	repo  *source.Repo
	tip   git.Endpoint
	edits fileHistories
	// pathAtTip maps a followed file's path at this point of the walk to its path at the tip.
	pathAtTip map[string]string
	// deltasLeft counts the deltas whose first commit the walk has not reached.
	deltasLeft int
	// oldestDelta is the earliest date on which one of the other deltas was added.
	oldestDelta time.Time
	// versionsToReach holds, by baseline, the ids of the versions that a delta was
	// written against and that no edit so far has started from.
	versionsToReach map[string][]string
}

func (w *fileHistoryWalk) visit(commit *git.Commit) error {
	if w.deltasLeft == 0 && !commit.Date.After(w.oldestDelta) {
		w.dropReachedVersions()
		if len(w.versionsToReach) == 0 {
			return git.ErrStop
		}
	}
	records, _ := source.SpecRecords(commit.Records)
	for _, record := range records {
		path, followed := w.pathAtTip[record.New.Path]
		if !followed {
			continue
		}
		w.edits[path] = append(w.edits[path], fileEdit{commit, record.Old, record.New, len(record.Others) > 0})
		delete(w.pathAtTip, record.New.Path)
		if record.Old.Exists() || !source.IsOpenDelta(path) {
			w.pathAtTip[record.Old.Path] = path
			continue
		}
		err := w.deltaAdded(commit, mdspec.Locate(path).Baseline())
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
	now, err := w.repo.BlobID(w.tip, baseline)
	if seen != "" && seen != now {
		w.versionsToReach[baseline] = append(w.versionsToReach[baseline], seen)
	}
	return err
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
