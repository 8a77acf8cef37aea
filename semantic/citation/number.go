package citation

import (
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// isNumber reports whether a match is the number that it spells, and not a piece of "SUB-REQ-009" or
// "REQ-009.1". Only a test's title may have it in another case or spelling, as "test_req_009" does.
func (m match) isNumber(number string) bool {
	rest, continued := strings.CutPrefix(m.after, ".")
	if continued && unicode.IsDigit(chars.First(rest)) {
		return false
	}
	if m.inTitle && m.title.isIdentifier {
		return !unicode.IsDigit(chars.First(strings.TrimPrefix(m.after, "_"))) && !unicode.IsLower(chars.First(m.after))
	}
	glued := joins(chars.Last(strings.TrimSuffix(m.before, "-"))) || joins(chars.First(strings.TrimPrefix(m.after, "-")))
	return !glued && strings.HasPrefix(strings.ReplaceAll(m.text, "_", "-"), strings.ReplaceAll(number, "_", "-"))
}
