package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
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

// The anchors of the page's own sections. That of a file or a part never starts with a dot.
const toVerdicts, toFindings, toRemovals, toSpecs = ".verdicts", ".findings", ".removals", ".specs"

// opening writes all that stands above the files.
func (p *page) opening(c contents) {
	others, removed := view.CutRemovals(c.findings, c.files)
	slices.SortStableFunc(others, func(a, b view.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	findings, removals := p.anchors.Link(others), p.anchors.Link(removed)
	p.raw("<header>")
	p.skipLinks([]skipLink{
		{toVerdicts, "Verdicts", len(c.verdicts)}, {toFindings, "Findings", len(findings)}, {toRemovals, "Removals", len(removals)}, {toSpecs, "Specs", len(c.files)},
	})
	p.header(c)
	p.raw("</header>\n")
	p.index(c.files, findings)
	p.raw("<main>\n")
	p.proposals(c.proposals)
	if c.findingsLead {
		p.findings(findings, len(findings))
		p.removals(removals)
		p.changeTable(c.verdicts)
	} else {
		p.changeTable(c.verdicts)
		p.findings(findings, view.OpenFindings)
		p.removals(removals)
	}
	if len(c.files) > 0 {
		p.raw(`<div id="`, toSpecs, `" class="specs">`, legend, "</div>\n")
	}
}

// A skipLink leads to a section of the page, if that has any items.
type skipLink struct {
	anchor, text string
	items        int
}

// skipLinks writes the first stops of the Tab key, which lead past the index.
func (p *page) skipLinks(links []skipLink) {
	if links = slices.DeleteFunc(links, func(l skipLink) bool { return l.items == 0 }); len(links) == 0 {
		return
	}
	p.raw(`<p class="skip aside">Skip to:`)
	for _, l := range links {
		p.raw(" ")
		p.link(l.anchor, "section", l.text+" ("+strconv.Itoa(l.items)+")")
	}
	p.raw("</p>")
}

func (p *page) header(c contents) {
	p.element("p", "origin", c.origin.line())
	p.element("h1", "total", c.title)
	if commit := c.commit; commit != nil {
		p.element("p", "commit", commit.Subject)
		p.element("p", "aside", commit.Short+" · "+commit.Author+" · "+commit.Date)
	}
	p.element("p", "commit", c.firstTask)
	p.blockedChanges(c.blocked)
	p.element("p", "aside", c.archived)
	p.element("p", "aside", strings.Join(c.remarks, " · "))
}

func (p *page) blockedChanges(blocked []view.Verdict) {
	if len(blocked) == 0 {
		return
	}
	p.raw(`<p class="blocked-changes error">`, view.BlockedMark, " Blocked: ")
	for i, v := range blocked {
		p.raw(onlyIf(i > 0, ", "))
		p.link(cmp.Or(p.anchors.Change(v), toVerdicts), "change", v.Name)
	}
	p.raw("</p>")
}

// proposals writes the reason for each change that gives one.
func (p *page) proposals(proposals []view.Proposal) {
	for _, proposal := range proposals {
		if proposal.Why != "" {
			p.raw(`<p class="why"><b>`, escapeHTML(proposal.Title), "</b>: ")
			p.inline(proposal.Why)
			p.raw("</p>\n")
		}
	}
}

func (p *page) changeTable(verdicts []view.Verdict) {
	if len(verdicts) == 0 {
		return
	}
	p.raw(`<table class="changes" id="`, toVerdicts, `"><tr><th>Change</th><th>Requirements</th><th>Verdict</th></tr>`, "\n")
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

// index links to each file. For one that the page does not show, it links to the first finding.
func (p *page) index(files []view.File, findings []view.LinkedFinding) {
	p.raw(`<nav aria-label="Specs">`)
	entry := func(anchor, class, name string, tallies []view.Tally) {
		p.raw(`<a href="#`, escapeHTML(anchor), `">`)
		p.element("span", "name "+class, name)
		p.tallies(tallies)
		p.raw("</a>\n")
	}
	listed := map[string]bool{}
	for _, f := range findings {
		if f.OwnsAnchor && !listed[f.Path] {
			listed[f.Path] = true
			entry(f.Anchor, f.Severity.String(), f.ShortPath(), nil)
		}
	}
	for _, f := range files {
		entry(p.anchors.File(&f), string(f.Status), f.ShortName, f.Tallies)
	}
	p.raw("</nav>\n")
}

// findings lists findings that are sorted by severity. It folds those after the first few, but never an error.
func (p *page) findings(findings []view.LinkedFinding, open int) {
	if len(findings) == 0 {
		return
	}
	count := func(some []view.LinkedFinding) string {
		return view.CountBySeverity(convert(some, func(f view.LinkedFinding) view.Finding { return f.Finding }))
	}
	p.section("findings", toFindings)
	p.element("h2", "count", "Findings: "+count(findings))
	for open = min(open, len(findings)); open < len(findings) && findings[open].Severity == finding.Error; {
		open++
	}
	p.findingList(findings[:open])
	if rest := findings[open:]; len(rest) > 0 {
		p.fold("More: "+count(rest), func() { p.findingList(rest) })
	}
	p.raw("</section>\n")
}

func (p *page) removals(removals []view.LinkedFinding) {
	if len(removals) > 0 {
		p.section("findings", toRemovals)
		p.element("h2", "count", "Removals: "+strconv.Itoa(len(removals)))
		p.findingList(removals)
		p.raw("</section>\n")
	}
}

func (p *page) findingList(findings []view.LinkedFinding) {
	for _, f := range findings {
		p.raw(`<p class="finding"`, onlyIf(f.OwnsAnchor, ` id="`+escapeHTML(f.Anchor)+`"`), ">")
		if f.IsRemoval() {
			p.element("span", "sign removed", view.Sign(semantic.Removed))
		} else {
			p.element("span", "badge "+f.Severity.String(), f.Severity.String())
		}
		p.raw(" ", escapeHTML(f.Headline), " ")
		if f.OwnsAnchor {
			p.link(f.Anchor, "aside", f.Place())
		} else {
			p.link(f.Anchor, "aside", f.ShortPlace())
		}
		p.element("span", "aside", onlyIf(!f.IsRemoval(), " · "+f.ID))
		for _, detail := range f.Details {
			p.raw(`<span class="detail">`)
			inlineHTML(&p.Builder, view.DetailSpans(detail), omitNothing, escapeHTML)
			p.raw("</span>")
		}
		p.raw("</p>\n")
	}
}
