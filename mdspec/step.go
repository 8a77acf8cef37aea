package mdspec

import (
	"slices"
	"strings"
	"unicode"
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
	blocks := p.Blocks()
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

// StepType returns a step's keyword in English capitals, or "" for a block that is no step.
func (b *Block) StepType() string {
	if k := slices.IndexFunc(stepKeywords, func(k stepKeyword) bool { return k.text == b.Keyword }); k >= 0 {
		return stepKeywords[k].step
	}
	return ""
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
func cutStep(text string, style stepStyle) (keyword, rest string) {
	bare := trimEither(text, '*', '_')
	emphasis := text[:len(text)-len(bare)]
	for _, k := range stepKeywords {
		if after, ok := cutPrefixFold(bare, k.text); ok && k.standsOut(bare, emphasis != "", style) {
			if rest, ok := afterKeyword(after, emphasis, Unspaced(firstRune(k.text))); ok {
				return k.text, rest
			}
		}
	}
	return "", text
}

func (k stepKeyword) standsOut(text string, emphasised bool, style stepStyle) bool {
	if text[0] >= 0x80 {
		return emphasised || style < capitals && !slices.ContainsFunc(notSteps, func(w string) bool { return strings.HasPrefix(text, w) })
	}
	inCapitals := strings.HasPrefix(text, k.text)
	switch {
	case style == boldCapitals:
		return emphasised && inCapitals
	case style == capitals || k.common:
		return emphasised || inCapitals
	case style == capitalised:
		return emphasised || text[0] == k.text[0]
	}
	return true
}

func isStepKeyword(word string) bool {
	return word != "" && slices.ContainsFunc(stepKeywords, func(k stepKeyword) bool { return strings.EqualFold(k.text, word) })
}

// afterKeyword drops the colon and the closing emphasis that follow a keyword.
func afterKeyword(text, emphasis string, unspaced bool) (string, bool) {
	more := ""
	if emphasis != "" {
		var closed bool
		if more, text, closed = strings.Cut(text, emphasis); !closed {
			return "", false
		}
		more = strings.TrimSuffix(strings.TrimSuffix(more, ":"), "：")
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
