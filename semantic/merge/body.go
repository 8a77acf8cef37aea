package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// This file lines up the units of a body in a row of cells. The base's units take
// every other cell, and the cells between them hold what each side inserted there:
//
//	ours     ·  A   ·  B'  ·
//	base     ·  A   ·  B   ·
//	theirs   ·  A   X  B   ·
//
// Each cell is then merged on its own, which here gives A X B'.

type cell struct {
	versions [3][]*unit
	// merged holds the cell's units in the result, unless conflict gives the reason why there are none.
	merged   []*unit
	conflict string
}

// A body is the cells of one part.
type body []cell

func mergeBody(v [3]*node) body {
	sides := [3][]*unit{v[ours].units(), v[base].units(), v[theirs].units()}
	b := alignUnits(sides)
	for i := range b {
		if i%2 == 0 {
			b[i].mergeInsertions(v[base].part.Kind == mdspec.OperationList)
		} else {
			b[i].mergeUnit()
		}
	}
	b.findInterference()
	b.widenConflicts()
	b.restyleInsertions(ours)
	b.restyleInsertions(theirs)
	if b.hasConflict() {
		return b
	}
	b.renumber(sides)
	if !readsAsMerged(b.merged(), *v[base].part) || leavesMarkOpen(b.merged(), sides) {
		return body{{versions: sides, conflict: "the edits of the two sides would break each other's Markdown"}}
	}
	return b
}

// doubt makes a conflict of every cell in which the sides differ, unless the reason is empty or the body has a conflict already.
func (b body) doubt(reason string) {
	if reason == "" || b.hasConflict() {
		return
	}
	for i, c := range b {
		if textOf(c.versions[ours]) != textOf(c.versions[theirs]) {
			b[i].fail(reason)
		}
	}
}

func (b body) hasConflict() bool {
	return slices.ContainsFunc(b, func(c cell) bool { return c.conflict != "" })
}

func (r *Result) writeBody(b body, e *entry) {
	for _, c := range b {
		if c.conflict == "" {
			r.keep(textOf(c.merged))
		} else {
			r.conflict(e, c.conflict, [3]string{textOf(c.versions[ours]), textOf(c.versions[base]), textOf(c.versions[theirs])})
		}
	}
}

func textOf(units []*unit) string {
	var text strings.Builder
	for _, u := range units {
		text.WriteString(u.lead + u.text)
	}
	return text.String()
}

func alignUnits(units [3][]*unit) body {
	b := make(body, 2*len(units[base])+1)
	for i := range units[base] {
		b[2*i+1].versions[base] = units[base][i : i+1]
	}
	for _, s := range editedSides {
		i, j := 0, 0
		for _, p := range pairUnits(units[base], units[s]) {
			b[2*i].versions[s], b[2*p.Old+1].versions[s] = units[s][j:p.New], units[s][p.New:p.New+1]
			i, j = p.Old+1, p.New+1
		}
		b[2*i].versions[s] = units[s][j:]
	}
	return b
}

// pairUnits returns the old units that were kept or edited, each with its new version.
func pairUnits(old, fresh []*unit) []match.Pair {
	var pairs []match.Pair
	i, j := 0, 0
	keepUpTo := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			pairs = append(pairs, match.Pair{Old: i, New: j})
		}
	}
	for _, e := range textdiff.Diff(keysOf(old), keysOf(fresh)) {
		keepUpTo(e.Start)
		for _, p := range match.Blocks(blocksOf(old[e.Start:e.End]), blocksOf(fresh[e.ReplStart:e.ReplEnd])) {
			pairs = append(pairs, match.Pair{Old: e.Start + p.Old, New: e.ReplStart + p.New})
		}
		i, j = e.End, e.ReplEnd
	}
	keepUpTo(len(old))
	return pairs
}

func keysOf(units []*unit) []string {
	keys := make([]string, len(units))
	for i, u := range units {
		keys[i] = u.key()
	}
	return keys
}

func blocksOf(units []*unit) []mdspec.Block {
	blocks := make([]mdspec.Block, len(units))
	for i, u := range units {
		blocks[i] = u.block
	}
	return blocks
}

