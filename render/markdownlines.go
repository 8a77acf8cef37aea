package render

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// text writes a part's own text. In an edited one, added and removed lines are marked as such.
func (m *markdown) text(lines []semantic.Line, edited bool) {
	for r := range runs(lines, edited) {
		switch r.kind {
		case foldedRun:
			m.paragraph("<sub>⋯ ", r.foldedPhrase(), "</sub>")
		case codeRun:
			m.code(r.lines, edited)
		case tableRun:
			m.table(r.lines, edited)
		case proseRun:
			m.prose(r.lines, edited)
		}
	}
}

// prose writes a block quote with one line for each, as HTML, in which nothing is Markdown.
func (m *markdown) prose(lines []semantic.Line, edited bool) {
	m.put("<blockquote>\n")
	for i := range lines {
		l := &lines[i]
		m.put(strings.Repeat("&emsp;", level(l.Block())))
		within(&m.Builder, lineTag(l, edited), func() {
			if lead := leadSpans(l); lead != nil {
				within(&m.Builder, tagFor(l.Block().Keyword != "", "b"), func() { inlineHTML(&m.Builder, lead, omitNothing, inert) })
				m.put(" ")
			}
			inlineHTML(&m.Builder, l.Spans(), omitNothing, inert)
		})
		if shift := shiftPhrase(l); shift != "" {
			m.put(" <sub>", shift, "</sub>")
		}
		if i+1 < len(lines) {
			m.put("<br>")
		}
		m.put("\n")
	}
	m.paragraph("</blockquote>")
}

func lineTag(l *semantic.Line, edited bool) string {
	return tagFor(edited && l.Op == semantic.Added, "ins") + tagFor(edited && l.Op == semantic.Removed, "del")
}

func (m *markdown) table(rows []semantic.Line, edited bool) {
	m.put("<table>\n")
	for i := range rows {
		if rows[i].Block().Kind == mdspec.TableRule && (!edited || rows[i].Op == semantic.Unchanged) {
			continue
		}
		within(&m.Builder, "tr", func() {
			for _, cell := range rows[i].Cells() {
				within(&m.Builder, cellTag(rows, i), func() {
					within(&m.Builder, lineTag(&rows[i], edited), func() { inlineHTML(&m.Builder, cell, omitNothing, inert) })
				})
			}
		})
		m.put("\n")
	}
	m.paragraph("</table>")
}

func cellTag(rows []semantic.Line, i int) string {
	if i+1 < len(rows) && rows[i+1].Block().Kind == mdspec.TableRule {
		return "th"
	}
	return "td"
}

// code writes a diff block, inside a fence that is longer than any in the code.
func (m *markdown) code(lines []semantic.Line, edited bool) {
	var body strings.Builder
	for _, l := range lines {
		if l.Block().Kind == mdspec.Fence && l.Block().Text == "```" && (!edited || l.Op == semantic.Unchanged) {
			continue
		}
		if l.Op == semantic.Modified {
			body.WriteString("- " + Escape(l.Before.Text) + "\n")
			l.Op = semantic.Added
		}
		body.WriteString(sign(l.Op) + " " + Escape(l.Block().Text) + "\n")
	}
	longest, length := 2, 0
	for _, c := range []byte(body.String()) {
		if length++; c != '`' {
			length = 0
		}
		longest = max(longest, length)
	}
	if fence := strings.Repeat("`", longest+1); body.Len() > 0 {
		m.paragraph(fence, "diff\n", body.String(), fence)
	}
}
