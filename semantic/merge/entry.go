package merge

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// An entry is one part in all three versions.
type entry struct {
	// versions is nil for a side that does not have the part.
	versions [3]*node
	// section is the entry under whose heading it stands in the result, or nil.
	section *entry
	// conflict is set if the whole part is in conflict.
	conflict *partConflict
}

// A partConflict is one or more entries that are written as one conflict.
type partConflict struct {
	reason  string
	entries []*entry
}

// An entryList is the entries of a document, or those of one part's children.
type entryList struct {
	// nodes holds each version's own list.
	nodes   [3][]*node
	entries []*entry
	// gainers lists, for a side and a unit's key, the parts that have gained that unit. gainersOf fills it in.
	gainers [3]map[string][]*node
}

// matchNodes gathers three lists of nodes into entries, and finds the entries that are in conflict as a whole.
func matchNodes(nodes [3][]*node, doubted doubts) (*entryList, error) {
	l := pairNodes(nodes)
	if err := l.checkNamesakes(); err != nil {
		return nil, err
	}
	for _, e := range l.entries {
		if reason := e.disagreement(); reason != "" {
			joinInConflict(reason, e)
		}
	}
	l.findHandovers()
	l.findClashes()
	l.findMovesOfRemoved()
	for _, e := range l.entries {
		if reason := doubted.within(e); reason != "" && e.conflict == nil && !e.inAllVersions() && !e.sameOnBothSides() {
			joinInConflict(reason, e)
		}
	}
	return l, nil
}

// pairNodes makes an entry for each node of the base, and for each that a side added.
// What both added is one entry if it has one name and, in a delta, one operation.
func pairNodes(nodes [3][]*node) *entryList {
	l := &entryList{nodes: nodes}
	for _, n := range nodes[base] {
		l.add().set(base, n)
	}
	added := map[match.Key]*entry{}
	for _, s := range editedSides {
		m := match.Parts(partsOf(nodes[base]), partsOf(nodes[s]), match.Options{ByContent: true})
		for j, n := range nodes[s] {
			key := match.KeyOf(n.part)
			if i := m.Predecessor[j]; i != match.None {
				nodes[base][i].entry.set(s, n)
				continue
			}
			if added[key] == nil || added[key].versions[s] != nil || added[key].newest().part.Op != n.part.Op {
				added[key] = l.add()
			}
			added[key].set(s, n)
		}
	}
	return l
}

func (l *entryList) add() *entry {
	e := &entry{}
	l.entries = append(l.entries, e)
	return e
}

func (e *entry) set(s side, n *node) { e.versions[s], n.entry = n, e }

// newest returns ours, or else theirs, or else the base's version.
func (e *entry) newest() *node { return cmp.Or(e.versions[ours], e.versions[theirs], e.versions[base]) }

// inResult reports whether the entry is written, if only as a side of a conflict.
func (e *entry) inResult() bool {
	return e.conflict != nil || e.versions[base] == nil || e.versions[ours] != nil && e.versions[theirs] != nil
}

func (e *entry) inAllVersions() bool { return !slices.Contains(e.versions[:], nil) }

func (e *entry) sameOnBothSides() bool {
	o, t := e.versions[ours], e.versions[theirs]
	return o == t || o != nil && t != nil && o.text == t.text
}

// about returns the reason for which the check doubts an entry's own text, or "".
func (d doubts) about(e *entry) (reason string) {
	for _, n := range e.versions {
		if n != nil {
			reason = cmp.Or(reason, d[n.part])
		}
	}
	return reason
}

// within is about for an entry with its children.
func (d doubts) within(e *entry) string {
	reason := d.about(e)
	for _, n := range e.versions {
		for i := 0; len(d) > 0 && n != nil && i < len(n.part.Children); i++ {
			reason = cmp.Or(reason, d[&n.part.Children[i]])
		}
	}
	return reason
}

// untouched reports whether all three versions have the same text.
func (e *entry) untouched() bool {
	v := e.versions
	return e.inAllVersions() && v[ours].text == v[base].text && v[theirs].text == v[base].text
}

// checkNamesakes gives up if a side touched one of several parts with the same name, since it is a guess which.
func (l *entryList) checkNamesakes() error {
	for _, nodes := range l.nodes {
		first := make(map[match.Key]*node, len(nodes))
		for _, n := range nodes {
			key := match.KeyOf(n.part)
			if namesake := first[key]; namesake == nil {
				first[key] = n
			} else if !namesake.entry.untouched() || !n.entry.untouched() {
				return fmt.Errorf("the heading %q stands twice", n.part.Name)
			}
		}
	}
	return nil
}

// disagreement says why the sides cannot agree on whether the part exists and what it is, or returns "".
func (e *entry) disagreement() string {
	o, b, t := e.versions[ours], e.versions[base], e.versions[theirs]
	switch kept := e.newest(); {
	case b == nil && o != nil && t != nil && !o.alike(t):
		return "both sides added it, with different text"
	case b == nil:
		return ""
	case o == nil || t == nil:
		if !kept.alike(b) || kept.part.Op != b.part.Op {
			return "one side removed it, and the other edited it"
		}
	case !o.sameHeading(b) && !t.sameHeading(b) && !o.sameHeading(t):
		return "both sides renamed it"
	case e.replacedBy(ours) || e.replacedBy(theirs):
		return "one side renamed and rewrote it, and the other edited it"
	}
	return ""
}

// replacedBy reports whether a side renamed the part and kept little of it, while
// the other edited it. A rename is only inferred, and this one may be a new part,
// to which the other side's edit does not apply.
func (e *entry) replacedBy(s side) bool {
	renamed, old, other := e.versions[s], e.versions[base], e.versions[s.opposite()]
	if match.KeyOf(renamed.part) == match.KeyOf(old.part) || renamed.sameHeading(other) || other.alike(old) {
		return false
	}
	return 2*old.unitsIn(renamed) < len(old.allUnitKeys())
}

// joinInConflict makes one conflict of some entries, and of those that they are in conflict with already.
func joinInConflict(reason string, entries ...*entry) {
	joined := cmp.Or(entries[0].conflict, &partConflict{})
	joined.reason = reason
	for _, e := range entries {
		members := []*entry{e}
		if e.conflict == joined {
			continue
		} else if e.conflict != nil {
			members = e.conflict.entries
		}
		for _, member := range members {
			member.conflict = joined
		}
		joined.entries = append(joined.entries, members...)
	}
}
