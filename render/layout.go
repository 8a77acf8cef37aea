package render

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A run is consecutive lines of a part that are laid out together.
type run struct {
	kind  runKind
	lines []semantic.Line
}

type runKind uint8

const (
	proseRun runKind = iota
	codeRun
	tableRun
	foldedRun // unchanged lines that lie far from any change
)

// runs cuts a part's lines into prose, code and tables. With fold, it sets aside the unchanged lines that give no context.
func runs(lines []semantic.Line, fold bool) iter.Seq[run] {
	return func(yield func(run) bool) {
		start, hidden := 0, folded(lines, fold)
		for i := range lines {
			if kind := kindAt(lines, hidden, i); i+1 == len(lines) || kindAt(lines, hidden, i+1) != kind {
				if !yield(run{kind, lines[start : i+1]}) {
					return
				}
				start = i + 1
			}
		}
	}
}

func kindAt(lines []semantic.Line, hidden []bool, i int) runKind {
	switch kind := lines[i].Block().Kind; {
	case hidden != nil && hidden[i]:
		return foldedRun
	case kind == mdspec.Code || kind == mdspec.Fence:
		return codeRun
	case kind == mdspec.TableRow || kind == mdspec.TableRule:
		return tableRun
	}
	return proseRun
}

// folded marks the lines to hide. Steps, fences and table headers stay, since they say where one is.
func folded(lines []semantic.Line, fold bool) []bool {
	const context, fewest = 1, 3
	if !fold || len(lines) <= fewest+context {
		return nil
	}
	hidden := make([]bool, len(lines))
	for i := range lines {
		near := lines[max(i-context, 0):min(i+context+1, len(lines))]
		b := lines[i].Block()
		header := i+1 < len(lines) && lines[i+1].Block().Kind == mdspec.TableRule || b.Kind == mdspec.TableRule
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

func (r run) foldedPhrase() string { return plural(len(r.lines), "line") + " unchanged" }

// lead returns what stands before a block's text: its quote marks, and its keyword or list marker.
func lead(b *mdspec.Block) string {
	marker := cmp.Or(b.Keyword, b.Marker)
	if marker == "-" {
		marker = "•"
	}
	if b.Quotes == 0 {
		return marker
	}
	return strings.TrimSpace(strings.Repeat("> ", b.Quotes) + marker)
}

// leadSpans returns a line's lead, as an edit if the keyword or the start of a list has changed.
func leadSpans(l *semantic.Line) []semantic.Span {
	now := lead(l.Block())
	if l.Relabelled() {
		spans := []semantic.Span{{Op: semantic.Removed, Text: lead(l.Before)}, {Op: semantic.Added, Text: now}}
		return slices.DeleteFunc(spans, func(s semantic.Span) bool { return s.Text == "" })
	} else if now == "" {
		return nil
	}
	return []semantic.Span{{Text: now}}
}

// level returns how far a block is indented within its part.
func level(b *mdspec.Block) int {
	const deepest = 12
	if b.Marker != "" || b.Keyword != "" {
		return min(max(b.Depth-1, 0), deepest)
	}
	return min(b.Depth, deepest)
}

// shiftPhrase says that a line has moved into or out of a list, or returns "".
func shiftPhrase(l *semantic.Line) string {
	switch shift := l.Shift(); {
	case shift > 0:
		return "(indented)"
	case shift < 0:
		return "(outdented)"
	}
	return ""
}
