package render

import (
	"io"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Digest writes a report in at most about the given number of lines: the total,
// the urgent findings, and then as much of the summary as fits. A finding has
// its details if they push no other finding out. If anything is left out, the
// last line ends in more, which tells how to see the rest.
func Digest(w io.Writer, r *semantic.Report, o Options, lines int, more string) error {
	lines, o.Detail = max(lines, 0), Summary
	text, omitted := digestLines(r, o, lines)
	// The last line is not spent on saying that just one is missing.
	if len(text)+omitted > lines+1 && len(text) > lines {
		text, omitted = text[:lines], omitted+len(text)-lines
	}
	t := newTerminal(w, o)
	_, _ = t.out.WriteString(strings.Join(text, "")) // flush reports any error
	if omitted > 0 {
		t.line(aside, "⋯ ", view.Plural(omitted, "more line"), ": ", more)
	}
	return t.flush()
}

// digestLines draws a whole digest, less the details that do not fit within the limit. It counts those lines as omitted.
func digestLines(r *semantic.Report, o Options, limit int) (text []string, omitted int) {
	d := newDraft(o, view.Finding.Place)
	urgent, summary := view.NewDigest(r)
	text = d.heading(summary.Total(), summary.Notes())
	findings, omitted := d.findings(urgent, limit-len(text))
	d.body(summary)
	return slices.Concat(text, findings, d.takeLines()), omitted
}

// A draft is text that is drawn in memory, so that its lines can be counted before they are written.
type draft struct {
	*textWriter
	buffer strings.Builder
	// place says where a finding is.
	place func(view.Finding) string
}

func newDraft(o Options, place func(view.Finding) string) *draft {
	d := &draft{place: place}
	d.textWriter = newTextWriter(&d.buffer, o)
	return d
}

// takeLines returns the lines that were drawn since its last call.
func (d *draft) takeLines() []string {
	_ = d.flush() // a strings.Builder never fails
	defer d.buffer.Reset()
	return slices.Collect(strings.Lines(d.buffer.String()))
}

func (d *draft) heading(total string, notes []string) []string {
	if total != "" {
		d.gap()
		d.line(bold, total)
	}
	for _, note := range notes {
		d.line(notice, note)
	}
	return d.takeLines()
}

// findings draws every message, and the details for which there is room. It counts the lines of the other details.
func (d *draft) findings(findings []view.Finding, room int) (text []string, omitted int) {
	messages := make([][]string, len(findings))
	for i, f := range findings {
		d.digestMessage(f)
		messages[i] = d.takeLines()
		room -= len(messages[i])
	}
	for i, f := range findings {
		d.details(f.Details, findingDetailIndent)
		details := d.takeLines()
		text = append(text, messages[i]...)
		if len(details) <= room {
			text, room = append(text, details...), room-len(details)
		} else {
			omitted += len(details)
		}
	}
	return text, omitted
}

// digestMessage writes an info in a few words, and a warning or an error with its advice and rule.
func (d *draft) digestMessage(f view.Finding) {
	if f.Severity != finding.Info {
		d.findingMessage(f, d.place(f))
		return
	}
	d.put(notice, "  ! ")
	d.margin()
	d.put(notice, f.Headline)
	d.line(aside, "  ", d.place(f))
}

// Findings lists findings in full, as the reason for a failure.
func Findings(w io.Writer, findings []finding.Finding, o Options) error {
	v := newTextWriter(w, o)
	first, rest := view.Failures(findings)
	for _, f := range first {
		v.finding(f, f.Place())
	}
	if rest != "" {
		v.line(aside, "  ⋯ ", rest)
	}
	return v.flush()
}
