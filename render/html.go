package render

import (
	"bufio"
	_ "embed" // for the style sheet
	"html"
	"io"
	"strconv"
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
	out *bufio.Writer
	// anchors numbers the files by their paths.
	anchors map[string]int
	reader  view.Reader
}

func writeHTML(w io.Writer, r *view.Report) error {
	p := page{out: bufio.NewWriterSize(w, 16<<10), anchors: map[string]int{}}
	title := r.Title()
	p.raw(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>`, escapeHTML(title), "</title>\n<style>\n", styleSheet, "</style>\n</head>\n<body>\n")
	p.header(r, title)
	p.index(r.Files)
	p.raw("<main>\n")
	p.findings(r.Findings())
	if r.IsCheck() {
		p.verdicts(r.Verdicts)
	}
	for i := range r.Files {
		p.file(&r.Files[i], i)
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

func (p *page) header(r *view.Report, title string) {
	p.raw("<header>")
	p.element("h1", "total", title)
	if c := r.Commit; c != nil {
		p.element("p", "commit", c.Subject)
		p.element("p", "aside", c.Short()+" · "+c.Author+" · "+c.Date.Format(view.DateLayout))
	}
	p.element("p", "commit", r.FirstStep())
	if !r.IsCheck() {
		p.verdicts(r.Verdicts)
	}
	p.element("p", "aside", strings.Join(r.Remarks(), " · "))
	p.raw("</header>\n")
}

func (p *page) verdicts(verdicts []view.Verdict) {
	for _, v := range verdicts {
		if v.Applies {
			p.element("p", "verdict added", "✓ "+v.Text)
		} else {
			p.element("p", "verdict removed", "✗ "+v.Text)
		}
	}
}

func (p *page) index(files []view.File) {
	p.raw(`<nav aria-label="Specs">`, "\n")
	for i, f := range files {
		p.anchors[f.Path] = i
		p.raw(`<a href="#spec-`, strconv.Itoa(i), `">`)
		p.element("span", "name "+string(f.Status), f.ShortName)
		p.tallies(f.Tallies)
		p.raw("</a>\n")
	}
	p.raw("</nav>\n")
}

func (p *page) tallies(tallies []view.Tally) {
	for _, t := range tallies {
		p.element("span", "tally "+t.Op.String(), t.Text)
	}
}

func (p *page) findings(findings []view.Finding) {
	if len(findings) == 0 {
		return
	}
	p.raw(`<section class="findings">`)
	p.element("h2", "count", view.Plural(len(findings), "finding"))
	for i, f := range findings {
		if i == view.OpenFindings {
			p.raw("<details>")
			p.element("summary", "aside", strconv.Itoa(len(findings)-i)+" more")
		}
		p.finding(f)
	}
	if len(findings) > view.OpenFindings {
		p.raw("</details>")
	}
	p.raw("</section>\n")
}

func (p *page) finding(f view.Finding) {
	p.raw(`<p class="finding">`)
	p.element("span", "badge "+f.Severity.String(), f.ID)
	p.raw(" ", escapeHTML(f.Headline), " ")
	if anchor, ok := p.anchors[f.Path]; ok {
		p.raw(`<a href="#spec-`, strconv.Itoa(anchor), `">`)
		p.element("span", "aside", f.ShortPlace())
		p.raw("</a>")
	} else {
		p.element("span", "aside", f.Place())
	}
	for _, detail := range f.Details {
		p.element("span", "detail", detail)
	}
	p.raw("</p>\n")
}

func (p *page) file(f *view.File, index int) {
	p.raw(`<details class="file" open id="spec-`, strconv.Itoa(index), `"><summary>`)
	p.element("h2", "path", f.Path)
	p.tallies(f.Tallies)
	p.element("span", "aside", f.Remarks)
	p.raw("</summary>\n")
	for part := range f.Parts() {
		p.part(&part, "h3")
		p.send()
	}
	p.unchanged(f.Unchanged(), "h3")
	for _, e := range f.LeftOut() {
		p.fold(e.Title+": "+view.LeftOutTag, func() { p.excerpt(e, "h3") })
	}
	p.raw("</details>\n")
}

func (p *page) fold(summary string, content func()) {
	p.raw(`<details class="fold">`)
	p.element("summary", "aside", summary)
	content()
	p.raw("</details>\n")
}

// part writes a part and its children. tag is the element for its heading.
func (p *page) part(part *view.Part, tag string) {
	p.raw(`<section class="part `, part.Op.String(), `">`)
	p.heading(part, tag)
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
	p.element("span", "sign", strings.TrimSpace(view.Sign(part.Op)))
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
	p.raw("</", tag, ">\n")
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
	p.raw(`<section class="part unchanged">`)
	p.element(tag, "name", e.Title)
	p.oneColumn(p.reader.Runs(e.Text), "text")
	for _, child := range e.Children {
		p.excerpt(child, "h4")
	}
	p.raw("</section>\n")
}
