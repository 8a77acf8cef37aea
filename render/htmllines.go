package render

import (
	"slices"
	"strconv"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A column shows one version of a text: it leaves out the other version's lines and words.
type column struct {
	class string
	omit  semantic.Op
}

var (
	oldColumn  = column{"old", semantic.Added}
	newColumn  = column{"new", semantic.Removed}
	onlyColumn = column{"only", omitNothing}
	// editedTable shows both versions in place, since half a page may be too narrow to show the changed cell.
	editedTable = column{"both", omitNothing}
)

// oneColumn writes text that has one version, across the page.
func (p *page) oneColumn(runs []view.Run, class string) {
	if len(runs) > 0 {
		p.raw(`<div class="`, class, `">`)
		for _, r := range runs {
			p.run(r, onlyColumn)
		}
		p.raw("</div>\n")
	}
}

// sideBySide writes edited text. A table stays in one piece across the page, and the rest stands in two columns.
func (p *page) sideBySide(runs []view.Run) {
	for len(runs) > 0 {
		switch r := runs[0]; r.Kind {
		case view.TableRun:
			var table []view.Run
			table, runs = view.CutTable(runs)
			p.table(table, editedTable)
			continue
		case view.FoldedRun:
			p.fold(r.FoldedPhrase(), func() { p.oneColumn(r.Unfolded(), "text same") })
		default:
			p.rows(r)
		}
		runs = runs[1:]
	}
}

// rows writes a run in two columns. A row holds a piece of code, one kept or modified line, or some removed lines beside their replacement.
func (p *page) rows(r view.Run) {
	if !p.columnsLabelled {
		p.raw(`<div class="row labels"><div>Before</div><div>After</div></div>`)
		p.columnsLabelled = true
	}
	replaced := func(l semantic.Line) bool { return l.Op == semantic.Added || l.Op == semantic.Removed }
	for rest := r.Lines; len(rest) > 0; {
		n := 1
		for n < len(rest) && (r.Kind != view.ProseRun || replaced(rest[0]) && replaced(rest[n])) {
			n++
		}
		p.row(view.Run{Kind: r.Kind, Lines: rest[:n]})
		rest = rest[n:]
	}
}

func (p *page) row(r view.Run) {
	class := "row same"
	if slices.ContainsFunc(r.Lines, func(l semantic.Line) bool { return l.Op != semantic.Unchanged }) {
		class = "row"
	}
	p.raw(`<div class="`, class, `">`)
	for _, c := range []column{oldColumn, newColumn} {
		p.raw(`<div class="`, c.class, `">`)
		p.run(view.Run{Kind: r.Kind, Lines: slices.DeleteFunc(slices.Clone(r.Lines), func(l semantic.Line) bool { return l.Op == c.omit })}, c)
		p.raw("</div>")
	}
	p.raw("</div>\n")
}

func (p *page) run(r view.Run, c column) {
	switch {
	case len(r.Lines) == 0:
	case r.Kind == view.TableRun:
		p.table([]view.Run{r}, c)
	case r.Kind == view.CodeRun:
		p.code(r.Lines, c)
	default:
		for i := range r.Lines {
			p.line(&r.Lines[i], c)
		}
	}
}

// lineClass marks a line as changed, except in a text with one version, whose part has the colour.
func lineClass(l *semantic.Line, c column) string {
	if c != onlyColumn && l.Op != semantic.Unchanged {
		return "changed"
	}
	return "kept"
}

func (p *page) line(l *semantic.Line, c column) {
	b := l.Block()
	lead := view.LeadSpans(l)
	if c == oldColumn {
		b = l.Before
	}
	if c == oldColumn && !l.Relabelled() { // an item may have had another number
		lead = view.LeadSpans(&semantic.Line{Before: b})
	}
	p.raw(`<p class="line `, lineClass(l, c), `" style="--level:`, strconv.Itoa(view.Indent(b)), `">`)
	if lead != nil {
		p.raw(`<span class="lead`, onlyIf(b.Keyword != "", " keyword"), `">`)
		inlineHTML(&p.Builder, lead, c.omit, escapeHTML)
		p.raw("</span> ")
	}
	within(&p.Builder, "span", func() {
		within(&p.Builder, onlyIf(b.Kind == mdspec.Heading, "strong"), func() { inlineHTML(&p.Builder, l.Spans(), c.omit, escapeHTML) })
		p.shift(l, c)
	})
	p.raw("</p>")
}

// shift says, in the new column, that a line has moved into or out of a list.
func (p *page) shift(l *semantic.Line, c column) {
	if c == newColumn {
		p.element("span", "badge", view.ShiftPhrase(l))
	}
}

func (p *page) code(lines []semantic.Line, c column) {
	p.raw("<pre>")
	for i := range lines {
		l, class := &lines[i], lineClass(&lines[i], c)
		if l.Block().Kind == mdspec.Fence && class == "kept" {
			p.element("span", "language", l.Block().Text[len("```"):])
			continue
		}
		p.raw(`<span class="`, class, `">`)
		if l.Relabelled() {
			inlineHTML(&p.Builder, view.LeadSpans(l), c.omit, escapeHTML)
			p.raw(" ")
		}
		for _, span := range l.Spans() {
			if span.Op != c.omit {
				within(&p.Builder, spanTag(span), func() { p.raw(escapeHTML(span.Text)) })
			}
		}
		p.shift(l, c)
		p.raw("\n</span>")
	}
	p.raw("</pre>")
}
