package merge

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// A label is something that only one part of a list may have: its name, or a number such as "REQ-007".
type label struct {
	name   match.Key
	number string
}

var (
	leadingNumber = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:Requirement |Scenario )?\[?([A-Z]+(?:[-_][A-Z]+)*[-_]?\d+(?:\.\d+)*\b|\d+(?:\.\d+)+|\d+[.):])`)
	})
	prefixedNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[A-Z]+(?:-[A-Z]+)*-\d+(?:\.\d+)*\b`) })
)

// labelsOf returns a part's labels. A number inside a scenario's name cites something else, and is none.
func labelsOf(p *mdspec.Part) []label {
	labels := []label{{name: match.KeyOf(p)}}
	if !strings.ContainsAny(p.Name, "0123456789") {
		return labels
	}
	if found := leadingNumber().FindStringSubmatch(p.Name); found != nil {
		labels = append(labels, label{number: strings.TrimRight(found[1], ".):")})
	}
	if p.Level < 4 {
		for _, number := range prefixedNumber().FindAllString(p.Name, -1) {
			if !slices.Contains(labels, label{number: number}) {
				labels = append(labels, label{number: number})
			}
		}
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
