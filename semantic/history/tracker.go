// Package history follows requirements through the versions of their specs.
//
// A [Tracker] decides which requirement of an older version is which of a newer one, and gives
// each a [Track] with all its versions. The log of a requirement, blame, the changelog,
// the old names that impact looks for and the search for stale blocks all read those tracks.
//
// The package does no I/O and knows nothing of git: its caller hands it the
// versions, or the comparisons of them.
package history

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// The tracker reads commits from the newest to the oldest. Take this history:
//
//	3  on main: edits "Login"
//	2  on a branch: renames "Login" to "Sign-in"
//	1  adds "Login"
//
// Commit 3 starts a track at the address "Login". Commit 2 starts another at "Sign-in",
// and shows that it came from "Login". No commit since then has added a new "Login",
// so the two tracks are one requirement, and are joined. Commit 1 goes to the joined track.

// An Address is where a requirement is at one point of history.
type Address struct {
	Path string
	// Name is folded, as by [mdspec.FoldName].
	Name string
}

// AddressOf returns the address of a requirement in the file at path.
func AddressOf(path string, requirement *mdspec.Part) Address {
	return Address{path, mdspec.FoldName(requirement.Name)}
}

// A Track is the history of one requirement, through its renames and moves.
type Track struct {
	// Name is the last name that it had, as written.
	Name string
	// Removed reports that its newest event removed it.
	Removed bool
	// Addresses and Events both run from the newest to the oldest.
	Addresses []Address
	Events    []Event

	// reachedStart reports that the oldest event so far added the requirement.
	reachedStart bool
	// joinedTo is the track that this one has become a part of, if any.
	joinedTo *Track
}

// An Event is a commit that added, edited, moved or removed a requirement.
type Event struct {
	// Commit is nil for an edit that is not committed.
	Commit *semantic.Commit
	Edit

	// position counts the commits that the tracker had read before.
	position int
}

// An eventKey identifies an event, also across trackers.
type eventKey struct {
	commitID string
	at       Address
}

func keyOf(commit *semantic.Commit, at Address) eventKey {
	if commit == nil {
		return eventKey{at: at}
	}
	return eventKey{commit.ID, at}
}

// TrackOf returns, among the tracks of one file, that of the requirement which has a name now, or nil.
func TrackOf(tracks []*Track, name string) *Track {
	for _, track := range tracks {
		if track.Name == name && !track.Removed {
			return track
		}
	}
	return nil
}

// Names returns the names that the requirement has had, as written, the newest first.
func (t *Track) Names() []string {
	names := []string{t.Name}
	for _, e := range t.Events {
		for _, v := range []Version{e.After, e.Before} {
			if v.Exists() && !slices.Contains(names, v.Name) {
				names = append(names, v.Name)
			}
		}
	}
	return names
}

func (t *Track) oldestAddress() Address { return t.Addresses[len(t.Addresses)-1] }

// afterJoins returns the track that now stands for t, which may be nil.
func (t *Track) afterJoins() *Track {
	for t != nil && t.joinedTo != nil {
		t = t.joinedTo
	}
	return t
}

// A Tracker builds the track of every requirement in the commits that it is given.
// It keeps only the text that was edited. The zero value is ready to use.
type Tracker struct {
	tracks []*Track
	// byAddress has the track at each address, at the point of history that has been reached.
	// A track stays under its newer addresses too, for the commits of a parallel branch.
	byAddress   map[Address]*Track
	commitsRead int
}

// Tracks returns the tracks so far, in the order in which they were first seen.
func (t *Tracker) Tracks() []*Track {
	return slices.DeleteFunc(slices.Clone(t.tracks), func(track *Track) bool { return track.joinedTo != nil })
}

// Read takes the edits of the next commit, going back in time.
func (t *Tracker) Read(commit *semantic.Commit, edits []Edit) {
	type origin struct {
		at    Address
		track *Track
	}
	var origins []origin // applied last, since two requirements may swap names
	for _, e := range edits {
		at := e.At()
		track := t.trackFor(at, e.name(), !e.After.Exists() && !e.leavesNamesake)
		recorded := len(track.Events) > 0 && track.Events[len(track.Events)-1].position == t.commitsRead
		if !e.addressOnly && !recorded {
			track.Events = append(track.Events, Event{commit, e, t.commitsRead})
			track.reachedStart = !e.Before.Exists()
		}
		if from := (Address{e.OldPath, mdspec.FoldName(e.Before.Name)}); e.Before.Exists() && from != at {
			track.Addresses = append(track.Addresses, from)
			origins = append(origins, origin{from, track})
		}
	}
	for _, o := range origins {
		track, other := o.track.afterJoins(), t.trackAt(o.at)
		if other != nil && other != track && !other.reachedStart && other.oldestAddress() == o.at {
			track.join(other)
		}
		t.byAddress[o.at] = track
	}
	t.commitsRead++
}

func (t *Tracker) trackAt(at Address) *Track { return t.byAddress[at].afterJoins() }

// trackFor returns the track of the requirement at an address, and starts one if need be.
func (t *Tracker) trackFor(at Address, name string, removed bool) *Track {
	track := t.trackAt(at)
	// If a track only took this address later, what is removed here is another requirement.
	if track != nil && (!removed || track.oldestAddress() == at) {
		return track
	}
	if t.byAddress == nil {
		t.byAddress = map[Address]*Track{}
	}
	track = &Track{Name: name, Removed: removed, Addresses: []Address{at}}
	t.tracks, t.byAddress[at] = append(t.tracks, track), track
	return track
}

// join gives a track the events of another, which is the same requirement on a branch that kept its old address.
func (t *Track) join(other *Track) {
	t.Events = append(t.Events, other.Events...)
	slices.SortStableFunc(t.Events, func(a, b Event) int { return a.position - b.position })
	other.joinedTo = t
}
