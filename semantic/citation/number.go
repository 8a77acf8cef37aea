package citation

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// leadingNumber matches "REQ-9", "CART-009" or "CART-9:", but no term such as "UTF-8".
var leadingNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\[?((?:REQ|N?FR)[-A-Z]*\d[\d.]*\b|[A-Z][-A-Z]*-0\d+\b|[A-Z][-A-Z]*-\d+[:\]])[-–—:.\] ]*`)
})

// numberAndTitle cuts a name such as "REQ-009: Tax" in two. Most names have no number.
func numberAndTitle(p mdspec.Part) (number, title string) {
	if !strings.ContainsAny(p.Name, "0123456789") {
		return "", p.Name
	}
	match := leadingNumber().FindStringSubmatch(p.Name)
	if match == nil {
		return "", p.Name
	}
	return strings.TrimRight(match[1], ":]."), p.Name[len(match[0]):]
}

// isNumber reports whether a match is the number that it spells, and not a piece of "SUB-REQ-009" or
// "REQ-009.1". Only a test's title may have it in another case or spelling, as "test_req_009" does.
func (m match) isNumber(number string) bool {
	rest, continued := strings.CutPrefix(m.after, ".")
	if continued && unicode.IsDigit(firstRune(rest)) {
		return false
	}
	if m.inTitle && m.title.isIdentifier {
		return !unicode.IsDigit(firstRune(strings.TrimPrefix(m.after, "_"))) && !unicode.IsLower(firstRune(m.after))
	}
	glued := joins(lastRune(strings.TrimSuffix(m.before, "-"))) || joins(firstRune(strings.TrimPrefix(m.after, "-")))
	return !glued && strings.HasPrefix(strings.ReplaceAll(m.text, "_", "-"), strings.ReplaceAll(number, "_", "-"))
}
