package semantic

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// compareText aligns the own text of two parts. It returns no lines when they say the same.
func compareText(before, after *mdspec.Part) ([]Line, []Finding) {
	if before.Body == after.Body {
		return nil, nil
	}
	old, fresh := before.Blocks(), after.Blocks()
	a := aligner{part: after, lines: make([]Line, 0, max(len(old), len(fresh)))}
	i, j := 0, 0
	for _, e := range textdiff.Diff(blockKeys(old), blockKeys(fresh)) {
		a.keep(old[i:e.Start], fresh[j:e.ReplStart])
		a.replace(old[e.Start:e.End], fresh[e.ReplStart:e.ReplEnd])
		i, j = e.End, e.ReplEnd
	}
	a.keep(old[i:], fresh[j:])
	changed := slices.ContainsFunc(a.lines, func(l Line) bool { return l.Op != Unchanged })
	if !changed || after.Kind != mdspec.FrontMatter && mdspec.ReadAlike(before.Body, after.Body) {
		return nil, nil
	}
	return removalsFirst(a.lines), a.findings
}

// blockKeys returns a string for each block that is equal for blocks of equal text and shape.
func blockKeys(blocks []mdspec.Block) []string {
	keys := make([]string, len(blocks))
	for i := range blocks {
		keys[i] = shape(&blocks[i]) + blocks[i].Text
	}
	return keys
}

// shape is all that counts about a block besides its text.
func shape(b *mdspec.Block) string {
	return string([]byte{byte(b.Kind), byte(depth(b)), byte(b.Quotes)}) + marker(b) + "\x00"
}

// marker returns what counts of a block's lead. A step's bullet does not, and
// nor does the number of an item that merely follows the one before.
func marker(b *mdspec.Block) string {
	if b.Keyword == "" && b.Marker != "" && b.Marker != "-" && !b.Restarts {
		return "1."
	}
	return cmp.Or(b.Keyword, b.Marker)
}

// depth is a block's depth in lists, where a step without a bullet counts as one with.
func depth(b *mdspec.Block) int {
	if b.Keyword != "" {
		return max(b.Depth, 1)
	}
	return b.Depth
}

type aligner struct {
	part     *mdspec.Part
	lines    []Line
	findings []Finding
}

func (a *aligner) keep(old, fresh []mdspec.Block) {
	for i := range old {
		a.lines = append(a.lines, Line{Before: &old[i], After: &fresh[i]})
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

// replace aligns a run of old blocks with the run that took its place. A long
// run is cut into windows, since pairing costs the product of the lengths.
func (a *aligner) replace(old, fresh []mdspec.Block) {
	const window = 48
	if len(old) > window && len(fresh) > window {
		i, j := len(old)/2, len(fresh)/2
		a.replace(old[:i], fresh[:j])
		a.replace(old[i:], fresh[j:])
		return
	}
	i, j := 0, 0
	for _, p := range pairBlocks(old, fresh) {
		a.lines = appendLines(appendLines(a.lines, old[i:p.old], Removed), fresh[j:p.fresh], Added)
		a.edit(&old[p.old], &fresh[p.fresh])
		i, j = p.old+1, p.fresh+1
	}
	a.lines = appendLines(appendLines(a.lines, old[i:], Removed), fresh[j:], Added)
}

// edit shows one block as an edit of another, or as old and new if too little is left of it.
func (a *aligner) edit(old, fresh *mdspec.Block) {
	line := Line{Op: Modified, Before: old, After: fresh}
	literal := fresh.Kind == mdspec.Code || fresh.Kind == mdspec.Fence
	if old.Text == fresh.Text || !literal && mdspec.ReadAlike("a "+old.Text, "a "+fresh.Text) {
		if line.Words = []Span{{Unchanged, fresh.Text}}; shape(old) == shape(fresh) {
			line.Op, line.Words = Unchanged, nil
		} else if fresh.Kind == mdspec.TableRow {
			line.Words = editCells(fresh, fresh, func(wordDiff) {})
		}
		a.lines = append(a.lines, line)
		return
	}
	var findings []Finding
	judge := func(d wordDiff) { findings = append(findings, d.findings(a.part, fresh)...) }
	if fresh.Kind == mdspec.TableRow {
		line.Words = editCells(old, fresh, judge)
	} else {
		d := diffWords(old.Text, fresh.Text)
		line.Words = d.spans()
		judge(d)
	}
	if !readable(line.Words, literal) {
		a.lines = append(a.lines, Line{Op: Removed, Before: old}, Line{Op: Added, After: fresh})
		return
	}
	a.lines, a.findings = append(a.lines, line), append(a.findings, findings...)
}

var cellBreak = Span{Unchanged, mdspec.CellSeparator}

// editCells diffs two rows cell by cell. It returns nil if their cells differ in number.
func editCells(old, fresh *mdspec.Block, judge func(wordDiff)) []Span {
	oldCells, freshCells := old.Cells(), fresh.Cells()
	if len(oldCells) != len(freshCells) {
		return nil
	}
	var spans []Span
	for i := range oldCells {
		d := diffWords(oldCells[i], freshCells[i])
		spans = append(append(spans, d.spans()...), cellBreak)
		judge(d)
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
