package merge

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
)

// Each side's edit of a place is a list of the base's words that it removed, and of words
// that it put between them. The result must be the base with both lists applied:
//
//	base     Hold stock for 30 minutes
//	ours                    15                       replaces word 3
//	theirs                             It is free    inserts at 5
//
// Two edits are one only if they put the same words at the same position.

const (
	leavesNothing = "each side removed what the other kept, which leaves nothing"
	notAsWritten  = "the edits of the two sides do not fit together"
)

// An account follows the words of one place from the sides into the result.
type account struct {
	versions [4]*wording
	// origins has, for each word of the result so far, its index in each version, or -1.
	origins [][4]int
	// landed has, for each version's blocks, the result's block that each became.
	landed [4]map[int]int
	// removals counts the sides that removed each word of the base and put nothing in its place.
	removals []int
}

// followWords returns the reason why the result's wording is wrong, or "", and the sentences and clauses that both sides removed.
func followWords(versions [4]*wording) (reason string, removedByBoth []removal) {
	old := versions[base]
	a := account{versions: versions, removals: make([]int, len(old.words))}
	for v := range a.landed {
		a.landed[v] = map[int]int{none: none}
	}
	reason = a.apply([3][]textdiff.Edit{ours: old.editsTo(versions[ours]), theirs: old.editsTo(versions[theirs])})
	_, starts := old.groups(0, len(old.words), sameSentence)
	for i, end := range starts[1:] {
		var removed []string
		for at := starts[i]; at < end; at++ {
			if a.removals[at] == len(editedSides) {
				removed = append(removed, old.words[at])
			}
		}
		// The name of a part that has text may turn up anywhere by chance.
		if isName := old.around[starts[i]].block == 0 && len(old.blocks) > 1; !isName && len(removed) > 0 {
			removedByBoth = append(removedByBoth, removal{removed, old.words[starts[i]:end]})
		}
	}
	switch {
	case reason != "":
	case len(versions[result].blocks) == 1 && len(versions[ours].blocks) > 1 && len(versions[theirs].blocks) > 1:
		reason = leavesNothing
	default:
		reason = a.checkSurroundings()
	}
	return reason, removedByBoth
}

func (a *account) inserted(s side, e textdiff.Edit) []string {
	return a.versions[s].words[e.ReplStart:e.ReplEnd]
}

// apply reads the result along the base and the edits, and fills in the account.
func (a *account) apply(edits [3][]textdiff.Edit) (reason string) {
	var shift [3]int // how many words each side has added so far
	at, onlyRemoved, matches := 0, false, true
	keepUpTo := func(end int) {
		for ; at < end; at++ {
			matches = matches && a.expect([4]int{at + shift[ours], at, at + shift[theirs]})
		}
	}
	for len(edits[ours])+len(edits[theirs]) > 0 {
		authors := a.nextAuthors(edits, at)
		e := edits[authors[0]][0]
		removesOnly := e.ReplStart == e.ReplEnd
		if e.Start < at && (!removesOnly || !onlyRemoved) {
			return "both sides changed the same words"
		}
		keepUpTo(e.Start)
		first := len(a.origins)
		for i := range e.ReplEnd - e.ReplStart {
			origin := [4]int{-1, -1, -1}
			for _, s := range authors {
				origin[s] = edits[s][0].ReplStart + i
			}
			matches = matches && a.expect(origin)
		}
		for i := e.Start; i < e.End && removesOnly; i++ {
			a.removals[i] += len(authors)
		}
		if e.Start < e.End && !removesOnly && matches { // a block that is reworded from its first word on is still that block
			for _, s := range []side{base, authors[0].opposite()} {
				if !slices.Contains(authors, s) {
					a.land(s, e.Start+shift[s], first)
				}
			}
		}
		for _, s := range authors {
			shift[s], edits[s] = edits[s][0].ReplEnd-e.End, edits[s][1:]
		}
		at, onlyRemoved = max(at, e.End), removesOnly
	}
	keepUpTo(len(a.versions[base].words))
	if !matches || len(a.origins) < len(a.versions[result].words) {
		return notAsWritten
	}
	return ""
}

