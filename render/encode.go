package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// An Answer is a value that a command prints as JSON.
type Answer interface {
	Outcome | Document | Check | Entry | Spec
}

// WriteJSON writes an answer, indented and safe to print on a terminal.
func WriteJSON[A Answer](w io.Writer, answer A) error { return writeJSON(w, answer) }

// writeJSON streams its output, which encoding/json cannot do. It uses the module that mirrors encoding/json/v2.
func writeJSON[A Answer | Impact | blameJSON | commitJSON | changelogJSON](w io.Writer, answer A) error {
	out := bufio.NewWriterSize(w, 16<<10)
	err := json.MarshalEncode(jsontext.NewEncoder(jsonEscaper{out}, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), &answer)
	return cmp.Or(err, out.Flush())
}

// A jsonEscaper escapes the invisible characters that JSON allows in a string. Each Write must be whole tokens, as an encoder's is.
type jsonEscaper struct{ out *bufio.Writer }

func (e jsonEscaper) Write(tokens []byte) (int, error) {
	written := 0
	for i, c := range tokens {
		if c < 0x7F {
			continue
		}
		if r, size := utf8.DecodeRune(tokens[i:]); needsEscape(r) {
			_, _ = e.out.Write(tokens[written:i]) // the last Write reports any error
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(e.out, `\u%04x`, unit)
			}
			written = i + size
		}
	}
	n, err := e.out.Write(tokens[written:])
	return written + n, err
}
