package render

import (
	"bufio"
	"cmp"
	_ "embed" // for the style sheet
	"html"
	"io"
	"strings"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

//go:embed html.css
var styleSheet string

// A page is one HTML file. It has no script, and its policy lets it load nothing.
type page struct {
	// Builder holds the markup that has not gone to out yet.
	strings.Builder
	out     *bufio.Writer
	anchors *view.Anchors
	reader  view.Reader
	// columnsLabelled reports that the current top-level part has the labels "Before" and "After".
	columnsLabelled bool
}

func writeHTML(w io.Writer, r *view.Report, origin Origin) error {
	p := openReportPage(w, r, r.Blocked(), origin)
	p.proposals(r.Proposals)
	p.findings(r.Findings())
	return p.close(r.Files)
}

func writeHTMLChanges(w io.Writer, r *view.ChangeReport, origin Origin) error {
	p := openReportPage(w, r.Report, r.Blocked(), origin)
	p.changeTable(r.Verdicts)
	p.findings(r.Findings())
	return p.close(r.Files)
}

func writeHTMLCheck(w io.Writer, c *view.Check, origin Origin) error {
	p := openPage(w, c.Total, c.Diff.Files, origin)
	p.element("p", "commit", c.FirstTask)
	p.blockedChanges(view.Blocked(c.Verdicts))
	p.endHeader(c.Notes, c.Diff.Files)
	p.proposals(c.Proposals)
	p.findings(c.Findings)
	p.changeTable(c.Verdicts)
	return p.close(c.Diff.Files)
}

// openPage writes a page that will show some files, up to its heading.
func openPage(w io.Writer, title string, files []view.File, origin Origin) *page {
	p := &page{out: bufio.NewWriterSize(w, 16<<10), anchors: view.NewAnchors(files)}
	p.raw(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>`, escapeHTML(onlyIf(origin.Repository != "", origin.Repository+": ")+title), "</title>\n<style>\n", styleSheet, "</style>\n</head>\n<body>\n")
	p.raw("<header>")
	p.element("p", "origin", origin.line())
	p.element("h1", "total", title)
	return p
}

// close writes the files, and ends the page.
func (p *page) close(files []view.File) error {
	for i := range files {
		p.file(&files[i])
		p.send()
	}
	p.raw("</main>\n</body>\n</html>\n")
	p.send()
	return p.out.Flush()
}

// send passes on the markup so far, so that a large page is never whole in memory.
func (p *page) send() {
	_, _ = p.out.WriteString(p.String()) // Flush reports any error
	p.Reset()
}

func escapeHTML(text string) string { return html.EscapeString(Escape(text)) }

// raw writes markup as it is. Text from a spec must go through element or escapeHTML.
func (p *page) raw(markup ...string) {
	for _, m := range markup {
		p.WriteString(m)
	}
}

// element writes text in an element, unless it is empty.
func (p *page) element(tag, class, text string) {
	if text != "" {
		p.raw("<", tag, ` class="`, class, `">`, escapeHTML(text), "</", tag, ">")
	}
}

// link writes text as a link to an anchor of the page, or as it is if the anchor is "".
func (p *page) link(anchor, class, text string) {
	if anchor == "" {
		p.element("span", class, text)
	} else {
		p.raw(`<a class="`, class, `" href="#`, escapeHTML(anchor), `">`, escapeHTML(text), "</a>")
	}
}

// section opens a section. The anchor may be "".
func (p *page) section(class, anchor string) {
	p.raw(`<section class="`, class, `"`, onlyIf(anchor != "", ` id="`+escapeHTML(anchor)+`"`), ">")
}

func (p *page) tallies(tallies []view.Tally) {
	for _, t := range tallies {
		p.element("span", "tally "+t.Op.String(), t.Text)
	}
}

// file writes a file. Its heading sticks to the top of the window, but the control that folds
// it does not: folding from the middle of a file would leave the reader far below it.
func (p *page) file(f *view.File) {
	p.section("file", p.anchors.File(f))
	p.raw("<h2>")
	p.link(p.anchors.File(f), "path", f.Path)
	p.tallies(f.Tallies)
	p.raw("</h2>\n", `<details open="" class="content">`)
	p.element("summary", "aside", cmp.Or(f.Remarks, "Edits"))
	p.blockers(f.OtherBlockers())
	for part := range f.Parts() {
		p.columnsLabelled = false
		p.part(&part, "h3")
		p.send()
	}
	p.unchanged(f.Unchanged(), "h3")
	for _, e := range f.LeftOut() {
		p.fold(e.Title+": "+view.LeftOutTag, func() { p.excerpt(e, "h3") })
	}
	p.raw("</details></section>\n")
}

func (p *page) blockers(blockers []view.Finding) {
	for _, b := range blockers {
		p.element("p", "blocker", "Blocks the archive: "+b.Message)
	}
}

func (p *page) fold(summary string, content func()) {
	p.raw(`<details class="fold">`)
	p.element("summary", "aside", summary)
	content()
	p.raw("</details>\n")
}

// part writes a part and its children. tag is the element for its heading.
func (p *page) part(part *view.Part, tag string) {
	p.section("part "+part.Op.String()+onlyIf(len(part.Blockers) > 0, " blocked"), p.anchors.Part(part))
	p.heading(part, tag)
	p.blockers(part.Blockers)
	p.oneColumn(p.reader.Runs(part.Note), "note")
	if part.Text.Edited() {
		p.sideBySide(p.reader.Runs(part.Text))
	} else {
		p.oneColumn(p.reader.Runs(part.Text), "text")
	}
	p.oneColumn(p.reader.Runs(part.Context), "text same")
	for i := range part.Children {
		p.part(&part.Children[i], "h4")
	}
	p.unchanged(part.Unchanged, "h4")
	p.raw("</section>\n")
}

func (p *page) heading(part *view.Part, tag string) {
	p.raw("<", tag, ">")
	p.element("span", "sign", cmp.Or(onlyIf(len(part.Blockers) > 0, view.BlockedMark), strings.TrimSpace(view.Sign(part.Op))))
	p.element("span", "label", part.Label)
	if part.OldName != "" {
		p.element("del", "name", part.OldName)
		p.raw(" → ")
	}
	inlineHTML(&p.Builder, []semantic.Span{{Text: part.Name}}, omitNothing, escapeHTML)
	for _, text := range part.Tags {
		p.element("span", "badge", text)
	}
	for _, brief := range part.Briefs {
		p.element("span", "badge info", brief.Text)
	}
	p.permalink(p.anchors.Part(part))
	p.raw("</", tag, ">\n")
}

func (p *page) permalink(anchor string) {
	if anchor != "" {
		p.raw(`<a class="permalink" aria-label="Link to this part" href="#`, escapeHTML(anchor), `">#</a>`)
	}
}

func (p *page) unchanged(u view.Unchanged, tag string) {
	if u.Phrase == "" {
		return
	}
	p.fold(u.Phrase, func() {
		for _, e := range u.Excerpts() {
			p.excerpt(e, tag)
		}
	})
}

func (p *page) excerpt(e view.Excerpt, tag string) {
	p.section("part unchanged", p.anchors.Excerpt(e))
	p.raw("<", tag, ">", escapeHTML(e.Title))
	p.permalink(p.anchors.Excerpt(e))
	p.raw("</", tag, ">")
	p.oneColumn(p.reader.Runs(e.Text), "text")
	for _, child := range e.Children {
		p.excerpt(child, "h4")
	}
	p.raw("</section>\n")
}
