package mdspec

import "strings"

// This file reads and writes the base comment, in which a delta records the
// baseline that it was last rebased on, by the id of its git blob:
//
//	<!-- specdiff-base: 8f94139338f9404f26296befa88755fc2598c289 -->
//
// It has a line of its own, above the first level 2 heading. This is a stored
// format, which every later version must read. The comment is not spec text: no
// block holds it, and a preamble that has nothing else is not in the outline.

const baseLabel = "specdiff-base:"

// baseID returns the id that a line records, or "" if it is no base comment.
func baseID(line string) string {
	inner, opens := strings.CutPrefix(strings.TrimSpace(line), "<!--")
	inner, closes := strings.CutSuffix(inner, "-->")
	id, labelled := strings.CutPrefix(strings.TrimSpace(inner), baseLabel)
	id = strings.TrimSpace(id)
	const sha1Length, sha256Length = 40, 64
	if !opens || !closes || !labelled || len(id) != sha1Length && len(id) != sha256Length || strings.Trim(id, "0123456789abcdef") != "" {
		return ""
	}
	return id
}

// mayHoldBase reports whether the base comment can stand in the part's own text.
func (p *Part) mayHoldBase() bool { return p.Kind == Preamble || p.Kind == Title }

// Base returns the id in the base comment and the comment's span, or "" if there is none.
func (s *Spec) Base() (id string, span Span) {
	for i := range s.Parts() {
		p := &s.parts[i]
		if p.Level == 2 {
			break
		}
		at := p.bodyStart
		for line := range strings.Lines(p.Body) {
			if id := baseID(line); id != "" && p.mayHoldBase() {
				return id, Span{at, at + len(strings.TrimSuffix(line, "\n"))}
			}
			at += len(line)
		}
	}
	return "", Span{}
}

// SetBase writes the base comment, in the place of the old one or else at the top, below any front matter.
func (e *Editor) SetBase(id string) {
	comment := "<!-- " + baseLabel + " " + id + " -->"
	if old, span := e.spec.Base(); old != "" {
		e.Replace(span, comment)
	} else {
		e.Insert(frontMatterLength(e.spec.Text), comment)
	}
}
