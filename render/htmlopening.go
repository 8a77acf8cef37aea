package render

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
)

// This file writes what stands above the files of a page: the header, the index, the changes and the findings.

const legend = `<p class="legend aside">` +
	`<span><span class="sign added">+</span>added</span> <span><span class="sign removed">-</span>removed</span> ` +
	`<span><span class="sign modified">~</span>modified</span> <span><span class="sign moved">→</span>moved</span> ` +
	`<span><span class="sign blocked">` + view.BlockedMark + `</span>blocks the archive</span> ` +
	`<span><del>old words</del> <ins>new words</ins></span></p>`

// line returns the origin in one line.
func (o Origin) line() string {
	parts := []string{o.Repository, o.Revisions, onlyIf(o.Before != "", "before: "+o.Before), onlyIf(o.After != "", "after: "+o.After)}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " · ")
}

// openReportPage writes the page of a report, up to the start of its main content.
func openReportPage(w io.Writer, r *view.Report, blocked []view.Verdict, origin Origin) *page {
	p := openPage(w, r.Title()+onlyIf(len(blocked) > 0, "; "+view.Plural(len(blocked), "change")+" blocked"), r.Files, origin)
	if c := r.Commit; c != nil {
		p.element("p", "commit", c.Subject)
		p.element("p", "aside", c.Short+" · "+c.Author+" · "+c.Date)
	}
	p.blockedChanges(blocked)
	p.element("p", "aside", r.Archived)
	p.endHeader(r.Remarks(), r.Files)
	return p
}

// endHeader writes the rest of the header and the index, and starts the main content.
func (p *page) endHeader(remarks []string, files []view.File) {
	p.element("p", "aside", strings.Join(remarks, " · "))
	p.raw(onlyIf(len(files) > 0, legend), "</header>\n")
	p.index(files)
	p.raw("<main>\n")
}

func (p *page) blockedChanges(blocked []view.Verdict) {
	if len(blocked) == 0 {
		return
	}
	p.raw(`<p class="blocked-changes error">`, view.BlockedMark, " Blocked: ")
	for i, v := range blocked {
		p.raw(onlyIf(i > 0, ", "))
		p.link(p.anchors.Change(v), "change", v.Name)
	}
	p.raw("</p>")
}

// proposals writes the reason for each change that gives one.
func (p *page) proposals(proposals []view.Proposal) {
	for _, proposal := range proposals {
		if proposal.Why != "" {
			p.raw(`<p class="why"><b>`, escapeHTML(proposal.Title), "</b>: ", escapeHTML(proposal.Why), "</p>\n")
		}
	}
}

func (p *page) changeTable(verdicts []view.Verdict) {
	if len(verdicts) == 0 {
		return
	}
	p.raw(`<table class="changes"><tr><th>Change</th><th>Requirements</th><th>Verdict</th></tr>`, "\n")
	for _, v := range view.BlockedFirst(verdicts) {
		p.raw("<tr><td>")
		p.link(p.anchors.Change(v), "change", v.Name)
		p.raw("</td><td>")
		p.tallies(v.Tallies)
		p.raw("</td>")
		p.element("td", "verdict "+cmp.Or(onlyIf(!v.Applies, "error"), onlyIf(v.NeedsAttention, "warning"), "applies"), v.Mark()+" "+v.Phrase)
		p.raw("</tr>\n")
	}
	p.raw("</table>\n")
}

func (p *page) index(files []view.File) {
	p.raw(`<nav aria-label="Specs">`, "\n")
	for _, f := range files {
		p.raw(`<a href="#`, escapeHTML(p.anchors.File(&f)), `">`)
		p.element("span", "name "+string(f.Status), f.ShortName)
		p.tallies(f.Tallies)
		p.raw("</a>\n")
	}
	p.raw("</nav>\n")
}

func (p *page) findings(findings []view.Finding) {
	if len(findings) == 0 {
		return
	}
	slices.SortStableFunc(findings, func(a, b view.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	p.section("findings", "")
	p.element("h2", "count", "Findings: "+view.CountBySeverity(findings))
	open := min(len(findings), view.OpenFindings)
	list := func(some []view.Finding) {
		for _, f := range some {
			p.finding(f)
		}
	}
	list(findings[:open])
	if rest := findings[open:]; len(rest) > 0 {
		p.fold(strconv.Itoa(len(rest))+" more", func() { list(rest) })
	}
	p.raw("</section>\n")
}

func (p *page) finding(f view.Finding) {
	p.raw(`<p class="finding">`)
	p.element("span", "badge "+f.Severity.String(), f.Severity.String())
	p.raw(" ", escapeHTML(f.Headline), " ")
	if anchor := p.anchors.Finding(f); anchor != "" {
		p.link(anchor, "aside", f.ShortPlace())
	} else {
		p.element("span", "aside", f.Place())
	}
	p.element("span", "aside", " · "+f.ID)
	for _, detail := range f.Details {
		p.element("span", "detail", detail)
	}
	p.raw("</p>\n")
}
