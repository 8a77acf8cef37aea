package render

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf8"
)

// needsEscape reports whether a character could control a terminal, reorder the text around it or hide in it.
func needsEscape(r rune) bool {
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
	copied := 0 // how much of text is in b
	for i := 0; i < len(text); {
		i += printableLength(text[i:])
		if i == len(text) {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if invalid := r == utf8.RuneError && size == 1; invalid || needsEscape(r) {
			b.WriteString(text[copied:i])
			b.WriteString(escapeSequence(r, text[i], size))
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return text
	}
	return b.String() + text[copied:]
}

func isPrintableASCII(c byte) bool { return ' ' <= c && c < 0x7F }

// printableLength returns how many bytes of printable ASCII a text starts with. All output passes through here, so it tests eight at a time.
func printableLength(text string) int {
	const eachByte, highBits = 0x0101010101010101, 0x8080808080808080
	n := 0
	for ; n+8 <= len(text); n += 8 {
		// Subtracting a space sets the high bit of a control character, and adding 1 that of DEL.
		eight := binary.LittleEndian.Uint64([]byte(text[n : n+8]))
		if (eight|(eight-' '*eachByte)|(eight+eachByte))&highBits != 0 {
			break
		}
	}
	for n < len(text) && isPrintableASCII(text[n]) {
		n++
	}
	return n
}

// escapeSequence writes a character as Go would. first and size describe its encoding, which may be invalid.
func escapeSequence(r rune, first byte, size int) string {
	switch {
	case size == 1:
		return fmt.Sprintf(`\x%02x`, first)
	case r > 0xFFFF:
		return fmt.Sprintf(`\U%08x`, r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}
