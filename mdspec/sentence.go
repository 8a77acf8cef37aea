package mdspec

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// A Sentence is one sentence of a paragraph.
type Sentence struct {
	Span Span
	// Text is the sentence on one line, as in Block.Text.
	Text string
}

// Sentences cuts up a block of prose, given the Text of its spec. Where it is
// unclear whether a sentence ends, as after "e.g." or before a small letter, it does not.
func (b *Block) Sentences(specText string) []Sentence {
	text := specText[b.ContentStart:b.Span.End]
	var sentences []Sentence
	start := 0
	add := func(end, next int) {
		lines := strings.Split(text[start:end], "\n")
		for i := 1; i < len(lines); i++ {
			lines[i] = strings.TrimSpace(b.skipLineStart(lines[i]))
		}
		span := Span{b.ContentStart + start, b.ContentStart + end}
		sentences, start = append(sentences, Sentence{span, Squeeze(unwrap(strings.TrimSpace(lines[0]), lines[1:]))}), next
	}
	scan := func(from, to int) {
		for i, r := range text[from:to] {
			if end, next := b.sentenceBreak(text, start, from+i, r); next > start {
				add(end, next)
			}
		}
	}
	at := 0
	for codeStart, codeEnd := range CodeSpans(text) {
		scan(at, codeStart)
		at = codeEnd
	}
	scan(at, len(text))
	add(len(text), len(text))
	return sentences
}

// sentenceBreak returns where a sentence ends and the next one starts, if the
// character r at offset i ends the sentence that began at start. Otherwise it returns zeros.
func (b *Block) sentenceBreak(text string, start, i int, r rune) (end, next int) {
	fullWidth := r == '。' || r == '！' || r == '？'
	if i < start || r != '.' && r != '!' && r != '?' && r != '\n' && !fullWidth {
		return 0, 0
	}
	rest := text[i:]
	if r != '\n' {
		rest = strings.TrimLeft(rest[utf8.RuneLen(r):], `*_"')]”’」』）`)
	}
	following := strings.TrimLeft(rest, " \t")
	if below, wraps := strings.CutPrefix(following, "\n"); wraps {
		following = b.skipLineStart(below)
	}
	first := chars.First(following)
	switch {
	case following == "":
		return 0, 0
	case r == '\n' && !startsWithPlainLabel(following):
		return 0, 0
	case r != '\n' && !fullWidth && (following == rest || unicode.IsLower(first) || unicode.IsDigit(first) || r == '.' && endsInAbbreviation(text[:i])):
		return 0, 0
	}
	return len(text) - len(rest), len(text) - len(following)
}

// skipLineStart returns a wrapped line without its indentation and quote marks.
func (b *Block) skipLineStart(line string) string {
	line = strings.TrimLeft(line, " \t")
	for range b.Quotes {
		line = strings.TrimLeft(strings.TrimPrefix(line, ">"), " \t")
	}
	return line
}

// startsWithPlainLabel recognises a line such as "Owner: billing".
func startsWithPlainLabel(line string) bool {
	return unicode.IsUpper(chars.First(line)) && strings.HasPrefix(strings.TrimLeftFunc(line, unicode.IsLetter), ": ")
}

var abbreviations = []string{"e.g", "i.e", "etc", "vs", "cf", "approx", "incl", "excl", "resp", "no", "fig", "mr", "mrs", "ms", "dr", "st"}

func endsInAbbreviation(text string) bool {
	word := text[len(strings.TrimRightFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' })):]
	last := word[strings.LastIndexByte(word, '.')+1:]
	initial := utf8.RuneCountInString(last) == 1 && unicode.IsLetter(chars.First(last))
	return initial || slices.Contains(abbreviations, strings.ToLower(word))
}
