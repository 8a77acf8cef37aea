package merge

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// Parts are matched by name first, which misleads when a text gets another part's
// name. Say that ours inserts a new REQ-001 and renumbers the old one to REQ-002,
// while theirs adds a scenario to REQ-001. By name, that scenario would go to the
// new requirement. The same holds for swapped names, and for a requirement that is split.
// This file finds such handovers of text from one part to another, and makes a conflict of them.

const handoverReason = "one side moved its text under another name, and the other changed it"

// findHandovers finds the parts whose text one side gave to another part, while the other side changed them.
func (l *entryList) findHandovers() {
	for _, s := range editedSides {
		for _, n := range l.nodes[base] {
			e := n.entry
			if !e.differsOn(s) || !e.differsOn(s.opposite()) || e.conflict != nil && e.conflict.reason == handoverReason {
				continue
			}
			if heir := l.heirOf(e, s); heir != nil && heir != l.heirOf(e, s.opposite()) && e.changedBy(s.opposite()) {
				l.joinHandovers(e, s)
			} else if other := l.splitOff(e, s); other != nil {
				joinInConflict("one side moved a scenario to another requirement, and the other added one after it", e, other)
			}
		}
	}
}

// differsOn reports whether a side added the part, removed it, or has other bytes for it.
func (e *entry) differsOn(s side) bool {
	old, fresh := e.versions[base], e.versions[s]
	return old == nil || fresh == nil || old.text != fresh.text
}

// changedBy reports whether a side removed a part of the base, or did more than reformat it.
func (e *entry) changedBy(s side) bool {
	return e.versions[s] == nil || !e.versions[s].alike(e.versions[base])
}

// heirOf returns the entry to which a side gave most of the text of a part of the base, or nil.
func (l *entryList) heirOf(e *entry, s side) (heir *entry) {
	old := e.versions[base]
	total := len(old.allUnitKeys())
	most := max(old.unitsIn(e.versions[s]), total/2)
	if most == total {
		return nil
	}
	for _, n := range l.gainersOf(old, s) {
		if count := old.unitsIn(n); n.part.Kind == old.part.Kind && count > most && count > old.unitsIn(n.entry.versions[base]) {
			heir, most = n.entry, count
		}
	}
	return heir
}

// gainersOf returns, in order, the parts of a side that have gained a unit of an old
// part. A unit that a great many have gained is boilerplate, and is passed over.
func (l *entryList) gainersOf(old *node, s side) []*node {
	const greatMany = 32
	if l.gainers[s] == nil {
		l.gainers[s] = map[string][]*node{}
		for _, n := range l.nodes[s] {
			if !n.entry.differsOn(s) {
				continue
			}
			for key := range n.allUnitKeys() {
				if was := n.entry.versions[base]; was == nil || !was.allUnitKeys()[key] {
					l.gainers[s][key] = append(l.gainers[s][key], n)
				}
			}
		}
	}
	var found []*node
	for key := range old.allUnitKeys() {
		if gainers := l.gainers[s][key]; len(gainers) < greatMany {
			found = append(found, gainers...)
		}
	}
	slices.SortFunc(found, func(a, b *node) int { return a.part.Line - b.part.Line })
	return slices.Compact(found)
}

// joinHandovers makes one conflict of an entry and all those that a chain of
// handovers links it to, so that keeping either side neither doubles nor drops any text.
func (l *entryList) joinHandovers(first *entry, s side) {
	linked := map[*entry][]*entry{}
	for _, n := range l.nodes[base] {
		if heir := l.heirOf(n.entry, s); heir != nil {
			linked[n.entry], linked[heir] = append(linked[n.entry], heir), append(linked[heir], n.entry)
		}
	}
	chain := []*entry{first}
	for i := 0; i < len(chain); i++ {
		for _, e := range linked[chain[i]] {
			if !slices.Contains(chain, e) {
				chain = append(chain, e)
			}
		}
	}
	joinInConflict(handoverReason, chain...)
}

// splitOff returns the entry to which a side moved a scenario, if the other side added a new one right after that.
func (l *entryList) splitOff(e *entry, s side) *entry {
	old, other := e.versions[base], e.versions[s.opposite()]
	if other == nil {
		return nil
	}
	had, kept := old.childKeys(), e.versions[s].childKeys()
	for i := 1; i < len(other.part.Children); i++ {
		above := match.KeyOf(&other.part.Children[i-1])
		if had[match.KeyOf(&other.part.Children[i])] || !had[above] || kept[above] {
			continue
		}
		for _, n := range l.nodes[s] {
			if n.childKeys()[above] && !n.entry.versions[base].childKeys()[above] {
				return n.entry
			}
		}
	}
	return nil
}

// childKeys returns the names of the children of a node, which may be nil.
func (n *node) childKeys() map[match.Key]bool {
	if n == nil {
		return nil
	}
	if n.childNames == nil {
		n.childNames = map[match.Key]bool{}
		for _, child := range n.part.ChildList() {
			n.childNames[match.KeyOf(child)] = true
		}
	}
	return n.childNames
}