// nextAuthors returns the side whose edit comes next, or both if they made the same one.
// Of two insertions at one position, either may come first. at is the next word of the base.
func (a *account) nextAuthors(edits [3][]textdiff.Edit, at int) []side {
	if len(edits[theirs]) == 0 {
		return []side{ours}
	} else if len(edits[ours]) == 0 {
		return []side{theirs}
	}
	o, t := edits[ours][0], edits[theirs][0]
	order := cmp.Or(o.Start-t.Start, o.End-t.End)
	if order == 0 && slices.Equal(a.inserted(ours, o), a.inserted(theirs, t)) {
		return editedSides[:]
	}
	if merged := a.versions[result].words; order == 0 {
		both, from := slices.Concat(a.inserted(ours, o), a.inserted(theirs, t)), len(a.origins)+max(o.Start-at, 0)
		if from+len(both) > len(merged) || !slices.Equal(merged[from:from+len(both)], both) {
			order = 1
		}
	}
	if order > 0 {
		return []side{theirs}
	}
	return []side{ours}
}

// expect reports whether the result's next word is the one at these indexes of the sides.
func (a *account) expect(origin [4]int) bool {
	origin[result] = len(a.origins)
	for v, i := range origin {
		if merged := a.versions[result].words; origin[result] == len(merged) || i >= 0 && a.versions[v].words[i] != merged[origin[result]] {
			return false
		} else if i >= 0 {
			a.land(side(v), i, origin[result])
		}
	}
	a.origins = append(a.origins, origin)
	return true
}

// land notes that a version's word became one of the result. A block goes where its first word goes.
func (a *account) land(v side, word, merged int) {
	if word >= len(a.versions[v].words) {
		return
	}
	block := a.versions[v].around[word].block
	if _, known := a.landed[v][block]; !known {
		a.landed[v][block] = a.versions[result].around[merged].block
	}
}

// whereIs returns the result's block for one of a version, or gone.
func (a *account) whereIs(v, block int) int {
	if merged, kept := a.landed[v][block]; kept {
		return merged
	}
	return gone
}

// checkSurroundings finds a word that means something else in the result, because of what is around it there.
func (a *account) checkSurroundings() string {
	hasOldWords := map[int]bool{} // by the result's block
	for _, origin := range a.origins {
		if origin[base] >= 0 {
			hasOldWords[a.versions[result].around[origin[result]].block] = true
		}
	}
	for _, origin := range a.origins {
		var has [4]bool
		var marks [4]markup
		var at [4]blockPosition
		for v, i := range origin {
			if has[v] = i >= 0; has[v] {
				here := a.versions[v].around[i]
				marks[v], at[v] = here.markup, a.versions[v].blocks[here.block]
				at[v].parent, at[v].intro = a.whereIs(v, at[v].parent), a.whereIs(v, at[v].intro)
			}
		}
		if !follows(marks, has) {
			return "one side wrote text where the other began or ended a comment, a strikethrough or code"
		}
		// New words in an old block go wherever the other side has put that block.
		if has[base] || !hasOldWords[a.versions[result].around[origin[result]].block] {
			if reason := misplaced(at, has); reason != "" {
				return reason
			}
		}
	}
	return ""
}

// misplaced returns the reason why a block is not where the sides put it, or "".
func misplaced(at [4]blockPosition, has [4]bool) string {
	switch {
	case !fieldFollows(at, has, func(p blockPosition) int { return p.parent }):
		return "the edits of one side would put the other's text under another list item or heading"
	case !fieldFollows(at, has, func(p blockPosition) int { return p.intro }) && !fieldFollows(at, has, func(p blockPosition) int { return p.list }):
		return "one side added to a list that the other split or joined with another"
	case !fieldFollows(at, has, func(p blockPosition) int { return p.quotes }):
		return "one side added text where the other began or ended a quotation"
	case !fieldFollows(at, has, func(p blockPosition) string { return p.stepType }):
		return "one side added a step, and the other changed which keyword it follows"
	case !fieldFollows(at, has, func(p blockPosition) string { return p.header }):
		return "one side changed the columns of a table, and the other added a row"
	case at[result].breaksList && !at[ours].breaksList && !at[theirs].breaksList:
		return "one side added to a list, and the other changed its kind"
	}
	return ""
}

func fieldFollows[T comparable](at [4]blockPosition, has [4]bool, field func(blockPosition) T) bool {
	return follows([4]T{field(at[ours]), field(at[base]), field(at[theirs]), field(at[result])}, has)
}
