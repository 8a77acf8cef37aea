package merge

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A context is what a unit takes part of its meaning from.
type context struct {
	// parent is the list item that the unit is nested in, or nil.
	parent *unit
	// stepType is the keyword that an AND or BUT step continues.
	stepType string
	// commented reports that the unit stands in an HTML comment.
	commented bool
}

// contexts returns the context of each unit of a body.
func contexts(units []*unit) []context {
	all := make([]context, len(units))
	var items []*unit // the open list items, outermost first
	stepType, commented := "", false
	for i, u := range units {
		opensItem := u.block.Marker != "" && !u.continues
		parentDepth := u.block.Depth
		if opensItem {
			parentDepth--
		}
		if !u.continues {
			items = items[:min(len(items), max(parentDepth, 0))]
		}
		if len(items) > 0 && !u.continues {
			all[i].parent = items[len(items)-1]
		}
		if opensItem {
			items = append(items, u)
		}
		if u.block.Keyword != "" && continuesStep(u.block) {
			all[i].stepType = stepType
		} else if u.block.Keyword != "" {
			stepType = u.block.StepType()
		}
		all[i].commented = commented
		if u.block.Kind != mdspec.Code {
			commented = mdspec.EndsInComment(u.text, commented)
		}
	}
	return all
}

func continuesStep(b mdspec.Block) bool { return b.StepType() == "AND" || b.StepType() == "BUT" }

// findChangedContexts finds the text that a side inserted, and that the other side's edits would give another context.
func (b body) findChangedContexts(s side) {
	var written, merged []*unit // the side's own body, and the result if that side wins each conflict
	cellOf := map[*unit]int{}
	offsets := make([][2]int, len(b)) // at which each cell starts in the two lists
	for i, c := range b {
		units := c.merged
		if c.conflict != "" {
			units = c.versions[s]
		}
		offsets[i] = [2]int{len(written), len(merged)}
		written, merged = append(written, c.versions[s]...), append(merged, units...)
		for _, u := range slices.Concat(c.versions[s], units) {
			cellOf[u] = i + 1 // 0 is for a nil parent
		}
	}
	meant, got := contexts(written), contexts(merged)
	for i := range b {
		if !b[i].insertedOnlyBy(s) {
			continue
		}
		for j := range b[i].merged {
			was, is := meant[offsets[i][0]+j], got[offsets[i][1]+j]
			switch {
			case cellOf[was.parent] != cellOf[is.parent]:
				b[i].fail("one side added to a list item that the other split or removed")
			case was.stepType != is.stepType:
				b[i].fail("one side added a step, and the other changed which keyword it follows")
			case was.commented != is.commented:
				b[i].fail("one side added text where the other began or ended a comment")
			}
		}
	}
}
