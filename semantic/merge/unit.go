package merge

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A unit is the smallest thing that is merged: a sentence, a step, a table row,
// a front matter key or a whole code block. It is never a word, or "90 minutes"
// and "30 days" would become "90 days".
type unit struct {
	// lead is what separates the unit from the one before: a space, or line breaks,
	// indentation and a list marker. text is the rest, as it was written.
	lead, text string
	// block holds the unit's kind and keyword, and its text without formatting.
	block mdspec.Block
	// continues reports that the unit is a later sentence of its paragraph.
	continues bool
	// field is the key of a unit of front matter.
	field string
}

// key is equal for units that say the same, wherever they stand.
func (u *unit) key() string { return u.block.Keyword + "\x00" + u.block.Text }

func (u *unit) sameText(other *unit) bool {
	literal := u.block.Kind == mdspec.Code || other.block.Kind == mdspec.Code
	return u.key() == other.key() || !literal && u.block.Keyword == other.block.Keyword && mdspec.InlinesAlike(u.block.Text, other.block.Text)
}

// sameShape compares what the leads say: the place in a paragraph, a list or a quote.
func (u *unit) sameShape(other *unit) bool {
	return u.continues == other.continues && (u.continues || u.block.Shape() == other.block.Shape())
}

func sameUnits(a, b []*unit) bool {
	return slices.EqualFunc(a, b, func(x, y *unit) bool { return x.sameText(y) && x.sameShape(y) })
}

// units cuts up the part's own text. Together their leads and texts are all of it.
func (n *node) units() []*unit {
	if n.ownUnits == nil {
		n.ownUnits = n.cutUnits()
	}
	return n.ownUnits
}

func (n *node) cutUnits() []*unit {
	c := unitCutter{source: n.source, at: n.part.Span().Start + len(n.heading()), end: n.bodyEnd()}
	blocks := slices.DeleteFunc(n.part.Blocks(), func(b mdspec.Block) bool { return b.Span.Start >= c.end })
	for len(blocks) > 0 {
		count := 1
		switch b := blocks[0]; {
		case n.part.Kind == mdspec.FrontMatter:
			count = fieldLength(blocks)
			field, _, _ := strings.Cut(b.Text, ":")
			c.addLines(blocks[:count]).field = field
		case b.Kind == mdspec.Fence || b.Kind == mdspec.Code:
			count = codeLength(blocks)
			c.addLines(blocks[:count])
		case b.Kind != mdspec.Prose:
			c.add(b, b.Span)
		case b.Keyword != "":
			c.add(b, mdspec.Span{Start: b.ContentStart, End: b.Span.End})
		default:
			c.addSentences(b)
		}
		blocks = blocks[count:]
	}
	if c.at < c.end { // lines with no content, such as a lone ">"
		c.add(mdspec.Block{Kind: mdspec.Break}, mdspec.Span{Start: c.at, End: c.end - 1})
	}
	return c.units
}

// allUnitKeys returns the keys of the units of the part and of its children.
func (n *node) allUnitKeys() map[string]bool {
	if n.unitKeys == nil {
		n.unitKeys = map[string]bool{}
		for _, part := range append(n.children(), n) {
			for _, u := range part.units() {
				n.unitKeys[u.key()] = true
			}
		}
	}
	return n.unitKeys
}

// unitsIn counts the node's units that another node has too. That one may be nil.
func (n *node) unitsIn(other *node) (count int) {
	if other == nil {
		return 0
	}
	has := other.allUnitKeys()
	for key := range n.allUnitKeys() {
		if has[key] {
			count++
		}
	}
	return count
}

type unitCutter struct {
	source string
	// at is where the next unit's lead starts in the source, and end where the last unit ends.
	at, end int
	units   []*unit
}

// add makes a unit of a span of the spec's text.
func (c *unitCutter) add(b mdspec.Block, span mdspec.Span) *unit {
	start, end := span.Start+1, span.End+1
	u := &unit{lead: c.source[c.at:start], text: c.source[start:end], block: b}
	c.units, c.at = append(c.units, u), end
	return u
}

// addLines makes one unit of some lines of code.
func (c *unitCutter) addLines(lines []mdspec.Block) *unit {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	whole := lines[0]
	whole.Kind, whole.Text = mdspec.Code, strings.Join(texts, "\n")
	return c.add(whole, mdspec.Span{Start: whole.Span.Start, End: lines[len(lines)-1].Span.End})
}

func (c *unitCutter) addSentences(paragraph mdspec.Block) {
	for i, sentence := range paragraph.Sentences(c.source[1:]) {
		b := paragraph
		b.Text = sentence.Text
		c.add(b, sentence.Span).continues = i > 0
	}
}

// codeLength counts the blocks of the code block that starts the list.
func codeLength(blocks []mdspec.Block) int {
	n := 1
	for n < len(blocks) && blocks[n].Kind == mdspec.Code {
		n++
	}
	if blocks[0].Kind == mdspec.Fence && n < len(blocks) && blocks[n].Kind == mdspec.Fence {
		n++
	}
	return n
}

// fieldLength counts the lines of the front matter key that starts the list.
func fieldLength(lines []mdspec.Block) int {
	continues := func(line string) bool {
		return line == "" || line[0] == ' ' || line[0] == '\t' || strings.HasPrefix(line, "- ")
	}
	n := 1
	for n < len(lines) && continues(lines[n].Text) {
		n++
	}
	return n
}
