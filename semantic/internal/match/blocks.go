package match

import "github.com/git-specdiff/git-specdiff/mdspec"

// Blocks finds, in order, the old blocks that new ones are edits of. A long run
// is cut in halves, since the search costs the product of the lengths.
func Blocks(old, fresh []mdspec.Block) []Pair {
	const window = 48
	if len(old) <= window || len(fresh) <= window {
		return bestAlignment(old, fresh)
	}
	i, j := len(old)/2, len(fresh)/2
	pairs := Blocks(old[:i], fresh[:j])
	for _, p := range Blocks(old[i:], fresh[j:]) {
		pairs = append(pairs, Pair{i + p.Old, j + p.New})
	}
	return pairs
}

// bestAlignment returns the pairs with the greatest total likeness.
func bestAlignment(old, fresh []mdspec.Block) []Pair {
	if len(old) == 0 || len(fresh) == 0 {
		return nil
	}
	if len(old) == 1 && len(fresh) == 1 && old[0].Kind == fresh[0].Kind {
		return []Pair{{}}
	}
	oldTerms, freshTerms := blockTerms(old), blockTerms(fresh)
	width := len(fresh) + 1
	best := make([]float32, (len(old)+1)*width) // best[i*width+j] is for old[i:] and fresh[j:]
	for i := len(old) - 1; i >= 0; i-- {
		for j := len(fresh) - 1; j >= 0; j-- {
			at := i*width + j
			best[at] = max(best[at+width], best[at+1])
			if score := likeness(&old[i], &fresh[j], dice(oldTerms[i], freshTerms[j])); score > 0 {
				best[at] = max(best[at], best[at+width+1]+score)
			}
		}
	}
	var pairs []Pair
	for i, j := 0, 0; i < len(old) && j < len(fresh); {
		switch at := i*width + j; best[at] {
		case best[at+1]:
			j++
		case best[at+width]:
			i++
		default:
			pairs = append(pairs, Pair{i, j})
			i, j = i+1, j+1
		}
	}
	return pairs
}

func blockTerms(blocks []mdspec.Block) [][]term {
	all := make([][]term, len(blocks))
	for i := range blocks {
		all[i] = distinct(appendTerms(make([]term, 0, len(blocks[i].Text)/5+1), blocks[i].Text))
	}
	return all
}

// likeness scores two blocks that share the given part of their words, or returns 0 if they are no pair.
func likeness(old, fresh *mdspec.Block, shared float64) float32 {
	const enough, sameKeyword = 0.3, 0.1
	if old.Keyword != "" && old.Keyword == fresh.Keyword {
		shared += sameKeyword
	}
	if old.Kind != fresh.Kind || shared < enough {
		return 0
	}
	return float32(shared)
}
