package stale

import (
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

// findTarget finds the requirement that has a name or, if it had that for the block's author, has been renamed since.
func findTarget(name string, e Evidence) target {
	if e.Baseline.Requirement(name) == nil && e.firstSeen().Requirement(name) != nil {
		name = presentName(name, e)
	}
	t := target{current: entryNamed(e.Baseline, name), names: []string{name}}
	if track := history.TrackOf(e.Tracks, name); track != nil {
		t.events = slices.DeleteFunc(slices.Clone(track.Events), func(e history.Event) bool { return !e.After.Exists() })
		t.names = track.Names()
	}
	return t
}

// presentName returns what a requirement is called now. The direct comparison also
// recognises one that was removed and came back, and the tracks one that was rewritten bit by bit.
func presentName(oldName string, e Evidence) string {
	for _, edit := range history.EditsBetween(e.firstSeen(), e.Baseline) {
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

func entryNamed(spec *mdspec.Spec, name string) mdspec.Entry {
	for _, e := range spec.Entries(mdspec.Lenient) {
		if e.Name == name {
			return e
		}
	}
	return mdspec.Entry{}
}

// versionIn returns the target as an older baseline has it, given the present one.
func (t target) versionIn(older, baseline *mdspec.Spec) history.Version {
	for _, name := range t.names {
		if e := entryNamed(older, name); e.Part != nil {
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

// firstVersion returns the target as it was when it first entered the baseline.
func (t target) firstVersion() (first history.Version) {
	for _, e := range t.events {
		if !e.Before.Exists() {
			first = e.After
		}
	}
	return first
}
