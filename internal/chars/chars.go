// Package chars has the tests of single characters that the parser, the word diff and the search for citations share.
package chars

import "unicode/utf8"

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
