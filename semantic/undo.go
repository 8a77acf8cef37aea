package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file tells whether a text has an edit that was made to another.
// Say the baseline read "after 30 minutes" when the delta was written and reads "after 15
// minutes" now. That edit brought the word pairs "after 15" and "15 minutes",
// and took away "after 30" and "30 minutes". A delta with neither new pair
// lacks the edit, whatever else it changes in the same sentence.

// A standing is how a version of a requirement relates to an edit.
type standing uint8

const (
	holdsEdit   standing = iota
	holdsOld             // it has the wording from before the edit
	holdsOthers          // it has wording of its own there
)

type laterEdit struct {
	summary  string
	standing func(requirement *mdspec.Part) standing
}

// undoneBy reports whether the last draft lacks the edit by oversight. An
// author who once took the edit in, or has rewritten that very place, chose.
func (e laterEdit) undoneBy(drafts []*mdspec.Part) bool {
	now := e.standing(drafts[len(drafts)-1])
	return !slices.ContainsFunc(drafts, func(draft *mdspec.Part) bool {
		then := e.standing(draft)
		return then == holdsEdit || then == holdsOld && now == holdsOthers
	})
}

func laterEdits(then, now *mdspec.Part) []laterEdit {
	change := comparer{}.pair(then, now)
	var edits []laterEdit
	if change.lines != nil {
		edits = wordEdits(then, now, func(requirement *mdspec.Part) *mdspec.Part { return requirement })
	}
	for _, c := range change.Children {
		find := func(requirement *mdspec.Part) *mdspec.Part { return scenarioOf(requirement, c.After, c.Before) }
		switch {
		case c.Op == Added:
			edits = append(edits, scenarioEdit("added scenario ", c.After, true))
		case c.Op == Removed:
			edits = append(edits, scenarioEdit("removed scenario ", c.Before, false))
		case c.Renamed:
			edits = append(edits, scenarioEdit("renamed a scenario to ", c.After, true))
		}
		if c.lines != nil {
			edits = append(edits, wordEdits(c.Before, c.After, find)...)
		}
	}
	return edits
}

// scenarioOf returns the requirement's scenario that is called like one of the given ones.
func scenarioOf(requirement *mdspec.Part, like ...*mdspec.Part) *mdspec.Part {
	for _, want := range like {
		for _, p := range children(requirement) {
			if mdspec.FoldName(p.Name) == mdspec.FoldName(want.Name) {
				return p
			}
		}
	}
	return nil
}

func scenarioEdit(verb string, scenario *mdspec.Part, wanted bool) laterEdit {
	return laterEdit{verb + quote(scenario.Name), func(requirement *mdspec.Part) standing {
		if has := scenarioOf(requirement, scenario) != nil; has == wanted {
			return holdsEdit
		}
		return holdsOld
	}}
}

// wordEdits returns the edits between two versions of one text, which find locates in any version of the requirement.
func wordEdits(then, now *mdspec.Part, find func(*mdspec.Part) *mdspec.Part) []laterEdit {
	d := diffWords(prose(then), prose(now))
	thenPairs, nowPairs := wordPairs(&d.old, 0, len(d.old.keys)), wordPairs(&d.fresh, 0, len(d.fresh.keys))
	pairsOf := map[*mdspec.Part]pairSet{}
	var edits []laterEdit
	for _, e := range d.phrases {
		gained := wordPairs(&d.fresh, e.ReplStart, e.ReplEnd).less(thenPairs)
		lost := wordPairs(&d.old, e.Start, e.End).less(nowPairs)
		summary := describeEdit(d.old.between(e.Start, e.End), d.fresh.between(e.ReplStart, e.ReplEnd))
		edits = append(edits, laterEdit{summary, func(requirement *mdspec.Part) standing {
			part := find(requirement)
			if part == nil {
				return holdsOthers
			}
			pairs := pairsOf[part]
			if pairs == nil {
				var text tokens
				text.read(prose(part))
				pairs = wordPairs(&text, 0, len(text.keys))
				pairsOf[part] = pairs
			}
			switch hasNew, hasOld := gained.share(pairs), lost.share(pairs); {
			case hasOld >= 0.5 && hasOld > hasNew:
				return holdsOld
			case hasNew >= 0.5 || onlyRemoves(e) || len(gained) == 0:
				return holdsEdit
			}
			return holdsOthers
		}})
	}
	return edits
}

// prose returns a part's own text on one line, without emphasis.
func prose(p *mdspec.Part) string {
	var words []string
	for _, b := range p.Blocks() {
		words = append(words, b.Keyword, strings.ReplaceAll(b.Text, "*", ""))
	}
	return mdspec.Squeeze(strings.Join(words, " "))
}

type pairSet map[[2]string]bool

// wordPairs returns the neighbouring words within some tokens and at both their edges.
func wordPairs(t *tokens, from, to int) pairSet {
	pairs := pairSet{}
	for i := from; i <= to; i++ {
		pairs[[2]string{t.word(i - 1), t.word(i)}] = true
	}
	return pairs
}

func (s pairSet) less(other pairSet) pairSet {
	for pair := range s {
		if other[pair] {
			delete(s, pair)
		}
	}
	return s
}

// share returns how much of s the other set has.
func (s pairSet) share(other pairSet) float64 {
	n := 0
	for pair := range s {
		if other[pair] {
			n++
		}
	}
	return float64(n) / float64(max(len(s), 1))
}

func describeEdit(old, fresh string) string {
	switch {
	case old == "":
		return "added " + excerpt(fresh)
	case fresh == "":
		return "removed " + excerpt(old)
	}
	return excerpt(old) + " → " + excerpt(fresh)
}

func excerpt(text string) string {
	const longest = 48
	letters := []rune(strings.TrimSpace(text))
	if len(letters) > longest {
		letters = append(letters[:longest], '…')
	}
	return quote(string(letters))
}
