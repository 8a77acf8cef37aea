package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
)

// This file writes one requirement, scenario or section for a terminal.

func (v *textWriter) part(p *view.Part, indent int) {
	v.heading(p, indent)
	v.briefs(p.Briefs, indent+4)
	if !p.Note.Empty() {
		v.text(p.Note, indent+4, plain)
		v.pad(indent + 4)
		v.line(aside, "──")
	}
	v.text(p.Text, indent+4, lineStyles[p.Text.Op])
	for i := range p.Children {
		v.part(&p.Children[i], indent+2)
	}
	if p.Unchanged.Phrase != "" {
		v.pad(indent + 4)
		v.line(aside, p.Unchanged.Phrase)
	}
}

func (v *textWriter) heading(p *view.Part, indent int) {
	look := headingStyles[p.Op]
	if indent > 0 {
		look = lineStyles[p.Op]
	}
	v.pad(indent)
	v.put(look, view.Sign(p.Op), " ")
	v.margin()
	v.put(look, p.Label)
	if p.OldName != "" {
		v.put(removed, p.OldName)
		v.put(look, " → ")
	}
	v.put(look, p.Name)
	if p.Line > 0 {
		v.put(aside, "  :", strconv.Itoa(p.Line))
	}
	if len(p.Tags) > 0 {
		v.put(aside, "  ", strings.Join(p.Tags, ", "))
	}
	v.end()
}

// briefs writes a part's findings side by side, or one under another if they have details or do not fit.
func (v *textWriter) briefs(briefs []view.Brief, indent int) {
	if len(briefs) > 1 && !slices.ContainsFunc(briefs, func(b view.Brief) bool { return len(b.Details) > 0 }) {
		joined := strings.Join(convert(briefs, func(b view.Brief) string { return b.Text }), "    ! ")
		if v.width == 0 || indent+len("! ")+displayWidth(joined) <= v.width {
			briefs = []view.Brief{{Text: joined}}
		}
	}
	for _, brief := range briefs {
		v.pad(indent)
		v.put(notice, "! ")
		v.margin()
		v.line(notice, brief.Text)
		v.details(brief.Details, indent+4)
	}
}

func (v *textWriter) leftOut(e view.Excerpt, indent int) {
	v.pad(indent + 2)
	v.margin()
	v.put(context, e.Title)
	if indent == 0 {
		v.put(aside, "  :", strconv.Itoa(e.Line), "  ", view.LeftOutTag)
	}
	v.end()
	v.text(e.Text, indent+4, context)
	for _, child := range e.Children {
		v.leftOut(child, indent+2)
	}
}
