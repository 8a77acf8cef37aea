package render

import (
	"slices"
	"strconv"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A side is one column of the page: it leaves out the other side's lines and words.
type side struct {
	class string
	omit  semantic.Op
}

var (
	oldSide  = side{"old", semantic.Added}
	newSide  = side{"new", semantic.Removed}
	onlySide = side{"only", omitNothing}
)

// single writes text that has one version, across the page.
func (p *page) single(lines []semantic.Line, class string) {
	if len(lines) > 0 {
		p.raw(`<div class="`, class, `">`)
		for r := range runs(lines, false) {
			p.run(r, onlySide)
		}
		p.raw("</div>\n")
	}
}

// sideBySide writes edited text in two columns. A row holds a table, a piece of
// code, one kept or modified line, or some removed lines beside their replacement.
func (p *page) sideBySide(lines []semantic.Line) {
	replaced := func(l semantic.Line) bool { return l.Op == semantic.Added || l.Op == semantic.Removed }
	for r := range runs(lines, true) {
		if r.kind == foldedRun {
			p.fold(r.foldedPhrase(), func() { p.single(r.lines, "text same") })
			continue
		}
		for rest := r.lines; len(rest) > 0; {
			n := 1
			for n < len(rest) && (r.kind != proseRun || replaced(rest[0]) && replaced(rest[n])) {
				n++
			}
			p.row(run{r.kind, rest[:n]})
			rest = rest[n:]
		}
	}
}

func (p *page) row(r run) {
	class := "row same"
	if slices.ContainsFunc(r.lines, func(l semantic.Line) bool { return l.Op != semantic.Unchanged }) {
		class = "row"
	}
	p.raw(`<div class="`, class, `">`)
	for _, s := range []side{oldSide, newSide} {
		p.raw(`<div class="`, s.class, `">`)
		p.run(run{r.kind, slices.DeleteFunc(slices.Clone(r.lines), func(l semantic.Line) bool { return l.Op == s.omit })}, s)
		p.raw("</div>")
	}
	p.raw("</div>\n")
}

func (p *page) run(r run, s side) {
	switch {
	case len(r.lines) == 0:
	case r.kind == tableRun:
		p.table(r.lines, s)
	case r.kind == codeRun:
		p.code(r.lines, s)
	default:
		for i := range r.lines {
			p.line(&r.lines[i], s)
		}
	}
}

// lineClass marks a line as changed, except where the whole part is and says so.
func lineClass(l *semantic.Line, s side) string {
	if s != onlySide && l.Op != semantic.Unchanged {
		return "changed"
	}
	return "kept"
}

func (p *page) line(l *semantic.Line, s side) {
	b := l.Block()
	if s == oldSide {
		b = l.Before
	}
	p.raw(`<p class="line `, lineClass(l, s), `" style="--level:`, strconv.Itoa(level(b)), `">`)
	if lead := leadSpans(l); lead != nil {
		p.raw(`<span class="lead`, tagFor(b.Keyword != "", " keyword"), `">`)
		inlineHTML(&p.Builder, lead, s.omit, escapeHTML)
		p.raw("</span> ")
	}
	within(&p.Builder, "span", func() {
		within(&p.Builder, tagFor(b.Kind == mdspec.Heading, "strong"), func() { inlineHTML(&p.Builder, l.Spans(), s.omit, escapeHTML) })
		if shift := shiftPhrase(l); shift != "" && s == newSide {
			p.element("span", "badge", shift)
		}
	})
	p.raw("</p>")
}

func (p *page) table(rows []semantic.Line, s side) {
	p.raw(`<div class="scroll"><table>`)
	for i := range rows {
		class := lineClass(&rows[i], s)
		if rows[i].Block().Kind == mdspec.TableRule && class == "kept" {
			continue
		}
		p.raw(`<tr class="`, class, `">`)
		for _, cell := range rows[i].Cells() {
			within(&p.Builder, cellTag(rows, i), func() { inlineHTML(&p.Builder, cell, s.omit, escapeHTML) })
		}
		p.raw("</tr>")
	}
	p.raw("</table></div>")
}

func (p *page) code(lines []semantic.Line, s side) {
	p.raw("<pre>")
	for i := range lines {
		l, class := &lines[i], lineClass(&lines[i], s)
		if l.Block().Kind == mdspec.Fence && class == "kept" {
			p.element("span", "language", l.Block().Text[len("```"):])
			continue
		}
		p.raw(`<span class="`, class, `">`)
		for _, span := range l.Spans() {
			if span.Op != s.omit {
				within(&p.Builder, spanTag(span), func() { p.raw(escapeHTML(span.Text)) })
			}
		}
		p.raw("\n</span>")
	}
	p.raw("</pre>")
}
