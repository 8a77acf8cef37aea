package mdspec

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// A Step is one GIVEN, WHEN or THEN of a scenario.
type Step struct {
	// Type is the keyword in English capitals, whatever the spec's language.
	Type string
	// Text is the rest, with its wrapped lines joined. Nested items and code follow on lines of their own.
	Text string
	Line int
}

// Steps returns a scenario's steps, and whatever text of it belongs to no step.
func (p *Part) Steps() (steps []Step, notes string) {
	var loose []string
	blocks := unfenceSteps(p.Blocks())
	for i := 0; i < len(blocks); {
		first := &blocks[i]
		if i++; first.Keyword == "" {
			loose = append(loose, first.markdown(1))
			continue
		}
		lines := []string{first.Text}
		for ; i < len(blocks) && blocks[i].continues(first); i++ {
			lines = append(lines, blocks[i].markdown(first.Depth+1))
		}
		steps = append(steps, Step{Type: first.StepType(), Text: strings.Join(lines, "\n"), Line: first.Line})
	}
	return steps, strings.Join(loose, "\n")
}

// HasStep reports whether a scenario has the keyword of one of some types of step, such as "THEN".
// It counts anywhere, in any language and letter case, as in "Given a cart, when it is opened, then it has a total".
func (p *Part) HasStep(stepTypes ...string) bool {
	if slices.ContainsFunc(stepTypes, func(english string) bool { return hasWord(p.Body, english) }) {
		return true
	}
	body := strings.ToUpper(p.Body)
	return slices.ContainsFunc(stepKeywords()[:], func(keywords []stepKeyword) bool {
		return slices.ContainsFunc(keywords, func(k stepKeyword) bool { return slices.Contains(stepTypes, k.step) && hasWord(body, k.text) })
	})
}

// ListsSteps reports whether a scenario has a GIVEN, WHEN or THEN that is set out as a step: in a list,
// in a fence, in bold or in capitals. A sentence of prose that begins with "When" is none.
func (p *Part) ListsSteps() bool {
	return slices.ContainsFunc(unfenceSteps(p.Blocks()), func(b Block) bool {
		return slices.Contains([]string{"GIVEN", "WHEN", "THEN"}, b.StepType()) && (b.Marker != "" || b.Gherkin ||
			strings.Contains(strings.ToUpper(p.Body), "**"+b.Keyword) || hasCase(chars.First(b.Keyword)) && hasWord(p.Body, b.Keyword))
	})
}

// StepType returns a step's keyword in English capitals, or "" for a block that is no step.
func (b *Block) StepType() string {
	k, _ := findStepKeyword(b.Keyword)
	return k.step
}

// continues reports whether b is part of the step before it.
func (b *Block) continues(step *Block) bool {
	if b.Keyword != "" {
		return step.Depth > 0 && b.Depth > step.Depth
	}
	nested := b.Depth > step.Depth || b.Depth == step.Depth && b.Depth > 0 && b.Marker == ""
	return nested || b.Kind == Fence || b.Kind == Code || b.Kind == TableRow || b.Kind == TableRule
}

// markdown writes the block back as a line, with items of the given depth unindented.
func (b *Block) markdown(depth int) string {
	line := b.Text
	for _, lead := range []string{b.Keyword, b.Marker} {
		if lead != "" {
			line = lead + " " + line
		}
	}
	return strings.Repeat("> ", b.Quotes) + strings.Repeat("  ", max(b.Depth-depth, 0)) + line
}

// A stepStyle is the least that makes a keyword stand out from ordinary text.
type stepStyle uint8

const (
	anyCase stepStyle = iota
	capitalised
	capitals
	boldCapitals
)

// stepStyle returns what a keyword needs at the start of the block.
func (s *blockScanner) stepStyle(b *Block) stepStyle {
	switch {
	case !s.scenario:
		return boldCapitals
	case b.Depth > 1 || b.Quotes > 0:
		return capitals
	}
	return anyCase
}

// bareStepStyle returns what a keyword needs to start a step right under last, with no bullet.
func (s *blockScanner) bareStepStyle(last *Block) stepStyle {
	switch {
	case !s.scenario:
		return boldCapitals
	case last.Keyword != "" && last.Marker == "":
		return capitalised
	}
	return capitals
}

// cutStep splits the keyword from a step, however it is styled: "**WHEN** x",
// "**WHEN:** x", "_When_: x" or "WHEN x". Of "**AND IF** x" it leaves "IF x".
// With translated, the steps before it are not in English.
func cutStep(text string, style stepStyle, translated bool) (keyword stepKeyword, rest string) {
	bare := trimEither(text, '*', '_')
	emphasis := text[:len(text)-len(bare)]
	for _, k := range stepKeywords()[slot(bare)] {
		if after, ok := cutPrefixFold(bare, k.text); ok && k.standsOut(bare, emphasis != "", style, translated) {
			if rest, ok := afterKeyword(after, emphasis, Unspaced(chars.First(k.text))); ok {
				return k, rest
			}
		}
	}
	return stepKeyword{}, text
}

func (k stepKeyword) standsOut(text string, emphasised bool, style stepStyle, translated bool) bool {
	if !hasCase(chars.First(k.text)) {
		_, colon := cutColon(text[len(k.text):])
		_, longerWord := cutKeyword(text, func(l *language) []string { return l.notSteps })
		return emphasised && (!k.common || style < boldCapitals) || style < capitals && !longerWord && (colon || !k.common)
	}
	inCapitals := strings.HasPrefix(text, k.text)
	switch letter := utf8.RuneCountInString(k.text) == 1; {
	case letter && !translated && (!emphasised || style == boldCapitals): // the Spanish "Y" is no keyword in "Y axis"
		return false
	case style == boldCapitals:
		return emphasised && inCapitals
	case style == capitals || k.common && (k.english || !translated):
		return emphasised || inCapitals
	case style == capitalised || k.common:
		return emphasised || chars.First(text) == chars.First(k.text)
	}
	return true
}

func isStepKeyword(word string) bool {
	_, found := findStepKeyword(word)
	return found
}

// afterKeyword drops the colon and the closing emphasis that follow a keyword.
func afterKeyword(text, emphasis string, unspaced bool) (string, bool) {
	more := ""
	if emphasis != "" {
		var closed bool
		if more, text, closed = strings.Cut(text, emphasis); !closed {
			return "", false
		}
		more = strings.TrimRight(more, ":： ")
		if isStepKeyword(strings.TrimSpace(more)) {
			more = strings.ToUpper(more)
		}
		if more != "" && (more[0] != ' ' || strings.ContainsFunc(more, unicode.IsLower)) {
			return "", false
		}
		if second, ok := strings.CutPrefix(text, " "+emphasis); ok && more == "" {
			if word, rest, _ := strings.Cut(second, emphasis); isStepKeyword(word) {
				more, text = strings.ToUpper(word), rest
			}
		}
	}
	text, colon := cutColon(text)
	if emphasis == "" && !colon && !unspaced && text != "" && !startsWithSpace(text) {
		return "", false
	}
	if more != "" {
		text = more + " " + text
	}
	return strings.TrimSpace(text), true
}
