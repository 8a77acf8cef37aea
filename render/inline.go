package render

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A face is the inline formatting of one byte of Markdown, as a set of flags.
type face uint8

const (
	codeFace face = 1 << iota
	strongFace
	markupFace // a backtick or an asterisk that only starts or ends the formatting
)

// faces returns the face of each byte of a line. It reads only code spans and bold.
// Other markup, links above all, stays visible as it was typed.
func faces(text string) []face {
	all := make([]face, len(text))
	paint := func(start, end, marks int, f face) {
		for i := start; i < end; i++ {
			all[i] |= f
			if i < start+marks || i >= end-marks {
				all[i] |= markupFace
			}
		}
	}
	for start, end := range mdspec.CodeSpans(text) {
		paint(start, end, end-start-len(strings.TrimLeft(text[start:end], "`")), codeFace)
	}
	opening := -1
	for i := 0; i+1 < len(text); i++ {
		switch {
		case text[i:i+2] != "**" || all[i] != 0:
			continue
		case opening >= 0 && i > opening+2 && text[i-1] != ' ':
			paint(opening, i+2, 2, strongFace)
			opening = -1
		case i+2 < len(text) && text[i+2] != ' ' && (i == 0 || text[i-1] != '/'):
			opening = i
		}
		i++
	}
	return all
}

// inlineHTML writes edited text with del, ins, code and strong elements, and
// without the spans whose operation is omit. Backticks and asterisks are hidden, unless the edit is only to them.
func inlineHTML(out *strings.Builder, spans []semantic.Span, omit semantic.Op, escape func(string) string) {
	var old, fresh strings.Builder
	for _, s := range spans {
		if s.Op != semantic.Added {
			old.WriteString(s.Text)
		}
		if s.Op != semantic.Removed {
			fresh.WriteString(s.Text)
		}
	}
	oldFaces, freshFaces := faces(old.String()), faces(fresh.String())
	for i, s := range spans {
		if i == 1 && omit == omitNothing && s.Op == semantic.Added && spans[0].Op == semantic.Removed {
			out.WriteByte(' ') // as between any other word and its replacement
		}
		own := freshFaces
		if s.Op == semantic.Removed || s.Op == semantic.Unchanged && omit == semantic.Added {
			own = oldFaces
		}
		if s.Op != omit {
			writeSpan(out, s, own[:len(s.Text)], escape)
		}
		if s.Op != semantic.Added {
			oldFaces = oldFaces[len(s.Text):]
		}
		if s.Op != semantic.Removed {
			freshFaces = freshFaces[len(s.Text):]
		}
	}
}

// omitNothing is an operation that no span has.
const omitNothing = semantic.Modified

func writeSpan(out *strings.Builder, s semantic.Span, faces []face, escape func(string) string) {
	tag := spanTag(s)
	if tag != "" && leadsWithSpace(s) && faces[0]&codeFace == 0 {
		out.WriteByte(' ')
		s.Text, faces = s.Text[1:], faces[1:]
	}
	showMarkup := tag != "" && strings.Trim(s.Text, "`* ") == ""
	within(out, tag, func() {
		for start, end := 0, 0; start < len(faces); start = end {
			for end < len(faces) && faces[end] == faces[start] {
				end++
			}
			if f := faces[start]; f&markupFace == 0 || showMarkup {
				within(out, onlyIf(f&strongFace != 0, "strong"), func() {
					within(out, onlyIf(f&codeFace != 0, "code"), func() { out.WriteString(escape(s.Text[start:end])) })
				})
			}
		}
	})
}

func spanTag(s semantic.Span) string {
	return [...]string{semantic.Added: "ins", semantic.Removed: "del"}[s.Op]
}

// onlyIf returns text, or "" if it is not wanted.
func onlyIf(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}

// within writes content inside an element, or bare if tag is "".
func within(out *strings.Builder, tag string, content func()) {
	if tag != "" {
		out.WriteString("<" + tag + ">")
		defer out.WriteString("</" + tag + ">")
	}
	content()
}

// cellTag returns the element for the cells of one row of a table.
func cellTag(rows []semantic.Line, i int) string {
	if view.IsHeaderRow(rows, i) {
		return "th"
	}
	return "td"
}

// rowCells returns the cells of a table row. An edit of the row's quote marks or list marker goes into the first.
func rowCells(row *semantic.Line) [][]semantic.Span {
	cells := row.Cells()
	if row.Relabelled() {
		cells[0] = slices.Concat(view.LeadSpans(row), []semantic.Span{{Text: " "}}, cells[0])
	}
	return cells
}
