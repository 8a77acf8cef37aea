package semantic

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// An Op is what happened to a part, a line or a run of words.
type Op uint8

// The operations.
const (
	Unchanged Op = iota
	Added
	Removed
	Modified
	MovedAway // a requirement went to another file
)

// String returns the operation's name in lower case.
func (o Op) String() string {
	return [...]string{"unchanged", "added", "removed", "modified", "moved"}[o]
}

// A PartDiff is what happened to one requirement, scenario or section.
type PartDiff struct {
	// Before and After are the part's versions, nil where there is none.
	Before, After *mdspec.Part
	// Children has an item for every scenario, unless the part is unchanged.
	Children []PartDiff
	// Findings holds those on the part's own text.
	Findings []finding.Finding
	// MovedFrom and MovedTo name the other file of a move.
	MovedFrom, MovedTo string
	// WasUnder and NowUnder are the headings above a part that moved from one section of its file to another.
	WasUnder, NowUnder *mdspec.Part
	// Note holds the reason and migration that a delta gives for a removal.
	Note *mdspec.Part
	// Side names the side of a merge conflict that has this version of the part. It is empty outside a conflict.
	Side string
	// Line is the heading's line on the after side. For a removal it is where the part used to be.
	Line int

	lines []Line
	// textToArchive marks, in a preview, a requirement that archive takes for part of the one above.
	textToArchive bool
	// onlyMoved marks a requirement that came from another file with no edit.
	onlyMoved bool

	Op Op
	// Renamed reports that the name says something else, if only in its letter case.
	Renamed bool
	// Duplicate reports that a removed part was a copy of one that stays, so that nothing is lost.
	Duplicate bool
	// Reordered reports that the children stand in another order.
	Reordered bool
}

// Part returns the newest version of the part that this file has had.
func (d *PartDiff) Part() *mdspec.Part {
	if d.After != nil && d.Op != MovedAway {
		return d.After
	}
	return d.Before
}

// IsRequirement reports whether the part is a requirement. A dropped duplicate is only text,
// and so is one found by its shape in the preview of a spec whose others have the keyword.
func (d *PartDiff) IsRequirement() bool {
	p := d.Part()
	return p.Kind == mdspec.Requirement && !d.Duplicate && !d.textToArchive
}

// Lines returns the part's own text, line by line, or nil if that text did not change.
func (d *PartDiff) Lines() []Line { return new(LineReader).Of(d) }

// Reworded reports whether the part's own heading or text changed, as opposed to its children or its file.
func (d *PartDiff) Reworded() bool {
	return d.Op == Added || d.Op == Modified && (d.Renamed || d.lines != nil)
}

// AllFindings returns the findings on the part and on its children.
func (d *PartDiff) AllFindings() []finding.Finding {
	all := slices.Clip(d.Findings)
	for i := range d.Children {
		all = append(all, d.Children[i].Findings...)
	}
	return all
}

// A Line is one block of text: a paragraph, a step, a table row or a line of code.
type Line struct {
	// Before and After are the block's versions, nil where there is none.
	Before, After *mdspec.Block
	// Words is the edit within a modified line.
	Words []Span
	Op    Op
}

// A Span is a run of words that was kept, added or removed. The spans that were
// not added spell the old text, and those that were not removed the new one.
type Span struct {
	Op   Op
	Text string
}

// A LineReader gives the lines of one part after another in the same memory,
// so each result is good only until the next call. The zero value is ready.
type LineReader struct {
	blocks []mdspec.Block
	lines  []Line
}

// Of returns what PartDiff.Lines does.
func (r *LineReader) Of(d *PartDiff) []Line {
	if d.Op == Added || d.Op == Removed {
		return r.read(d.Part(), d.Op)
	}
	return d.lines
}

// Kept returns a part's own text as unchanged lines.
func (r *LineReader) Kept(p *mdspec.Part) []Line { return r.read(p, Unchanged) }

func (r *LineReader) read(p *mdspec.Part, op Op) []Line {
	r.blocks = p.AppendBlocks(r.blocks[:0])
	r.lines = appendLines(r.lines[:0], r.blocks, op)
	return r.lines
}

// Block returns the newest version of the block.
func (l *Line) Block() *mdspec.Block {
	if l.After != nil {
		return l.After
	}
	return l.Before
}

// Spans returns the line's text: its words if it is modified, and otherwise one unchanged span.
func (l *Line) Spans() []Span {
	if l.Op == Modified {
		return l.Words
	}
	return []Span{{Unchanged, l.Block().Text}}
}

// Cells returns the spans of each cell of a table row.
func (l *Line) Cells() [][]Span {
	if l.Op != Modified {
		var cells [][]Span
		for _, text := range l.Block().Cells() {
			cells = append(cells, []Span{{Unchanged, text}})
		}
		return cells
	}
	cells := [][]Span{nil}
	for _, s := range l.Words {
		if s == cellBreak {
			cells = append(cells, nil)
		} else {
			cells[len(cells)-1] = append(cells[len(cells)-1], s)
		}
	}
	return cells
}

// Relabelled reports whether a modified line has another keyword, list marker or quote mark.
func (l *Line) Relabelled() bool {
	return l.Op == Modified && (l.Before.Shape().Marker != l.After.Shape().Marker || l.Before.Quotes != l.After.Quotes)
}

// Shift returns by how many levels a modified line has moved into a list, or out of it if negative.
func (l *Line) Shift() int {
	if l.Op != Modified || l.Relabelled() {
		return 0
	}
	return l.After.Shape().Depth - l.Before.Shape().Depth
}
