package semantic

import "github.com/git-specdiff/git-specdiff/mdspec"

// pairBlocks finds, in order, the old blocks that fresh ones are edits of: the
// alignment with the greatest total likeness.
func pairBlocks(old, fresh []mdspec.Block) []similarPair {
	if len(old) == 0 || len(fresh) == 0 {
		return nil
	}
	if len(old) == 1 && len(fresh) == 1 && old[0].Kind == fresh[0].Kind {
		return []similarPair{{}}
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
	var pairs []similarPair
	for i, j := 0, 0; i < len(old) && j < len(fresh); {
		switch at := i*width + j; best[at] {
		case best[at+1]:
			j++
		case best[at+width]:
			i++
		default:
			pairs = append(pairs, similarPair{old: i, fresh: j})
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
