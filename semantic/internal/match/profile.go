package match

import (
	"math"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A profile is a part reduced to weighted terms.
type profile struct {
	part                    *mdspec.Part
	name, description, text bag
	// number is the identifier in its heading, and opening the first word of the rest.
	number, opening string
	// ownNameTerms are those terms of its name that are in the name of no other unmatched part.
	ownNameTerms []term
	// scenarios has a term for each scenario name that is not common in the spec.
	scenarios []term
	// stockDescription reports that other parts have the same description, which then tells nothing.
	stockDescription bool
}

type bag struct {
	terms   []term    // sorted
	weights []float32 // squared
	norm    float64
}

func weigh(parts, kept []*mdspec.Part) []profile {
	profiles := make([]profile, len(parts))
	frequency := map[term]int32{}
	for i, p := range parts {
		name := p.Unnumbered()
		opening, _, _ := strings.Cut(name, " ")
		profiles[i] = profile{part: p, number: numberOf(p), opening: opening, name: bag{terms: keyTerms(name)}, description: bag{terms: keyTerms(p.Body)}}
		text := slices.Clip(profiles[i].description.terms)
		for j := range p.Children {
			text = appendKeyTerms(appendKeyTerms(text, p.Children[j].Name), p.Children[j].Body)
		}
		if len(p.Children) > 0 {
			text = distinct(text)
		}
		profiles[i].text.terms = text
		for _, t := range text {
			frequency[t]++
		}
		for _, t := range profiles[i].name.terms {
			if _, counted := slices.BinarySearch(text, t); !counted {
				frequency[t]++
			}
		}
	}
	var terms []term
	for _, p := range kept {
		terms = slices.DeleteFunc(appendTerms(terms[:0], p.Text), func(t term) bool { return frequency[t] == 0 })
		for _, t := range distinct(terms) {
			frequency[t]++
		}
	}
	// A term of a true pair occurs twice, so twice is as rare as once.
	weights := make([]float32, len(parts)+len(kept)+1)
	for n := range weights {
		rarity := math.Log(1 + float64(len(weights))/float64(max(n, 2)))
		weights[n] = float32(rarity * rarity)
	}
	for i := range profiles {
		for _, b := range []*bag{&profiles[i].name, &profiles[i].description, &profiles[i].text} {
			b.weights = make([]float32, len(b.terms))
			for k, t := range b.terms {
				b.weights[k] = weights[min(int(frequency[t]), len(weights)-1)]
				b.norm += float64(b.weights[k])
			}
		}
	}
	findOwnNameTerms(profiles)
	findDistinctive(profiles, kept)
	return profiles
}

func findOwnNameTerms(profiles []profile) {
	holders := map[term]int{}
	for i := range profiles {
		for _, t := range profiles[i].name.terms {
			holders[t]++
		}
	}
	for i := range profiles {
		profiles[i].ownNameTerms = slices.DeleteFunc(slices.Clone(profiles[i].name.terms), func(t term) bool { return holders[t] > 1 })
	}
}

// findDistinctive notes the scenario names and descriptions that two parts at most have.
func findDistinctive(profiles []profile, kept []*mdspec.Part) {
	if profiles[0].part.Kind != mdspec.Requirement {
		return
	}
	holders := map[string]int{}
	count := func(p *mdspec.Part) {
		holders[p.Description()]++
		for i := range p.Children {
			holders[p.Children[i].Name]++
		}
	}
	for _, p := range kept {
		count(p)
	}
	for i := range profiles {
		count(profiles[i].part)
	}
	for i := range profiles {
		p := &profiles[i]
		p.stockDescription = holders[p.part.Description()] > 2
		for _, scenario := range p.part.ChildList() {
			if holders[scenario.Name] <= 2 {
				p.scenarios = append(p.scenarios, hash(scenario.Name))
			}
		}
		p.scenarios = distinct(p.scenarios)
	}
}

func (p *profile) against(q *profile) evidence {
	e := evidence{old: p, fresh: q, kind: p.part.Kind, identical: p.part.Content() == q.part.Content(), sameName: p.part.Name == q.part.Name}
	e.covered = p.covers(q) || q.covers(p)
	e.sameNumber = p.number != "" && p.number == q.number
	e.sameOpening = strings.EqualFold(p.opening, q.opening)
	e.name, e.sharedInName = p.name.cosine(&q.name)
	e.lostFromName = min(len(p.name.terms), len(q.name.terms)) - e.sharedInName
	var shared int
	e.description, shared = p.description.cosine(&q.description)
	if shared >= 3 && !p.stockDescription && !q.stockDescription {
		e.keptDescription = float64(shared) / float64(min(len(p.description.terms), len(q.description.terms)))
	}
	shared = 0
	eachShared(p.scenarios, q.scenarios, func(int) { shared++ })
	if shared >= 2 {
		e.keptScenarios = float64(shared) / float64(len(p.part.Children))
	}
	e.text, e.shared = p.text.cosine(&q.text)
	return e
}

func (p *profile) covers(q *profile) bool {
	return !slices.ContainsFunc(q.name.terms, func(t term) bool {
		return !slices.Contains(p.name.terms, t) && !slices.Contains(p.description.terms, t)
	})
}

func (b *bag) has(t term) bool {
	_, found := slices.BinarySearch(b.terms, t)
	return found
}

func (b *bag) cosine(other *bag) (cosine float64, shared int) {
	eachShared(b.terms, other.terms, func(i int) {
		cosine += float64(b.weights[i])
		shared++
	})
	if shared == 0 {
		return 0, 0
	}
	return cosine / math.Sqrt(b.norm*other.norm), shared
}
