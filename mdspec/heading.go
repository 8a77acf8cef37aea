package mdspec

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// atxHeading reads a line such as "### Name ###". The space after the hashes
// may be missing only before a keyword, since "#12" is no heading.
func atxHeading(text string) (Part, bool) {
	rest := strings.TrimLeft(text, "#")
	level := len(text) - len(rest)
	if level == 0 || level > 6 {
		return Part{}, false
	}
	p := Part{Name: withoutClosingHashes(strings.TrimSpace(rest)), Level: uint8(level), headingLines: 1}
	return p, rest == "" || startsWithSpace(rest) || level > 1 && isKeywordHeading(p.Name)
}

func isKeywordHeading(name string) bool {
	kind, _ := sectionKind(name)
	p := Part{Name: name}
	return kind != Section || p.cutLabel(requirementLabels) || p.cutLabel(scenarioLabels)
}

func withoutClosingHashes(name string) string {
	open := strings.TrimRight(name, "#")
	if trimmed := strings.TrimRight(open, " \t"); trimmed != open || open == "" {
		return trimmed
	}
	return name
}

// underlineLevel returns 1 for a line of "=", 2 for a line of "-", and otherwise 0.
func underlineLevel(text string) uint8 {
	switch text = trimEnd(text); {
	case len(text) < 2:
	case strings.TrimLeft(text, "=") == "":
		return 1
	case strings.TrimLeft(text, "-") == "":
		return 2
	}
	return 0
}

// cutLabel moves a leading "Label:" from the part's name to its label.
func (p *Part) cutLabel(labels func(*language) []string) bool {
	rest, found := cutKeyword(p.Name, labels)
	name, colon := cutColon(strings.TrimLeft(rest, " \u00a0\u202f")) // French has a space there
	if found && colon {
		p.Label, p.Name = p.Name[:len(p.Name)-len(rest)], strings.TrimSpace(name)
	}
	return found && colon
}

// cutKeyword cuts a word of one column of the table, in any language, off the start of text.
func cutKeyword(text string, column func(*language) []string) (rest string, found bool) {
	for i := range languages {
		for _, word := range column(&languages[i]) {
			if rest, ok := cutPrefixFold(text, word); ok && (!hasCase(chars.Last(word)) || !hasCase(chars.First(rest))) {
				return rest, true
			}
		}
	}
	return text, false
}

// sectionKind reads a level 2 heading. The word for an operation may stand
// before the one for requirements or after it, and be of another language.
func sectionKind(name string) (Kind, Operation) {
	name = strings.TrimRight(Squeeze(name), ":： ")
	lists := func(l *language) []string { return l.requirements }
	is := func(text string, column func(*language) []string) bool {
		rest, found := cutKeyword(strings.TrimSpace(text), column)
		return found && rest == ""
	}
	afterList, listFirst := cutKeyword(name, lists)
	switch {
	case listFirst && afterList == "":
		return RequirementList, NoOperation
	case is(name, func(l *language) []string { return l.purpose }):
		return Purpose, NoOperation
	}
	for op := Add; op <= Rename; op++ {
		operations := func(l *language) []string { return l.operationWords()[op] }
		if rest, found := cutKeyword(name, operations); found && is(rest, lists) || listFirst && is(afterList, operations) {
			return OperationList, op
		}
	}
	return Section, NoOperation
}

func cutColon(s string) (string, bool) {
	if rest, ok := strings.CutPrefix(s, ":"); ok {
		return rest, true
	}
	return strings.CutPrefix(s, "：")
}

func cutPrefixFold(s, prefix string) (string, bool) {
	// The two cases of a letter differ only in these bits of its first byte, be it Latin or Cyrillic.
	const caseBits = 0x21
	if len(s) >= len(prefix) && s[0]|caseBits == prefix[0]|caseBits && (s[:len(prefix)] == prefix || strings.EqualFold(s[:len(prefix)], prefix)) {
		return s[len(prefix):], true
	}
	return s, false
}
