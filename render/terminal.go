package render

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

const (
	reset = "\x1b[m"
	tab   = "    "
)

// A terminal writes lines of styled text. It escapes all that it is given and,
// if it has a width, wraps with a hanging indent. Every style is closed before
// the end of a line, as pagers need.
type terminal struct {
	out       *bufio.Writer
	sequences [styles]string
	coloured  bool
	width     int

	pieces []piece // of the line being built
	hang   int     // how many pieces make up the margin of that line
	active style
	column int
	lines  int // how many have been written
}

type piece struct {
	style style
	text  string
}

func newTerminal(w io.Writer, o Options) *terminal {
	const narrowest = 20
	t := &terminal{out: bufio.NewWriterSize(w, 16<<10), sequences: o.Palette.sequences(), coloured: o.Palette != nil}
	if o.Width > 0 {
		t.width = max(o.Width, narrowest)
	}
	return t
}

// put adds text to the line.
func (t *terminal) put(s style, texts ...string) {
	for _, text := range texts {
		if text != "" {
			t.pieces = append(t.pieces, piece{s, Escape(text)})
		}
	}
}

func (t *terminal) pad(n int) { t.put(plain, spaces(n)) }

func spaces(n int) string {
	const some = "                                "
	if n <= len(some) {
		return some[:max(n, 0)]
	}
	return strings.Repeat(" ", n)
}

// margin sets the hanging indent: if the line wraps, it goes on at the present column.
func (t *terminal) margin() { t.hang = len(t.pieces) }

// line adds text and ends the line.
func (t *terminal) line(s style, texts ...string) {
	t.put(s, texts...)
	t.end()
}

// end writes the line. Errors wait for flush.
func (t *terminal) end() {
	if t.width > 0 && !t.surelyFits() {
		t.wrap()
	} else {
		for _, p := range t.pieces {
			t.write(p.style, p.text)
		}
	}
	t.newline()
	t.pieces, t.hang = t.pieces[:0], 0
}

func (t *terminal) flush() error { return t.out.Flush() }

func (t *terminal) write(s style, text string) {
	if s != t.active && t.sequences[s] != t.sequences[t.active] {
		if t.sequences[t.active] != "" {
			_, _ = t.out.WriteString(reset)
		}
		_, _ = t.out.WriteString(t.sequences[s])
	}
	t.active = s
	_, _ = t.out.WriteString(text)
}

func (t *terminal) newline() {
	t.write(plain, "\n")
	t.column, t.lines = 0, t.lines+1
}

// surelyFits reports whether the line needs no wrapping. It counts bytes, since
// no character but a tab is wider in columns than it is long in bytes.
func (t *terminal) surelyFits() bool {
	size := 0
	for _, p := range t.pieces {
		size += len(p.text)
		if size > t.width || strings.IndexByte(p.text, '\t') >= 0 {
			return false
		}
	}
	return true
}

func displayWidth(text string) int {
	if printableLength(text) == len(text) {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

// wrap writes the line word by word. A word may be made of several pieces.
func (t *terminal) wrap() {
	for _, p := range t.pieces[:t.hang] {
		t.write(p.style, p.text)
		t.column += displayWidth(p.text)
	}
	w := wrapper{terminal: t, indent: min(t.column, t.width/2)}
	previous := ' '
	for _, p := range t.pieces[t.hang:] {
		text, start := strings.ReplaceAll(p.text, "\t", tab), 0
		for i, r := range text {
			if mayBreak(previous, r) {
				w.add(p.style, text[start:i])
				w.placeWord()
				start = i
			}
			previous = r
		}
		w.add(p.style, text[start:])
	}
	w.placeWord()
}

// mayBreak allows a break before the spaces that lead a word, and around
// Chinese and Japanese characters unless that strands a punctuation mark.
func mayBreak(before, after rune) bool {
	if before < utf8.RuneSelf && after < utf8.RuneSelf || before == ' ' || after == ' ' {
		return after == ' ' && before != ' '
	}
	return (mdspec.Unspaced(before) || mdspec.Unspaced(after)) &&
		!strings.ContainsRune("，。、；：！？）】」』》,.;:!?)]}-+", after) && !strings.ContainsRune("（【「『《([{-+", before)
}

// A wrapper collects the pieces of one word, and then places it.
type wrapper struct {
	*terminal
	indent    int
	word      []piece
	wordWidth int
}

func (w *wrapper) add(s style, text string) {
	if text != "" {
		w.word, w.wordWidth = append(w.word, piece{s, text}), w.wordWidth+displayWidth(text)
	}
}

// placeWord writes the word, on a new line if it does not fit on this one. A word that is too long for
// the hanging indent starts further left, and only one that is longer than a line is written in parts.
func (w *wrapper) placeWord() {
	if w.column+w.wordWidth > w.width && w.column > 0 {
		w.makeRoom()
	}
	for _, p := range w.word {
		if w.column+displayWidth(p.text) <= w.width {
			w.write(p.style, p.text)
			w.column += displayWidth(p.text)
		} else {
			w.writeInParts(p)
		}
	}
	w.word, w.wordWidth = w.word[:0], 0
}

// makeRoom starts a new line for the word, less the spaces that lead it, if it fits on one.
func (w *wrapper) makeRoom() {
	word, width := slices.Clone(w.word), w.wordWidth
	for i := 0; i < len(word) && (i == 0 || word[i-1].text == ""); i++ {
		trimmed := strings.TrimLeft(word[i].text, " ")
		word[i].text, width = trimmed, width-len(word[i].text)+len(trimmed)
	}
	if width < w.width {
		w.word = word
		w.breakLine(min(w.indent, w.width-width))
	}
}

// writeInParts breaks a piece after a slash where it can, as in a long path.
func (w *wrapper) writeInParts(p piece) {
	for part := range strings.SplitAfterSeq(p.text, "/") {
		if width := displayWidth(part); w.column+width > w.width && w.indent+width <= w.width {
			w.breakLine(w.indent)
			part = strings.TrimLeft(part, " ")
		}
		w.writeAcrossLines(piece{p.style, part})
	}
}

// writeAcrossLines writes a piece character by character, and breaks the line wherever it is full.
func (w *wrapper) writeAcrossLines(p piece) {
	for text, state := p.text, -1; text != ""; {
		var cluster string
		var width int
		cluster, text, width, state = uniseg.FirstGraphemeClusterInString(text, state)
		if w.column+width > w.width {
			w.breakLine(w.indent)
		}
		w.write(p.style, cluster)
		w.column += width
	}
}

// breakLine goes on at an indent on the next line.
func (w *wrapper) breakLine(indent int) {
	w.newline()
	w.write(plain, spaces(indent))
	w.column = indent
}
