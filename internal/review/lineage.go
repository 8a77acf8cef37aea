package review

import (
	"slices"
	"time"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A revision is one commit's edit of one file.
type revision struct {
	commit *git.Commit
	git.Change
}

// A lineage is the history of some deltas and of their baselines, newest first, by present path.
type lineage map[string][]revision

// A tracer gathers a lineage from one git log, and stops it as early as it can.
type tracer struct {
	*Reviewer
	tip     git.Endpoint
	history lineage
	// present maps a followed file's path at this point of the walk to its path at the tip.
	present map[string]string
	// unborn counts the deltas whose first commit is still to come, and oldest is the earliest date of the others.
	unborn int
	oldest time.Time
	// wanted holds, by baseline, the ids of the versions that a delta was written against and that no edit so far has started from.
	wanted map[string][]string
}

// lineage first gives git only the baselines concerned, which it walks much
// faster. If one was added after its delta, it may have had another name, and git gets them all.
func (r *Reviewer) lineage(tip git.Endpoint, deltas []suspect) (lineage, error) {
	const few = 8 // baselines; git tries each pathspec on each entry
	if len(deltas) <= few {
		history, err := r.trace(tip, deltas, func(at mdspec.Location) string { return at.Baseline() })
		if err != nil || !slices.ContainsFunc(deltas, history.baselineIsYounger) {
			return history, err
		}
	}
	return r.trace(tip, deltas, func(at mdspec.Location) string { return at.Root + "/specs" })
}

func (l lineage) baselineIsYounger(s suspect) bool {
	edits, drafts := l[s.file.Baseline()], l[s.path]
	return len(edits) > 0 && len(drafts) > 0 && !edits[len(edits)-1].Old.Exists() &&
		edits[len(edits)-1].commit.Date.After(drafts[len(drafts)-1].commit.Date)
}

func (r *Reviewer) trace(tip git.Endpoint, deltas []suspect, baselines func(mdspec.Location) string) (lineage, error) {
	t := tracer{Reviewer: r, tip: tip, history: lineage{}, present: map[string]string{}, unborn: len(deltas), wanted: map[string][]string{}}
	var paths []string
	for _, s := range deltas {
		t.present[s.path], t.present[s.file.Baseline()] = s.path, s.file.Baseline()
		paths = append(paths, git.Exactly(s.file.Root+"/changes", baselines(s.file.Location))...)
		paths = append(paths, ":(top,literal,exclude)"+s.file.Root+"/changes/archive")
	}
	slices.Sort(paths)
	args := git.Args{Flags: []string{"-M", "--date-order"}, Revisions: []string{string(tip)}, Paths: slices.Compact(paths)}
	return t.history, r.Git.Log(args, t.take)
}

func (t *tracer) take(commit *git.Commit) error {
	if t.unborn == 0 && !commit.Date.After(t.oldest) && t.satisfied() {
		return git.ErrStop
	}
	changes, _ := specChanges(commit.Changes)
	for _, c := range changes {
		path, followed := t.present[c.New.Path]
		if !followed {
			continue
		}
		t.history[path] = append(t.history[path], revision{commit, c})
		if delete(t.present, c.New.Path); c.Old.Exists() || !isOpenDelta(path) {
			t.present[c.Old.Path] = path
		} else if err := t.born(commit, mdspec.Locate(path).Baseline()); err != nil {
			return err
		}
	}
	return nil
}

// born notes the commit that added a delta. Edits on another branch may be older, and still unknown to it.
func (t *tracer) born(commit *git.Commit, baseline string) error {
	if t.unborn--; t.oldest.IsZero() || commit.Date.Before(t.oldest) {
		t.oldest = commit.Date
	}
	seen, err := t.baselineAt(commit, baseline, t.history[baseline])
	if err != nil {
		return err
	}
	now, err := t.blobs.idOf(t.tip, baseline)
	if seen != "" && seen != now {
		t.wanted[baseline] = append(t.wanted[baseline], seen)
	}
	return err
}

// baselineAt returns the id of a baseline in a commit, under any name that its edits show it to have had, or "".
func (r *Reviewer) baselineAt(commit *git.Commit, path string, edits []revision) (string, error) {
	id, err := r.blobs.idOf(git.Endpoint(commit.ID), path)
	for _, edit := range edits {
		if id == "" && err == nil && edit.Old.Path != edit.New.Path {
			id, err = r.blobs.idOf(git.Endpoint(commit.ID), edit.Old.Path)
		}
	}
	return id, err
}

// satisfied reports whether the edits so far lead from every wanted version to the tip.
func (t *tracer) satisfied() bool {
	for baseline, versions := range t.wanted {
		for _, edit := range t.history[baseline] {
			versions = slices.DeleteFunc(versions, func(id string) bool { return len(edit.Others) == 0 && id == edit.Old.ID })
		}
		if t.wanted[baseline] = versions; len(versions) > 0 {
			return false
		}
		delete(t.wanted, baseline)
	}
	return true
}
