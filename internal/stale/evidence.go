package stale

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/filehistory"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
	"github.com/git-specdiff/git-specdiff/semantic/stale"
)

// judge fills in the verdicts of some deltas.
func judge(d *diff.Diff, deltas []*Delta) error {
	if err := checkHistory(d.Repo, deltas); err != nil {
		return err
	}
	type key struct {
		tip  git.Endpoint
		path string
	}
	var baselines parallel.OnceByKey[key, baselineHistory]
	return parallel.For(len(deltas), func(i int) error {
		at := key{deltas[i].tip, mdspec.Locate(deltas[i].Path).Baseline()}
		baseline, err := baselines.Get(at, func(key) (baselineHistory, error) { return readBaselineHistory(d, deltas[i]) })
		if err != nil {
			return err
		}
		return deltas[i].judge(d, baseline)
	})
}

// checkHistory returns a [diff.Unavailable] if a delta needs a history that git lacks.
func checkHistory(repo *source.Repo, deltas []*Delta) error {
	for _, delta := range deltas {
		if !canBeStale(delta.Spec) {
			continue
		}
		// An open delta with no baseline can undo nothing. For an archived one, the commit that has the baseline may be missing.
		if place, _ := repo.Place(); place.Shallow && (delta.baseline != nil || mdspec.Locate(delta.Path).Archived) {
			return diff.ErrShallow
		}
		commit, commitErr := repo.CommitID(delta.tip)
		if commit != "" {
			continue
		}
		baseline, err := repo.BlobID(delta.tip, mdspec.Locate(delta.Path).Baseline())
		if err != nil || baseline != "" {
			return cmp.Or(commitErr, err, error(diff.Unavailable("only a commit has a history")))
		}
	}
	return nil
}

// A baselineHistory is the history of one baseline, which all its deltas share.
type baselineHistory struct {
	*filehistory.File
	tracks []*history.Track
	// present is the baseline that the deltas are applied to. atHand is the one that the author
	// of an uncommitted edit sees, which lacks the edits of an incoming branch.
	present, atHand *mdspec.Spec
	// committed is the one at the tip.
	committed *mdspec.Spec
}

func readBaselineHistory(d *diff.Diff, delta *Delta) (h baselineHistory, err error) {
	h = baselineHistory{present: delta.baseline, atHand: delta.baseline}
	committed, tips := d.Repo.Snapshot(delta.tip), []git.Endpoint{delta.tip}
	path, err := committed.RealPath(mdspec.Locate(delta.Path).Baseline())
	if err == nil {
		h.committed, err = committed.Read(path)
	}
	if d.Incoming.Tip != "" {
		tips, h.atHand = append(tips, d.Incoming.Tip), h.committed
	}
	if err == nil {
		h.File, err = d.FileHistory.Read(path, tips...)
	}
	if err == nil {
		h.tracks, err = h.Tracks(h.present)
	}
	return h, err
}

// seenBy returns the baseline that the author of a commit saw, or of an uncommitted edit if that is nil.
func (h baselineHistory) seenBy(commit *semantic.Commit) (*mdspec.Spec, error) {
	if commit == nil {
		return h.atHand, nil
	}
	return h.SeenBy(commit)
}

func (delta *Delta) judge(d *diff.Diff, baseline baselineHistory) error {
	path, err := d.Repo.Snapshot(delta.tip).RealPath(delta.openPath)
	if err != nil {
		return err
	}
	own, err := d.FileHistory.Read(path, delta.tip)
	if err != nil {
		return err
	}
	tracks, tracksErr := own.Tracks(delta.Spec)
	comment, commentErr := readBaseComment(d.Repo, delta.Spec, own, baseline)
	if err := cmp.Or(tracksErr, commentErr); err != nil {
		return err
	}
	for _, block := range stale.Blocks(delta.Spec, delta.baseline) {
		evidence := stale.Evidence{Baseline: delta.baseline, Tracks: baseline.tracks, Committed: baseline.committed, Fingerprints: delta.Spec.BaseFingerprints()}
		if target := history.TrackOf(baseline.tracks, block.Target); target != nil && !block.Adds {
			target, err = delta.acrossMoves(d, baseline, target)
			if err != nil {
				return err
			}
			evidence.Tracks = []*history.Track{target}
		}
		track := cmp.Or(history.TrackOf(tracks, block.Name), &history.Track{Name: block.Name})
		if comment.covers(track) {
			evidence.Recorded = comment.baseline
		}
		evidence.Drafts, err = drafts(block, track, baseline)
		if err != nil {
			return err
		}
		delta.Verdicts = append(delta.Verdicts, stale.Judge(block, evidence))
	}
	return nil
}

