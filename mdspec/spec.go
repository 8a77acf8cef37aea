// Package mdspec reads and edits OpenSpec Markdown, both baseline specs and deltas.
//
// [Parse] makes one pass over the lines and cuts the text at its headings into
// parts: requirements, their scenarios, and sections of prose. Every byte of
// the text belongs to a part. What is inside a part is read only on demand, by
// [Part.Blocks], because most parts of a changed file have not changed.
//
// [Spec.Edit] gives the one editor. It replaces, inserts and removes parts by
// their spans, and leaves every other byte of the file alone.
//
// The package does no I/O, and no input is an error.
package mdspec

import (
	"strings"
)

// A Spec is one parsed file. It is safe for concurrent use.
type Spec struct {
	// Source is the file as it was given to Parse.
	Source string
	// Text is the file in UTF-8, with "\n" for every line ending.
	Text string
	// Binary reports that the file is not text. It then has no parts.
	Binary bool

	// Outline lists the requirements and the sections together, in order.
	Outline []*Part
	// Requirements lists the requirements in order, duplicates included.
	Requirements []*Part
	// Sections lists the title, the purpose and all other prose, in order.
	Sections []*Part

	// Conflicts holds the line of each merge conflict marker.
	Conflicts []int
	// UnclosedFence is the line of a code fence that never ends, or 0.
	UnclosedFence int
	// FalseFence is the first line that starts with inline code which OpenSpec 1.13.2 takes for a fence, or 0.
	FalseFence int

	parts []Part // every part, scenarios too, in the order of the text
	// strict is the outline that OpenSpec finds, if a FalseFence makes that another one.
	strict *Spec
}

// BinaryCauses completes a sentence that tells why a file is Binary.
const BinaryCauses = "has NUL bytes and no headings, or is UTF-16 that is damaged or has no byte order mark"

// Kind tells what a part is.
type Kind uint8

// The kinds of part.
const (
	Section         Kind = iota // prose under any other heading
	Preamble                    // text before the first heading
	FrontMatter                 // the block between "---" lines that opens a file
	Title                       // the first level 1 heading
	Purpose                     // "## Purpose"
	RequirementList             // "## Requirements"
	OperationList               // "## ADDED Requirements" and the like
	Requirement                 // "### Requirement: …", or a level 3 heading that has a requirement's shape
	Scenario                    // a level 4 heading in a requirement
)

// A Part is a heading with the text under it.
type Part struct {
	// Label is the heading's keyword as written, such as "Requirement". It may be empty.
	Label string
	// Name is the rest of the heading.
	Name string
	// Body is the text between the heading and the next one.
	Body string
	// Text is the whole part: heading, body and children, less trailing white space.
	Text string
	// Children holds the level 4 parts below: for a requirement, its scenarios.
	Children []Part
	// Line is the heading's line, counted from 1.
	Line int

	start, bodyStart int // the offsets of the heading and of Body in Spec.Text

	Kind Kind
	// Op is the delta section that the part stands in, if any.
	Op Operation
	// Level is the heading's level, or 0 for a part without a heading.
	Level uint8
	// Commented reports that the heading stands inside an HTML comment.
	Commented bool
	// Inferred reports that it is a requirement by its shape, and not by the keyword that it starts with.
	Inferred bool
	// Swallowed reports that OpenSpec 1.13.2 takes the heading for code, because of a FalseFence.
	Swallowed bool

	headingLines uint8
}

// Parse reads the content of a spec or a delta: UTF-8, or UTF-16 with a byte order mark.
func Parse(src string) *Spec {
	s := &Spec{Source: src}
	text, ok := decode(src)
	if !ok {
		s.Binary = true
		return s
	}
	s.Text = text
	if strings.IndexByte(text, '\r') >= 0 {
		s.Text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	s.outline(Lenient)
	if s.FalseFence > 0 {
		s.outlineStrictly()
	}
	return s
}

// Empty reports whether s is nil or holds nothing but white space.
func (s *Spec) Empty() bool {
	return s == nil || !s.Binary && len(s.parts) == 0
}

// OrEmpty returns s, or a spec with no text if s is nil.
func (s *Spec) OrEmpty() *Spec {
	if s == nil {
		return &Spec{}
	}
	return s
}

// Parts returns every part, scenarios too, in the order of the text. They are the spec's own, not copies.
func (s *Spec) Parts() []Part { return s.OrEmpty().parts }

// Section returns the first section of the given kind, or nil.
func (s *Spec) Section(kind Kind) *Part {
	for _, p := range s.OrEmpty().Sections {
		if p.Kind == kind {
			return p
		}
	}
	return nil
}

// Requirement returns the first requirement with the given name, or nil. A nil spec has none.
func (s *Spec) Requirement(name string) *Part {
	for _, p := range s.OrEmpty().Requirements {
		if p.Name == name {
			return p
		}
	}
	return nil
}

// Title returns the text of the first level 1 heading.
func (s *Spec) Title() string {
	if p := s.Section(Title); p != nil {
		return p.Name
	}
	return ""
}

// Purpose returns the text under "## Purpose".
func (s *Spec) Purpose() string {
	if p := s.Section(Purpose); p != nil {
		return p.Description()
	}
	return ""
}

// Span returns where the part's Text stands, children included.
func (p *Part) Span() Span { return Span{p.start, p.start + len(p.Text)} }

// HeadingSpan returns where the part's heading stands, without its line break. It is empty if there is none.
func (p *Part) HeadingSpan() Span {
	heading := strings.TrimSuffix(p.Text, p.Content())
	return Span{p.start, p.start + len(strings.TrimSuffix(heading, "\n"))}
}

// BodySpan returns where the part's Body stands.
func (p *Part) BodySpan() Span { return Span{p.bodyStart, p.bodyStart + len(p.Body)} }

// Mention returns the part's name and line.
func (p *Part) Mention() Mention { return Mention{p.Name, p.Line} }

// ChildList returns the children as Spec.Outline lists parts: as pointers to the spec's own.
func (p *Part) ChildList() []*Part {
	all := make([]*Part, len(p.Children))
	for i := range all {
		all[i] = &p.Children[i]
	}
	return all
}

// Description returns the part's own text without the blank lines around it.
func (p *Part) Description() string { return strings.TrimSpace(p.Body) }

// Content returns all that follows the heading: the body and the children.
func (p *Part) Content() string {
	rest := p.Text
	for range p.headingLines {
		_, rest = cutLine(rest)
	}
	return rest
}

// ParseDerived is Parse for a text that is in no file, but was put together
// from one. Each part's Line is the line of that file, as fileLine gives it.
func ParseDerived(src string, fileLine func(line int) int) *Spec {
	s := Parse(src)
	s.Renumber(fileLine)
	return s
}

// Renumber replaces each part's Line with what fileLine gives for it. It writes to the spec, so call it before sharing that.
func (s *Spec) Renumber(fileLine func(line int) int) {
	for reading := s; reading != nil; reading = reading.strict {
		for i := range reading.parts {
			reading.parts[i].Line = fileLine(reading.parts[i].Line)
		}
	}
}
