package citation

import (
	"slices"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// This file judges whether a name in a line is a citation, from what stands around it.

// A reference is a name in a line that cites something. Which of its candidates, is decided later.
type reference struct {
	start, end int
	form       Form
	candidates []name
	// baselines is set if the line says which spec the name is in. Each openspec folder may have one of that name.
	baselines []string
	// needsContext marks a name too short to count, unless the file also names its spec or its requirement.
	needsContext bool
}

// A match is a place where a line has the words of a name.
type match struct {
	// before and after are the nearby text of the line.
	before, text, after string
	start, end          int
	// sincePrevious is the text after the last citation or spec in the line, or "" if none is near.
	sincePrevious string
	title         title
	inTitle       bool
	// inProse reports that the match is in a document or a comment.
	inProse bool
}

const (
	// nearby is how many bytes around a name are read. The limit keeps the time for a long line linear.
	nearby        = 60
	openingQuotes = "\"'`“‘«「*["
	closingQuotes = "\"'`”’»」*]"
	padding       = " \t\\“‘«「[" + closingQuotes // spaces and quotes of both kinds
)

// newMatch places a name in a line. The span grows by any punctuation that the name starts or ends with.
func newMatch(line string, start, end int, name string) match {
	isPunctuation := func(r rune) bool { return !isWordRune(r) }
	if lead := strings.TrimSuffix(name, strings.TrimLeftFunc(name, isPunctuation)); strings.HasSuffix(line[:start], lead) {
		start -= len(lead)
	}
	if trail := strings.TrimPrefix(name, strings.TrimRightFunc(name, isPunctuation)); strings.HasPrefix(line[end:], trail) {
		end += len(trail)
	}
	return match{before: line[max(start-nearby, 0):start], text: line[start:end], after: line[end:min(end+nearby, len(line))], start: start, end: end}
}

// formOf returns the form in which a match cites a requirement's or a scenario's name, or "".
func (c *catalog) formOf(m match, n name) (form Form, needsContext bool) {
	switch {
	case n.number != "" && m.isNumber(n.number):
		return ByNumber, false
	case n.number == n.text:
		return "", false
	case c.isLabelled(m, n):
		return ByLabel, false
	case m.inTitle && wordCount(n.text) > 1:
		isWholeTitle := m.start <= m.title.start && m.end >= m.title.end
		return ByTestTitle, !isDistinctive(n.text) && (!isWholeTitle || wordCount(n.text) < 3)
	case m.inProse && wordCount(n.text) >= 4 && (m.isQuoted() && readsAs(m.text, n.text) || m.text == n.text && m.endsPhrase() && !joins(chars.Last(m.before))):
		return ByName, false
	}
	return "", false
}

// isLabelled recognises these, where the name is "Late click":
//
//	Scenario: Late click      scenario "Late click"      the "Late click" scenario
//	@scenario("Late click")   Spec: auth › Late click    scenarios "Early" and "Late click"
func (c *catalog) isLabelled(m match, n name) bool {
	kind, colon := c.labelBefore(m.before)
	if kind != 0 && kind != n.kind && kind != specName {
		return false
	}
	link := strings.Trim(m.sincePrevious, padding+"()")
	isStep := slices.Contains([]string{"›", ">", "→", "->", "»", "/", "§", ":", "::", "-", "–", "—"}, link)
	if m.isQuoted() {
		isListed := m.sincePrevious != "" && slices.Contains([]string{"", ",", "and", ", and", "or"}, link)
		return kind != 0 || (isStep || isListed) && readsAs(m.text, n.text) || c.labelAfter(m.after) == n.kind
	}
	// Without quotes, a field in code must not pass for a label, as in "requirement: tax,".
	if m.text != n.text && (wordCount(n.text) == 1 || !readsAs(m.text, n.text)) {
		return false
	}
	if isStep || colon && (kind == n.kind || wordCount(n.text) > 1) {
		return m.endsPhrase() || isDistinctive(n.text) && m.goesOnAsSentence()
	}
	startsPhrase := strings.HasSuffix(strings.ToLower(m.before), "the ")
	return startsPhrase && m.text == n.text && wordCount(n.text) > 1 && c.labelAfter(m.after) == n.kind
}

// namesSpec reports whether a match is a capability's name, and whether a label or "›" says that it is meant as one.
func (c *catalog) namesSpec(m match, capability string) (isName, labelled bool) {
	if !strings.EqualFold(m.text, capability) || isPathRune(chars.Last(m.before)) || joins(chars.First(strings.TrimPrefix(m.after, "-"))) {
		return false, false
	}
	before, _ := c.labelBefore(m.before)
	after := c.labelAfter(m.after)
	isSlug := m.text == capability
	return true, before == specName || isSlug && (after == specName || after != 0 && m.isQuoted() || isOneOf(chars.First(strings.TrimLeft(m.after, padding)), "›»"))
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

func (m match) isQuoted() bool {
	after := strings.TrimLeft(m.after, `\.,`)
	return isOneOf(chars.Last(m.before), openingQuotes) && isOneOf(chars.First(after), closingQuotes)
}

// endsPhrase reports whether the match is all of a name, and not the "Tax" of "Tax rate", "Tax-free" or "Tax.Rate".
func (m match) endsPhrase() bool {
	rest := strings.TrimLeft(m.after, " \t\r")
	next := chars.First(rest)
	switch {
	case rest == "":
		return true
	case isWordRune(next) || isOneOf(next, "_&+="):
		return false
	case rest != m.after:
		return !isOneOf(next, "\"'`“")
	case isOneOf(next, "-/.'’:"):
		return !isWordRune(chars.First(strings.TrimLeft(rest, "-/.'’:")))
	}
	return !isOneOf(next, "([") && (unicode.IsPunct(next) || unicode.IsSymbol(next))
}

// goesOnAsSentence reports whether the next word is one that follows a name in prose, as in "… for details".
func (m match) goesOnAsSentence() bool {
	next, _, _ := strings.Cut(strings.TrimPrefix(m.after, " "), " ")
	return slices.Contains([]string{"above", "below", "and", "or", "for", "in", "of", "is", "which", "applies", "says"}, strings.TrimRight(next, ".,;)"))
}

// commentStart returns the offset from which a line of code is a comment, or its length.
func commentStart(line string) int {
	trimmed := strings.TrimLeft(line, " \t")
	for _, mark := range []string{"//", "#", "/*", "* ", "-- ", ";;", "<!--", `"""`} {
		if strings.HasPrefix(trimmed, mark) {
			return 0
		}
	}
	start := len(line)
	for _, mark := range []string{" // ", " # ", " /* "} {
		if i := strings.Index(line[:start], mark); i >= 0 {
			start = i
		}
	}
	return start
}
