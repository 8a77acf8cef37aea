package mdspec

import (
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	table "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"golang.org/x/text/unicode/norm"
)

// maxAlike bounds the text given to the CommonMark parser, whose time on deep
// nesting grows faster than its input.
const maxAlike = 16 << 10

var commonMark = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithExtensions(extension.NewTableParser()))
})

// ReadAlike reports whether CommonMark with GFM tables reads two texts alike,
// white space outside code and Unicode normal form aside. Texts over 16 KiB are
// alike only if they are equal but for their normal form.
func ReadAlike(a, b string) bool { return alike("", a, b) }

// InlinesAlike is ReadAlike for the texts of two blocks or headings, in which "1. " or "# " starts nothing.
func InlinesAlike(a, b string) bool { return alike("a ", a, b) }

func alike(lead, a, b string) bool {
	if a == b {
		return true
	}
	if differ, sure := lettersDiffer(a, b); differ && sure {
		return false
	}
	a, b = norm.NFC.String(a), norm.NFC.String(b)
	differ, _ := lettersDiffer(a, b)
	return a == b || !differ && max(len(a), len(b)) <= maxAlike && reading(lead+a) == reading(lead+b)
}

// lettersDiffer compares all but the characters that may be markup. It spares
// the parser nearly every real edit, and it guards the words that the parser
// would drop, such as those of a table's surplus cells. It is sure of a
// difference unless that may be one of normal form.
func lettersDiffer(a, b string) (differ, sure bool) {
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	same = strings.LastIndexByte(a[:same], ' ') + 1
	a, b = a[same:], b[same:]
	for midWord := false; ; a, b, midWord = a[1:], b[1:], true {
		if a, b = skipMarkup(a, midWord), skipMarkup(b, midWord); a == "" || b == "" || a[0] != b[0] {
			return a != b, (a == "" || a[0] < utf8.RuneSelf) && (b == "" || b[0] < utf8.RuneSelf)
		}
	}
}

// skipMarkup returns s from its first letter on. With midWord, s starts inside a word.
func skipMarkup(s string, midWord bool) string {
	for ; s != ""; midWord = false {
		c, size := s[0], 1
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z':
			return s
		case c == '&':
			size = entityLength(s)
		case '0' <= c && c <= '9':
			marker, _ := listMarker(s)
			if size = len(marker); size == 0 || isCode(marker) || midWord {
				return s
			}
		case c >= utf8.RuneSelf:
			var r rune
			if r, size = utf8.DecodeRuneInString(s); !unicode.IsSpace(r) {
				return s
			}
		case strings.IndexByte(" \t\n*_`~\\-+#|:<>[]()\"'=.", c) < 0:
			return s
		}
		s = s[size:]
	}
	return s
}

// entityLength returns the length of "&amp;" or its like, and 1 for a lone ampersand.
func entityLength(s string) int {
	end := strings.IndexAny(s[:min(len(s), 10)], "; ")
	if end < 0 || s[end] != ';' {
		return 1
	}
	return end + 1
}

// reading returns a text's syntax tree as a string. NUL, which no spec holds, sets the syntax apart.
func reading(text string) string {
	r := reader{source: []byte(text)}
	_ = ast.Walk(commonMark().Parse(r.source), r.visit) // visit never fails
	return r.tree.String()
}

type reader struct {
	source []byte
	tree   strings.Builder
	prose  strings.Builder // text since the last piece of syntax
}

func (r *reader) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if text, ok := node.(*ast.Text); ok {
		if entering {
			r.prose.WriteString(text.Value.Value(r.source))
		} else if text.SoftLineBreak() || text.HardLineBreak() {
			r.prose.WriteByte(' ')
		}
		return ast.WalkContinue, nil
	}
	r.tree.WriteString(withoutSoftSpaces(r.prose.String()))
	r.prose.Reset()
	if r.tree.WriteByte(0); entering {
		r.tree.WriteString(node.Kind().String() + "\x00" + r.detail(node) + "\x00")
	}
	return ast.WalkContinue, nil
}

// detail returns what a node says besides its kind and its children.
func (r *reader) detail(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Heading:
		return strconv.Itoa(n.Level)
	case *ast.List:
		if n.IsOrdered() {
			return strconv.Itoa(n.Start)
		}
	case *ast.CodeBlock:
		return n.Info.Value(r.source) + "\x00" + strings.TrimSuffix(n.Value.Str(r.source), "\n")
	case *ast.CodeSpan:
		return n.Value.Value(r.source)
	case *ast.HTMLBlock:
		if n.HTMLBlockKind == ast.HTMLBlockKind1 { // pre and its kin
			return strings.TrimSpace(n.Value.Str(r.source))
		}
		return withoutSoftSpaces(strings.TrimSpace(n.Value.Str(r.source)))
	case *ast.RawHTML:
		return withoutSoftSpaces(n.Value.Value(r.source))
	case *ast.AutoLink:
		return n.Destination.Value(r.source)
	case *ast.Link:
		return n.Destination.Value(r.source) + "\x00" + n.Title.Value(r.source)
	case *ast.Image:
		return n.Destination.Value(r.source) + "\x00" + n.Title.Value(r.source)
	case *ast.LinkReferenceDefinition:
		return n.Label.Value(r.source) + "\x00" + n.Destination.Value(r.source) + "\x00" + n.Title.Value(r.source)
	case *table.TableCell:
		return n.Alignment.String()
	}
	return ""
}

// withoutSoftSpaces collapses white space, and drops it beside Chinese and Japanese characters, where they part no words.
func withoutSoftSpaces(text string) string {
	text = collapse(text)
	var b strings.Builder
	for i := range len(text) {
		if text[i] != ' ' || !Unspaced(lastRune(text[:i])) && !Unspaced(firstRune(text[i+1:])) {
			b.WriteByte(text[i])
		}
	}
	return b.String()
}
