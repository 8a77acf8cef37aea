package render

import (
	"io"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// GitHub takes 65,536 characters in a comment. The rest is room for a workflow's own words.
const commentLimit = 64_000

// writeMarkdown writes a comment: the total, the findings, a table of the files, and then each file folded.
func writeMarkdown(w io.Writer, r *view.Report, detail view.Detail) error {
	var m markdown
	m.opening(r)
	if detail != view.Stat {
		m.proposals(r.Proposals)
	}
	m.findings(r.Findings(), m.Len()+commentLimit/4)
	m.body(r, detail)
	return m.writeTo(w)
}

func writeMarkdownChanges(w io.Writer, r *view.ChangeReport, detail view.Detail) error {
	var m markdown
	m.opening(r.Report)
	if r.OpensWithTable {
		m.changeTable(view.BlockedFirst(r.Verdicts))
	} else {
		m.verdicts(r.Verdicts)
	}
	m.findings(r.Findings(), m.Len()+commentLimit/4)
	m.body(r.Report, detail)
	return m.writeTo(w)
}

// body fills the rest of a comment with a report's files, and ends it with the remarks.
func (m *markdown) body(r *view.Report, detail view.Detail) {
	var closing markdown
	closing.remarks(r.Remarks())
	m.index(r.Files, m.Len()+commentLimit/4)
	if r.Archived != "" {
		m.paragraph(escapeMarkdown(truncate(r.Archived)))
	}
	m.files(r.Files, detail, commentLimit-closing.Len())
	m.put(closing.String())
}

func (m *markdown) remarks(remarks []string) {
	for _, remark := range remarks {
		m.paragraph("<sub>", escapeMarkdown(truncate(remark)), "</sub>")
	}
}

func (m *markdown) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, m.String())
	return err
}

type markdown struct {
	strings.Builder
	reader view.Reader
}

func (m *markdown) put(texts ...string) {
	for _, text := range texts {
		m.WriteString(text)
	}
}

func (m *markdown) paragraph(texts ...string) {
	m.put(texts...)
	m.put("\n\n")
}

func (m *markdown) opening(r *view.Report) {
	m.paragraph("### ", r.Title())
	if c := r.Commit; c != nil {
		m.paragraph("<code>", c.Short, "</code> ", escapeMarkdown(truncate(c.Subject)))
	}
}

func (m *markdown) verdicts(verdicts []view.Verdict) {
	m.list(len(verdicts), m.Len()+commentLimit/8, "change", func(i int) string {
		return "- " + verdictIcon(verdicts[i]) + " " + escapeMarkdown(verdicts[i].Text())
	})
}

func verdictIcon(v view.Verdict) string {
	switch {
	case !v.Applies:
		return "❌"
	case v.NeedsAttention:
		return "⚠️"
	}
	return "✅"
}

func (m *markdown) changeTable(verdicts []view.Verdict) {
	m.put("| Change | Added | Modified | Removed | Verdict |\n|---|--:|--:|--:|---|\n")
	m.list(len(verdicts), m.Len()+commentLimit/4, "change", func(i int) string {
		return countsRow(verdicts[i].Name, verdicts[i].Counts, verdictIcon(verdicts[i])+" "+verdicts[i].ShortPhrase)
	})
}

func countsRow(name string, n semantic.Counts, remark string) string {
	figure := func(n int) string { return strings.TrimPrefix(strconv.Itoa(n), "0") }
	return "| <b>" + escapeMarkdown(truncate(name)) + "</b> | " + figure(n.Added) + " | " + figure(n.Modified) + " | " + figure(n.Removed) +
		" | " + escapeMarkdown(truncate(remark)) + " |"
}

// list writes n lines for as long as the comment stays within limit, and then counts the rest.
func (m *markdown) list(n, limit int, noun string, line func(i int) string) {
	for i := range n {
		text := line(i)
		if m.Len()+len(text) > limit {
			m.paragraph("\n_", view.Plural(n-i, "more "+noun), " left out for size._")
			return
		}
		m.put(text, "\n")
	}
	if n > 0 {
		m.put("\n")
	}
}

func (m *markdown) findings(findings []view.Finding, limit int) {
	write := func(some []view.Finding) {
		m.list(len(some), limit, "finding", func(i int) string { return markdownFinding(some[i]) })
	}
	write(findings[:min(len(findings), view.OpenFindings)])
	if rest := findings[min(len(findings), view.OpenFindings):]; len(rest) > 0 {
		m.paragraph("<details>\n<summary>", view.Plural(len(rest), "more finding"), "</summary>")
		write(rest)
		m.paragraph("</details>")
	}
}

func markdownFinding(f view.Finding) string {
	icon, rule := [...]string{finding.Info: "🔎", finding.Warning: "⚠️", finding.Error: "❌"}[f.Severity], " · "+f.ID
	if f.IsRemoval() {
		icon, rule = signIcons[semantic.Removed], ""
	}
	item := "- " + icon + " " + escapeMarkdown(truncate(f.Headline)) + " <sub>" + escapeMarkdown(truncate(f.ShortPlace())) + rule + "</sub>"
	return item + markdownDetails(f.Details)
}

