package mdspec

import (
	"sort"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// This file relates a spec's Text to its Source, which may have a byte order
// mark, other line endings, or be UTF-16.

// A Span is a stretch of a spec's Text, from the offset Start up to End.
type Span struct{ Start, End int }

// SourceSpan returns where a span of Text lies in Source.
func (s *Spec) SourceSpan(span Span) Span {
	d := s.OrEmpty().decoded()
	return Span{len(d.encode(d.text[:d.offset(span.Start)])), len(d.encode(d.text[:d.offset(span.End)]))}
}

// SavedAlike reports whether two specs have the same encoding, byte order mark and usual line ending.
func SavedAlike(a, b *Spec) bool {
	x, y := a.OrEmpty().decoded(), b.OrEmpty().decoded()
	return x.mark == y.mark && x.lineEnding == y.lineEnding
}

// IsUTF8Text reports whether the file is neither binary nor UTF-16. OpenSpec reads no other.
func (s *Spec) IsUTF8Text() bool {
	s = s.OrEmpty()
	return !s.Binary && !strings.HasPrefix(s.Source, "\xff\xfe") && !strings.HasPrefix(s.Source, "\xfe\xff")
}

// decode turns a file into UTF-8 with no byte order mark. It fails for one that is not text.
func decode(source string) (text string, ok bool) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), source)
	// Damaged UTF-16 decodes to U+FFFD, which would make different files equal.
	lossy := !strings.HasSuffix(source, text) && strings.Contains(text, "\ufffd")
	return text, err == nil && !lossy && (strings.IndexByte(text, 0) < 0 || hasSubheading(text))
}

// hasSubheading tells a spec with a stray NUL byte, which OpenSpec reads as usual, from binary data.
func hasSubheading(text string) bool {
	return strings.HasPrefix(text, "## ") || strings.Contains(text, "\n## ") || strings.Contains(text, "\n### ")
}

// A decodedSource is a file in UTF-8, with its own line endings.
type decodedSource struct {
	text string
	// mark is the file's byte order mark, and encoding what that stands for.
	mark     string
	encoding encoding.Encoding
	// lineEnding is the one that most of its lines have.
	lineEnding string
	// crlf holds the offset in Spec.Text of each "\n" that stands for "\r\n".
	crlf []int
}

func (s *Spec) decoded() decodedSource {
	d := decodedSource{encoding: encoding.Nop, lineEnding: "\n"}
	d.text, _ = decode(s.Source) // Parse has judged it
	switch {
	case strings.HasPrefix(s.Source, "\ufeff"):
		d.mark = "\ufeff"
	case strings.HasPrefix(s.Source, "\xff\xfe"):
		d.mark, d.encoding = "\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(s.Source, "\xfe\xff"):
		d.mark, d.encoding = "\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	at := 0
	for line := range strings.Lines(d.text) {
		at += len(line)
		if strings.HasSuffix(line, "\r\n") {
			d.crlf = append(d.crlf, at-len("\r\n")-len(d.crlf))
		}
	}
	switch lf, cr := strings.Count(d.text, "\n")-len(d.crlf), strings.Count(d.text, "\r")-len(d.crlf); {
	case len(d.crlf) > max(lf, cr):
		d.lineEnding = "\r\n"
	case cr > lf:
		d.lineEnding = "\r"
	}
	return d
}

// offset turns an offset in Spec.Text into one in the decoded text.
func (d decodedSource) offset(inText int) int { return inText + sort.SearchInts(d.crlf, inText) }

func (d decodedSource) encode(text string) string {
	encoded, _ := d.encoding.NewEncoder().String(text) // these encodings can write any text
	return d.mark + encoded
}
