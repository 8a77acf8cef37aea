package render

import (
	"cmp"
	"io"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// GitHub takes 65,536 characters in a comment. The rest is room for a workflow's own words.
const commentLimit = 64_000

// writeMarkdown writes a comment: the total, the findings, a table of the files, and then each file folded.
func writeMarkdown(w io.Writer, r *semantic.Report, detail Detail) error {
	var m, closing markdown
	for _, remark := range remarks(r) {
		closing.paragraph("<sub>", inert(clip(remark)), "</sub>")
	}
	files := listed(r)
	m.opening(r)
	m.findings(byUrgency(r), m.Len()+commentLimit/4)
	m.index(files, m.Len()+commentLimit/4)
	if detail != Stat {
		m.files(files, detail, commentLimit-closing.Len())
	}
	_, err := io.WriteString(w, m.String()+closing.String())
	return err
}

type markdown struct {
	strings.Builder
	lines semantic.LineReader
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

// inert makes text mean nothing to Markdown, to HTML, or to GitHub's filters
// for mentions, references, emoji and links. Those read the rendered text, so
// an invisible word joiner parts their signs from what follows. It uses
// entities, not backslashes, which would show inside an HTML block.
func inert(text string) string {
	const joiner = "&#8288;"
	text = Escape(text)
	var b strings.Builder
	for i := range len(text) {
		c, joined := text[i], i+1 == len(text) || text[i+1] != ' '
		switch {
		case strings.IndexByte("\\`*_[]<>&|~$#", c) >= 0:
			b.WriteString(cmp.Or(namedEntities[c], "&#"+strconv.Itoa(int(c))+";"))
		default:
			b.WriteByte(c)
		}
		start := strings.ToLower(text[max(i-3, 0):i])
		if joined && (c == '@' || c == '#' || c == ':' || c == '$' || c == '.' && start == "www" || c == '-' && strings.HasSuffix(start, "gh")) {
			b.WriteString(joiner)
		}
	}
	return b.String()
}

var namedEntities = [256]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}

// clip bounds a name or a message, which a hostile spec can make as long as it likes.
func clip(text string) string {
	const longest = 600
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}

func (m *markdown) opening(r *semantic.Report) {
	m.paragraph("### ", cmp.Or(total(r), "No requirement changed"))
	if c := r.Commit; c != nil {
		m.paragraph("<code>", c.Short(), "</code> ", inert(clip(c.Subject)))
	}
	m.list(len(r.Verdicts), commentLimit/8, "change", func(i int) string {
		if r.Verdicts[i].Applies {
			return "- ✅ " + inert(verdict(r.Verdicts[i]))
		}
		return "- ❌ " + inert(verdict(r.Verdicts[i]))
	})
}

// list writes n lines for as long as the comment stays within limit, and then counts the rest.
func (m *markdown) list(n, limit int, noun string, line func(i int) string) {
	for i := range n {
		text := line(i)
		if m.Len()+len(text) > limit {
			m.paragraph("\n_", plural(n-i, "more "+noun), " left out for size._")
			return
		}
		m.put(text, "\n")
	}
	if n > 0 {
		m.put("\n")
	}
}

func (m *markdown) findings(findings []finding.Finding, limit int) {
	write := func(some []finding.Finding) {
		m.list(len(some), limit, "finding", func(i int) string { return markdownFinding(some[i]) })
	}
	write(findings[:min(len(findings), findingsInView)])
	if rest := findings[min(len(findings), findingsInView):]; len(rest) > 0 {
		m.paragraph("<details>\n<summary>", plural(len(rest), "more finding"), "</summary>")
		write(rest)
		m.paragraph("</details>")
	}
}

func markdownFinding(f finding.Finding) string {
	icon, rule := [...]string{finding.Info: "🔎", finding.Warning: "⚠️", finding.Error: "❌"}[f.Severity], " · "+f.ID
	if f.Rule == finding.RequirementRemoved || f.Rule == finding.ScenarioRemoved {
		icon, rule = signIcons[semantic.Removed], ""
	}
	return "- " + icon + " " + inert(clip(headline(f))) + " <sub>" + inert(clip(shortPlace(f))) + rule + "</sub>"
}

var signIcons = [...]string{semantic.Unchanged: "⚪", semantic.Added: "🟢", semantic.Removed: "🔴", semantic.Modified: "🔵", semantic.MovedAway: "➡️"}

func (m *markdown) index(files []*semantic.File, limit int) {
	if len(files) == 0 {
		return
	}
	m.put("| Spec | Added | Modified | Removed | |\n|---|--:|--:|--:|---|\n")
	figure := func(n int) string { return strings.TrimPrefix(strconv.Itoa(n), "0") }
	m.list(len(files), limit, "file", func(i int) string {
		n := semantic.Count(files[i])
		return "| <b>" + inert(clip(shortName(files[i]))) + "</b> | " + figure(n.Added) + " | " + figure(n.Modified) + " | " + figure(n.Removed) +
			" | " + inert(clip(strings.Join(asides(files[i], n), ", "))) + " |"
	})
}

// files writes every file at least as a summary if there is room, and in full for as many as then fit.
func (m *markdown) files(files []*semantic.File, detail Detail, limit int) {
	const apology = 200 // the line on what was left out
	room := limit - apology - m.Len()
	texts := make([]string, len(files))
	dropped, shortened := 0, 0
	for i, f := range files {
		if texts[i] = markdownFile(f, Summary); len(texts[i]) > room {
			texts[i] = ""
			dropped++
		}
		room -= len(texts[i])
	}
	for i, f := range files {
		if texts[i] == "" || detail != Full {
			continue
		}
		if full := markdownFile(f, Full); len(full)-len(texts[i]) <= room {
			texts[i], room = full, room-len(full)+len(texts[i])
		} else {
			shortened++
		}
	}
	m.put(texts...)
	var cuts []string
	if shortened > 0 {
		cuts = append(cuts, "the wording of "+plural(shortened, "file"))
	}
	if dropped > 0 {
		cuts = append(cuts, "all details of "+plural(dropped, "file"))
	}
	if cuts != nil {
		m.paragraph("_Left out to fit in a comment: ", strings.Join(cuts, " and "), ". `git specdiff` or `--format=html` shows everything._")
	}
}

func markdownFile(f *semantic.File, detail Detail) string {
	var m markdown
	for i := range f.Changes {
		if shown(&f.Changes[i]) {
			m.change(f, &f.Changes[i], detail, "#### ")
		}
	}
	if f.Kind.HasOutcome() && detail == Full {
		for _, p := range f.Merge.LeftOut {
			m.leftOut(p, " <sub>"+leftOutTag+"</sub>")
		}
	}
	if m.Len() == 0 {
		return ""
	}
	counts := strings.Join(convert(tallies(semantic.Count(f)), tally.String), " ")
	if detail != Full {
		counts += " (headings only)"
	}
	return "<details>\n<summary><code>" + inert(f.Path) + "</code> " + inert(counts) + "</summary>\n\n" + m.String() + "</details>\n\n"
}

func (m *markdown) change(f *semantic.File, c *semantic.PartDiff, detail Detail, opening string) {
	label, oldName, name := heading(c)
	lead := inert(label + colon(label, name))
	if oldName != "" {
		lead += "<del>" + inert(oldName) + "</del> → "
	}
	tags := append([]string{f.Effect(c).String()}, changeTags(f, c)...)
	if detail != Full {
		opening = ""
	}
	m.paragraph(opening, signIcons[f.Effect(c)], " <b>", lead, inert(name), "</b> <sub>", inert(strings.Join(tags, ", ")), "</sub>")
	if detail != Full {
		return
	}
	if c.Note != nil {
		m.text(m.lines.Kept(c.Note), false)
	}
	m.text(m.lines.Of(c), c.Op == semantic.Modified)
	for i := range c.Children {
		if shown(&c.Children[i]) {
			m.change(f, &c.Children[i], detail, "")
		}
	}
	if rest := unchangedChildren(c); rest != "" {
		m.paragraph("<sub>", rest, "</sub>")
	}
}

func (m *markdown) leftOut(p *mdspec.Part, tag string) {
	m.paragraph(signIcons[semantic.Unchanged], " <b>", inert(title(p)), "</b>", tag)
	m.text(m.lines.Kept(p), false)
	for i := range p.Children {
		m.leftOut(&p.Children[i], "")
	}
}
