package mdspec

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// This file reads the numbers in headings, such as "REQ-CART-001: Stock".

// numberPrefixes are the letters that make a number an identifier however it is written.
var numberPrefixes = []string{"REQ", "R", "FR", "NFR", "RF", "RNF", "BR", "SR", "US", "UC", "AC"}

// Number returns the identifier that a part's name starts with, such as "FR-2", and
// the rest of the name. It returns no number for a mere place in a list, as in
// "2. Stock", nor for a term, as in "UTF-8 input" or "[P1] Stock".
func (p *Part) Number() (number, title string) {
	number, title, labelled := leadingNumber(p.Name)
	if number == "" {
		return cutWordIdentifier(p.Name)
	}
	prefix := strings.TrimRight(number, "0123456789.")
	firstWord := number[:leadingLength(number, chars.IsCapital)]
	separated := title == "" || strings.ContainsRune(numberSeparators, chars.First(strings.TrimLeft(title, " ")))
	padded := strings.HasPrefix(number[len(prefix):], "0") && len(number) > len(prefix)+1
	if labelled || prefix != "" && (slices.Contains(numberPrefixes, firstWord) || padded || separated && prefix != firstWord) {
		return number, strings.TrimLeft(title, numberSeparators+" ")
	}
	return "", p.Name
}

// cutWordIdentifier reads an identifier that has words for digits, as in "REQ-DOC-README: Name".
func cutWordIdentifier(name string) (number, title string) {
	n := leadingLength(name, func(c byte) bool { return chars.IsCapital(c) || c == '-' })
	prefix, _, hyphenated := strings.Cut(name[:n], "-")
	if title, colon := cutColon(name[n:]); colon && hyphenated && slices.Contains(numberPrefixes, prefix) {
		return name[:n], strings.TrimSpace(title)
	}
	return "", name
}

const numberSeparators = ":：.)]*-–—"

// Unnumbered returns a part's name without the identifier or the place in a list that it starts with.
func (p *Part) Unnumbered() string {
	number, title := p.Number()
	if place, rest, _ := leadingNumber(p.Name); number == "" && place != "" && chars.IsDigit(place[0]) {
		title = strings.TrimLeft(rest, numberSeparators+" ")
	}
	if title == "" {
		return p.Name
	}
	return title
}

// PossibleNumbers returns all in a part's name that may be its number, for a caller
// that must miss none. One inside a scenario's name cites something else, and is left out.
func (p *Part) PossibleNumbers() []string {
	var numbers []string
	if number, _, _ := leadingNumber(p.Name); number != "" {
		numbers = append(numbers, number)
	}
	for i := 0; i < len(p.Name) && p.Level < 4; i++ {
		if i > 0 && continuesWord(rune(p.Name[i-1])) {
			continue
		}
		number := p.Name[i : i+prefixedNumberLength(p.Name[i:])]
		if strings.Contains(number, "-") && !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
		i += len(number)
	}
	return numbers
}

// leadingNumber cuts "FR-2", "[FR2", "1.2" or the "3" of "3." off a name. It is labelled if a keyword precedes it, as in "Requirement 3".
func leadingNumber(name string) (number, rest string, labelled bool) {
	if leadingLength(name, func(c byte) bool { return !chars.IsDigit(c) }) == len(name) {
		return "", name, false
	}
	text, labelled := cutKeyword(name, requirementLabels)
	if !labelled {
		text, labelled = cutKeyword(name, scenarioLabels)
	}
	text = strings.TrimLeft(text, " [*#")
	n := prefixedNumberLength(text)
	if n == 0 {
		n = dottedLength(text)
		if ends := n < len(text) && strings.IndexByte(".):", text[n]) >= 0; !ends && !labelled && !strings.Contains(text[:n], ".") {
			n = 0
		}
	}
	return text[:n], text[n:], labelled
}

// prefixedNumberLength measures a leading "REQ-CART-001", "FR-2.1", "FR-2a" or "R7", or returns 0.
func prefixedNumberLength(text string) int {
	if text == "" || !chars.IsCapital(text[0]) {
		return 0
	}
	n := leadingLength(text, func(c byte) bool { return chars.IsCapital(c) || chars.IsDigit(c) || c == '-' || c == '_' })
	n = len(strings.TrimRightFunc(text[:n], func(r rune) bool { return !chars.IsDigit(byte(r)) }))
	if n == 0 {
		return 0
	}
	n += dottedLength(text[n-1:]) - 1
	switch leadingLength(text[n:], func(c byte) bool { return chars.IsCapital(c &^ 0x20) }) {
	case 0:
		return n
	case 1:
		return n + 1
	}
	return 0
}

// dottedLength measures a leading "1" or "1.2.3".
func dottedLength(text string) int {
	n := leadingLength(text, chars.IsDigit)
	for n > 0 && n+1 < len(text) && text[n] == '.' && chars.IsDigit(text[n+1]) {
		n += 1 + leadingLength(text[n+1:], chars.IsDigit)
	}
	return n
}

func leadingLength(text string, accepts func(byte) bool) int {
	n := 0
	for n < len(text) && accepts(text[n]) {
		n++
	}
	return n
}
