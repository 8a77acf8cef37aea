package mdspec

import (
	"slices"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/internal/chars"
)

// BlockKind tells what a block is.
type BlockKind uint8

// The kinds of block.
const (
	Prose     BlockKind = iota // a paragraph, a list item or a step, its wrapped lines joined
	Heading                    // a heading that starts no part
	Break                      // a thematic break
	Fence                      // a line that opens or closes fenced code
	Code                       // one line of code, where white space counts
	TableRow                   // one row of a table
	TableRule                  // the row of dashes under a table's header
)

// A Block is the unit in which text is compared and shown: about one line of
// a tidy file, with the choices of formatting taken out.
type Block struct {
	// Text is the content, without list marker or step keyword. Inline markup stays.
	Text string
	// Marker is "-" for a block that opens a bulleted item, and the number with
	// a full stop for a numbered one.
	Marker string
	// Keyword is a step's keyword in capitals and in the spec's language.
	Keyword string
	Line    int
	// Span covers the block's lines, without the last line break. ContentStart
	// is the offset after the indentation, quote marks and list marker of the first.
	Span         Span
	ContentStart int
	// Depth counts the list items around the block, its own included. Quotes counts the block quotes.
	Depth, Quotes int
	Kind          BlockKind
	// Restarts marks a numbered item whose number says something: it starts a list, and not at 1, or the list is out of sequence, as one of codes is.
	Restarts bool
	// Gherkin marks a line of code in a fence that holds a scenario's steps.
	Gherkin bool
	// Commented reports that the block starts inside an HTML comment.
	Commented bool
}

// Blocks reads the part's own text.
func (p *Part) Blocks() []Block { return p.AppendBlocks(nil) }

// AppendBlocks is Blocks for a caller that reuses its memory.
func (p *Part) AppendBlocks(blocks []Block) []Block {
	s := blockScanner{scenario: p.Kind == Scenario, line: p.Line + int(p.headingLines), commented: p.Commented}
	hasComments := p.Commented || strings.Contains(p.Body, "<!--")
	s.blocks = slices.Grow(blocks, min(strings.Count(strings.TrimLeft(p.Body, "\n"), "\n")+1, 64))
	for rest := p.Body; rest != ""; s.line++ {
		start := p.bodyStart + len(p.Body) - len(rest)
		line, following := cutLine(rest)
		rest, s.span, s.contentStart = following, Span{start, start + len(line)}, start
		if p.Kind == FrontMatter {
			s.emit(Code, trimEnd(line))
		} else if p.mayHoldBase() && isBaseComment(line) {
			s.endParagraph()
		} else {
			s.read(line, rest)
		}
		if hasComments && !s.fence.open() {
			s.commented = EndsInComment(line, s.commented)
		}
	}
	s.endParagraph()
	return s.blocks
}

// EndsInComment reports whether an HTML comment is open at the end of text, given whether one is at its start.
func EndsInComment(text string, atStart bool) bool {
	opened, closed := strings.LastIndex(text, "<!--"), strings.LastIndex(text, "-->")
	return opened > closed && !strings.HasSuffix(text[:opened], "`") || atStart && closed < 0
}

type blockScanner struct {
	nesting
	blocks   []Block
	scenario bool
	// The line being read.
	line, contentStart int
	span               Span
	commented          bool

	// inParagraph reports that the last block may go on, and wrapped holds its lines after the first.
	inParagraph bool
	wrapped     []string
	tableRows   int // read so far of the open table
	fence       fence
	fenceIndent int
	inGherkin   bool
	// preformatted names the open HTML element whose lines are code, such as "pre".
	preformatted string
	// translated reports that a step so far had a keyword that is not English.
	translated bool
}

func (s *blockScanner) read(line, following string) {
	line, held := s.continued(line)
	text := strings.TrimSpace(line)
	if s.preformatted == "" && !s.fence.open() {
		s.preformatted = opensPreformatted(text, following)
	}
	if s.preformatted != "" {
		s.endParagraph()
		s.emit(Code, line)
		if closingTag(line, s.preformatted) >= 0 {
			s.preformatted = ""
		}
		return
	}
	if s.fence.open() {
		s.readCode(line, text)
		return
	}
	if text == "" {
		s.endParagraph()
		s.tableRows = 0
		s.closeFrom(held)
		return
	}
	if s.inParagraph && s.continuesParagraph(line, text, following, held) {
		s.extendParagraph(line, text, held)
		return
	}
	s.endParagraph()
	line = s.enter(line, held)
	s.contentStart = s.span.End - len(strings.TrimLeftFunc(line, unicode.IsSpace))
	s.readLeaf(line, following)
}

func (s *blockScanner) readCode(line, text string) {
	if s.fence.closedBy(text) {
		s.emit(Fence, "```")
		s.fence = fence{}
	} else {
		s.emit(Code, unindent(line, s.fenceIndent)).Gherkin = s.inGherkin
	}
}

