package mdspec

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// This file looks words up in the table of languages.

func requirementLabels(l *language) []string { return l.requirement }
func scenarioLabels(l *language) []string    { return l.scenario }

// operationWords returns the words for each Operation.
func (l *language) operationWords() [Rename + 1][]string {
	return [...][]string{Add: l.added, Modify: l.modified, Remove: l.removed, Rename: l.renamed}
}

// An index holds keywords by their first letter, in the order of the table.
type index[T any] [otherSlot + 1][]T

const otherSlot = 0x20

// slot is the same for both cases of a letter. All that is not ASCII shares the last one.
func slot(text string) int {
	if text == "" || text[0] >= utf8.RuneSelf {
		return otherSlot
	}
	return int(text[0] & 0x1F)
}

type stepKeyword struct {
	text, step string
	// common marks a word that also begins ordinary sentences.
	common  bool
	english bool
}

// stepKeywords is built on first use, to keep the start of the program quick.
var stepKeywords = sync.OnceValue(func() *index[stepKeyword] {
	all := new(index[stepKeyword])
	for i := range languages {
		l := &languages[i]
		add := func(step string, texts ...string) {
			for _, text := range texts {
				all[slot(text)] = append(all[slot(text)], stepKeyword{text, step, slices.Contains(l.common, text), i == 0})
			}
		}
		add("GIVEN", l.given...)
		add("WHEN", l.when...)
		add("THEN", l.then...)
		add("AND", l.and...)
		add("BUT", l.but...)
		for _, text := range l.other {
			add(text, text)
		}
	}
	return all
})

// findStepKeyword returns the keyword that word is, in any letter case.
func findStepKeyword(word string) (stepKeyword, bool) {
	if word == "" {
		return stepKeyword{}, false
	}
	for _, k := range stepKeywords()[slot(word)] {
		if strings.EqualFold(k.text, word) {
			return k, true
		}
	}
	return stepKeyword{}, false
}

// Strength ranks how firmly a word obliges.
type Strength uint8

// The strengths, weakest first.
const (
	NoObligation Strength = iota
	Optional              // MAY
	Recommended           // SHOULD
	Mandatory             // SHALL, MUST
)

// A Modal is a word that states an obligation, negates one, or does both.
type Modal struct {
	Word     string
	Strength Strength
	Negative bool
	// OnlyBeforeModal marks a word such as the Spanish "no", which is something else unless a modal follows.
	OnlyBeforeModal bool
	// NegatedLater marks a word such as the German "darf", whose negation may stand far behind it.
	NegatedLater bool
}

var modals = sync.OnceValue(func() *index[Modal] {
	all := new(index[Modal])
	add := func(m Modal, texts []string) {
		for _, m.Word = range texts {
			all[slot(m.Word)] = append(all[slot(m.Word)], m)
		}
	}
	for i := range languages {
		l := &languages[i]
		add(Modal{Strength: Mandatory}, l.must)
		add(Modal{Strength: Recommended}, l.should)
		add(Modal{Strength: Optional}, l.may)
		add(Modal{Strength: Optional, NegatedLater: true}, l.mayUnlessNegated)
		add(Modal{Strength: Mandatory, Negative: true}, l.mustNot)
		add(Modal{Strength: Recommended, Negative: true}, l.shouldNot)
		add(Modal{Negative: true}, l.not)
		add(Modal{Negative: true, OnlyBeforeModal: true}, l.notBeforeModal)
		add(Modal{}, l.neutral)
	}
	return all
})

// LeadingModal returns the longest modal that text begins with, in any letter case.
// The caller decides whether a word ends there.
func LeadingModal(text string) (longest Modal, ok bool) {
	for _, m := range modals()[slot(text)] {
		if _, found := cutPrefixFold(text, m.Word); found && len(m.Word) > len(longest.Word) {
			longest, ok = m, true
		}
	}
	return longest, ok
}

// FindModal returns the modal that a word is, in any letter case.
func FindModal(word string) (Modal, bool) {
	for _, m := range modals()[slot(word)] {
		if len(m.Word) == len(word) && strings.EqualFold(m.Word, word) {
			return m, true
		}
	}
	return Modal{}, false
}

// Obliges reports whether text has a SHALL or a MUST, or one of another
// language. As OpenSpec requires, it must be a whole word in capitals.
func Obliges(text string) bool {
	return hasWordOf(text, func(l *language) []string { return l.must }) || hasWordOf(text, func(l *language) []string { return l.mustNot }) ||
		hasWordOf(text, func(l *language) []string { return l.mayUnlessNegated }) && hasWordOf(text, func(l *language) []string { return l.not })
}

// statesObligation is Obliges for an obligation of any strength.
func statesObligation(text string) bool {
	return Obliges(text) || hasWordOf(text, func(l *language) []string { return slices.Concat(l.should, l.may, l.mayUnlessNegated) })
}

func hasWordOf(text string, column func(*language) []string) bool {
	for i := range languages {
		if slices.ContainsFunc(column(&languages[i]), func(word string) bool { return hasWord(text, word) }) {
			return true
		}
	}
	return false
}

// hasWord reports whether word is in text, and not inside a longer word. Scripts without capitals need no space around it.
func hasWord(text, word string) bool {
	if !hasCase(chars.First(word)) {
		return strings.Contains(text, word)
	}
	for {
		before, after, found := strings.Cut(text, word)
		if !found {
			return false
		}
		if !continuesWord(chars.Last(strings.TrimRight(before, "_"))) && !continuesWord(chars.First(strings.TrimLeft(after, "_"))) {
			return true
		}
		text = strings.TrimLeftFunc(after, continuesWord)
	}
}

func hasCase(r rune) bool       { return unicode.IsUpper(r) || unicode.IsLower(r) }
func continuesWord(r rune) bool { return hasCase(r) || unicode.IsDigit(r) }
