package mdspec

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// Unspaced reports whether r belongs to a script that is written without
// spaces, Chinese or Japanese, or is such a script's punctuation.
func Unspaced(r rune) bool {
	return r >= 0x2E80 && (r <= 0x30FF || 0x3400 <= r && r <= 0x9FFF || 0xF900 <= r && r <= 0xFAFF ||
		0xFF00 <= r && r <= 0xFFEF || 0x20000 <= r && r <= 0x3FFFF)
}

// CodeSpans yields the start and end offsets of each `code span` in a line of
// text, backticks included.
func CodeSpans(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		unmatched := map[int]bool{} // lengths known to have no closer, which keeps the scan linear
		for start, end := backticks(text, 0); start >= 0; start, end = backticks(text, end) {
			if start > 0 && text[start-1] == '\\' || unmatched[end-start] {
				continue
			}
			from, to := backticks(text, end)
			for from >= 0 && to-from != end-start {
				from, to = backticks(text, to)
			}
			if from < 0 {
				unmatched[end-start] = true
			} else if end = to; !yield(start, end) {
				return
			}
		}
	}
}

// backticks finds the first run of backticks at or after from. Its start is -1 if there is none.
func backticks(text string, from int) (start, end int) {
	i := strings.IndexByte(text[from:], '`')
	if i < 0 {
		return -1, -1
	}
	return from + i, len(text) - len(strings.TrimLeft(text[from+i:], "`"))
}

// Squeeze trims text and turns each run of white space outside code spans and <pre> into one space.
func Squeeze(text string) string {
	const nbspLead = 0xC2 // the first byte of a no-break space
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "  ") && strings.IndexByte(text, '\t') < 0 && strings.IndexByte(text, nbspLead) < 0 {
		return text
	}
	var b strings.Builder
	at := 0
	for start, end := range preformatted(text) {
		b.WriteString(collapseOutsideCode(text[at:start]) + text[start:end])
		at = end
	}
	return b.String() + collapseOutsideCode(text[at:])
}

func collapseOutsideCode(text string) string {
	var b strings.Builder
	at := 0
	for start, end := range CodeSpans(text) {
		b.WriteString(collapse(text[at:start]))
		b.WriteString(text[start:end])
		at = end
	}
	return b.String() + collapse(text[at:])
}

// collapse turns each run of white space into one space.
func collapse(text string) string {
	var b strings.Builder
	spaced := false
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !unicode.IsSpace(r) {
			b.WriteString(text[i : i+size])
		} else if !spaced {
			b.WriteByte(' ')
		}
		i, spaced = i+size, unicode.IsSpace(r)
	}
	return b.String()
}

// FoldName returns a name without its differences of case, spacing and Unicode form.
func FoldName(name string) string {
	if !isTidyASCII(name) {
		name = norm.NFC.String(chars.OneLine(name))
	}
	return strings.ToLower(name)
}

// isTidyASCII reports whether text is printable ASCII, with single spaces between its words and none around them.
func isTidyASCII(text string) bool {
	previous := byte(' ')
	for _, c := range []byte(text) {
		if c < ' ' || c >= utf8.RuneSelf || c == ' ' && previous == ' ' {
			return false
		}
		previous = c
	}
	return previous != ' '
}

// trimEither is strings.TrimLeft for two bytes, without the set that it would build for every line.
func trimEither(s string, a, b byte) string {
	for s != "" && (s[0] == a || s[0] == b) {
		s = s[1:]
	}
	return s
}

func startsWithSpace(s string) bool { return unicode.IsSpace(chars.First(s)) }

// indentOf returns the width of a line's leading white space, with tab stops of 4.
func indentOf(line string) int {
	width := 0
	for i := 0; i < len(line) && (line[i] == ' ' || line[i] == '\t'); i++ {
		width = advance(width, line[i])
	}
	return width
}

// unindent removes up to width columns of leading white space.
func unindent(line string, width int) string {
	column := 0
	for ; column < width && line != "" && (line[0] == ' ' || line[0] == '\t'); line = line[1:] {
		column = advance(column, line[0])
	}
	if column > width {
		return strings.Repeat(" ", column-width) + line
	}
	return line
}

func advance(column int, space byte) int {
	if space == '\t' {
		return column + 4 - column%4
	}
	return column + 1
}

func trimEnd(s string) string {
	for s != "" && s[len(s)-1] == '\n' {
		s = s[:len(s)-1]
	}
	if s == "" || ' ' < s[len(s)-1] && s[len(s)-1] < utf8.RuneSelf {
		return s
	}
	return strings.TrimRightFunc(s, unicode.IsSpace)
}

// cutLine is strings.Cut at a line break, with no search for the third of all lines that are blank.
func cutLine(text string) (line, rest string) {
	if text != "" && text[0] == '\n' {
		return "", text[1:]
	}
	if i := strings.IndexByte(text, '\n'); i >= 0 {
		return text[:i], text[i+1:]
	}
	return text, ""
}

// TextEnd returns where the text above an offset ends, less its white space. The spec may be nil.
func (s *Spec) TextEnd(offset int) int { return len(trimEnd(s.OrEmpty().Text[:offset])) }