// continuesParagraph reports whether a line belongs to the open paragraph, and starts nothing new.
func (s *blockScanner) continuesParagraph(line, text, following string, held int) bool {
	last, inside := &s.blocks[len(s.blocks)-1], held == s.depth
	if s.underlines(line, text, held) {
		return true
	}
	if marker, _ := listMarker(text); inside && marker != "" && marker != "-" && marker != "1." {
		return true // only a list that starts at 1 interrupts a paragraph
	}
	if indentOf(line) < 4 && startsBlock(text) || startsTable(text, following) || startsWithLabel(text) || isConflictMarker(text) || isConflictMarker(last.Text) {
		return false
	}
	keyword, _ := cutStep(text, s.bareStepStyle(last), s.translated)
	return keyword.text == "" || inside && last.Marker != ""
}

// underlines reports whether a line turns the open paragraph into a heading.
func (s *blockScanner) underlines(line, text string, held int) bool {
	return underlineLevel(text) > 0 && held == s.depth && indentOf(line) < 4 && text != "=======" && s.blocks[len(s.blocks)-1].Keyword == ""
}

func (s *blockScanner) extendParagraph(line, text string, held int) {
	last := &s.blocks[len(s.blocks)-1]
	last.Span.End = s.span.End
	if s.underlines(line, text, held) {
		s.endParagraph()
		last.Kind, last.Text = Heading, strings.Repeat("#", int(underlineLevel(text)))+" "+last.Text
	} else {
		s.wrapped = append(s.wrapped, text)
	}
}

func (s *blockScanner) readLeaf(line, following string) {
	text := strings.TrimSpace(line)
	rows := s.tableRows
	s.tableRows = 0
	if s.fresh {
		rows = 0
	}
	if f := Lenient.opensFence(text); f.open() {
		s.fence, s.fenceIndent, s.inGherkin = f, indentOf(line), s.scenario && holdsGherkin(f, following)
		s.emit(Fence, "```"+f.info)
	} else if indentOf(line) > 3 {
		s.emit(Code, unindent(trimEnd(line), 4))
	} else if p, ok := atxHeading(text); ok {
		s.emit(Heading, text[:p.Level]+" "+Squeeze(p.Name))
	} else if isBreak(text) {
		s.emit(Break, "---")
	} else if rows > 0 || startsTable(text, following) {
		s.tableRows = rows + 1
		s.emit(tableRow(text, rows == 1 && isTableRule(text)))
	} else {
		s.startParagraph(text)
	}
}

func (s *blockScanner) startParagraph(text string) {
	b := s.emit(Prose, "")
	keyword, rest := cutStep(text, s.stepStyle(b), s.translated)
	b.Keyword, b.Text = keyword.text, rest
	s.translated = s.translated || keyword.text != "" && !keyword.english
	s.inParagraph = true
}

func (s *blockScanner) endParagraph() {
	if s.inParagraph {
		b := &s.blocks[len(s.blocks)-1]
		b.Text = Squeeze(unwrap(b.Text, s.wrapped))
		s.inParagraph, s.wrapped = false, s.wrapped[:0]
	}
}

// unwrap joins wrapped lines, with no space where the script has none.
func unwrap(first string, rest []string) string {
	if len(rest) == 0 {
		return first
	}
	var b strings.Builder
	b.WriteString(first)
	for _, line := range rest {
		if !Unspaced(chars.Last(b.String())) || !Unspaced(chars.First(line)) {
			b.WriteByte(' ')
		}
		b.WriteString(line)
	}
	return b.String()
}

func (s *blockScanner) emit(kind BlockKind, text string) *Block {
	s.blocks = append(s.blocks, Block{
		Kind: kind, Text: text, Line: s.line, Span: s.span, ContentStart: s.contentStart,
		Marker: s.marker, Restarts: s.restarts, Depth: s.depth - s.quotes, Quotes: s.quotes, Commented: s.commented,
	})
	s.marker, s.restarts, s.fresh = "", false, false
	return &s.blocks[len(s.blocks)-1]
}

// startsBlock reports whether a line of text is more than the start of a paragraph.
func startsBlock(text string) bool {
	marker, _ := listMarker(text)
	if marker != "" || text[0] == '>' || strings.HasPrefix(text, "<!--") || Lenient.opensFence(text).open() || isBreak(text) {
		return true
	}
	_, heading := atxHeading(text)
	return heading
}

// startsWithLabel recognises "**Reason**: …". Such lines stand one under another, and are not meant as one paragraph.
func startsWithLabel(text string) bool {
	rest, bold := strings.CutPrefix(text, "**")
	if !bold {
		return false
	}
	label, rest, _ := strings.Cut(rest, "**")
	_, colon := cutColon(rest)
	return colon || strings.HasSuffix(label, ":") || strings.HasSuffix(label, "：")
}

func isBreak(text string) bool {
	if len(text) < 3 || text[0] != '-' && text[0] != '*' && text[0] != '_' || text[len(text)-1] != text[0] {
		return false
	}
	marks := 0
	for i := range len(text) {
		if text[i] == text[0] {
			marks++
		} else if text[i] != ' ' && text[i] != '\t' {
			return false
		}
	}
	return marks >= 3
}

func isConflictMarker(text string) bool {
	return text == "=======" || strings.HasPrefix(text, "<<<<<<< ") || strings.HasPrefix(text, ">>>>>>> ") ||
		strings.HasPrefix(text, "||||||| ")
}
