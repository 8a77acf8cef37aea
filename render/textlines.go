package render

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// text writes a part's own text at an indent. In an edited text each line has
// its own sign and look; otherwise all have the look given.
func (v *textWriter) text(text view.Text, indent int, look style) {
	b := textBody{textWriter: v, indent: indent, look: look, edited: text.Edited()}
	for _, r := range v.reader.Runs(text) {
		switch r.Kind {
		case view.FoldedRun:
			v.pad(indent)
			v.line(aside, "⋯ ", r.FoldedPhrase())
		case view.TableRun:
			b.table(r.Lines)
		default:
			for i := range r.Lines {
				if i > 0 && needBlankLine(&r.Lines[i-1], &r.Lines[i]) {
					v.end()
				}
				b.line(&r.Lines[i])
			}
		}
	}
}

// needBlankLine reports whether two paragraphs would run together without a blank line.
func needBlankLine(above, below *semantic.Line) bool {
	bare := func(b *mdspec.Block) bool { return b.Kind == mdspec.Prose && b.Marker == "" && b.Keyword == "" }
	return bare(above.Block()) && bare(below.Block()) && (above.Op != semantic.Removed || below.Op != semantic.Added)
}

// A textBody writes the lines of one text.
type textBody struct {
	*textWriter
	indent int
	look   style
	edited bool
}

// gutter starts a line, and returns the look of its text.
func (b textBody) gutter(l *semantic.Line) style {
	look := b.look
	if b.edited {
		look = lineStyles[l.Op]
	}
	if b.edited && (l.Op == semantic.Added || l.Op == semantic.Removed) {
		b.pad(b.indent - 2)
		b.put(look, view.Sign(l.Op), " ")
	} else {
		b.pad(b.indent)
	}
	b.pad(2 * view.Indent(l.Block()))
	if l.Op == semantic.Modified {
		return plain
	}
	return look
}

func (b textBody) line(l *semantic.Line) {
	const keywordWidth = 5 // that of GIVEN
	look, block := b.gutter(l), l.Block()
	if l.Relabelled() {
		b.spans(view.LeadSpans(l), look)
		b.pad(1)
	} else if lead := view.Lead(block); block.Keyword != "" {
		b.put(look, lead, spaces(max(keywordWidth-displayWidth(lead), 0)+1))
	} else if lead != "" {
		b.put(look, lead, " ")
	}
	b.margin()
	if l.Op == semantic.Modified {
		b.spans(l.Words, look)
	} else {
		b.put(look, block.Text)
	}
	if shift := view.ShiftPhrase(l); shift != "" {
		b.put(modified, "  ", shift)
	}
	b.end()
}

// spans writes edited text. The space before a changed word stays outside its marks.
func (v *textWriter) spans(spans []semantic.Span, look style) {
	for i, s := range spans {
		if s.Op == semantic.Unchanged {
			v.unchangedWords(s.Text, look, i > 0, i+1 < len(spans))
			continue
		}
		replaces := s.Op == semantic.Added && i > 0 && spans[i-1].Op == semantic.Removed
		replaced := s.Op == semantic.Removed && i+1 < len(spans) && spans[i+1].Op == semantic.Added
		spaced := leadsWithSpace(s) && (!replaces || leadsWithSpace(spans[i-1])) && (!replaced || leadsWithSpace(spans[i+1]))
		if spaced {
			s.Text = s.Text[1:]
		}
		if spaced && !replaces || replaces && v.coloured && (spaced || i == 1) {
			v.put(look, " ")
		}
		v.changedWords(s)
	}
}

// unchangedWords writes the unchanged text of an edited line. On a terminal, a long
// stretch of it is cut down to the sentences next to the edits before and after it.
func (v *textWriter) unchangedWords(text string, look style, afterEdit, beforeEdit bool) {
	const context, worthCutting = 40, 200 // bytes
	start, end := 0, len(text)
	if v.width > 0 && len(text) > worthCutting && afterEdit {
		start = context + strings.Index(text[context:]+". ", ". ") + len(".")
	}
	if v.width > 0 && len(text) > worthCutting && beforeEdit {
		end = strings.LastIndex(text[:len(text)-context], ". ") + len(".")
	}
	if v.width == 0 || !afterEdit && !beforeEdit || end-start < worthCutting {
		v.put(look, text)
		return
	}
	v.put(look, text[:start])
	v.put(aside, spaces(min(start, 1)), "⋯")
	v.put(look, text[end:])
}

func leadsWithSpace(s semantic.Span) bool { return len(s.Text) > 1 && s.Text[0] == ' ' }

func (v *textWriter) changedWords(s semantic.Span) {
	switch {
	case v.coloured && s.Op == semantic.Added:
		v.put(addedWord, s.Text)
	case v.coloured:
		v.put(removedWord, s.Text)
	case s.Op == semantic.Added:
		v.put(plain, "{+", s.Text, "+}")
	default:
		v.put(plain, "[-", s.Text, "-]")
	}
}

// table writes rows with their columns lined up, if they fit that way.
func (b textBody) table(rows []semantic.Line) {
	const widestColumn = 60
	var widths []int
	b.measureCells(rows, func(column, width int) {
		if column == len(widths) {
			widths = append(widths, 0)
		}
		widths[column] = max(widths[column], min(width, widestColumn))
	})
	needed := b.indent + 2*view.Indent(rows[0].Block())
	for _, width := range widths {
		needed += width + len(mdspec.CellSeparator)
	}
	if b.width > 0 && needed > b.width+len(mdspec.CellSeparator) {
		clear(widths)
	}
	for i := range rows {
		b.row(&rows[i], widths)
	}
}

// measureCells gives the width of each cell, by adding it to the line and then emptying the line.
func (b textBody) measureCells(rows []semantic.Line, f func(column, width int)) {
	for i := range rows {
		for column, cell := range rows[i].Cells() {
			f(column, b.cell(cell, plain))
			b.pieces = b.pieces[:0]
		}
	}
}

func (b textBody) cell(spans []semantic.Span, look style) (width int) {
	start := len(b.pieces)
	b.spans(spans, look)
	for _, p := range b.pieces[start:] {
		width += displayWidth(p.text)
	}
	return width
}

func (b textBody) row(l *semantic.Line, widths []int) {
	look, cells := b.gutter(l), l.Cells()
	if lead := view.LeadSpans(l); lead != nil {
		b.spans(lead, look)
		b.pad(1)
	}
	b.margin()
	for column, cell := range cells {
		gap, filler := widths[column]-b.cell(cell, look), " "
		if l.Block().Kind == mdspec.TableRule {
			filler = "-"
		}
		if last := column+1 == len(cells); !last || filler == "-" {
			b.put(look, strings.Repeat(filler, max(gap, 0)))
		}
		if column+1 < len(cells) {
			b.put(aside, mdspec.CellSeparator)
		}
	}
	if shift := view.ShiftPhrase(l); shift != "" {
		b.put(modified, "  ", shift)
	}
	b.end()
}
