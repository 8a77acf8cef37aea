package render

import (
	"cmp"
	_ "embed" // for the style sheet
	"html"
	"io"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

//go:embed html.css
var styleSheet string

// A page is one HTML file. It has no script, and its policy lets it load nothing.
type page struct {
	strings.Builder
	detail Detail
	// anchors numbers the files by their paths.
	anchors map[string]int
	lines   semantic.LineReader
}

func writeHTML(w io.Writer, r *semantic.Report, detail Detail) error {
	p := page{detail: detail, anchors: map[string]int{}}
	headline, files := cmp.Or(total(r), "No requirement changed"), listed(r)
	p.raw(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>`, escapeHTML(headline), "</title>\n<style>\n", styleSheet, "</style>\n</head>\n<body>\n")
	p.header(r, headline)
	p.index(files)
	p.raw("<main>\n")
	p.findings(byUrgency(r))
	for i, f := range files {
		p.file(f, i)
		if _, err := io.WriteString(w, p.String()); err != nil {
			return err
		}
		p.Reset()
	}
	p.raw("</main>\n</body>\n</html>\n")
	_, err := io.WriteString(w, p.String())
	return err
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

func (p *page) header(r *semantic.Report, headline string) {
	p.raw("<header>")
	p.element("h1", "total", headline)
	if c := r.Commit; c != nil {
		p.element("p", "commit", c.Subject)
		p.element("p", "aside", c.Short()+" · "+c.Author+" · "+c.Date.Format(dateLayout))
	}
	for _, v := range r.Verdicts {
		if v.Applies {
			p.element("p", "verdict added", "✓ "+verdict(v))
		} else {
			p.element("p", "verdict removed", "✗ "+verdict(v))
		}
	}
	p.element("p", "aside", strings.Join(remarks(r), " · "))
	p.raw("</header>\n")
}

func (p *page) index(files []*semantic.File) {
	p.raw(`<nav aria-label="Specs">`, "\n")
	for i, f := range files {
		p.anchors[f.Path] = i
		p.raw(`<a href="#spec-`, strconv.Itoa(i), `">`)
		p.element("span", "name "+string(f.Status), shortName(f))
		p.tallies(f)
		p.raw("</a>\n")
	}
	p.raw("</nav>\n")
}

func (p *page) tallies(f *semantic.File) {
	for _, t := range tallies(semantic.Count(f)) {
		p.element("span", "tally "+t.op.String(), t.String())
	}
}

func (p *page) findings(findings []finding.Finding) {
	if len(findings) == 0 {
		return
	}
	p.raw(`<section class="findings">`)
	p.element("h2", "count", plural(len(findings), "finding"))
	for i, f := range findings {
		if i == findingsInView {
			p.raw("<details>")
			p.element("summary", "aside", strconv.Itoa(len(findings)-i)+" more")
		}
		p.finding(f)
	}
	if len(findings) > findingsInView {
		p.raw("</details>")
	}
	p.raw("</section>\n")
}

func (p *page) finding(f finding.Finding) {
	p.raw(`<p class="finding">`)
	p.element("span", "badge "+f.Severity.String(), f.ID)
	p.raw(" ", escapeHTML(headline(f)), " ")
	p.raw(`<a href="#spec-`, strconv.Itoa(p.anchors[f.Path]), `">`)
	p.element("span", "aside", shortPlace(f))
	p.raw("</a>")
	p.raw("</p>\n")
}

func (p *page) file(f *semantic.File, index int) {
	p.raw(`<details class="file" open id="spec-`, strconv.Itoa(index), `"><summary>`)
	p.element("h2", "path", f.Path)
	p.tallies(f)
	p.element("span", "aside", strings.Join(asides(f, semantic.Count(f)), ", "))
	p.raw("</summary>\n")
	if p.detail != Stat {
		p.changes(f, f.Changes, "h3")
	}
	if f.Kind.HasOutcome() && p.detail == Full {
		for _, part := range f.Merge.LeftOut {
			p.fold(title(part)+": "+leftOutTag, func() { p.unchanged(part, "h3") })
		}
	}
	p.raw("</details>\n")
}

// changes writes the changed parts, and then the others folded.
func (p *page) changes(f *semantic.File, changes []semantic.PartDiff, tag string) {
	var kept []*mdspec.Part
	for i := range changes {
		if c := &changes[i]; shown(c) {
			p.change(f, c, tag)
		} else if c.After.Kind >= mdspec.Requirement && p.detail == Full {
			kept = append(kept, c.After)
		}
	}
	if len(kept) > 0 {
		noun := "scenario"
		if kept[0].Kind == mdspec.Requirement {
			noun = "requirement"
		}
		p.fold(plural(len(kept), noun)+" unchanged", func() {
			for _, part := range kept {
				p.unchanged(part, tag)
			}
		})
	}
}

func (p *page) fold(summary string, content func()) {
	p.raw(`<details class="fold">`)
	p.element("summary", "aside", summary)
	content()
	p.raw("</details>\n")
}

func (p *page) change(f *semantic.File, c *semantic.PartDiff, tag string) {
	op := f.Effect(c)
	label, oldName, name := heading(c)
	p.raw(`<section class="part `, op.String(), `"><`, tag, ">")
	p.element("span", "sign", strings.TrimSpace(sign(op)))
	p.element("span", "label", label+colon(label, name))
	if p.element("del", "name", oldName); oldName != "" {
		p.raw(" → ")
	}
	inlineHTML(&p.Builder, []semantic.Span{{Text: name}}, omitNothing, escapeHTML)
	for _, text := range changeTags(f, c) {
		p.element("span", "badge", text)
	}
	for _, text := range briefs(c.Findings) {
		p.element("span", "badge info", text)
	}
	p.raw("</", tag, ">\n")
	if p.detail == Full {
		p.wording(c)
	}
	if p.detail == Full || c.Op == semantic.Modified {
		p.changes(f, c.Children, "h4")
	}
	p.raw("</section>\n")
}

func (p *page) wording(c *semantic.PartDiff) {
	if c.Note != nil {
		p.single(p.lines.Kept(c.Note), "note")
	}
	switch lines := p.lines.Of(c); {
	case c.Op != semantic.Modified:
		p.single(lines, "text")
	case lines != nil:
		p.sideBySide(lines)
	default:
		p.single(p.lines.Kept(c.After), "text same")
	}
}

func (p *page) unchanged(part *mdspec.Part, tag string) {
	p.raw(`<section class="part unchanged">`)
	p.element(tag, "name", title(part))
	p.single(p.lines.Kept(part), "text")
	for i := range part.Children {
		p.unchanged(&part.Children[i], "h4")
	}
	p.raw("</section>\n")
}
