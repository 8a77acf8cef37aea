package citation

import (
	"slices"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// This file judges whether a name in a line is a citation, from what stands around it.

// An occurrence is a place where a line has the words of a name.
type occurrence struct {
	// before and after are the nearby text of the line.
	before, text, after string
	start, end          int
	// sincePrevious is the text after the last path, spec or reference in the line, or "" if none is near.
	sincePrevious string
	title         testTitle
	inTitle       bool
}

const (
	// nearby is how many bytes around a name are read. The limit keeps the time for a long line linear.
	nearby        = 60
	openingQuotes = "\"'`“‘«「*["
	closingQuotes = "\"'`”’»」*]"
	padding       = " \t\\“‘«「[" + closingQuotes // spaces and quotes of both kinds
)

// newOccurrence places a name in a line. The span grows by any punctuation that the name starts or ends with.
func newOccurrence(line string, start, end int, name string) occurrence {
	isPunctuation := func(r rune) bool { return !isWordRune(r) }
	if lead := strings.TrimSuffix(name, strings.TrimLeftFunc(name, isPunctuation)); strings.HasSuffix(line[:start], lead) {
		start -= len(lead)
	}
	if trail := strings.TrimPrefix(name, strings.TrimRightFunc(name, isPunctuation)); strings.HasPrefix(line[end:], trail) {
		end += len(trail)
	}
	return occurrence{before: line[max(start-nearby, 0):start], text: line[start:end], after: line[end:min(end+nearby, len(line))], start: start, end: end}
}

// formOf returns the form in which an occurrence cites a requirement's or a scenario's name, or "".
func (c *catalog) formOf(o occurrence, n *name) (form Form, needsContext bool) {
	switch {
	case n.number != "" && o.isNumber(n.number) && (!unicode.IsDigit(chars.First(n.number)) || c.followsLabel(o, n.kind)):
		return ByNumber, false
	case n.number == n.text:
		return "", false
	case c.isLabelled(o, n):
		return ByLabel, false
	case o.inTitle && wordCount(n.text) > 1:
		isWholeTitle := o.start <= o.title.start && o.end >= o.title.end
		return ByTestTitle, !isDistinctive(n.text) && (!isWholeTitle || wordCount(n.text) < 3)
	}
	return "", false
}

// isLabelled recognises these, where the name is "Late click":
//
//	Scenario: Late click      scenario "Late click"      the "Late click" scenario
//	@scenario("Late click")   Spec: auth › Late click    scenarios "Early" and "Late click"
func (c *catalog) isLabelled(o occurrence, n *name) bool {
	kind, colon := c.labelBefore(o.before)
	if kind != 0 && kind != n.kind && kind != specName {
		return false
	}
	separator := strings.Trim(o.sincePrevious, padding+"()")
	isBreadcrumb := slices.Contains([]string{"›", ">", "→", "->", "»", "/", "§", ":", "::", "-", "–", "—"}, separator)
	if o.isQuoted() {
		isListed := o.sincePrevious != "" && slices.Contains([]string{"", ",", "and", ", and", "or"}, separator)
		return kind != 0 || (isBreadcrumb || isListed) && readsAs(o.text, n.text) || c.labelAfter(o.after) == n.kind
	}
	// Without quotes, a field in code must not pass for a label, as in "requirement: tax,".
	if o.text != n.text && (wordCount(n.text) == 1 || !readsAs(o.text, n.text)) {
		return false
	}
	if isBreadcrumb || colon && (kind == n.kind || wordCount(n.text) > 1) {
		return o.endsPhrase()
	}
	startsPhrase := strings.HasSuffix(strings.ToLower(o.before), "the ")
	return startsPhrase && o.text == n.text && wordCount(n.text) > 1 && c.labelAfter(o.after) == n.kind
}

// isLabelledSpec recognises "Spec: cart", "the cart spec", "`cart` requirement" and "cart ›", where the capability is cart.
func (c *catalog) isLabelledSpec(o occurrence, capability string) bool {
	if !strings.EqualFold(o.text, capability) || isPathRune(chars.Last(o.before)) || joins(chars.First(strings.TrimPrefix(o.after, "-"))) {
		return false
	}
	before, _ := c.labelBefore(o.before)
	after := c.labelAfter(o.after)
	isFollowed := after == specName || after != 0 && o.isQuoted() || isOneOf(chars.First(strings.TrimLeft(o.after, padding)), "›»")
	return before == specName || o.text == capability && isFollowed
}

// followsLabel tells the "2.1" of "Requirement 2.1" from any other.
func (c *catalog) followsLabel(o occurrence, kind nameKind) bool {
	before, _ := c.labelBefore(o.before)
	return before == kind
}

// labelBefore returns the kind of the label that some text ends with, or 0. A tag such as "@requirement" is as good as a colon.
func (c *catalog) labelBefore(text string) (kind nameKind, colon bool) {
	rest := strings.TrimRight(text, padding+":：(=")
	colon = strings.ContainsAny(text[len(rest):], ":：")
	if len(rest) == len(text) {
		return 0, false
	}
	rest = strings.ToLower(rest)
	for label, kind := range c.labels {
		lead, found := strings.CutSuffix(strings.TrimSuffix(rest, "s"), strings.TrimSuffix(label, "s"))
		if found && !joins(chars.Last(lead)) {
			return kind, colon || strings.HasSuffix(lead, "@")
		}
	}
	return 0, false
}

// labelAfter returns the kind of the label that some text starts with, or 0.
func (c *catalog) labelAfter(text string) nameKind {
	text = strings.TrimLeft(text, padding)
	next := text[:len(text)-len(strings.TrimLeftFunc(text, joins))]
	if strings.HasPrefix(text[len(next):], ":") {
		return 0 // it labels what comes next
	}
	return c.labels[strings.TrimSuffix(strings.ToLower(next), "s")]
}

func (o occurrence) isQuoted() bool {
	after := strings.TrimLeft(o.after, `\.,`)
	return isOneOf(chars.Last(o.before), openingQuotes) && isOneOf(chars.First(after), closingQuotes)
}

// endsPhrase reports whether the occurrence is all of a name, and not the "Tax" of "Tax rate", "Tax-free" or "Tax.Rate".
func (o occurrence) endsPhrase() bool {
	rest := strings.TrimLeft(o.after, " \t\r")
	next := chars.First(rest)
	switch {
	case rest == "":
		return true
	case isWordRune(next) || isOneOf(next, "_&+="):
		return false
	case rest != o.after:
		return !isOneOf(next, "\"'`“")
	case isOneOf(next, "-/.'’:"):
		return !isWordRune(chars.First(strings.TrimLeft(rest, "-/.'’:")))
	}
	return !isOneOf(next, "([") && (unicode.IsPunct(next) || unicode.IsSymbol(next))
}

// isNumber reports whether an occurrence is the number that it spells, and not a piece of "SUB-REQ-009" or
// "REQ-009.1". Only a test's title may have it in another case or spelling, as "test_req_009" does.
func (o occurrence) isNumber(number string) bool {
	rest, continued := strings.CutPrefix(o.after, ".")
	if continued && unicode.IsDigit(chars.First(rest)) {
		return false
	}
	if o.inTitle && o.title.isIdentifier {
		return !unicode.IsDigit(chars.First(strings.TrimPrefix(o.after, "_"))) && !unicode.IsLower(chars.First(o.after))
	}
	glued := joins(chars.Last(strings.TrimSuffix(o.before, "-"))) || joins(chars.First(strings.TrimPrefix(o.after, "-")))
	return !glued && strings.HasPrefix(strings.ReplaceAll(o.text, "_", "-"), strings.ReplaceAll(number, "_", "-"))
}
