package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Run is consecutive lines of a part that are laid out together.
type Run struct {
	Kind  RunKind
	Lines []semantic.Line
}

// RunKind tells how a run is laid out.
type RunKind uint8

// The kinds of run.
const (
	ProseRun RunKind = iota
	CodeRun
	TableRun
	FoldedRun // unchanged lines that are far from any edit
)

// FoldedPhrase returns the words that stand for a folded run.
func (r Run) FoldedPhrase() string { return Plural(len(r.Lines), "line") + " unchanged" }

// Unfolded returns the prose, code and tables inside a folded run.
func (r Run) Unfolded() []Run { return appendRuns(nil, r.Lines, nil) }

// CutTable returns the table that the runs start with, its folded rows included, and the runs after it.
func CutTable(runs []Run) (table, rest []Run) {
	for i, r := range runs {
		rows := 0
		for rows < len(r.Lines) && kindAt(r.Lines, nil, rows) == TableRun {
			rows++
		}
		if rows > 0 {
			table = append(table, Run{r.Kind, r.Lines[:rows]})
		}
		if rows < len(r.Lines) {
			return table, append([]Run{{r.Kind, r.Lines[rows:]}}, runs[i+1:]...)
		}
	}
	return table, nil
}

// appendRuns groups lines by kind. folded is nil, or tells for each line whether to fold it.
func appendRuns(runs []Run, lines []semantic.Line, folded []bool) []Run {
	start := 0
	for i := range lines {
		kind := kindAt(lines, folded, i)
		if i+1 == len(lines) || kindAt(lines, folded, i+1) != kind {
			runs, start = append(runs, Run{kind, lines[start : i+1]}), i+1
		}
	}
	return runs
}

func kindAt(lines []semantic.Line, folded []bool, i int) RunKind {
	switch kind := lines[i].Block().Kind; {
	case folded != nil && folded[i]:
		return FoldedRun
	case kind == mdspec.Code || kind == mdspec.Fence:
		return CodeRun
	case kind == mdspec.TableRow || kind == mdspec.TableRule:
		return TableRun
	}
	return ProseRun
}

// linesToFold marks the unchanged lines that are not next to an edit, where there
// are several in a row. Steps, fences and table headers stay, since they help the reader find the place.
func linesToFold(lines []semantic.Line) []bool {
	const context, fewest = 1, 3
	if len(lines) <= fewest+context {
		return nil
	}
	hidden := make([]bool, len(lines))
	for i := range lines {
		near := lines[max(i-context, 0):min(i+context+1, len(lines))]
		b := lines[i].Block()
		header := IsHeaderRow(lines, i) || b.Kind == mdspec.TableRule
		hidden[i] = !header && b.Keyword == "" && b.Kind != mdspec.Fence &&
			!slices.ContainsFunc(near, func(l semantic.Line) bool { return l.Op != semantic.Unchanged })
	}
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && hidden[end] {
			end++
		}
		if end-start < fewest {
			clear(hidden[start:end])
		}
		start = end
	}
	return hidden
}

// IsHeaderRow reports whether a line is the header of a table.
func IsHeaderRow(lines []semantic.Line, i int) bool {
	return i+1 < len(lines) && lines[i+1].Block().Kind == mdspec.TableRule
}

// Lead returns what stands before a block's text: its quote marks, and its keyword or list marker.
func Lead(b *mdspec.Block) string {
	marker := cmp.Or(b.Keyword, b.Marker)
	if marker == "-" {
		marker = "•"
	}
	if b.Quotes == 0 {
		return marker
	}
	return strings.TrimSpace(strings.Repeat("> ", b.Quotes) + marker)
}

// LeadSpans returns a line's lead, as an edit if the keyword or the start of a list has changed.
func LeadSpans(l *semantic.Line) []semantic.Span {
	now := Lead(l.Block())
	if l.Relabelled() {
		spans := []semantic.Span{{Op: semantic.Removed, Text: Lead(l.Before)}, {Op: semantic.Added, Text: now}}
		return slices.DeleteFunc(spans, func(s semantic.Span) bool { return s.Text == "" })
	} else if now == "" {
		return nil
	}
	return []semantic.Span{{Text: now}}
}

// Indent returns by how many levels a block is indented within its part.
func Indent(b *mdspec.Block) int {
	const deepest = 12
	if b.Marker != "" || b.Keyword != "" {
		return min(max(b.Depth-1, 0), deepest)
	}
	return min(b.Depth, deepest)
}

// ShiftPhrase says that a line has moved into or out of a list, or returns "".
func ShiftPhrase(l *semantic.Line) string {
	switch shift := l.Shift(); {
	case shift > 0:
		return "(indented)"
	case shift < 0:
		return "(outdented)"
	}
	return ""
}
