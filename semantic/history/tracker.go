// Package history follows requirements through the versions of their specs.
//
// A [Tracker] decides which requirement of an older version is which of a newer
// one. The log of a requirement reads its tracks, and [BlameSpec] and [Versions]
// are built on it.
//
// The package does no I/O and knows nothing of git: its caller hands it the
// versions, or the comparisons of them.
package history

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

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
	if requirement == nil {
		return Address{Path: path}
	}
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
	// followed reports that the track was started by follow, and not by a commit.
	followed bool
	// joinedTo is the track that this one has become a part of, if any.
	joinedTo *Track
}

// An Event is a commit that added, edited, moved or removed a requirement.
type Event struct {
	// Commit is nil for an edit that is not committed.
	Commit *semantic.Commit
	// At is where the commit left the requirement, or removed it from.
	At Address

	step int // how many commits the tracker had read before
}

func (t *Track) oldestAddress() Address { return t.Addresses[len(t.Addresses)-1] }

// afterJoins returns the track that now stands for t.
func (t *Track) afterJoins() *Track {
	for t.joinedTo != nil {
		t = t.joinedTo
	}
	return t
}

// A Tracker builds the track of every requirement in the commits that it is given.
// It keeps no spec in memory. The zero value is ready to use.
type Tracker struct {
	tracks []*Track
	// byAddress has the track at each address, at the point of history that has been reached.
	// A track stays under its newer addresses too, for the commits of a parallel branch.
	byAddress map[Address]*Track
	steps     int
	// joinedEvents has the events that a followed track only got through a join. It outlasts rewind.
	joinedEvents map[eventKey]*Track
	// fileRenames has the renames of files that have been read, newest first.
	fileRenames []fileRename
	// folded has the folded form of each name that addressOf has met.
	folded map[string]string
}

type fileRename struct{ from, to string }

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

// Tracks returns the tracks so far, in the order in which they were first seen.
func (t *Tracker) Tracks() []*Track {
	return slices.DeleteFunc(slices.Clone(t.tracks), func(track *Track) bool { return track.joinedTo != nil })
}

// Read takes the comparisons of the next commit, going back in time.
func (t *Tracker) Read(commit *semantic.Commit, files []*semantic.File) {
	type origin struct {
		at    Address
		track *Track
	}
	var origins []origin // applied last, since two requirements may swap names
	for _, f := range files {
		if f != nil && f.OldPath != "" {
			t.fileRenames = append(t.fileRenames, fileRename{f.OldPath, f.Path})
		}
		namesAfter := sync.OnceValue(func() map[string]bool { return requirementNames(f.After) })
		for _, d := range requirementDiffs(f) {
			if d.Op == semantic.Unchanged && f.OldPath == "" && d.Before.Name == d.After.Name {
				continue
			}
			at := AddressOf(f.Path, d.Part())
			nameIsGone := d.Op == semantic.Removed && !namesAfter()[d.Before.Name]
			track := t.trackFor(commit, at, d.Part().Name, nameIsGone)
			recorded := len(track.Events) > 0 && track.Events[len(track.Events)-1].step == t.steps
			if d.Op != semantic.Unchanged && !recorded {
				track.Events = append(track.Events, Event{commit, at, t.steps})
				track.reachedStart = d.Op == semantic.Added
			}
			if from := AddressOf(cmp.Or(d.MovedFrom, f.PathBefore()), d.Before); d.Before != nil && from != at {
				track.Addresses = append(track.Addresses, from)
				origins = append(origins, origin{from, track})
			}
		}
	}
	for _, o := range origins {
		track, other := o.track.afterJoins(), t.trackAt(o.at)
		if other != nil && other != track && !other.reachedStart && other.oldestAddress() == o.at {
			t.join(track, other)
		}
		t.byAddress[o.at] = track
	}
	t.steps++
}

func requirementNames(spec *mdspec.Spec) map[string]bool {
	names := map[string]bool{}
	for _, p := range spec.OrEmpty().Requirements {
		names[p.Name] = true
	}
	return names
}

// requirementDiffs returns the diffs of a file's requirements, dropped copies included. One that moved away is left to the file that it entered.
func requirementDiffs(f *semantic.File) []*semantic.PartDiff {
	if f == nil {
		return nil
	}
	diffs := make([]*semantic.PartDiff, 0, len(f.Changes))
	for i := range f.Changes {
		if d := &f.Changes[i]; d.IsRequirement() && d.Op != semantic.MovedAway || d.Duplicate {
			diffs = append(diffs, d)
		}
	}
	return diffs
}

