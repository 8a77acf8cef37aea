package history

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/chars"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A merge by lines can leave two requirements of one name in a file. They share a track,
// so this file tells their edits apart by the wording that each edit starts from.

// countNames returns how many of a file's requirements have each folded name.
func countNames(diffs []*semantic.PartDiff) map[string]int {
	counts := make(map[string]int, len(diffs))
	for _, d := range diffs {
		counts[mdspec.FoldName(d.Part().Name)]++
	}
	return counts
}

// byRequirement splits the edits of a track, oldest first, into those of each requirement that had the name.
func byRequirement(edits []comparedEdit) [][]comparedEdit {
	if !slices.ContainsFunc(edits, func(e comparedEdit) bool { return e.sharesName }) {
		return [][]comparedEdit{edits}
	}
	var chains [][]comparedEdit
	endingIn := map[string][]int{} // the chains that have reached a wording
	for _, e := range edits {
		chain, before := len(chains), wordsOf(e.diff.Before)
		if reached := endingIn[before]; len(reached) > 0 && e.diff.Before != nil {
			chain, endingIn[before] = reached[len(reached)-1], reached[:len(reached)-1]
		} else {
			chains = append(chains, nil)
		}
		after := wordsOf(e.diff.After)
		chains[chain], endingIn[after] = append(chains[chain], e), append(endingIn[after], chain)
	}
	return joinReplaced(chains)
}

func wordsOf(p *mdspec.Part) string {
	if p == nil {
		return ""
	}
	return chars.OneLine(p.Text)
}

// joinReplaced takes a requirement that went and one of its name that came for one that was modified.
func joinReplaced(chains [][]comparedEdit) [][]comparedEdit {
	var joined, went, came [][]comparedEdit
	for _, chain := range chains {
		switch existed, exists := chain[0].diff.Before != nil, chain[len(chain)-1].diff.After != nil; {
		case existed == exists:
			joined = append(joined, chain)
		case existed:
			went = append(went, chain)
		default:
			came = append(came, chain)
		}
	}
	pairs := min(len(went), len(came))
	for i := range pairs {
		joined = append(joined, slices.Concat(went[i], came[i]))
	}
	return slices.Concat(joined, went[pairs:], came[pairs:])
}
