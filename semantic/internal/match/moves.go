package match

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Moves pairs the requirements that some files lost with those that other
// files gained. With sameName, a requirement must have kept its name.
func Moves(lost, gained []*mdspec.Part, sameName bool) []Pair {
	old := sharingATrait(lost, gained)
	fresh := sharingATrait(gained, pick(lost, old))
	accept := func(e evidence) bool { return e.showsMove() && (e.sameName || !sameName) }
	var pairs []Pair
	for _, p := range similarPairs(pick(lost, old), pick(gained, fresh), nil, accept) {
		pairs = append(pairs, Pair{old[p.old], fresh[p.fresh]})
	}
	return pairs
}

// sharingATrait returns the indexes of the parts that have a trait in common
// with one of the others. A large diff adds and removes many that are not worth weighing.
func sharingATrait(parts, others []*mdspec.Part) []int {
	known := make(map[string]bool, 8*len(others))
	for _, p := range others {
		eachTrait(p, func(trait string) { known[trait] = true })
	}
	var indexes []int
	for i, p := range parts {
		found := false
		eachTrait(p, func(trait string) { found = found || known[trait] })
		if found {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// eachTrait yields what a move tends to leave intact: the name, two neighbouring
// words of it or its outer two, the description, or a scenario's name or steps.
func eachTrait(p *mdspec.Part, f func(string)) {
	name := strings.ToLower(p.Name)
	f(name)
	for rest := name; strings.Contains(rest, " "); {
		first, after, _ := strings.Cut(rest, " ")
		second, _, _ := strings.Cut(after, " ")
		f(rest[:len(first)+1+len(second)])
		rest = after
	}
	if first, last := strings.IndexByte(name, ' '), strings.LastIndexByte(name, ' '); first < last {
		f(name[:first] + name[last:])
	}
	f(p.Description())
	for i := range p.Children {
		f(p.Children[i].Name)
		f(p.Children[i].Description())
	}
}
