package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

// WriteImpact writes the citations of some requirements, in any format but HTML.
// Long lists are folded, unless all is set or the format is JSON.
func (f Format) WriteImpact(w io.Writer, im *citation.Impact, all bool, o Options) error {
	if f == JSON {
		return writeJSON(w, NewImpact(im))
	}
	v := view.NewImpact(im, all)
	switch f {
	case Text:
		return writeImpactText(w, v, o)
	case Markdown:
		return writeImpactMarkdown(w, v)
	case GitHub:
		return annotate(w, v.Findings, v.Notes)
	}
	return fmt.Errorf("citations have no format %q", string(f))
}

func writeImpactText(w io.Writer, v *view.Impact, o Options) error {
	t := newTextWriter(w, o)
	for _, cited := range v.Cited {
		indent := 2
		if !cited.IsScenario {
			indent = 0
			t.gap()
		}
		t.pad(indent)
		t.put(headingStyles[cited.Op], view.Sign(cited.Op), " ")
		t.margin()
		t.put(headingStyles[cited.Op], cited.Title)
		t.line(aside, onlyIf(len(cited.Tags) > 0, "  "), strings.Join(cited.Tags, ", "))
		for _, c := range cited.Citations {
			t.citation(c, indent+2)
		}
		if cited.More != "" {
			t.pad(indent + 2)
			t.line(aside, "⋯ ", cited.More)
		}
	}
	t.gap()
	t.line(bold, v.Total)
	for _, remark := range v.Remarks {
		t.line(aside, remark)
	}
	return t.flush()
}

func (v *textWriter) citation(c view.Citation, indent int) {
	mark, placeStyle, tagStyle := " ", plain, aside
	if c.Dangling {
		mark, tagStyle = "!", notice
	} else if c.Touched {
		placeStyle = aside
	}
	v.pad(indent)
	v.put(notice, mark, " ")
	v.put(aside, c.Role, "  ")
	v.margin()
	v.put(placeStyle, c.Place)
	if len(c.Tags) > 0 {
		v.put(tagStyle, " (", strings.Join(c.Tags, ", "), ")")
	}
	v.line(context, "  ", c.Text)
}

func writeImpactMarkdown(w io.Writer, v *view.Impact) error {
	var lines []string
	for _, cited := range v.Cited {
		indent := onlyIf(cited.IsScenario, "  ")
		lines = append(lines, indent+"- "+signIcons[cited.Op]+" <b>"+escapeMarkdown(truncate(cited.Title))+"</b>"+markdownTags(cited.Tags))
		for _, c := range cited.Citations {
			lines = append(lines, indent+"  - "+onlyIf(c.Dangling, "⚠️ ")+c.Role+" <code>"+escapeMarkdown(c.Place)+"</code>"+markdownTags(c.Tags)+
				"<br><code>"+escapeMarkdown(c.Text)+"</code>")
		}
		if cited.More != "" {
			lines = append(lines, indent+"  - _"+cited.More+"_")
		}
	}
	var m markdown
	m.paragraph("### ", v.Total)
	m.list(len(lines), commentLimit*3/4, "line", func(i int) string { return lines[i] })
	m.list(len(v.Remarks), commentLimit-100, "remark", func(i int) string { return "<sub>" + escapeMarkdown(truncate(v.Remarks[i])) + "</sub><br>" })
	_, err := io.WriteString(w, m.String())
	return err
}

func markdownTags(tags []string) string {
	return onlyIf(len(tags) > 0, " <sub>"+escapeMarkdown(truncate(strings.Join(tags, ", ")))+"</sub>")
}
