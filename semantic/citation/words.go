package citation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/internal/chars"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Names are compared by their keys: their letters and digits in lower case. So "Late click",
// "late-click", "late_click" and "LateClick" all have the key "lateclick". A key matches
// only from the start of one word to the end of another, so not in "translate clicks".

// A splitText is a text cut into words.
type splitText struct {
	key   string
	words []word
}

// A word is given by its offsets in the text and in the key.
type word struct{ start, end, keyStart, keyEnd int }

func split(text string) (t splitText) {
	t.reset(text)
	return t
}

// reset cuts another text, and keeps the memory of the words.
func (t *splitText) reset(text string) {
	var key strings.Builder
	key.Grow(len(text))
	t.words = t.words[:0]
	previous := ' '
	for i, r := range text {
		if 'a' <= r && r <= 'z' && 'a' <= previous && previous <= 'z' { // the usual case, in which a word goes on
			key.WriteByte(byte(r))
			t.words[len(t.words)-1].end++
			t.words[len(t.words)-1].keyEnd++
		} else if isWordRune(r) {
			end := i + utf8.RuneLen(r)
			if startsWord(previous, r, text[end:]) {
				t.words = append(t.words, word{start: i, keyStart: key.Len()})
			}
			key.WriteRune(unicode.ToLower(r))
			t.words[len(t.words)-1].end, t.words[len(t.words)-1].keyEnd = end, key.Len()
		}
		previous = r
	}
	t.key = key.String()
}

func keyOf(text string) string { return split(text).key }

// keyOfWords returns the key of the words from first to last.
func (t splitText) keyOfWords(first, last int) string {
	return t.key[t.words[first].keyStart:t.words[last].keyEnd]
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// startsWord also cuts "TestHTTPServer2" into four words, and Chinese into characters.
func startsWord(previous, r rune, rest string) bool {
	switch {
	case !isWordRune(previous), mdspec.Unspaced(r), mdspec.Unspaced(previous), unicode.IsDigit(r) != unicode.IsDigit(previous):
		return true
	case unicode.IsUpper(r):
		return !unicode.IsUpper(previous) || unicode.IsLower(chars.First(rest))
	}
	return false
}

func isOneOf(r rune, set string) bool { return r != utf8.RuneError && strings.ContainsRune(set, r) }

// joins reports whether a character beside a word makes it part of a longer identifier.
func joins(r rune) bool { return r == '_' || isWordRune(r) && !mdspec.Unspaced(r) }

// wordCount counts a name's words as a reader would. Two Chinese characters are a word.
func wordCount(name string) int {
	spaced, unspaced := len(strings.Fields(name)), 0
	for _, r := range name {
		if mdspec.Unspaced(r) {
			unspaced++
		}
	}
	return max(spaced, unspaced/2)
}

// isDistinctive reports whether a name is too long to turn up by chance:
// it has four words, or three of which none is as short as "is" or "the".
func isDistinctive(name string) bool {
	long := 0
	for w := range strings.FieldsSeq(name) {
		if len(w) > len("the") || w == strings.ToUpper(w) {
			long++
		}
	}
	return wordCount(name) >= 4 || long >= 3
}

var withoutMarkup = strings.NewReplacer("`", "", "*", "", `"`, "", "'", "", "’", "", `\`, "", "-", " ")

// readsAs reports whether some text is a name as prose would have it, and not an identifier made of its words.
func readsAs(text, name string) bool {
	return mdspec.FoldName(withoutMarkup.Replace(text)) == mdspec.FoldName(withoutMarkup.Replace(name))
}

// excerpt returns a line without its indentation or, if it is long, the part of it around an offset.
func excerpt(line string, at int) string {
	const longest, lead = 200, 50
	if trimmed := strings.TrimSpace(line); len(trimmed) <= longest {
		return trimmed
	}
	start := max(at-lead, 0)
	end := min(start+longest, len(line))
	text := strings.TrimSpace(strings.ToValidUTF8(line[start:end], ""))
	if start > 0 {
		text = "…" + text
	}
	if end < len(line) {
		text += "…"
	}
	return text
}
