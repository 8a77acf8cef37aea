package semantic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Nearest returns the names that could be what name was meant to be, the likeliest first.
func Nearest(name string, names []string) []string {
	const enough = 0.62
	name = mdspec.FoldName(name)
	wanted := letterPairs(name)
	scores := map[string]float64{}
	var near []string
	for _, candidate := range names {
		folded := mdspec.FoldName(candidate)
		score := dice(wanted, letterPairs(folded))
		if min(len(name), len(folded)) > 3 && (strings.Contains(folded, name) || strings.Contains(name, folded)) {
			score = max(score, enough)
		}
		if _, seen := scores[candidate]; !seen && score >= enough {
			scores[candidate], near = score, append(near, candidate)
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	return near
}

func letterPairs(name string) []term {
	pairs := make([]term, 0, len(name)+1)
	previous := ' '
	for _, r := range name + " " {
		pairs, previous = append(pairs, term(previous)<<16^term(r)), r
	}
	return distinct(pairs)
}
