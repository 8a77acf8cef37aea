package match

import (
	"cmp"
	"slices"
)

const (
	// fewCandidates is how many fresh parts an old one is measured against.
	fewCandidates = 24
	// commonTerm is the number of parts past which a term singles out none.
	commonTerm = 32
)

// candidates keeps the search for renames from growing with the square of the
// parts. Among many, it offers those that have the same text or name, and those
// that share the most rare terms.
type candidates struct {
	all     []int
	holders map[term][]int
	votes   []int
}

func newCandidates(fresh []profile) *candidates {
	if len(fresh) <= fewCandidates {
		_, all := unmatched(len(fresh))
		return &candidates{all: all}
	}
	c := &candidates{holders: map[term][]int{}, votes: make([]int, len(fresh))}
	for j := range fresh {
		fresh[j].eachClue(func(t term, _ int) {
			if len(c.holders[t]) <= commonTerm {
				c.holders[t] = append(c.holders[t], j)
			}
		})
	}
	return c
}

// eachClue yields what may lead to a part, with the votes that it is worth.
func (p *profile) eachClue(f func(t term, votes int)) {
	const decisive = 1000
	f(hash(p.part.Content()), decisive)
	f(^hash(p.part.Name), decisive)
	for _, terms := range [][]term{p.name.terms, p.text.terms} {
		for _, t := range terms {
			f(t, 1)
		}
	}
}

func (c *candidates) of(old *profile) []int {
	if c.holders == nil {
		return c.all
	}
	found := c.all[:0]
	old.eachClue(func(t term, votes int) {
		if holders := c.holders[t]; len(holders) <= commonTerm {
			for _, j := range holders {
				if c.votes[j] == 0 {
					found = append(found, j)
				}
				c.votes[j] += votes * commonTerm / len(holders)
			}
		}
	})
	slices.SortFunc(found, func(a, b int) int { return cmp.Or(c.votes[b]-c.votes[a], a-b) })
	for _, j := range found {
		c.votes[j] = 0
	}
	c.all = found
	return found[:min(len(found), fewCandidates)]
}
