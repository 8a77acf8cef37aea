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

// contents is what a page shows, in that order. Any of it but the title may be empty.
type contents struct {
	origin    Origin
	title     string
	commit    *view.Commit
	firstTask string
	blocked   []view.Verdict
	archived  string
	remarks   []string
	proposals []view.Proposal
	verdicts  []view.Verdict
	findings  []view.Finding
	// findingsLead puts the findings above the verdicts, and folds none of them.
	findingsLead bool
	files        []view.File
}

func reportContents(r *view.Report, blocked []view.Verdict, findings []view.Finding, origin Origin) contents {
	return contents{
		origin: origin, title: r.Headline(blocked), commit: r.Commit, blocked: blocked, archived: r.Archived,
		remarks: r.Remarks(), proposals: r.Proposals, findings: findings, files: r.Files,
	}
}

func writeHTML(w io.Writer, r *view.Report, origin Origin) error {
	return writePage(w, reportContents(r, r.Blocked(), r.Findings(), origin))
}

func writeHTMLChanges(w io.Writer, r *view.ChangeReport, origin Origin) error {
	c := reportContents(r.Report, r.Blocked(), r.Findings(), origin)
	c.verdicts = r.Verdicts
	return writePage(w, c)
}

func writeHTMLCheck(w io.Writer, c *view.Check, origin Origin) error {
	return writePage(w, contents{
		origin: origin, title: c.Total, firstTask: c.FirstTask, blocked: view.Blocked(c.Verdicts), remarks: c.Notes,
		proposals: c.Proposals, verdicts: c.Verdicts, findings: c.Findings, findingsLead: true, files: c.Diff.Files,
	})
}

func writePage(w io.Writer, c contents) error {
	p := &page{out: bufio.NewWriterSize(w, 16<<10), anchors: view.NewAnchors(c.files)}
	p.raw(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>`, escapeHTML(onlyIf(c.origin.Repository != "", c.origin.Repository+": ")+c.title), "</title>\n<style>\n", styleSheet, "</style>\n</head>\n<body>\n")
	p.opening(c)
	for i := range c.files {
		p.file(&c.files[i])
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
	p.raw("</h2>\n")
	p.element("p", "aside remarks", f.Remarks)
	if f.HeadingOnly() && f.Unchanged().Phrase == "" {
		p.raw("</section>\n")
		return
	}
	p.raw(`<details open="" class="content">`)
	p.element("summary", "aside", "Hide or show this file")
	p.blockers(f.OtherBlockers())
	for part := range f.Parts() {
		p.columnsLabelled = false
		p.part(&part, "h3")
		p.send()
	}
	if u := f.Unchanged(); u.Phrase != "" {
		p.fold(u.Phrase, func() {
			p.section("rest", p.anchors.Unchanged(f))
			p.excerpts(u.Excerpts(), "h3", p.anchors.File(f))
			p.raw("</section>")
		})
	} else if first, phrase := f.UnchangedElsewhere(); first != nil {
		within(&p.Builder, "p", func() { p.link(p.anchors.Unchanged(first), "aside", phrase) })
	}
	for _, e := range f.LeftOut() {
		p.fold(e.Title+": "+view.LeftOutTag, func() { p.excerpts([]view.Excerpt{e}, "h3", "") })
	}
	p.raw("</details></section>\n")
}

func (p *page) blockers(blockers []view.Finding) {
	for _, b := range blockers {
		p.element("p", "blocker", "Blocks the archive: "+b.Message)
	}
}

func (p *page) fold(summary string, content func()) {
	p.raw(`<details class="fold"><summary class="aside">`)
	p.inline(summary)
	p.raw("</summary>")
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
	for _, child := range part.Children {
		if len(part.Blockers) > 0 && part.Op == semantic.Modified && child.Op == semantic.Removed {
			child.Tags = append(child.Tags, view.DroppedTag)
		}
		p.part(&child, "h4")
	}
	if u := part.Unchanged; u.Phrase != "" {
		p.fold(u.Phrase, func() { p.excerpts(u.Excerpts(), "h4", p.anchors.Part(part)) })
	}
	p.raw("</section>\n")
}

func (p *page) heading(part *view.Part, tag string) {
	p.raw("<", tag, ">")
	p.element("span", "sign", cmp.Or(onlyIf(len(part.Blockers) > 0, view.BlockedMark), strings.TrimSpace(view.Sign(part.Op))))
	p.element("span", "label", part.Label)
	if part.OldName != "" {
		within(&p.Builder, "del", func() { p.inline(part.OldName) })
		p.raw(" → ")
	}
	p.inline(part.Name)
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

// excerpts writes parts as they are. They have links, unless the anchor of their parent is "".
func (p *page) excerpts(excerpts []view.Excerpt, tag, parent string) {
	for i, anchor := range p.anchors.Excerpts(excerpts, parent) {
		p.section("part unchanged", anchor)
		p.raw("<", tag, ">")
		p.inline(excerpts[i].Title)
		p.permalink(anchor)
		p.raw("</", tag, ">")
		p.oneColumn(p.reader.Runs(excerpts[i].Text), "text")
		p.excerpts(excerpts[i].Children, "h4", anchor)
		p.raw("</section>\n")
		p.send()
	}
}

// inline writes a line of Markdown, with its code spans and bold.
func (p *page) inline(text string) {
	if strings.ContainsAny(text, "`*") {
		inlineHTML(&p.Builder, []semantic.Span{{Text: text}}, omitNothing, escapeHTML)
	} else {
		p.raw(escapeHTML(text))
	}
}
