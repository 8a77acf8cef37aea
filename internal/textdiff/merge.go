package textdiff

import (
	"slices"
	"strings"
)

// Merge merges two edits of a text by lines, as git does. It reports false if
// the sides changed the same or neighbouring lines in different ways.
func Merge(ours, base, theirs string) (merged string, clean bool) {
	old := lines(base)
	sides := [2]mergeSide{{lines: lines(ours)}, {lines: lines(theirs)}}
	for i := range sides {
		sides[i].edits = slide(Diff(old, sides[i].lines), old, sides[i].lines)
	}
	result := make([]string, 0, len(sides[0].lines)+len(sides[1].lines))
	at := 0
	for len(sides[0].edits)+len(sides[1].edits) > 0 {
		start := min(sides[0].next(len(old)), sides[1].next(len(old)))
		from, end := [2]int{start + sides[0].shift, start + sides[1].shift}, start
		for sides[0].take(&end) || sides[1].take(&end) {
		}
		changed, other := sides[0].lines[from[0]:end+sides[0].shift], sides[1].lines[from[1]:end+sides[1].shift]
		if slices.Equal(changed, old[start:end]) {
			changed = other
		} else if !slices.Equal(other, old[start:end]) && !slices.Equal(other, changed) {
			return "", false
		}
		result, at = append(append(result, old[at:start]...), changed...), end
	}
	return strings.Join(append(result, old[at:]...), ""), true
}

type mergeSide struct {
	lines []string
	// edits are those not yet taken, and shift is how many lines the others have added.
	edits []Edit
	shift int
}

// next returns the line of the base at which the next edit starts, or last if there is none.
func (s *mergeSide) next(last int) int {
	if len(s.edits) == 0 {
		return last
	}
	return s.edits[0].Start
}

// take takes the next edit if it touches the stretch that ends at end, and extends the stretch.
func (s *mergeSide) take(end *int) bool {
	if len(s.edits) == 0 || s.edits[0].Start > *end {
		return false
	}
	e := s.edits[0]
	*end, s.shift, s.edits = max(*end, e.End), e.ReplEnd-e.End, s.edits[1:]
	return true
}

// slide gives each insertion or removal that could stand at several places, as among
// blank lines, the place that git gives it: joined to a neighbouring edit, or else the last.
func slide(edits []Edit, a, b []string) (slid []Edit) {
	// repeats reports whether an edit moved by one line (-1 or 1) makes the same text.
	repeats := func(e Edit, by int) bool {
		by = min(by, 0)
		return e.Start == e.End && b[e.ReplStart+by] == b[e.ReplEnd+by] || e.ReplStart == e.ReplEnd && a[e.Start+by] == a[e.End+by]
	}
	move := func(e Edit, by int) Edit {
		return Edit{Start: e.Start + by, End: e.End + by, ReplStart: e.ReplStart + by, ReplEnd: e.ReplEnd + by}
	}
	for i, e := range edits {
		if last := len(slid) - 1; last >= 0 {
			up := e
			for up.Start > slid[last].End && repeats(up, -1) {
				up = move(up, -1)
			}
			if up.Start == slid[last].End {
				e, slid = Edit{Start: slid[last].Start, End: up.End, ReplStart: slid[last].ReplStart, ReplEnd: up.ReplEnd}, slid[:last]
			}
		}
		limit := len(a)
		if i+1 < len(edits) {
			limit = edits[i+1].Start
		}
		for e.End < limit && repeats(e, 1) {
			e = move(e, 1)
		}
		slid = append(slid, e)
	}
	return slid
}
