package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// unsafeRune reports whether a character could steer a terminal, reorder the text around it or hide in it.
func unsafeRune(r rune) bool {
	switch {
	case r < ' ':
		return r != '\t'
	case r < 0x7F:
		return false
	}
	return r <= 0x9F || r == 0xAD || r == 0x61C || r == 0x200B || r == 0x200E || r == 0x200F ||
		0x2028 <= r && r <= 0x202E || 0x2060 <= r && r <= 0x206F || r == 0xFEFF || 0xE0000 <= r && r <= 0xE007F
}

// Escape spells out control, bidirectional and invisible characters, and bytes that are not UTF-8.
func Escape(text string) string {
	var b strings.Builder
	done := 0
	for i := 0; i < len(text); {
		if i += printablePrefix(text[i:]); i == len(text) {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if invalid := r == utf8.RuneError && size == 1; invalid || unsafeRune(r) {
			b.WriteString(text[done:i])
			b.WriteString(spell(r, text[i], size))
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return text
	}
	return b.String() + text[done:]
}

// printablePrefix measures the printable ASCII that text starts with, eight bytes at a time.
func printablePrefix(text string) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	n := 0
	for ; n+8 <= len(text); n += 8 {
		t := text[n : n+8]
		word := uint64(t[0]) | uint64(t[1])<<8 | uint64(t[2])<<16 | uint64(t[3])<<24 |
			uint64(t[4])<<32 | uint64(t[5])<<40 | uint64(t[6])<<48 | uint64(t[7])<<56
		if (word|(word-ones*' ')|(word+ones))&highBits != 0 {
			break
		}
	}
	for n < len(text) && ' ' <= text[n] && text[n] < 0x7F {
		n++
	}
	return n
}

func spell(r rune, first byte, size int) string {
	switch {
	case size == 1:
		return fmt.Sprintf(`\x%02x`, first)
	case r > 0xFFFF:
		return fmt.Sprintf(`\U%08x`, r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}

// showPath quotes a path that has a space, as git status does. In a saved
// patch, such a path could otherwise pass for a line of the patch's own.
func showPath(path string) string {
	if strings.ContainsAny(path, " \t") {
		return strconv.Quote(path)
	}
	return path
}
