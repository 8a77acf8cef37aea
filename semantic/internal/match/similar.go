package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file finds renames. Take a spec that loses "Security questions" and
// "Login", and gains "Sign-in". Each part becomes three bags of terms: those of
// its name, of its description and of all its text. A term weighs less the more
// parts of the spec have it, so "account", which is everywhere, says little, and
// "lockout", which only "Login" and "Sign-in" have, says much. The cosines
// between the bags are the evidence, and the best supported pairs are taken first.

// evidence is how alike two parts are, each measure from 0 to 1.
type evidence struct {
	name, description, text float64
	// shared counts the key terms that the texts have in common.
	shared int
	// identical reports that the texts under the headings are the same.
	identical bool
	sameName  bool
	// covered reports that every key term of one name is in the other part's name or description.
	// nested reports that they are all in its name.
	covered, nested bool
	// onlyPair reports that this is the only part that went, and the only one that came.
	onlyPair bool
	kind     mdspec.Kind
}

func (e evidence) score() float64 { return e.text + 0.5*e.name + 0.25*e.description }

// showsRename accepts a pair that has kept most of its text, or one whose text
// was rewritten under a heading that still says the same. Look-alike neighbours
// fail the second test: "Ready query" and "Blocked query" each have a key word
// that the other lacks.
func (e evidence) showsRename() bool {
	if e.identical || e.shared < 2 {
		return e.identical && e.shared > 0
	}
	if e.kind == mdspec.Scenario && e.text >= 0.2 && e.text+e.name >= 0.85 {
		return true // steps are short, so the name is much of the evidence
	}
	minText := 0.18
	if e.kind == mdspec.Requirement && e.onlyPair && !e.nested {
		// Weak evidence is enough where many requirements are rewritten at once. A lone rename keeps more of its text.
		minText = 0.45
	}
	return e.text >= 0.59 || e.covered && e.name >= 0.15 && e.text >= minText && e.text+0.5*e.name >= 0.48
}

// showsMove asks for more than a rename does, since specs of one project have many look-alikes.
func (e evidence) showsMove() bool {
	if e.sameName {
		return e.identical || e.text >= 0.3
	}
	return e.shared >= 4 && (e.text >= 0.7 || e.text >= 0.5 && e.name >= 0.5)
}

type similarPair struct {
	old, fresh int
	score      float64
}

// similarPairs pairs old parts with fresh ones where accept finds the evidence
// enough. The kept parts only teach it which terms are common.
func similarPairs(old, fresh, kept []*mdspec.Part, accept func(evidence) bool) []similarPair {
	const enoughKept = 12
	if len(old) == 0 || len(fresh) == 0 {
		return nil
	}
	profiles := weigh(slices.Concat(old, fresh), kept[:min(len(kept), enoughKept)])
	oldProfiles, freshProfiles := profiles[:len(old)], profiles[len(old):]
	candidates := newCandidates(freshProfiles)
	var pairs []similarPair
	for i := range oldProfiles {
		for _, j := range candidates.of(&oldProfiles[i]) {
			e := oldProfiles[i].against(&freshProfiles[j])
			e.onlyPair = len(profiles) == 2
			if accept(e) {
				pairs = append(pairs, similarPair{i, j, e.score()})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b similarPair) int { return cmp.Compare(b.score, a.score) })
	takenOld, takenFresh := make([]bool, len(old)), make([]bool, len(fresh))
	return slices.DeleteFunc(pairs, func(p similarPair) bool {
		if takenOld[p.old] || takenFresh[p.fresh] {
			return true
		}
		takenOld[p.old], takenFresh[p.fresh] = true, true
		return false
	})
}

// A profile is a part reduced to weighted terms.
type profile struct {
	part                    *mdspec.Part
	name, description, text bag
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
		profiles[i] = profile{part: p, name: bag{terms: keyTerms(p.Name)}, description: bag{terms: keyTerms(p.Body)}}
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
	for _, p := range kept {
		for _, t := range keyTerms(p.Text) {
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
	return profiles
}

func (p *profile) against(q *profile) evidence {
	e := evidence{kind: p.part.Kind, identical: p.part.Content() == q.part.Content(), sameName: p.part.Name == q.part.Name}
	e.covered = p.covers(q) || q.covers(p)
	var sharedInName int
	e.name, sharedInName = p.name.cosine(&q.name)
	e.nested = sharedInName == min(len(p.name.terms), len(q.name.terms))
	e.description, _ = p.description.cosine(&q.description)
	e.text, e.shared = p.text.cosine(&q.text)
	return e
}

func (p *profile) covers(q *profile) bool {
	return !slices.ContainsFunc(q.name.terms, func(t term) bool {
		return !slices.Contains(p.name.terms, t) && !slices.Contains(p.description.terms, t)
	})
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
