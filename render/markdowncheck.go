package render

import (
	"io"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
)

// writeMarkdownCheck writes a comment: the total, the first thing to do, the findings and the verdicts.
func writeMarkdownCheck(w io.Writer, c *view.Check) error {
	var m markdown
	m.paragraph("### ", c.Total)
	if c.FirstTask != "" {
		m.paragraph(escapeMarkdown(truncate(c.FirstTask)))
	}
	m.findings(c.Findings, commentLimit*3/4)
	m.put(onlyIf(len(c.Verdicts) > 0, "#### Open changes\n\n"))
	m.verdicts(c.Verdicts)
	m.remarks(c.Notes)
	return m.writeTo(w)
}
