package mdspec

import (
	"sort"
	"strings"
	"unicode"
)

// A Dialect is a way to read a file's structure. Parse accepts more spellings
// than OpenSpec does, so whatever predicts OpenSpec must ask for Strict.
type Dialect uint8

// The dialects.
const (
	Lenient Dialect = iota // every form that Parse reads
	Strict                 // only what OpenSpec 1.13.2 reads
)

// ReadBy returns the spec with the headings that the dialect finds in it. That
// is s itself, unless it has a FalseFence. Reads still tells how each is taken.
func (s *Spec) ReadBy(d Dialect) *Spec {
	if s != nil && s.strict != nil && d == Strict {
		return s.strict
	}
	return s.OrEmpty()
}

// outlineStrictly scans the text again with OpenSpec's idea of a fence, which
// can hide headings, and uncover those in a real fence further down.
func (s *Spec) outlineStrictly() {
	s.strict = &Spec{Source: s.Source, Text: s.Text}
	s.strict.outline(Strict)
	for i := range s.parts {
		s.parts[i].Swallowed = s.strict.partAt(s.parts[i].start) == nil
	}
}

// partAt returns the part that starts at an offset, or nil. An empty preamble does not count.
func (s *Spec) partAt(start int) *Part {
	after := sort.Search(len(s.parts), func(i int) bool { return s.parts[i].start > start })
	if after == 0 || s.parts[after-1].start != start {
		return nil
	}
	return &s.parts[after-1]
}

// Reads reports whether the dialect takes the part's heading for what its kind says.
func (d Dialect) Reads(p *Part) bool {
	if d == Lenient {
		return true
	}
	title, spaced := p.rawTitle()
	switch p.Kind {
	case Requirement:
		name, ok := cutPrefixFold(strings.TrimLeftFunc(title, unicode.IsSpace), "Requirement:")
		return ok && name != ""
	case Scenario:
		return p.Level == 4 && spaced
	case Purpose:
		return spaced && strings.EqualFold(strings.TrimSpace(title), "Purpose")
	case RequirementList:
		return spaced && strings.EqualFold(strings.TrimSpace(title), "Requirements")
	case OperationList:
		return spaced && strings.EqualFold(strings.TrimSpace(title), p.Op.String()+" Requirements")
	}
	return spaced
}

// endsSection reports whether the dialect sees a level 2 heading in p.
func (d Dialect) endsSection(p *Part) bool {
	if p.Level != 2 {
		return false
	}
	_, spaced := p.rawTitle()
	return spaced || d == Lenient
}

// rawTitle returns what follows the hashes of a heading that OpenSpec sees, and whether it starts with a space.
func (p *Part) rawTitle() (title string, spaced bool) {
	line, _ := cutLine(p.Text)
	if !strings.HasPrefix(line, "#") || p.Swallowed {
		return "", false
	}
	title = line[p.Level:]
	return title, startsWithSpace(title)
}

// scenarioName returns the name by which the dialect knows a scenario.
func (d Dialect) scenarioName(p *Part) string {
	if d == Lenient {
		return p.Name
	}
	title, _ := p.rawTitle()
	name, _ := cutPrefixFold(withoutClosingHashes(strings.TrimSpace(title)), "Scenario:")
	return strings.TrimSpace(name)
}

// LooksLikeRequirement reports whether a part that is no requirement has a
// requirement's heading at the wrong level.
func (p *Part) LooksLikeRequirement() bool {
	guess := Part{Name: p.Name}
	return p.Kind != Requirement && p.Label == "" && guess.cutLabel(requirementLabels)
}

// StrayOperation reports whether OpenSpec refuses to update a baseline that has this heading.
func (p *Part) StrayOperation() bool {
	title, spaced := p.rawTitle()
	return p.Kind == OperationList && spaced && strings.EqualFold(Squeeze(title), p.Op.String()+" Requirements")
}
