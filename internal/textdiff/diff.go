// Package textdiff finds the edits between two sequences of strings, be they
// lines, blocks or words, in time close to linear.
package textdiff

import (
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// An Edit replaces a[Start:End] with b[ReplStart:ReplEnd].
type Edit = lcs.Diff

// searchLimit is about the number of edits at which lcs stops searching and
// returns all that is left as one replacement.
const searchLimit = 90

// Diff returns the edits that turn a into b, in order.
//
// Few edits are found exactly. When there are too many for that, the items
// that occur once on each side serve as anchors, as in patience diff, and the
// stretches between the anchors are searched one by one.
func Diff(a, b []string) []Edit {
	d, whole := differ{a, b}, Edit{End: len(a), ReplEnd: len(b)}
	edits := d.search(whole)
	if cost(edits...) >= searchLimit {
		var anchored []Edit
		for _, gap := range d.gaps(whole) {
			anchored = d.refine(anchored, gap)
		}
		if cost(anchored...) < cost(edits...) {
			edits = anchored
		}
	}
	return edits
}

type differ struct{ a, b []string }

func cost(edits ...Edit) int {
	n := 0
	for _, e := range edits {
		n += e.End - e.Start + e.ReplEnd - e.ReplStart
	}
	return n
}

// trim takes the equal ends off a stretch, and reports whether what is left needs no search.
func (d differ) trim(e Edit) (rest Edit, simple bool) {
	for e.Start < e.End && e.ReplStart < e.ReplEnd && d.a[e.Start] == d.b[e.ReplStart] {
		e.Start, e.ReplStart = e.Start+1, e.ReplStart+1
	}
	for e.Start < e.End && e.ReplStart < e.ReplEnd && d.a[e.End-1] == d.b[e.ReplEnd-1] {
		e.End, e.ReplEnd = e.End-1, e.ReplEnd-1
	}
	return e, e.Start == e.End || e.ReplStart == e.ReplEnd || cost(e) == 2
}

// asEdits returns a list with the edit, or none if it is empty.
func asEdits(e Edit) []Edit {
	if cost(e) == 0 {
		return nil
	}
	return []Edit{e}
}

// search diffs one stretch with at most one call of lcs.
func (d differ) search(stretch Edit) []Edit {
	e, simple := d.trim(stretch)
	if simple {
		return asEdits(e)
	}
	edits := lcs.DiffLines(d.a[e.Start:e.End], d.b[e.ReplStart:e.ReplEnd])
	for i, found := range edits {
		edits[i] = Edit{
			Start: e.Start + found.Start, End: e.Start + found.End,
			ReplStart: e.ReplStart + found.ReplStart, ReplEnd: e.ReplStart + found.ReplEnd,
		}
	}
	return edits
}

// refine appends the edits of a stretch. Lcs works inwards from both ends, so what it gave up on is searched again.
func (d differ) refine(edits []Edit, stretch Edit) []Edit {
	var tail []Edit // backwards
	found := d.search(stretch)
	for cost(found...) >= searchLimit && found[0] != stretch {
		stretch = slices.MaxFunc(found, func(x, y Edit) int { return cost(x) - cost(y) })
		i := slices.Index(found, stretch)
		slices.Reverse(found[i+1:])
		edits, tail, found = append(edits, found[:i]...), append(tail, found[i+1:]...), d.search(stretch)
	}
	slices.Reverse(tail)
	return append(append(edits, found...), tail...)
}

// gaps cuts the whole at the longest run of anchors that keep their order.
func (d differ) gaps(whole Edit) []Edit {
	var gaps []Edit
	gap := whole
	for _, at := range longestIncreasingRun(d.anchors()) {
		gap.End, gap.ReplEnd = at.a, at.b
		if cost(gap) > 0 {
			gaps = append(gaps, gap)
		}
		gap = Edit{Start: at.a + 1, End: whole.End, ReplStart: at.b + 1, ReplEnd: whole.ReplEnd}
	}
	return append(gaps, gap)
}

type anchor struct{ a, b int }

// anchors lists the items that occur once on each side, in a's order.
func (d differ) anchors() []anchor {
	const unseen, repeated = -1, -2
	inB := make(map[string]int32, len(d.a)/4)
	for _, item := range d.a {
		if _, seen := inB[item]; seen {
			inB[item] = repeated
		} else {
			inB[item] = unseen
		}
	}
	for j, item := range d.b {
		if at, shared := inB[item]; shared && at == unseen {
			inB[item] = int32(j)
		} else if shared {
			inB[item] = repeated
		}
	}
	var anchors []anchor
	for i, item := range d.a {
		if j := inB[item]; j >= 0 {
			anchors = append(anchors, anchor{i, int(j)})
		}
	}
	return anchors
}

func longestIncreasingRun(anchors []anchor) []anchor {
	var tails []int // tails[n] ends the best run of length n+1
	previous := make([]int, len(anchors))
	for i, at := range anchors {
		n := sort.Search(len(tails), func(n int) bool { return anchors[tails[n]].b > at.b })
		if n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	run := make([]anchor, len(tails))
	for n := len(tails) - 1; n >= 0; n-- {
		run[n] = anchors[tails[n]]
		if n > 0 {
			tails[n-1] = previous[tails[n]]
		}
	}
	return run
}
