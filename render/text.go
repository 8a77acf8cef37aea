package render

import (
	"io"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A textView lays a report out for a terminal.
type textView struct {
	*terminal
	detail Detail
	lines  semantic.LineReader
	// started reports that something has been written.
	started bool
}

func writeText(w io.Writer, r *semantic.Report, o Options) error {
	v := textView{terminal: newTerminal(w, o), detail: o.Detail}
	v.report(r)
	if v.closing(r, !o.NoTotal); o.NoTotal && o.Detail == Full && v.started {
		v.end()
	}
	return v.flush()
}

// gap sets the next thing apart from the last with a blank line.
func (v *textView) gap() {
	if v.started {
		v.end()
	}
	v.started = true
}

func (v *textView) report(r *semantic.Report) {
	if r.Commit != nil {
		v.gap()
		v.commit(r.Commit)
	}
	files, column := listed(r), 0
	if v.detail == Stat {
		for _, f := range files {
			column = max(column, displayWidth(Escape(showPath(f.Path))))
		}
	}
	wasBrief := false
	for _, f := range files {
		brief := v.detail == Stat || len(f.Findings) == 0 && !f.Kind.HasOutcome() && !anyShown(f.Changes)
		if !brief || !wasBrief {
			v.gap()
		}
		if v.fileHeading(f, column); !brief {
			v.file(f)
		}
		wasBrief = brief
	}
}

func (v *textView) commit(c *semantic.Commit) {
	v.put(commitID, "commit ", c.ID)
	v.line(aside, "  ", c.Date.Format(dateLayout), "  ", c.Author)
	v.pad(4)
	v.margin()
	v.line(bold, c.Subject)
}

func (v *textView) closing(r *semantic.Report, withTotal bool) {
	sentence, rest := "", remarks(r)
	if withTotal {
		sentence = total(r)
	}
	if sentence != "" || len(rest)+len(r.Verdicts) > 0 {
		v.gap()
	}
	if sentence != "" {
		v.line(bold, sentence)
	}
	for _, outcome := range r.Verdicts {
		if outcome.Applies {
			v.line(added, "✓ ", verdict(outcome))
		} else {
			v.line(alarm, "✗ ", verdict(outcome))
		}
	}
	for _, remark := range rest {
		v.line(aside, remark)
	}
}

var (
	lineStyles    = [...]style{semantic.Unchanged: context, semantic.Added: added, semantic.Removed: removed, semantic.Modified: modified, semantic.MovedAway: modified}
	headingStyles = [...]style{semantic.Unchanged: aside, semantic.Added: addedBold, semantic.Removed: removedBold, semantic.Modified: modifiedBold, semantic.MovedAway: modifiedBold}
)

func (v *textView) fileHeading(f *semantic.File, column int) {
	path, n := showPath(f.Path), semantic.Count(f)
	if f.Differs() && (f.Kind != semantic.ArchivedDelta || len(f.Changes) > 0) {
		v.put(fileName, path)
	} else {
		v.put(aside, path)
	}
	if column > 0 {
		v.pad(column - displayWidth(Escape(path)))
	}
	separator := "   "
	for _, t := range tallies(n) {
		v.put(plain, separator)
		v.put(lineStyles[t.op], t.String())
		separator = " "
	}
	if rest := asides(f, n); len(rest) > 0 {
		v.put(aside, "   ", strings.Join(rest, ", "))
	}
	v.end()
}

func (v *textView) file(f *semantic.File) {
	for _, x := range finding.Fold(f.Findings) {
		where := ":" + strconv.Itoa(x.Line)
		if x.Path != "" && x.Path != f.Path {
			where = place(x)
		}
		v.finding(x, where)
	}
	for i := range f.Changes {
		if c := &f.Changes[i]; shown(c) {
			if v.detail == Full {
				v.end()
			}
			v.change(f, c, 0)
		}
	}
	if f.Kind.HasOutcome() && v.detail == Full {
		for _, p := range f.Merge.LeftOut {
			v.end()
			v.leftOut(p, 0)
		}
	}
}

func findingStyle(f finding.Finding) style {
	if f.Severity == finding.Error {
		return alarm
	}
	return notice
}

// finding writes a finding in full.
func (v *textView) finding(f finding.Finding, where string) {
	v.put(findingStyle(f), "  ! ")
	v.margin()
	v.put(findingStyle(f), f.Severity.String(), ": ")
	v.put(plain, f.Message)
	v.line(aside, "  ", where, "  ", f.ID)
}

func (v *textView) change(f *semantic.File, c *semantic.PartDiff, indent int) {
	v.heading(f, c, indent)
	v.briefs(c.Findings, indent+4)
	if v.detail == Full {
		if c.Note != nil && c.Note.Description() != "" {
			v.text(v.lines.Kept(c.Note), indent+4, plain, false)
			v.pad(indent + 4)
			v.line(aside, "──")
		}
		v.text(v.lines.Of(c), indent+4, lineStyles[c.Op], c.Op == semantic.Modified)
	} else if c.Op != semantic.Modified {
		return
	}
	for i := range c.Children {
		if shown(&c.Children[i]) {
			v.change(f, &c.Children[i], indent+2)
		}
	}
	if rest := unchangedChildren(c); rest != "" && v.detail == Full && c.Op == semantic.Modified {
		v.pad(indent + 4)
		v.line(aside, rest)
	}
}

func (v *textView) heading(f *semantic.File, c *semantic.PartDiff, indent int) {
	op := f.Effect(c)
	look := headingStyles[op]
	if indent > 0 {
		look = lineStyles[op]
	}
	label, oldName, name := heading(c)
	v.pad(indent)
	v.put(look, sign(op), " ")
	v.margin()
	if v.put(look, label, colon(label, name)); oldName != "" {
		v.put(removed, oldName)
		v.put(look, " → ")
	}
	if v.put(look, name); indent == 0 && c.Line > 0 && c.Op != semantic.Removed && c.Op != semantic.MovedAway {
		v.put(aside, "  :", strconv.Itoa(c.Line))
	}
	if tags := changeTags(f, c); len(tags) > 0 {
		v.put(aside, "  ", strings.Join(tags, ", "))
	}
	v.end()
}

// briefs writes the short forms of some findings side by side, or one under another if they do not fit.
func (v *textView) briefs(findings []finding.Finding, indent int) {
	texts := briefs(findings)
	if all := strings.Join(texts, "    ! "); all != "" && (v.width == 0 || indent+len("! ")+displayWidth(all) <= v.width) {
		texts = []string{all}
	}
	for _, text := range texts {
		v.pad(indent)
		v.put(notice, "! ")
		v.margin()
		v.line(notice, text)
	}
}

func (v *textView) leftOut(p *mdspec.Part, indent int) {
	v.pad(indent + 2)
	v.margin()
	if v.put(context, title(p)); indent == 0 {
		v.put(aside, "  :", strconv.Itoa(p.Line), "  ", leftOutTag)
	}
	v.end()
	v.text(v.lines.Kept(p), indent+4, context, false)
	for i := range p.Children {
		v.leftOut(&p.Children[i], indent+2)
	}
}
