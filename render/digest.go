package render

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Digest writes a report in at most about the given number of lines: the total,
// the faults and losses, and then as much of the summary as fits. If it has to
// cut, its last line ends in more, which tells how to see the rest.
func Digest(w io.Writer, r *semantic.Report, o Options, lines int, more string) error {
	var all bytes.Buffer
	v := textView{terminal: newTerminal(&all, o), detail: Summary}
	if sentence := total(r); sentence != "" {
		v.gap()
		v.line(bold, sentence)
	}
	for _, f := range byUrgency(r) {
		if urgency(f) < ordinary {
			v.urgent(f)
		}
	}
	rest := &semantic.Report{}
	for _, f := range r.Files {
		headings := *f
		headings.Findings = nil // they stand above
		rest.Files = append(rest.Files, &headings)
	}
	v.report(rest)
	if err := v.flush(); err != nil {
		return err
	}
	text := slices.Collect(strings.Lines(all.String()))
	t := newTerminal(w, o)
	if len(text) <= lines+1 {
		lines = len(text)
	}
	_, _ = t.out.WriteString(strings.Join(text[:lines], "")) // flush reports it
	if lines < len(text) {
		t.line(aside, "⋯ ", plural(len(text)-lines, "more line"), ": ", more)
	}
	return t.flush()
}

// urgent writes a loss in a few words, and a fault in full.
func (v *textView) urgent(f finding.Finding) {
	if f.Severity != finding.Info {
		v.finding(f, place(f))
		return
	}
	v.put(notice, "  ! ")
	v.margin()
	v.put(notice, headline(f))
	v.line(aside, "  ", place(f))
}

// Findings lists findings in full, one to a line, as the reason for a failure.
func Findings(w io.Writer, findings []finding.Finding, o Options) error {
	const most = 20
	v := textView{terminal: newTerminal(w, o)}
	for _, f := range findings[:min(len(findings), most)] {
		v.finding(f, place(f))
	}
	if len(findings) > most {
		v.line(aside, "  ⋯ ", plural(len(findings)-most, "more finding"))
	}
	return v.flush()
}
