package mdspec

import (
	"cmp"
	"slices"
	"strings"
)

// An Operation is what a section of a delta does to the baseline.
type Operation uint8

// The operations.
const (
	NoOperation Operation = iota
	Add
	Modify
	Remove
	Rename
)

// String returns the keyword that a delta uses for the operation.
func (o Operation) String() string {
	return [...]string{"", "ADDED", "MODIFIED", "REMOVED", "RENAMED"}[o]
}

// A Delta is the list of operations that a file declares.
type Delta struct {
	Added, Modified []Entry
	Removed         []Removal
	// Renamed lists the FROM and TO pairs. A line without its partner leaves the other half zero.
	Renamed []Renaming
}

// A Mention is a requirement's name on one line of a delta.
type Mention struct {
	Name string
	Line int
}

// A Removal names a requirement to remove.
type Removal struct {
	Mention
	// Note holds the reason and the migration in its body.
	Note *Part
}

// A Renaming gives a requirement another name.
type Renaming struct{ From, To Mention }

// IsDelta reports whether the file has any delta section.
func (s *Spec) IsDelta() bool { return s.Section(OperationList) != nil }

// IsOnlyDelta reports whether the text has delta sections, and no list of requirements as a baseline has.
func (s *Spec) IsOnlyDelta() bool { return s.IsDelta() && s.Section(RequirementList) == nil }

// Delta returns the operations that the dialect finds in the file.
func (s *Spec) Delta(d Dialect) Delta {
	var delta Delta
	for _, e := range s.Entries(d) {
		switch d.operation(e.Section) {
		case Add:
			delta.Added = append(delta.Added, e)
		case Modify:
			delta.Modified = append(delta.Modified, e)
		case Remove:
			delta.Removed = append(delta.Removed, Removal{e.Mention(), note(e.Whole, e.Line)})
		}
	}
	s = s.ReadBy(d)
	for i, p := range s.Sections {
		switch d.operation(p) {
		case Remove:
			delta.Removed = append(delta.Removed, d.bulletRemovals(s.sectionText(i, d), p.Line)...)
		case Rename:
			delta.Renamed = append(delta.Renamed, d.renamings(s.sectionText(i, d), p.Line)...)
		}
	}
	slices.SortFunc(delta.Removed, func(a, b Removal) int { return cmp.Compare(a.Line, b.Line) })
	return delta
}

// Mentions lists every name that the delta touches.
func (d Delta) Mentions() []Mention {
	var all []Mention
	for _, e := range slices.Concat(d.Added, d.Modified) {
		all = append(all, e.Mention())
	}
	for _, r := range d.Removed {
		all = append(all, r.Mention)
	}
	for _, r := range d.Renamed {
		all = append(all, r.From, r.To)
	}
	return slices.DeleteFunc(all, func(m Mention) bool { return m.Line == 0 })
}

func (d Dialect) operation(section *Part) Operation {
	if section == nil || section.Kind != OperationList || !d.Reads(section) {
		return NoOperation
	}
	return section.Op
}

// sectionText returns the text from the i'th section's heading to the next level 2 heading.
func (s *Spec) sectionText(i int, d Dialect) string {
	for _, p := range s.Sections[i+1:] {
		if d.endsSection(p) {
			return s.Text[s.Sections[i].start:p.start]
		}
	}
	return s.Text[s.Sections[i].start:]
}

// note makes a part of all that follows the first line of text.
func note(text string, line int) *Part {
	_, body, _ := strings.Cut(text, "\n")
	return &Part{Body: trimEnd(body), Text: text, Line: line, headingLines: 1}
}
