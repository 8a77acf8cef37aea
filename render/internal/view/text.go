package view

import (
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Text is the own text of one part, which a Reader cuts into lines. The zero Text is empty.
type Text struct {
	// Op is what happened to all of the text. If it is Modified, each line has its own.
	Op semantic.Op

	// At most one of these is set.
	diff *semantic.PartDiff
	kept *mdspec.Part
}

// Edited reports whether the text has two versions.
func (t Text) Edited() bool { return t.Op == semantic.Modified }

// Empty reports whether there is no text to read.
func (t Text) Empty() bool { return t.diff == nil && t.kept == nil }

func keptText(p *mdspec.Part) Text { return Text{kept: p} }

func partTexts(d *semantic.PartDiff) (note, own, context Text) {
	if d.Note != nil && d.Note.Description() != "" {
		note = keptText(d.Note)
	}
	if d.Op == semantic.Modified && d.Lines() == nil {
		return note, Text{}, keptText(d.After)
	}
	return note, Text{Op: d.Op, diff: d}, Text{}
}

// A Reader lays out one text after another in the same memory, so each result
// is valid only until the next call. The zero value is ready to use.
type Reader struct {
	lines semantic.LineReader
	runs  []Run
}

// Runs cuts a text into prose, code and tables. In an edited text it folds the unchanged lines that are far from any edit.
func (r *Reader) Runs(t Text) []Run {
	var lines []semantic.Line
	if t.diff != nil {
		lines = r.lines.Of(t.diff)
	} else if t.kept != nil {
		lines = r.lines.Kept(t.kept)
	}
	var folded []bool
	if t.Edited() {
		folded = linesToFold(lines)
	}
	r.runs = appendRuns(r.runs[:0], lines, folded)
	return r.runs
}
