package merge

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file finds the edits that are in different cells and still do not go together.

func (b body) findInterference() {
	for _, s := range editedSides {
		b.findInsertionsAtRemovals(s)
		b.findMovesOfEditedUnits(s)
	}
	b.findStrandedSentences()
}

// insertedOnlyBy reports whether one side inserted something in the cell, and the other nothing.
func (c *cell) insertedOnlyBy(s side) bool {
	return len(c.versions[base]) == 0 && len(c.versions[s]) > 0 && len(c.versions[s.opposite()]) == 0
}

// findInsertionsAtRemovals finds text that may replace, or rely on, text that the other side removed.
func (b body) findInsertionsAtRemovals(s side) {
	for i := range b {
		nextToRemoval := i > 0 && b[i-1].removedBy(s.opposite()) || i+1 < len(b) && b[i+1].removedBy(s.opposite())
		if b[i].insertedOnlyBy(s) && nextToRemoval {
			b[i].fail("one side removed text that the other added to")
		}
	}
}

// gains returns, by its key, the cell of each unit that a side wrote and the other did not.
func (b body) gains(s side) map[string]int {
	cells := map[string]int{}
	for i, c := range b {
		if sameUnits(c.versions[ours], c.versions[theirs]) || len(c.versions[base]) > 0 && !c.editedBy(s) {
			continue
		}
		for _, u := range c.versions[s] {
			if u.block.Kind != mdspec.TableRule && u.block.Kind != mdspec.Break {
				cells[u.key()] = i
			}
		}
	}
	return cells
}

// findMovesOfEditedUnits finds a unit that one side moved, and the other edited or removed at its old place.
func (b body) findMovesOfEditedUnits(s side) {
	gains := b.gains(s)
	for i := 1; i < len(b); i += 2 {
		c := &b[i]
		changedBy := func(s side) bool { return c.removedBy(s) || c.editedBy(s) }
		if moved, ok := gains[c.versions[base][0].key()]; ok && changedBy(s) && changedBy(s.opposite()) {
			const reason = "one side moved text that the other changed"
			c.fail(reason)
			b[moved].fail(reason)
		}
	}
}

// findStrandedSentences finds a sentence that would continue a paragraph which it is in on no side.
func (b body) findStrandedSentences() {
	var previous *cell
	for i := range b {
		c := &b[i]
		if c.conflict == "" && len(c.merged) == 0 {
			continue
		}
		if c.conflict == "" && c.merged[0].continues && (previous == nil || previous.conflict == "" && !previous.sharesParagraphWith(c)) {
			c.fail("both sides changed where a paragraph starts")
		}
		previous = c
	}
}

func (c *cell) sharesParagraphWith(next *cell) bool {
	return slices.ContainsFunc(allSides[:], func(s side) bool {
		above, below := c.versions[s], next.versions[s]
		return len(above) > 0 && len(below) > 0 && above[len(above)-1].block.Span == below[0].block.Span
	})
}
