// Package chars has the small tests of characters and white space that several packages share.
package chars

import (
	"strings"
	"unicode/utf8"
)

// First returns the first character of a text, or utf8.RuneError if it is empty.
func First(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

// Last returns the last character of a text, or utf8.RuneError if it is empty.
func Last(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// IsDigit reports whether a byte is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsCapital reports whether a byte is an ASCII capital letter.
func IsCapital(c byte) bool { return 'A' <= c && c <= 'Z' }

// OneLine trims a text, and turns each run of white space in it into one space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