// mergeUnit merges the cell of one of the base's units. Its text and its lead
// may come from different sides, as when one edits a sentence and the other indents it.
func (c *cell) mergeUnit() {
	if c.removedBy(ours) || c.removedBy(theirs) {
		if c.editedBy(ours) || c.editedBy(theirs) {
			c.conflict = "one side removed text that the other edited"
		} else if kept := slices.Concat(c.versions[ours], c.versions[theirs]); len(kept) > 0 && kept[0].block.Shape().Depth != c.versions[base][0].block.Shape().Depth {
			c.conflict = "one side removed text that the other indented or outdented"
		}
		return
	}
	v := [3]*unit{c.versions[ours][0], c.versions[base][0], c.versions[theirs][0]}
	text, textOK := choose([3]string{v[ours].text, v[base].text, v[theirs].text}, func(a, b side) bool { return v[a].sameText(v[b]) })
	lead, leadOK := choose([3]string{v[ours].lead, v[base].lead, v[theirs].lead}, func(a, b side) bool { return v[a].sameShape(v[b]) })
	merged := *v[text]
	if !textOK { // git would merge edits of distant lines, as in a code block
		merged.text, textOK = textdiff.Merge(v[ours].text, v[base].text, v[theirs].text)
	}
	if !textOK || !leadOK {
		c.conflict = "both sides edited the same " + v[base].noun()
		return
	}
	merged.lead, merged.continues = v[lead].lead, v[lead].continues
	merged.block.Marker, merged.block.Depth, merged.block.Quotes = v[lead].block.Marker, v[lead].block.Depth, v[lead].block.Quotes
	c.merged = []*unit{&merged}
}

func (c *cell) removedBy(s side) bool { return len(c.versions[base]) > 0 && len(c.versions[s]) == 0 }

func (c *cell) editedBy(s side) bool {
	return len(c.versions[base]) > 0 && len(c.versions[s]) > 0 && !c.versions[s][0].sameText(c.versions[base][0])
}

// mergeInsertions merges a cell between the base's units. Where both sides
// inserted, the order matters and is not known, except among front matter keys
// and in the lists of a delta's operations.
func (c *cell) mergeInsertions(isOperationList bool) {
	o, t := c.versions[ours], c.versions[theirs]
	switch {
	case sameUnits(o, t):
		c.merged = copyUnits(o)
	case len(o) == 0 || len(t) == 0 || o[0].field != "" || isOperationList && namesRequirements(o) && namesRequirements(t):
		c.merged = copyUnits(slices.Concat(o, t))
	default:
		c.conflict = "both sides inserted text at the same place"
	}
}

// copyUnits returns units whose leads can be changed, while the sides keep theirs.
func copyUnits(units []*unit) []*unit {
	copies := make([]*unit, len(units))
	for i, u := range units {
		copied := *u
		copies[i] = &copied
	}
	return copies
}

func namesRequirements(units []*unit) bool {
	return !units[0].continues && strings.Contains(units[0].block.Text, "###")
}

func (u *unit) noun() string {
	switch {
	case u.field != "":
		return "key"
	case u.block.Kind == mdspec.Code:
		return "code block"
	case u.block.Kind == mdspec.TableRow:
		return "table row"
	case u.block.Keyword != "":
		return "step"
	}
	return "sentence"
}

// widenConflicts adds to each conflict the insertions, removals and new paragraph breaks next
// to it, and a sentence that was joined with it or split from it. They are likely to be part
// of the same edit, and each side should read as it was written.
func (b body) widenConflicts() {
	for i := 1; i < len(b); i++ {
		if b[i].isResized() || i%2 == 1 && (b[i].startsDifferently() || b.resizedBeside(i, i-2, i-1)) {
			b[i].fail(b[i-1].conflict)
		}
	}
	for i := len(b) - 2; i >= 0; i-- {
		if b[i].isResized() || i%2 == 1 && b.resizedBeside(i, i+1, i+2) {
			b[i].fail(b[i+1].conflict)
		}
	}
}

// resizedBeside reports whether a side that edited a cell's unit also inserted or removed one in the cells from first to last.
func (b body) resizedBeside(i, first, last int) bool {
	return slices.ContainsFunc(editedSides[:], func(s side) bool {
		return b[i].editedBy(s) && slices.ContainsFunc(b[max(first, 0):min(last+1, len(b))], func(c cell) bool { return len(c.versions[s]) != len(c.versions[base]) })
	})
}

// fail puts the cell in conflict, unless it is already or the reason is empty.
func (c *cell) fail(reason string) { c.conflict = cmp.Or(c.conflict, reason) }

// isResized reports whether the cell holds anything but a unit that both sides kept or both inserted.
func (c *cell) isResized() bool {
	if len(c.versions[base]) > 0 {
		return c.removedBy(ours) || c.removedBy(theirs)
	}
	return len(c.versions[ours]) == 0 || !sameUnits(c.versions[ours], c.versions[theirs])
}

// startsDifferently reports whether the cell's unit starts a paragraph on some sides only.
func (c *cell) startsDifferently() bool {
	units := slices.Concat(c.versions[:]...)
	return slices.ContainsFunc(units, func(u *unit) bool { return u.continues != units[0].continues })
}
