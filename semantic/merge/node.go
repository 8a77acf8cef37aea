package merge

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// All text in this package is cut just before a line break, so that each piece
// starts with "\n" and any piece can follow any other. For that, a document gets
// one more "\n" at its start, which Result.Text takes off again.

// A document is a spec cut into nodes.
type document struct {
	nodes []*node
	// head is what stands before the first node, such as a base comment, and tail what follows the last, such as a footer.
	head, tail string
}

// A node is one version of a part.
type node struct {
	part *mdspec.Part
	// gap is the blank lines above the part, and a rule ("---") among them. text is the
	// rest, children included. It starts with comment, if one stands just above the heading.
	gap, text, comment string
	// previous is the node before it in its list, or nil.
	previous *node
	entry    *entry
	// These keep the results of children, childKeys, units and allUnitKeys.
	childNodes []*node
	childNames map[match.Key]bool
	ownUnits   []*unit
	unitKeys   map[string]bool

	// source is the document's text up to the node's end. As it has one more byte at its
	// start, a part's offset there is that of the line break before it.
	source string
}

// footer stands for a file's footer in messages.
var footer = &mdspec.Part{Name: "the footer"}

var linkDefinition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\[[^\]]+\]: `)
})

// footerStart returns where the text of a spec's last part ends, if a footer follows it, and else the end of
// the spec. A footer is link definitions, or plain paragraphs under a rule. It belongs to the file, and not to that part.
func footerStart(s *mdspec.Spec) int {
	start, parts := len(s.Text), s.Parts()
	if len(parts) == 0 {
		return start
	}
	blocks, onlyLinks := parts[len(parts)-1].Blocks(), true
	for i := len(blocks) - 1; i > 0 && blocks[i].Depth == 0 && blocks[i].Keyword == "" && !blocks[i].Commented; i-- {
		onlyLinks = onlyLinks && linkDefinition().MatchString(blocks[i].Text)
		switch kind := blocks[i].Kind; {
		case kind == mdspec.Break:
			return blocks[i-1].Span.End
		case kind != mdspec.Prose:
			return start
		case onlyLinks:
			start = blocks[i-1].Span.End
		}
	}
	return start
}

func newDocument(s *mdspec.Spec) document {
	source := "\n" + s.Text
	nodes, end := newNodes(source[:1+footerStart(s)], 0, s.Outline)
	doc := document{nodes: nodes, tail: source[end:]}
	if len(nodes) > 0 {
		doc.head, nodes[0].gap = nodes[0].gap, ""
	}
	return doc
}

// newNodes cuts the source from an offset on, and returns where the last node ends.
func newNodes(source string, from int, parts []*mdspec.Part) (nodes []*node, end int) {
	var previous *node
	for i, p := range parts {
		start, end := max(from, commentStart(source[1:], p.Span().Start)), p.Span().End
		if i+1 < len(parts) {
			end = min(end, commentStart(source[1:], parts[i+1].Span().Start)-1)
		}
		end = contentEnd(source, p, end)
		previous = &node{part: p, gap: source[from:start], text: source[start:end], comment: source[start:p.Span().Start], previous: previous, source: source[:end]}
		nodes, from = append(nodes, previous), end
	}
	return nodes, from
}

// beyondComment matches text that is more than one comment, or a comment that holds a heading or a fence.
var beyondComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s)-->.|\n\\s*(#|```|~~~)")
})

// commentStart returns the offset in a spec's text of the comments on the lines just above the
// heading of a requirement or a scenario, which belong to it. If there are none, it returns the heading's.
func commentStart(text string, heading int) int {
	start := heading
	for strings.HasSuffix(text[:start], "-->\n") && strings.HasPrefix(text[heading:], "###") {
		opening := strings.LastIndex(text[:start], "<!--")
		if opening < 1 || text[opening-1] != '\n' || beyondComment().MatchString(text[opening:start-1]) {
			break
		}
		start = opening
	}
	return start
}

// contentEnd returns the end of the last line with content, given where a
// part's text ends in the spec. A rule that only separates it from the next part is no content.
func contentEnd(source string, p *mdspec.Part, end int) int {
	start := p.Span().Start
	text := strings.TrimRightFunc(source[start:min(end+1, len(source))], unicode.IsSpace)
	if p.Kind != mdspec.FrontMatter {
		text = mdspec.WithoutRule(text)
	}
	restOfLine, _, _ := strings.Cut(source[start+len(text):], "\n")
	return start + len(text) + len(restOfLine)
}

// heading returns the part's heading, or "" if it has none.
func (n *node) heading() string {
	if n.part.Level == 0 {
		return ""
	}
	return n.source[n.part.Span().Start:contentEnd(n.source, n.part, n.part.HeadingSpan().End)]
}

// bodyEnd returns the offset in the source at which the part's own text ends.
func (n *node) bodyEnd() int {
	if n.part.Level == 0 && n.part.Body == "" {
		return n.part.Span().Start
	}
	end := n.part.BodySpan().End
	if len(n.part.Children) > 0 {
		end = min(end, commentStart(n.source[1:], n.part.Children[0].Span().Start)-1)
	}
	return contentEnd(n.source, n.part, end)
}

func (n *node) children() []*node {
	if n.childNodes == nil && len(n.part.Children) > 0 {
		n.childNodes, _ = newNodes(n.source, n.bodyEnd(), n.part.ChildList())
	}
	return slices.Clip(n.childNodes)
}

// alike reports whether two nodes differ in formatting at most.
func (n *node) alike(other *node) bool {
	if n.text == other.text {
		return true
	}
	sameTop := func(a, b *node) bool {
		return mdspec.Squeeze(a.comment) == mdspec.Squeeze(b.comment) && (a.sameHeading(b) || match.KeyOf(a.part) == match.KeyOf(b.part))
	}
	return sameTop(n, other) && slices.EqualFunc(n.children(), other.children(), sameTop) && (semantic.Alike(n.part, other.part) ||
		n.sameHeading(other) && sameUnits(n.units(), other.units()) && slices.EqualFunc(n.children(), other.children(), (*node).alike))
}

func (n *node) sameHeading(other *node) bool {
	a, b := n.part, other.part
	return a.Level == b.Level && strings.EqualFold(a.Label, b.Label) && mdspec.InlinesAlike(a.Name, b.Name)
}

func partsOf(nodes []*node) []*mdspec.Part {
	parts := make([]*mdspec.Part, len(nodes))
	for i, n := range nodes {
		parts[i] = n.part
	}
	return parts
}
