package render

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// text writes a part's own text. In an edited one, added and removed lines are marked as such.
func (m *markdown) text(text view.Text) {
	edited := text.Edited()
	for _, r := range m.reader.Runs(text) {
		switch r.Kind {
		case view.FoldedRun:
			m.paragraph("<sub>⋯ ", r.FoldedPhrase(), "</sub>")
		case view.CodeRun:
			m.code(r.Lines, edited)
		case view.TableRun:
			m.table(r.Lines, edited)
		case view.ProseRun:
			m.prose(r.Lines, edited)
		}
	}
}

// prose writes the lines as an HTML block quote, inside which nothing is read as Markdown.
func (m *markdown) prose(lines []semantic.Line, edited bool) {
	m.put("<blockquote>\n")
	for i := range lines {
		l := &lines[i]
		m.put(strings.Repeat("&emsp;", view.Indent(l.Block())))
		within(&m.Builder, lineTag(l, edited), func() {
			if lead := view.LeadSpans(l); lead != nil {
				within(&m.Builder, onlyIf(l.Block().Keyword != "", "b"), func() { inlineHTML(&m.Builder, lead, omitNothing, escapeMarkdown) })
				m.put(" ")
			}
			inlineHTML(&m.Builder, l.Spans(), omitNothing, escapeMarkdown)
		})
		if shift := view.ShiftPhrase(l); shift != "" {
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
	return onlyIf(edited && l.Op == semantic.Added, "ins") + onlyIf(edited && l.Op == semantic.Removed, "del")
}

func (m *markdown) table(rows []semantic.Line, edited bool) {
	m.put("<table>\n")
	for i := range rows {
		if rows[i].Block().Kind == mdspec.TableRule && (!edited || rows[i].Op == semantic.Unchanged) {
			continue
		}
		within(&m.Builder, "tr", func() {
			for _, cell := range rowCells(&rows[i]) {
				within(&m.Builder, cellTag(rows, i), func() {
					within(&m.Builder, lineTag(&rows[i], edited), func() { inlineHTML(&m.Builder, cell, omitNothing, escapeMarkdown) })
				})
			}
			if shift := view.ShiftPhrase(&rows[i]); shift != "" {
				m.put("<td><sub>", shift, "</sub></td>")
			}
		})
		m.put("\n")
	}
	m.paragraph("</table>")
}

// code writes a diff block, inside a fence that is longer than any in the code.
func (m *markdown) code(lines []semantic.Line, edited bool) {
	var body strings.Builder
	for _, l := range lines {
		if l.Block().Kind == mdspec.Fence && l.Block().Text == "```" && (!edited || l.Op == semantic.Unchanged) {
			continue
		}
		if l.Op == semantic.Modified {
			before, after := modifiedCodeLine(&l)
			body.WriteString("- " + Escape(before) + "\n+ " + Escape(after) + "\n")
		} else {
			body.WriteString(view.Sign(l.Op) + " " + Escape(l.Block().Text) + "\n")
		}
	}
	longest, length := 2, 0
	for _, c := range []byte(body.String()) {
		length++
		if c != '`' {
			length = 0
		}
		longest = max(longest, length)
	}
	if fence := strings.Repeat("`", longest+1); body.Len() > 0 {
		m.paragraph(fence, "diff\n", body.String(), fence)
	}
}

// modifiedCodeLine returns both versions of a line of code, with any edit of its place in a list or a quote.
func modifiedCodeLine(l *semantic.Line) (before, after string) {
	withLead := func(b *mdspec.Block) string {
		if lead := view.Lead(b); lead != "" && l.Relabelled() {
			return lead + " " + b.Text
		}
		return b.Text
	}
	before, after = withLead(l.Before), withLead(l.After)
	if shift := view.ShiftPhrase(l); shift != "" {
		after += "  " + shift
	}
	return before, after
}