// addressOf is AddressOf, but folds each name once. Most of a spec's names recur in every commit.
func (t *Tracker) addressOf(path string, requirement *mdspec.Part) Address {
	if requirement == nil {
		return Address{Path: path}
	}
	folded, known := t.folded[requirement.Name]
	if !known {
		if t.folded == nil {
			t.folded = map[string]string{}
		}
		name := strings.Clone(requirement.Name) // or the key would keep its whole spec in memory
		folded = mdspec.FoldName(name)
		t.folded[name] = folded
	}
	return Address{path, folded}
}

func (t *Tracker) trackAt(at Address) *Track {
	if track := t.byAddress[at]; track != nil {
		return track.afterJoins()
	}
	return nil
}

// trackIn returns the track of the requirement that a commit has at an address, or nil if none is known.
func (t *Tracker) trackIn(commit *semantic.Commit, at Address) *Track {
	if track := t.joinedEvents[keyOf(commit, at)]; track != nil {
		return track.afterJoins()
	}
	return t.trackAt(at)
}

// trackFor returns the track of a requirement that a commit edited or removed, and starts one if need be.
func (t *Tracker) trackFor(commit *semantic.Commit, at Address, name string, removed bool) *Track {
	track := t.trackIn(commit, at)
	// If a track only took this address later, what is removed here is another requirement.
	if track == nil || removed && track.oldestAddress() != at {
		track = &Track{Name: name, Removed: removed, Addresses: []Address{at}}
		t.add(track)
	}
	return track
}

func (t *Tracker) add(track *Track) {
	if t.byAddress == nil {
		t.byAddress = map[Address]*Track{}
	}
	t.tracks = append(t.tracks, track)
	t.byAddress[track.Addresses[0]] = track
}

// join gives a track the events of another, which is the same requirement on a branch that kept its old address.
func (t *Tracker) join(track, other *Track) {
	if track.followed && !other.followed {
		if t.joinedEvents == nil {
			t.joinedEvents = map[eventKey]*Track{}
		}
		for _, e := range other.Events {
			t.joinedEvents[keyOf(e.Commit, e.At)] = track
		}
	}
	track.Events = append(track.Events, other.Events...)
	slices.SortStableFunc(track.Events, func(a, b Event) int { return a.step - b.step })
	other.joinedTo = track
}

// follow returns the track of a requirement of the newest version. Call it before Read.
// Requirements of one name in one file share a track.
func (t *Tracker) follow(path string, requirement *mdspec.Part) *Track {
	at := AddressOf(path, requirement)
	if t.byAddress[at] == nil {
		t.add(&Track{Name: requirement.Name, Addresses: []Address{at}, followed: true})
	}
	return t.byAddress[at]
}

// rewind prepares to read the history again from its newest commit. It keeps the followed
// tracks, which will now get their events on parallel branches at once, and not through a join.
func (t *Tracker) rewind() {
	tracks := t.tracks
	*t = Tracker{joinedEvents: t.joinedEvents}
	for _, track := range tracks {
		if track.followed {
			*track = Track{Name: track.Name, Addresses: track.Addresses[:1], followed: true}
			t.add(track)
		}
	}
}

// expectUnderOldPaths has each track also answer to the paths that its file had before some renames, newest first.
// A join cannot connect a requirement that one branch added or renamed with a file that another branch
// renamed, since the renamed file does not have it.
func (t *Tracker) expectUnderOldPaths(renames []fileRename) {
	for _, rename := range renames {
		for at, track := range maps.Clone(t.byAddress) {
			if old := (Address{rename.from, at.Name}); at.Path == rename.to && t.byAddress[old] == nil {
				t.byAddress[old] = track
			}
		}
	}
}

// diffsByTrack returns, for each known track, what the commit that is to be read next did to its requirement,
// unless it removed it. A track has several diffs if several requirements had its name.
func (t *Tracker) diffsByTrack(commit *semantic.Commit, files []*semantic.File) map[*Track][]*semantic.PartDiff {
	diffs := map[*Track][]*semantic.PartDiff{}
	for _, f := range files {
		for _, d := range requirementDiffs(f) {
			if track := t.trackIn(commit, t.addressOf(f.Path, d.After)); track != nil && d.Op != semantic.Removed {
				diffs[track] = append(diffs[track], d)
			}
		}
	}
	return diffs
}

// diffLeadingTo picks, among the diffs of parts with one name, the first that ends in a part's text.
// Failing that it returns the first, or nil if there is none.
func diffLeadingTo(part *mdspec.Part, diffs []*semantic.PartDiff) *semantic.PartDiff {
	if len(diffs) == 0 {
		return nil
	}
	for _, d := range diffs {
		if len(diffs) == 1 || semantic.SameBody(d.After, part) {
			return d
		}
	}
	return diffs[0]
}
