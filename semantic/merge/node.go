package merge

import (
	"slices"
	"strings"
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
	// head is what stands before the first node, such as a base comment, and tail what follows the last.
	head, tail string
}

// A node is one version of a part.
type node struct {
	part *mdspec.Part
	// gap is the blank lines above the part, and a rule ("---") among them. text is the rest, children included.
	gap, text string
	// previous is the node before it in its list, or nil.
	previous *node
	entry    *entry
	// These keep the results of children, childKeys, units and allUnitKeys.
	childNodes []*node
	childNames map[match.Key]bool
	ownUnits   []*unit
	unitKeys   map[string]bool

	// source is the document's text. As it has one more byte at its start, a part's offset there is that of the line break before it.
	source string
}

func newDocument(s *mdspec.Spec) document {
	source := "\n" + s.Text
	nodes, end := newNodes(source, 0, s.Outline)
	doc := document{nodes: nodes, tail: source[end:]}
	if len(nodes) > 0 {
		doc.head, nodes[0].gap = nodes[0].gap, ""
	}
	return doc
}

// newNodes cuts the source from an offset on, and returns where the last node ends.
func newNodes(source string, from int, parts []*mdspec.Part) (nodes []*node, end int) {
	var previous *node
	for _, p := range parts {
		start, end := p.Span().Start, contentEnd(source, p, p.Span().End)
		previous = &node{part: p, gap: source[from:start], text: source[start:end], previous: previous, source: source}
		nodes, from = append(nodes, previous), end
	}
	return nodes, from
}

// contentEnd returns the end of the last line with content, given where a
// part's text ends in the spec. A rule that only separates it from the next part is no content.
func contentEnd(source string, p *mdspec.Part, end int) int {
	start := p.Span().Start
	text := strings.TrimRightFunc(source[start:end+1], unicode.IsSpace)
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
	return contentEnd(n.source, n.part, n.part.BodySpan().End)
}

func (n *node) children() []*node {
	if n.childNodes == nil && len(n.part.Children) > 0 {
		n.childNodes, _ = newNodes(n.source, n.bodyEnd(), n.part.ChildList())
	}
	return slices.Clip(n.childNodes)
}

// alike reports whether two nodes differ in formatting at most.
func (n *node) alike(other *node) bool {
	return n.text == other.text || semantic.Alike(n.part, other.part) ||
		n.sameHeading(other) && sameUnits(n.units(), other.units()) && slices.EqualFunc(n.children(), other.children(), (*node).alike)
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