// markdownDetails returns the lines below a finding. It limits their size, so that they leave room for other findings.
func markdownDetails(details []string) string {
	const limit = commentLimit / 32
	text := ""
	for i, detail := range details {
		if len(text) > limit {
			return text + "<br>_" + view.Plural(len(details)-i, "more line") + " left out for size._"
		}
		text += "<br>&emsp;" + escapeMarkdown(truncate(detail))
	}
	return text
}

var signIcons = [...]string{semantic.Unchanged: "⚪", semantic.Added: "🟢", semantic.Removed: "🔴", semantic.Modified: "🔵", semantic.MovedAway: "➡️"}

func (m *markdown) index(files []view.File, limit int) {
	if len(files) == 0 {
		return
	}
	m.put("| Spec | Added | Modified | Removed | |\n|---|--:|--:|--:|---|\n")
	m.list(len(files), limit, "file", func(i int) string { return countsRow(files[i].ShortName, files[i].Counts, files[i].Remarks) })
}

// files first gives each file its outline if there is room, and then the detail that was asked for to as many as fit.
func (m *markdown) files(files []view.File, detail view.Detail, limit int) {
	if detail == view.Stat {
		return
	}
	const noticeSize = 200 // of the line on what was left out
	room := limit - noticeSize - m.Len()
	texts := make([]string, len(files))
	dropped, shortened := 0, 0
	for i := range files {
		outline := markdownFile(&files[i], view.Outline)
		if len(outline) > room {
			dropped++
			continue
		}
		texts[i], room = outline, room-len(outline)
	}
	for i, outline := range texts {
		if outline == "" {
			continue
		}
		whole := markdownFile(&files[i], detail)
		if len(whole)-len(outline) > room {
			shortened++
			continue
		}
		texts[i], room = whole, room-len(whole)+len(outline)
	}
	m.put(texts...)
	m.sizeNotice(detail, shortened, dropped)
}

// sizeNotice says how many files have only their outline, and how many not even that.
func (m *markdown) sizeNotice(detail view.Detail, shortened, dropped int) {
	var cuts []string
	if shortened > 0 && detail == view.Full {
		cuts = append(cuts, "the wording of "+view.Plural(shortened, "file"))
	} else if shortened > 0 {
		cuts = append(cuts, "the scenarios of "+view.Plural(shortened, "file"))
	}
	if dropped > 0 {
		cuts = append(cuts, "all details of "+view.Plural(dropped, "file"))
	}
	if cuts != nil {
		m.paragraph("_Left out to fit in a comment: ", strings.Join(cuts, " and "), ". `git specdiff` or `--format=html` shows everything._")
	}
}

// markdownFile returns a file as a collapsed block, or "" if it has no parts to show.
func markdownFile(file *view.File, detail view.Detail) string {
	var m markdown
	f := file.At(detail)
	for part := range f.Parts() {
		m.part(&part, onlyIf(detail == view.Full, "#### "), onlyIf(detail != view.Full, "&emsp;"))
	}
	for _, e := range f.LeftOut() {
		m.excerpt(e, " <sub>"+view.LeftOutTag+"</sub>")
	}
	if m.Len() == 0 {
		return ""
	}
	counts := strings.Join(convert(f.Tallies, func(t view.Tally) string { return t.Text }), " ") + onlyIf(detail != view.Full, " (headings only)")
	return "<details>\n<summary><code>" + escapeMarkdown(f.Path) + "</code> " + escapeMarkdown(counts) + "</summary>\n\n" + m.String() + "</details>\n\n"
}

// part writes a part and its children. The prefixes are the markup before their headings.
func (m *markdown) part(p *view.Part, prefix, childPrefix string) {
	name := escapeMarkdown(p.Label)
	if p.OldName != "" {
		name += "<del>" + escapeMarkdown(p.OldName) + "</del> → "
	}
	name += escapeMarkdown(p.Name)
	tags := append([]string{p.Op.String()}, p.Tags...)
	m.paragraph(prefix, signIcons[p.Op], " <b>", name, "</b> <sub>", escapeMarkdown(strings.Join(tags, ", ")), "</sub>")
	m.text(p.Note)
	m.text(p.Text)
	for i := range p.Children {
		m.part(&p.Children[i], childPrefix, "")
	}
	if p.Unchanged.Phrase != "" {
		m.paragraph("<sub>", p.Unchanged.Phrase, "</sub>")
	}
}

func (m *markdown) excerpt(e view.Excerpt, suffix string) {
	m.paragraph(signIcons[semantic.Unchanged], " <b>", escapeMarkdown(e.Title), "</b>", suffix)
	m.text(e.Text)
	for _, child := range e.Children {
		m.excerpt(child, "")
	}
}
