package render

import (
	"io"
	"slices"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
)

// writeMarkdownCheck writes a comment: the total, the first thing to do, the findings and the verdicts.
// For a branch it is the whole review, with the reason for each change and then the wording.
func writeMarkdownCheck(w io.Writer, c *view.Check) error {
	var m markdown
	m.paragraph("### ", c.Total)
	if c.FirstTask != "" {
		m.paragraph(escapeMarkdown(truncate(c.FirstTask)))
	}
	m.proposals(c.Proposals)
	findingsLimit := commentLimit * 3 / 4
	if len(c.Diff.Files) > 0 {
		findingsLimit = m.Len() + commentLimit/4
	}
	m.findings(c.Findings, findingsLimit)
	m.put(onlyIf(len(c.Verdicts) > 0, "#### Open changes\n\n"))
	m.verdicts(c.Verdicts)
	m.list(len(c.Notes), m.Len()+commentLimit/16, "note", func(i int) string { return "<sub>" + escapeMarkdown(truncate(c.Notes[i])) + "</sub>\n" })
	if len(c.Diff.Files) > 0 {
		m.paragraph("#### ", c.Diff.Title())
		m.body(c.Diff, view.Full)
	}
	return m.writeTo(w)
}

// proposals writes the reason for each change that gives one.
func (m *markdown) proposals(proposals []view.Proposal) {
	proposals = slices.DeleteFunc(slices.Clone(proposals), func(p view.Proposal) bool { return p.Why == "" })
	m.list(len(proposals), m.Len()+commentLimit/8, "reason", func(i int) string {
		return "<b>" + escapeMarkdown(truncate(proposals[i].Title)) + "</b>: " + inlineMarkdown(truncate(proposals[i].Why)) + "\n"
	})
}
