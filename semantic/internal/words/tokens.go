package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

var alphanumeric = func() (table [256]bool) {
	for c := range utf8.RuneSelf {
		table[c] = isDigit(byte(c)) || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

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
	for n > 0 && n+1 < len(text) && alphanumeric[text[n+1]] {
		joint := text[n]
		numeric := (joint == '.' || joint == ',') && isDigit(text[n-1]) && isDigit(text[n+1])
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
		if strings.HasPrefix(text, "分钟") || strings.HasPrefix(text, "小时") || strings.HasPrefix(text, "毫秒") {
			return len("分钟") // units, like modals, are judged whole
		}
		if m, ok := mdspec.LeadingModal(text); ok {
			return len(m.Word)
		}
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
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
