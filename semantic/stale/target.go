package stale

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A target is the requirement that a block replaces, with its history.
type target struct {
	// current has no Part if the baseline lacks the requirement.
	current mdspec.Entry
	// events has the commits that wrote a version of it, and names all that it has been called. Both are newest first.
	events []history.Event
	names  []string
}

// findTarget finds the requirement that a block names, which may have been renamed since.
func (b Block) findTarget(e Evidence) target {
	name := b.Target
	if e.Baseline.Requirement(name) == nil && b.targetExisted(e) {
		name = presentName(name, e)
	}
	t := target{current: e.Baseline.Entry(name), names: []string{name}}
	if track := history.TrackOf(e.Tracks, name); track != nil {
		t.events = slices.DeleteFunc(slices.Clone(track.Events), func(e history.Event) bool { return !e.After.Exists() })
		t.names = track.Names()
	}
	// The newest commit may be on a branch whose edit a merge has discarded.
	if t.current.Part != nil && (len(t.events) == 0 || t.events[0].After.Text != t.current.Wording()) {
		current := history.VersionOf(t.current)
		t.events = slices.Insert(t.events, 0, history.Event{Edit: history.Edit{Before: current, After: current}})
	}
	return t
}

// firstBaseline returns the baseline that the block was first written against, or that a comment of version 1 names.
func (e Evidence) firstBaseline() *mdspec.Spec { return cmp.Or(e.Recorded, e.Drafts[0].Baseline) }

// targetExisted reports whether the block was written for a requirement that the
// baseline has had under that name, and not for a namesake that is still to come.
func (b Block) targetExisted(e Evidence) bool {
	if e.firstBaseline().Requirement(b.Target) != nil {
		return true
	}
	for _, track := range e.Tracks {
		for _, event := range track.Events {
			if event.After.Name == b.Target && isCopy(event.After.Text, b.Wording()) {
				return true
			}
		}
	}
	return false
}

// presentName returns what a requirement is called now. The direct comparison also
// recognises one that was removed and came back, and the tracks one that was rewritten bit by bit.
func presentName(oldName string, e Evidence) string {
	for _, edit := range history.EditsBetween(e.firstBaseline(), e.Baseline) {
		if edit.Before.Name == oldName && edit.After.Exists() {
			return edit.After.Name
		}
	}
	for _, track := range e.Tracks {
		if slices.Contains(track.Names(), oldName) {
			return track.Name
		}
	}
	return oldName
}

// versionIn returns the target as an older baseline has it, given the present one.
func (t target) versionIn(older, baseline *mdspec.Spec) history.Version {
	if older == baseline {
		return t.events[0].After
	}
	for _, name := range t.names {
		if e := older.Entry(name); e.Part != nil {
			return history.VersionOf(e)
		}
	}
	for _, edit := range history.EditsBetween(older, baseline) {
		if edit.After.Name == t.current.Name {
			return edit.Before
		}
	}
	return history.Version{}
}

// age counts the versions that are newer than one. A version that the history lacks counts as older than all.
func (t target) age(v history.Version) int {
	if i := slices.IndexFunc(t.events, func(e history.Event) bool { return e.After.Text == v.Text }); i >= 0 {
		return i
	}
	return len(t.events)
}

// firstVersion returns the target as it was when it first entered this baseline. An event in another has a Path.
func (t target) firstVersion() (first history.Version) {
	for _, e := range t.events {
		if !e.Before.Exists() && e.Path == "" {
			first = e.After
		}
	}
	return first
}
