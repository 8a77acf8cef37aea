package mdspec

import (
	"slices"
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

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// maxAlike bounds the text given to the CommonMark parser, whose time on deep
// nesting grows faster than its input.
const maxAlike = 16 << 10

var commonMark = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser(), extension.NewTaskListItemParser()))
})

// ReadAlike reports whether CommonMark with GFM's tables, strikethrough and task lists reads two texts alike,
// white space outside code and Unicode normal form aside. Texts over 16 KiB are
// alike only if they are equal but for their normal form.
func ReadAlike(a, b string) bool { return alike("", a, b) }

// InlinesAlike is ReadAlike for the texts of two blocks or headings, in which "1. " or "# " starts nothing.
func InlinesAlike(a, b string) bool {
	return a == b || startsWithBox(a) == startsWithBox(b) && alike("a ", a, b)
}

// startsWithBox recognises the box of a task, which is one only at the start of a list item.
func startsWithBox(text string) bool {
	return len(text) > 3 && text[0] == '[' && strings.IndexByte(" xX", text[1]) >= 0 && text[2:4] == "] "
}

// SameDroppedText completes ReadAlike for two texts, given their blocks. It compares
// what CommonMark drops and a reader of the file sees: the numbers of a list that is
// out of sequence, and the cells of a row beyond those of its header.
func SameDroppedText(a, b []Block) bool { return slices.Equal(droppedText(a), droppedText(b)) }

func droppedText(blocks []Block) []string {
	var dropped []string
	columns := 0
	for i := range blocks {
		b := &blocks[i]
		if b.Restarts {
			dropped = append(dropped, b.Marker)
		}
		if b.Kind != TableRow {
			continue
		}
		cells := b.Cells()
		if header := i+1 < len(blocks) && blocks[i+1].Kind == TableRule; header {
			columns = len(blocks[i+1].Cells())
		}
		dropped = append(dropped, cells[min(columns, len(cells)):]...)
	}
	return dropped
}

func alike(lead, a, b string) bool {
	if a == b {
		return true
	}
	if differ, sure := lettersDiffer(a, b); differ && sure {
		return false
	}
	a, b = norm.NFC.String(a), norm.NFC.String(b)
	differ, _ := lettersDiffer(a, b)
	return a == b || !differ && max(len(a), len(b)) <= maxAlike && samePreformatted(a, b) && reading(lead+a) == reading(lead+b)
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
	case *ast.ListItem:
		if status, isTask := extension.TaskStatusOf(n); isTask {
			return string(status)
		}
	case *ast.CodeBlock:
		return n.Info.Value(r.source) + "\x00" + strings.TrimSuffix(n.Value.Str(r.source), "\n")
	case *ast.CodeSpan:
		return n.Value.Value(r.source)
	case *ast.HTMLBlock:
		if n.HTMLBlockKind == ast.HTMLBlockKind1 { // pre and the like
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
		if text[i] != ' ' || !Unspaced(chars.Last(text[:i])) && !Unspaced(chars.First(text[i+1:])) {
			b.WriteByte(text[i])
		}
	}
	return b.String()
}
