package merge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Each side wrote the leads of its units to fit its own text. This file makes
// them fit the merged text, and then reads that text again to see that they do.

// merged returns the units of the result, less those in conflict.
func (b body) merged() []*unit {
	var units []*unit
	for _, c := range b {
		if c.conflict == "" {
			units = append(units, c.merged...)
		}
	}
	return units
}

// prefix returns the indentation, quote marks and list marker before a unit, or "" if it continues a paragraph.
func (u *unit) prefix() string {
	if u.continues {
		return ""
	}
	return u.lead[strings.LastIndexByte(u.lead, '\n')+1:]
}

func (u *unit) setPrefix(prefix string) { u.lead = strings.TrimSuffix(u.lead, u.prefix()) + prefix }

// restyleInsertions gives the list items that a side inserted the bullet and
// indentation that the other side gave to all the items that looked like them.
func (b body) restyleInsertions(s side) {
	restyled := map[string][]string{} // what became of each prefix
	for i := 1; i < len(b); i += 2 {
		if own, other := b[i].versions[s], b[i].versions[s.opposite()]; len(own) > 0 && len(other) > 0 && own[0].sameShape(other[0]) && len(b[i].merged) > 0 {
			restyled[own[0].prefix()] = append(restyled[own[0].prefix()], b[i].merged[0].prefix())
		}
	}
	for old, prefixes := range restyled {
		restyled[old] = slices.Compact(prefixes)
	}
	for i := range b {
		if !b[i].insertedOnlyBy(s) {
			continue
		}
		for _, u := range b[i].merged {
			if prefixes := restyled[u.prefix()]; len(prefixes) == 1 && u.prefix() != "" && u.block.Marker == "-" {
				u.setPrefix(prefixes[0])
			}
		}
	}
}

// misnumbered returns the right number for each item of a numbered list that does not follow the item above it.
func misnumbered(units []*unit) map[*unit]int {
	right := map[*unit]int{}
	var last []int // the number of the latest item at each depth, or 0
	for _, u := range units {
		if u.continues {
			continue
		}
		depth := u.block.Depth
		last = append(last, make([]int, depth+1)...)[:depth+1]
		number := u.number()
		switch {
		case u.block.Marker == "":
			continue
		case number > 0 && last[depth] > 0 && number != last[depth]+1:
			number = last[depth] + 1
			right[u] = number
		}
		last[depth] = number
	}
	return right
}

// number returns the number of a list item, or 0.
func (u *unit) number() int {
	number, _ := strconv.Atoi(strings.Trim(u.prefix(), " \t>.)"))
	return number
}

// renumber fixes the numbered lists, if those of both sides count up by one.
func (b body) renumber(sides [3][]*unit) {
	if len(misnumbered(sides[ours]))+len(misnumbered(sides[theirs])) > 0 {
		return
	}
	for u, number := range misnumbered(b.merged()) {
		u.setPrefix(strings.Replace(u.prefix(), strconv.Itoa(u.number()), strconv.Itoa(number), 1))
	}
}

// readsAsMerged reports whether the units, written one after another as the body of
// a part, are still the paragraphs and list items that they were, at the same depth.
func readsAsMerged(units []*unit, part mdspec.Part) bool {
	part.Body = textOf(units)
	blocks, at := part.Blocks(), part.BodySpan().Start
	for _, u := range units {
		start := at + len(u.lead)
		at = start + len(u.text)
		for len(blocks) > 0 && blocks[0].Span.End < start {
			blocks = blocks[1:]
		}
		if u.block.Kind != mdspec.Prose || u.continues {
			continue
		}
		if len(blocks) == 0 {
			return false
		}
		if got := blocks[0]; got.Kind != mdspec.Prose || got.ContentStart != start || got.Depth != u.block.Depth || got.Quotes != u.block.Quotes {
			return false
		}
	}
	return true
}

// leavesMarkOpen reports whether bold or struck text that spans sentences has lost one of its two marks in the merge.
func leavesMarkOpen(merged []*unit, sides [3][]*unit) bool {
	return slices.ContainsFunc([]string{"**", "~~"}, func(mark string) bool {
		open := func(units []*unit) bool { return strings.Count(textOf(units), mark)%2 == 1 }
		return open(merged) && !open(sides[ours]) && !open(sides[theirs])
	})
}
