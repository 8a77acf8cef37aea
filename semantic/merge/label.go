package merge

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// A label is something that only one part of a list may have: its name, or a number such as "REQ-007".
type label struct {
	name   match.Key
	number string
}

func labelsOf(p *mdspec.Part) []label {
	labels := []label{{name: match.KeyOf(p)}}
	for _, number := range p.PossibleNumbers() {
		labels = append(labels, label{number: number})
	}
	return labels
}

// findClashes puts two entries in conflict if each side gave one of them the same label.
func (l *entryList) findClashes() {
	givenByOurs := map[label]*entry{}
	for _, n := range l.nodes[ours] {
		for _, given := range n.entry.labelsGivenBy(ours) {
			givenByOurs[given] = n.entry
		}
	}
	for _, n := range l.nodes[theirs] {
		for _, given := range n.entry.labelsGivenBy(theirs) {
			if other := givenByOurs[given]; other != nil {
				joinInConflict("both sides gave the "+given.String()+" to different parts", other, n.entry)
			}
		}
	}
}

func (l label) String() string {
	if l.number == "" {
		return "same name"
	}
	return "number " + l.number
}

// labelsGivenBy returns the labels that the entry has on one side alone.
func (e *entry) labelsGivenBy(s side) []label {
	if old := e.versions[base]; old != nil && old.part.Name == e.versions[s].part.Name {
		return nil
	}
	labels := labelsOf(e.versions[s].part)
	for _, other := range []*node{e.versions[base], e.versions[s.opposite()]} {
		if other != nil {
			known := labelsOf(other.part)
			labels = slices.DeleteFunc(labels, func(l label) bool { return slices.Contains(known, l) })
		}
	}
	return labels
}
