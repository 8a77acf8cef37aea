package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
)

// compareText aligns the own text of two parts. It returns no lines when they say the same.
func (o Options) compareText(before, after *mdspec.Part) ([]Line, []finding.Finding) {
	if before.Body == after.Body {
		return nil, nil
	}
	old, fresh := before.Blocks(), after.Blocks()
	a := aligner{Options: o, part: after, lines: make([]Line, 0, max(len(old), len(fresh)))}
	i, j := 0, 0
	for _, e := range textdiff.Diff(texts(old), texts(fresh)) {
		a.keep(old[i:e.Start], fresh[j:e.ReplStart])
		a.replace(old[e.Start:e.End], fresh[e.ReplStart:e.ReplEnd])
		i, j = e.End, e.ReplEnd
	}
	a.keep(old[i:], fresh[j:])
	changed := slices.ContainsFunc(a.lines, func(l Line) bool { return l.Op != Unchanged })
	if !changed || after.Kind != mdspec.FrontMatter && mdspec.ReadAlike(before.Body, after.Body) && mdspec.SameDroppedText(old, fresh) {
		return nil, nil
	}
	return removalsFirst(a.lines), a.findings
}

func texts(blocks []mdspec.Block) []string {
	all := make([]string, len(blocks))
	for i := range blocks {
		all[i] = blocks[i].Text
	}
	return all
}

type aligner struct {
	Options
	part     *mdspec.Part
	lines    []Line
	findings []finding.Finding
}

func (a *aligner) keep(old, fresh []mdspec.Block) {
	for i := range old {
		a.edit(&old[i], &fresh[i]) // the text is equal, but the shape may not be
	}
}

func appendLines(lines []Line, blocks []mdspec.Block, op Op) []Line {
	lines = slices.Grow(lines, len(blocks))
	for i := range blocks {
		if op == Removed {
			lines = append(lines, Line{Op: op, Before: &blocks[i]})
		} else {
			lines = append(lines, Line{Op: op, After: &blocks[i]})
		}
	}
	return lines
}

// replace aligns a run of old blocks with the run that took its place.
func (a *aligner) replace(old, fresh []mdspec.Block) {
	i, j := 0, 0
	for _, p := range match.Blocks(old, fresh) {
		a.lines = appendLines(appendLines(a.lines, old[i:p.Old], Removed), fresh[j:p.New], Added)
		a.edit(&old[p.Old], &fresh[p.New])
		i, j = p.Old+1, p.New+1
	}
	a.lines = appendLines(appendLines(a.lines, old[i:], Removed), fresh[j:], Added)
}

// edit shows one block as an edit of another, or as old and new if too little is left of it.
func (a *aligner) edit(old, fresh *mdspec.Block) {
	literal := fresh.Kind == mdspec.Code || fresh.Kind == mdspec.Fence
	oldText := old.Text
	if !literal && mdspec.InlinesAlike(old.Text, fresh.Text) {
		oldText = fresh.Text
	}
	if oldText == fresh.Text && old.Shape() == fresh.Shape() {
		a.lines = append(a.lines, Line{Before: old, After: fresh})
		return
	} else if a.withoutWords {
		a.lines = append(a.lines, Line{Op: Modified, Before: old, After: fresh})
		return
	}
	known := len(a.findings)
	var spans []Span
	if fresh.Kind == mdspec.TableRow {
		spans = a.cells(oldText, fresh)
	} else {
		spans = a.words(oldText, fresh.Text, fresh)
	}
	// Where words do not differ but texts do, it is white space in code, which only two lines can show.
	onlySpace := oldText != fresh.Text && !slices.ContainsFunc(spans, func(s Span) bool { return s.Op != Unchanged })
	if old.Kind == fresh.Kind && !onlySpace && readable(spans) && (!literal || indentation(old) == indentation(fresh)) {
		a.lines = append(a.lines, Line{Op: Modified, Before: old, After: fresh, Words: spans})
	} else {
		a.lines, a.findings = append(a.lines, Line{Op: Removed, Before: old}, Line{Op: Added, After: fresh}), a.findings[:known]
	}
}

func indentation(b *mdspec.Block) string {
	return b.Text[:len(b.Text)-len(strings.TrimLeft(b.Text, " \t"))]
}

// words diffs some text of a block, and notes what its edits mean.
func (a *aligner) words(old, fresh string, block *mdspec.Block) []Span {
	d := words.Compare(old, fresh)
	defer d.Release()
	runs := d.Runs()
	spans := make([]Span, 0, 3*len(runs))
	for _, run := range runs {
		for _, span := range [...]Span{{Unchanged, run.Kept}, {Removed, run.Removed}, {Added, run.Added}} {
			if span.Text != "" {
				spans = append(spans, span)
			}
		}
	}
	if block.Kind == mdspec.TableRow || readable(spans) { // or the findings would be dropped; a row is judged whole
		a.findings = append(a.findings, d.Findings(a.part, block)...)
	}
	return spans
}

// readable reports whether enough was kept for an edit to read better than its two versions.
func readable(spans []Span) bool {
	var size [Modified]int
	for _, s := range spans {
		size[s.Op] += len(s.Text)
	}
	kept, less, more := size[Unchanged], min(size[Added], size[Removed]), max(size[Added], size[Removed])
	const fewWords = 12 // bytes
	return kept > 0 && (len(spans) <= 4 && more <= fewWords || kept >= less || 4*kept >= less+more)
}

var cellBreak = Span{Unchanged, mdspec.CellSeparator}

// cells diffs two rows cell by cell. It returns nil if their cells differ in number.
func (a *aligner) cells(old string, fresh *mdspec.Block) []Span {
	oldCells, freshCells := (&mdspec.Block{Text: old}).Cells(), fresh.Cells()
	if len(oldCells) != len(freshCells) {
		return nil
	}
	var spans []Span
	for i := range oldCells {
		spans = append(append(spans, a.words(oldCells[i], freshCells[i], fresh)...), cellBreak)
	}
	return spans[:len(spans)-1]
}

// removalsFirst sorts each run of removed and added lines so that the old text reads as one piece.
func removalsFirst(lines []Line) []Line {
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && (lines[end].Op == Added || lines[end].Op == Removed) {
			end++
		}
		slices.SortStableFunc(lines[start:end], func(a, b Line) int { return int(b.Op) - int(a.Op) })
		start = end
	}
	return lines
}