// acrossMoves adds to a track the versions that its requirement had in other baselines, also if the move or the rename is not committed.
func (delta *Delta) acrossMoves(d *diff.Diff, baseline baselineHistory, track *history.Track) (*history.Track, error) {
	arrival := track.Events[len(track.Events)-1]
	if tip, _ := d.Repo.CommitID(delta.tip); arrival.Commit != nil || arrival.Before.Exists() || tip == "" {
		return baseline.AcrossMoves(track)
	}
	committed := d.Repo.Snapshot(delta.tip)
	paths, err := source.Baselines(committed, mdspec.Locate(delta.Path).Root)
	for _, path := range paths {
		versions, err := source.LoadAll(source.From(committed, path), source.From(d.New, path))
		if err != nil {
			return nil, err
		}
		if versions[0].Requirement(arrival.After.Name) != nil && versions[1].Requirement(arrival.After.Name) == nil {
			return d.FileHistory.Extend(track, path, delta.tip)
		}
	}
	return track, err
}

// drafts returns the versions that a block has had since it last entered the delta, oldest first.
func drafts(block stale.Block, track *history.Track, baseline baselineHistory) ([]stale.Draft, error) {
	var found []stale.Draft
	for _, e := range track.Events {
		if !e.After.Exists() {
			break
		}
		seen, err := baseline.seenBy(e.Commit)
		if err != nil {
			return nil, err
		}
		found = append(found, stale.Draft{Version: e.After, Baseline: seen})
	}
	if present := history.VersionOf(block.Entry); len(found) == 0 || found[0].Text != present.Text { // as when the delta has the name twice
		found = slices.Insert(found, 0, stale.Draft{Version: present, Baseline: baseline.atHand})
	}
	slices.Reverse(found)
	return found, nil
}

// A baseComment is what a base comment of version 1 says.
type baseComment struct {
	// baseline is the one that it names, or nil if there is no comment or git lacks that blob.
	baseline *mdspec.Spec
	// deltas has the versions of the delta that have this comment.
	deltas []*mdspec.Spec
}

// covers reports whether the comment speaks for a block. It does not for one that was added after it.
func (c baseComment) covers(block *history.Track) bool {
	return !slices.ContainsFunc(c.deltas, func(delta *mdspec.Spec) bool {
		return !slices.ContainsFunc(block.Names(), func(name string) bool { return delta.Requirement(name) != nil })
	})
}

func readBaseComment(repo *source.Repo, delta *mdspec.Spec, own *filehistory.File, baseline baselineHistory) (c baseComment, err error) {
	id := delta.BaseBlob()
	if id == "" {
		return c, nil
	}
	commits, versions, err := own.Versions()
	if err != nil {
		return c, err
	}
	var writtenIn *semantic.Commit
	for i, version := range versions {
		if version.BaseBlob() == id {
			c.deltas, writtenIn = append(c.deltas, version), commits[i]
		}
	}
	if !baseline.HasBlob(id) {
		// If the baseline is still as it was when the comment was written, the delta
		// was rebased onto another branch, and is ahead of this baseline and not behind it.
		then, err := baseline.seenBy(writtenIn)
		if err != nil || then.OrEmpty().Text == baseline.present.OrEmpty().Text {
			c.baseline = baseline.present
			return c, err
		}
	}
	c.baseline, _ = repo.Blob(id, "")() // it may never have been pushed, or have been pruned
	return c, nil
}
