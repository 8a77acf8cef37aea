// Package suggest finds what a mistyped name was meant to be, for "did you mean" messages.
package suggest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Names returns the candidates that are close to name, the closest first.
func Names(name string, candidates []string) []string {
	const enough = 0.62
	name = mdspec.FoldName(name)
	wanted := letterPairs(name)
	scores := map[string]float64{}
	var near []string
	for _, candidate := range candidates {
		folded := mdspec.FoldName(candidate)
		score := sharedFraction(wanted, letterPairs(folded))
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

// Question returns an ending for a message that offers the closest candidate, or "" if none is close.
func Question(name string, candidates []string) string {
	near := Names(name, candidates)
	if len(near) == 0 {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", near[0])
}

// letterPairs returns each two neighbouring letters of a name as one number, sorted and without repeats.
func letterPairs(name string) []int64 {
	pairs := make([]int64, 0, len(name)+1)
	previous := ' '
	for _, r := range name + " " {
		pairs, previous = append(pairs, int64(previous)<<32|int64(r)), r
	}
	slices.Sort(pairs)
	return slices.Compact(pairs)
}

func sharedFraction(a, b []int64) float64 {
	shared := 0
	for _, pair := range a {
		if _, found := slices.BinarySearch(b, pair); found {
			shared += 2
		}
	}
	return float64(shared) / float64(len(a)+len(b))
}

// Difference returns the stretch in which two names differ, and how many letters they share before and after it.
func Difference(a, b []rune) (inA, inB []rune, shared int) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b, shared = a[1:], b[1:], shared+1
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b, shared = a[:len(a)-1], b[:len(b)-1], shared+1
	}
	return a, b, shared
}
