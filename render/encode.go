package render

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// An Answer is a value that a command prints as JSON.
type Answer interface {
	Outcome | Document | Check | Entry | Spec
}

// WriteJSON writes an answer, indented and safe to print on a terminal.
func WriteJSON[A Answer](w io.Writer, answer A) error { return writeJSON(w, answer) }

func writeJSON[A Answer | Impact | blameJSON | commitJSON | changelogJSON](w io.Writer, answer A) error {
	e := json.NewEncoder(jsonPrinter{bufio.NewWriterSize(w, 16<<10)})
	e.SetEscapeHTML(false)
	return e.Encode(answer)
}

// A jsonPrinter indents compact JSON, and escapes the invisible characters that
// JSON allows in a string. Each Write must be one whole value. The encoder's own
// indenting would keep two more copies of a large report in memory.
type jsonPrinter struct{ out *bufio.Writer }

func (p jsonPrinter) Write(value []byte) (int, error) {
	depth := 0
	newline := func(deeper int) {
		depth += deeper
		_ = p.out.WriteByte('\n') // Flush reports any error
		_, _ = p.out.WriteString(spaces(2 * depth))
	}
	for i := 0; i < len(value); i++ {
		c := value[i]
		if c == '"' {
			i += p.writeString(value[i:]) - 1
			continue
		}
		if (c == '}' || c == ']') && value[i-1] != '{' && value[i-1] != '[' {
			newline(-1)
		}
		_ = p.out.WriteByte(c)
		switch {
		case (c == '{' || c == '[') && value[i+1] != '}' && value[i+1] != ']':
			newline(1)
		case c == ',':
			newline(0)
		case c == ':':
			_ = p.out.WriteByte(' ')
		}
	}
	return len(value), p.out.Flush()
}

// writeString writes the string that text starts with, and returns its length.
func (p jsonPrinter) writeString(text []byte) int {
	done, i := 0, 1
	for text[i] != '"' {
		r, size := rune(text[i]), 1
		if r == '\\' {
			size = 2
		} else if r >= 0x7F {
			r, size = utf8.DecodeRune(text[i:])
			if needsEscape(r) {
				_, _ = p.out.Write(text[done:i])
				for _, unit := range utf16.AppendRune(nil, r) {
					fmt.Fprintf(p.out, `\u%04x`, unit)
				}
				done = i + size
			}
		}
		i += size
	}
	_, _ = p.out.Write(text[done : i+1])
	return i + 1
}
