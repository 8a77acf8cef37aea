package match

import (
	"cmp"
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
	covered bool
	// sharedInName counts the key terms that both names have, and lostFromName those that the shorter one alone has.
	sharedInName, lostFromName int
	// keptDescription is the share of the shorter description's key terms that the other has, if it has enough to tell.
	keptDescription float64
	// keptScenarios is the share of the scenario names that stay, if at least two do.
	keptScenarios float64
	sameNumber    bool
	// sameOpening reports that both names start with the same word.
	sameOpening bool
	old, fresh  *profile
	// onlyPair reports that this is the only part that went, and the only one that came.
	onlyPair bool
	kind     mdspec.Kind
}

func (e evidence) score() float64 {
	score := e.text + 0.5*e.name + 0.25*e.description + 0.25*e.keptScenarios
	if e.sameNumber {
		score += 0.5
	}
	return score
}

// showsRename accepts a pair that has kept most of its text, or enough else to show that it was rewritten.
func (e evidence) showsRename() bool {
	if e.identical || e.shared < 2 {
		return e.identical && e.shared > 0
	}
	keepsText := e.text >= 0.59 || e.keepsMeaningOfName()
	switch e.kind {
	case mdspec.Scenario:
		// Steps are short, so the name is much of the evidence. Different cases have much the same steps.
		return (keepsText || e.text >= 0.2 && e.text+e.name >= 0.85) && !e.old.contrastsWith(e.fresh)
	case mdspec.Requirement:
		keepsOnePiece := e.keptDescription >= 0.9 || e.keptScenarios >= 0.5 && e.text >= 0.15 || e.keepsMostOfName()
		return keepsText || keepsOnePiece && !e.old.contrastsWith(e.fresh)
	default:
		return keepsText
	}
}

// keepsMeaningOfName accepts a rewrite under a heading that still says the same. Look-alike
// neighbours fail it: "Ready query" and "Blocked query" each have a key word that the other lacks.
func (e evidence) keepsMeaningOfName() bool {
	minText := 0.18
	if e.kind == mdspec.Requirement && e.onlyPair && e.lostFromName > 0 {
		// Weak evidence is enough where many requirements are rewritten at once. A lone rename keeps more of its text.
		minText = 0.45
	}
	return e.covered && e.name >= 0.15 && e.text >= minText && e.text+0.5*e.name >= 0.48
}

// keepsMostOfName accepts a heading that lost a word or two. A short one must keep
// its first, in which neighbours tend to differ: "Add project" and "Remove project".
func (e evidence) keepsMostOfName() bool {
	if longer := max(len(e.old.name.terms), len(e.fresh.name.terms)); longer-e.sharedInName > 2 {
		return false
	}
	return e.sharedInName >= 4 && e.text >= 0.2 || e.sharedInName >= 2 && e.lostFromName <= 1 && e.sameOpening && e.text >= 0.3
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
