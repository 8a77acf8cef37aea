package render

import (
	"io"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A textWriter draws reports for a terminal.
type textWriter struct {
	*terminal
	detail view.Detail
	reader view.Reader
	// started reports that something has been written.
	started bool
}

func newTextWriter(w io.Writer, o Options) *textWriter {
	return &textWriter{terminal: newTerminal(w, o), detail: o.Detail}
}

func writeText(w io.Writer, r *view.Report, o Options) error {
	v := newTextWriter(w, o)
	v.commit(r.Commit)
	flush := v.openIfLong(w, o, r.Opening)
	if o.Detail != Stat {
		v.proposals(r.Proposals, 0)
	}
	v.body(r)
	v.closing(onlyIf(!o.NoTotal, r.Total()), nil, r.Remarks())
	if o.NoTotal && v.detail == view.Full && v.started {
		v.end() // a blank line before the next report
	}
	return flush()
}

func writeTextChanges(w io.Writer, r *view.ChangeReport, o Options) error {
	v := newTextWriter(w, o)
	v.commit(r.Commit)
	flush := v.openIfLong(w, o, r.Opening)
	verdicts := r.Verdicts
	if r.OpensWithTable {
		v.changeTable(view.BlockedFirst(verdicts))
		verdicts = nil
	}
	v.body(r.Report)
	v.faults(r.Faults)
	v.closing(r.Total(), verdicts, r.Remarks())
	return flush()
}

// writeTextCheck writes the total and the first thing to do, then the findings and the verdicts.
func writeTextCheck(w io.Writer, c *view.Check, o Options) error {
	v := newTextWriter(w, o)
	v.gap()
	v.line(bold, c.Total)
	v.indented(plain, c.FirstTask, 0)
	v.faults(c.Findings)
	v.closing("", c.Verdicts, c.Notes)
	return v.flush()
}

// gap writes a blank line, except at the start of the output.
func (v *textWriter) gap() {
	if v.started {
		v.end()
	}
	v.started = true
}

// body writes the files of a report.
func (v *textWriter) body(r *view.Report) {
	if v.detail == view.Stat {
		v.fileTable(r.Files)
	} else {
		v.files(r.Files)
	}
	if r.Archived != "" {
		v.gap()
		v.line(aside, r.Archived)
	}
}

func (v *textWriter) files(files []view.File) {
	afterOneLine := false
	for i := range files {
		f := &files[i]
		oneLine := f.HeadingOnly()
		if !oneLine || !afterOneLine {
			v.gap()
		}
		v.fileHeading(f)
		v.fileBody(f)
		afterOneLine = oneLine
	}
}

// faults writes findings under the paths of their files.
func (v *textWriter) faults(findings []view.Finding) {
	file := new(view.File)
	for _, found := range findings {
		if found.Path != file.Path {
			file = &view.File{Path: found.Path}
			v.gap()
			v.fileHeading(file)
		}
		v.finding(found, found.PlaceIn(file))
	}
}

// commit writes a commit's heading, unless it is nil.
func (v *textWriter) commit(c *view.Commit) {
	if c == nil {
		return
	}
	v.gap()
	v.put(commitID, "commit ", c.ID)
	v.line(aside, "  ", c.Date, "  ", c.Author)
	v.pad(4)
	v.margin()
	v.line(bold, c.Subject)
}

func (v *textWriter) proposals(proposals []view.Proposal, indent int) {
	for _, proposal := range proposals {
		v.gap()
		v.proposal(proposal, indent)
	}
}

func (v *textWriter) closing(total string, verdicts []view.Verdict, remarks []string) {
	if total != "" || len(remarks)+len(verdicts) > 0 {
		v.gap()
	}
	if total != "" {
		v.line(bold, total)
	}
	for _, verdict := range verdicts {
		v.verdict(verdict)
	}
	for _, remark := range remarks {
		v.line(aside, remark)
	}
}

var (
	lineStyles    = [...]style{semantic.Unchanged: context, semantic.Added: added, semantic.Removed: removed, semantic.Modified: modified, semantic.MovedAway: modified}
	headingStyles = [...]style{semantic.Unchanged: aside, semantic.Added: addedBold, semantic.Removed: removedBold, semantic.Modified: modifiedBold, semantic.MovedAway: modifiedBold}
)

func (v *textWriter) verdict(verdict view.Verdict) {
	v.put(verdictStyle(verdict), verdict.Mark(), " ")
	v.margin()
	v.line(verdictStyle(verdict), verdict.Text())
}

func verdictStyle(v view.Verdict) style {
	switch {
	case !v.Applies:
		return alarm
	case v.NeedsAttention:
		return notice
	}
	return added
}

func pathStyle(f *view.File) style {
	if f.Muted {
		return aside
	}
	return fileName
}

func (v *textWriter) fileHeading(f *view.File) {
	v.put(pathStyle(f), view.QuotePath(f.Path))
	if len(f.Tallies) > 0 {
		v.pad(columnGap)
		v.tallies(f.Tallies)
	}
	if f.Remarks != "" {
		v.remark(aside, f.Remarks, columnGap)
	}
	v.end()
}

func (t *terminal) tallies(tallies []view.Tally) {
	for i, tally := range tallies {
		t.pad(min(i, 1))
		t.put(lineStyles[tally.Op], tally.Text)
	}
}

func (v *textWriter) fileBody(f *view.File) {
	for _, found := range f.Findings() {
		v.finding(found, found.PlaceIn(f))
	}
	for part := range f.Parts() {
		if v.detail == view.Full {
			v.end()
		}
		v.part(&part, 0)
	}
	for _, e := range f.LeftOut() {
		v.end()
		v.leftOut(e, 0)
	}
}

// finding writes a finding in full.
func (v *textWriter) finding(f view.Finding, place string) {
	v.findingMessage(f, place)
	v.details(f.Details, findingDetailIndent)
}

func (v *textWriter) findingMessage(f view.Finding, place string) {
	look := notice
	if f.Severity == finding.Error {
		look = alarm
	}
	v.put(look, "  ! ")
	v.margin()
	v.put(look, f.Severity.String(), ": ")
	v.put(plain, f.Message)
	v.line(aside, onlyIf(place != "", "  "+place), "  ", f.ID)
}

const findingDetailIndent = 6

func (v *textWriter) details(lines []string, indent int) {
	for _, line := range lines {
		v.pad(indent)
		v.margin()
		v.line(plain, line)
	}
}
