package history

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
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
	change := semantic.ComparePart(then, now, semantic.Options{})
	var edits []laterEdit
	if change.Lines() != nil {
		edits = wordEdits(then, now, func(requirement *mdspec.Part) *mdspec.Part { return requirement })
	}
	for _, c := range change.Children {
		find := func(requirement *mdspec.Part) *mdspec.Part { return scenarioOf(requirement, c.After, c.Before) }
		switch {
		case c.Op == semantic.Added:
			edits = append(edits, scenarioEdit("added scenario ", c.After, true))
		case c.Op == semantic.Removed:
			edits = append(edits, scenarioEdit("removed scenario ", c.Before, false))
		case c.Renamed:
			edits = append(edits, scenarioEdit("renamed a scenario to ", c.After, true))
		}
		if c.Op == semantic.Modified && c.Lines() != nil {
			edits = append(edits, wordEdits(c.Before, c.After, find)...)
		}
	}
	return edits
}

// scenarioOf returns the requirement's scenario that is called like one of the given ones.
func scenarioOf(requirement *mdspec.Part, like ...*mdspec.Part) *mdspec.Part {
	for _, want := range like {
		for _, p := range requirement.ChildList() {
			if mdspec.FoldName(p.Name) == mdspec.FoldName(want.Name) {
				return p
			}
		}
	}
	return nil
}

func scenarioEdit(verb string, scenario *mdspec.Part, wanted bool) laterEdit {
	return laterEdit{verb + finding.Quote(scenario.Name), func(requirement *mdspec.Part) standing {
		if has := scenarioOf(requirement, scenario) != nil; has == wanted {
			return holdsEdit
		}
		return holdsOld
	}}
}

func wordEdits(then, now *mdspec.Part, find func(*mdspec.Part) *mdspec.Part) []laterEdit {
	var edits []laterEdit
	for _, e := range words.Compare(prose(then), prose(now)).Traces() {
		edits = append(edits, laterEdit{describeEdit(e.Old, e.New), func(requirement *mdspec.Part) standing {
			part := find(requirement)
			if part == nil {
				return holdsOthers
			}
			switch hasOld, hasNew := e.In(prose(part)); {
			case hasOld:
				return holdsOld
			case hasNew:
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
	return finding.Quote(string(letters))
}
