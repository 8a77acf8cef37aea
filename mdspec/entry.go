package mdspec

import "strings"

// An Entry is a requirement as archive handles it: all the text from its
// heading to the next requirement or level 2 heading. It may so include prose
// that Parse gives a section of its own.
type Entry struct {
	*Part
	// Whole is the entry's text, less trailing white space.
	Whole string
	// Span reaches from its heading up to the next entry or level 2 heading.
	Span
	// Scenarios names every scenario in it.
	Scenarios []string
	// Section is the level 2 heading above it, or nil.
	Section *Part
	// Validated reports that OpenSpec's check of a baseline's structure sees
	// the heading, for which it needs a space after the hashes.
	Validated bool
}

// WholeSpan returns where Whole stands.
func (e Entry) WholeSpan() Span { return Span{e.Start, e.Start + len(e.Whole)} }

// Wording returns Whole without a rule ("---") at its end, which only separates it from the next entry.
func (e Entry) Wording() string { return WithoutRule(e.Whole) }

// WithoutRule cuts white space off the end of a text, and a rule that follows a blank line there.
func WithoutRule(text string) string {
	text = trimEnd(text)
	for _, rule := range [...]string{"\n\n---", "\n\n***", "\n\n___"} {
		if above, ok := strings.CutSuffix(text, rule); ok && trimEnd(above) != "" {
			return trimEnd(above)
		}
	}
	return text
}

// Entries lists the requirements that the dialect reads, wherever they stand.
func (s *Spec) Entries(d Dialect) []Entry {
	own, s := s.OrEmpty(), s.ReadBy(d)
	entries := make([]Entry, 0, len(s.Requirements))
	var section *Part
	var open *Entry
	for i := range s.parts {
		p := &s.parts[i]
		starts := p.Kind == Requirement && d.Reads(p)
		if open != nil && (starts || d.endsSection(p)) {
			open.End, open = p.start, nil
		}
		switch {
		case starts:
			_, spaced := p.rawTitle()
			entries = append(entries, Entry{Part: own.counterpart(p), Span: Span{p.start, len(s.Text)}, Section: section, Validated: spaced})
			open = &entries[len(entries)-1]
		case d.endsSection(p):
			section = p
		case open != nil && p.child() && d.Reads(p):
			open.Scenarios = append(open.Scenarios, d.scenarioName(p))
		}
	}
	for i := range entries {
		entries[i].Whole = trimEnd(s.Text[entries[i].Start:entries[i].End])
	}
	return entries
}

// counterpart returns the spec's own part for one of another reading, if both are the same.
func (s *Spec) counterpart(p *Part) *Part {
	if s.strict == nil {
		return p
	}
	if own := s.partAt(p.start); own != nil && own.Text == p.Text && len(own.Children) == len(p.Children) {
		return own
	}
	return p
}

// List returns the first "## Requirements" heading that the dialect reads, and
// the offset at which its section ends. Without one it returns nil and the end of the text.
func (s *Spec) List(d Dialect) (list *Part, end int) {
	s = s.ReadBy(d)
	for _, p := range s.Sections {
		if list != nil && d.endsSection(p) {
			return list, p.start
		}
		if list == nil && p.Kind == RequirementList && d.Reads(p) {
			list = p
		}
	}
	return list, len(s.Text)
}

// Entry returns the first requirement with a name, with all the text that archive would replace. It has no Part if there is none.
func (s *Spec) Entry(name string) Entry {
	for _, e := range s.Entries(Lenient) {
		if e.Name == name {
			return e
		}
	}
	return Entry{}
}

// WordingSpan returns where the entry's Wording stands.
func (e Entry) WordingSpan() Span { return Span{e.Start, e.Start + len(e.Wording())} }
