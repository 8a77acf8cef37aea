package words

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/git-specdiff/git-specdiff/internal/chars"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

var alphanumeric = func() (table [256]bool) {
	for c := range utf8.RuneSelf {
		table[c] = chars.IsDigit(byte(c)) || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

// IsAlphanumeric reports whether a byte is an ASCII letter or digit.
func IsAlphanumeric(c byte) bool { return alphanumeric[c] }

// InWord reports whether a character can be part of a word that spaces separate.
func InWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)) && !mdspec.Unspaced(r)
}

// Length returns the number of bytes in the run of letters and digits that text starts with.
func Length(text string) int {
	n := 0
	for n < len(text) {
		if alphanumeric[text[n]] {
			n++
		} else if text[n] < utf8.RuneSelf {
			break
		} else if r, size := utf8.DecodeRuneInString(text[n:]); size > 1 && InWord(r) {
			n += size
		} else {
			break
		}
	}
	return n
}

// tokens is a text cut into words and marks. Each token includes the space before it.
type tokens struct {
	text string
	// keys holds what is compared of each token.
	keys []string
	// starts holds each token's offset, and then the text's length.
	starts []int32
}

// read cuts up a text, in the memory that was used for the last one.
func (t *tokens) read(text string) {
	n := len(text)/5 + 2
	t.text, t.keys, t.starts = text, slices.Grow(t.keys[:0], n), slices.Grow(t.starts[:0], n)
	unspaced := false
	for at := 0; at < len(text); {
		start := at
		for at < len(text)-1 && (text[at] == ' ' || text[at] == '\t') {
			at++
		}
		word := text[at : at+tokenLength(text[at:])]
		at += len(word)
		key, followsUnspaced := text[start:at], unspaced
		r, _ := utf8.DecodeRuneInString(word)
		unspaced = mdspec.Unspaced(r)
		if unspaced || followsUnspaced {
			key = word
		} else if start == 0 && len(key) == len(word) {
			key = " " + word // the first word is the same word once another precedes it
		}
		if word[len(word)-1] >= utf8.RuneSelf || r >= utf8.RuneSelf {
			key = norm.NFC.String(key)
		}
		t.keys, t.starts = append(t.keys, key), append(t.starts, int32(start))
	}
	t.starts = append(t.starts, int32(len(text)))
}

// tokenLength measures a word with its inner joints, as in "can't", "max_age" and "1.5", or else one character.
func tokenLength(text string) int {
	n := Length(text)
	if n > 0 && text[n-1] >= utf8.RuneSelf {
		if stem, ok := cutKoreanEnding(text, n); ok {
			return stem
		}
	}
	for n > 0 && n+1 < len(text) && alphanumeric[text[n+1]] {
		joint := text[n]
		numeric := (joint == '.' || joint == ',') && chars.IsDigit(text[n-1]) && chars.IsDigit(text[n+1])
		if !numeric && joint != '_' && joint != '\'' {
			break
		}
		n += 1 + Length(text[n+1:])
	}
	if n > 0 {
		return n
	}
	if box := text[:min(len(text), 3)]; box == "[ ]" || box == "[x]" {
		return len(box)
	}
	if text[0] >= utf8.RuneSelf {
		for _, unit := range [...]string{"分钟", "小时", "毫秒", "時間"} {
			if strings.HasPrefix(text, unit) {
				return len(unit) // units, like modals, are judged whole
			}
		}
		if m, ok := mdspec.LeadingModal(text); ok {
			return len(m.Word)
		}
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}

// cutKoreanEnding measures the stem of a word of n bytes in which a modal starts,
// as in "기록해야 한다", or that modal if the text starts with it.
func cutKoreanEnding(text string, n int) (length int, ok bool) {
	for i, r := range text[:n] {
		if !unicode.Is(unicode.Hangul, r) {
			continue
		}
		if m, ok := mdspec.LeadingModal(text[i:]); ok {
			return cmp.Or(i, len(m.Word)), true
		}
	}
	return 0, false
}

// joined reports whether there is a token i, and no space between it and the one before.
func (t *tokens) joined(i int) bool {
	return i > 0 && i < len(t.keys) && t.text[t.starts[i]] != ' ' && t.text[t.starts[i]] != '\t'
}

// wordEnd returns the token after token i, or after the whole of a word that starts there with a mark, as "`free`" does.
func (t *tokens) wordEnd(i int) int {
	end := i + 1
	for !unicode.IsLetter(chars.First(t.word(i))) && t.joined(end) && !mdspec.Unspaced(chars.First(t.word(end))) {
		end++
	}
	return end
}

// between returns the text of tokens from up to to.
func (t *tokens) between(from, to int) string { return t.text[t.starts[from]:t.starts[to]] }

// word returns token i without its space, or "" past either end.
func (t *tokens) word(i int) string {
	if i < 0 || i >= len(t.keys) {
		return ""
	}
	return strings.TrimLeft(t.keys[i], " ")
}
