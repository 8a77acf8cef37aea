package mdspec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
)

// An Editor writes a new version of a spec. It collects edits, whose places are
// spans of the spec's Text, and leaves every other byte of the Source as it is.
// New text is given with "\n", and is written with the file's line ending and encoding.
type Editor struct {
	spec  Spec
	edits []*Edit
}

// An Edit is one replacement, insertion or removal.
type Edit struct {
	// FirstLine and LastLine are where its text stands in the result. Apply sets them.
	FirstLine, LastLine int

	span Span
	text string
	// setApart asks for a blank line between the text and its neighbours.
	setApart bool
}

// Edit returns an editor for the spec, which itself does not change. A nil spec is an empty file.
func (s *Spec) Edit() *Editor { return &Editor{spec: *s.OrEmpty()} }

// Replace puts text in the place of a span.
func (e *Editor) Replace(span Span, text string) *Edit { return e.add(&Edit{span: span, text: text}) }

// Remove takes a span out.
func (e *Editor) Remove(span Span) { e.Replace(span, "") }

// Insert adds a part at an offset where a line starts, with blank lines around
// it. Parts that are inserted at one offset keep the order of the calls.
func (e *Editor) Insert(at int, text string) *Edit {
	return e.add(&Edit{span: Span{at, at}, text: text, setApart: true})
}

// ReplaceAll gives the spec a new Text, by editing only the lines that differ.
func (e *Editor) ReplaceAll(text string) {
	old, fresh := slices.Collect(strings.Lines(e.spec.Text)), slices.Collect(strings.Lines(text))
	offsets := make([]int, len(old)+1)
	for i, line := range old {
		offsets[i+1] = offsets[i] + len(line)
	}
	for _, d := range textdiff.Diff(old, fresh) {
		e.Replace(Span{offsets[d.Start], offsets[d.End]}, strings.Join(fresh[d.ReplStart:d.ReplEnd], ""))
	}
}

func (e *Editor) add(edit *Edit) *Edit {
	e.edits = append(e.edits, edit)
	return edit
}

// Apply returns the content of the edited file. Edits must not overlap. A binary file cannot be edited, and is returned as it is.
func (e *Editor) Apply() string {
	if e.spec.Binary {
		return e.spec.Source
	}
	slices.SortStableFunc(e.edits, func(a, b *Edit) int {
		return cmp.Or(cmp.Compare(a.span.Start, b.span.Start), cmp.Compare(a.span.End, b.span.End))
	})
	out := output{source: e.spec.decoded(), line: 1}
	out.text.Grow(len(e.spec.Text) * 9 / 8) // room for some additions, as growing a large text is slow
	at := 0
	for _, edit := range e.edits {
		out.keep(e.spec.Text, Span{at, max(at, edit.span.Start)})
		if edit.setApart {
			out.blankLine()
		}
		edit.FirstLine = out.line
		out.write(edit.text)
		edit.LastLine = out.line
		if edit.setApart {
			out.write("\n")
			out.owesBlankLine = true
		}
		at = max(at, edit.span.End)
	}
	out.keep(e.spec.Text, Span{at, len(e.spec.Text)})
	return out.source.encode(out.text.String())
}

// An output is the edited file as far as it has been written.
type output struct {
	source decodedSource
	text   strings.Builder
	line   int
	// trailingBreaks counts the line breaks at the end of text.
	trailingBreaks int
	owesBlankLine  bool
}

func (o *output) keep(text string, span Span) {
	o.put(text[span.Start:span.End], o.source.text[o.source.offset(span.Start):o.source.offset(span.End)])
}

func (o *output) write(text string) { o.put(text, strings.ReplaceAll(text, "\n", o.source.lineEnding)) }

// put appends some text, which is given both with "\n" and as it is to be written.
func (o *output) put(text, written string) {
	if text == "" {
		return
	}
	if o.owesBlankLine && text[0] != '\n' {
		o.blankLine()
	}
	o.owesBlankLine = false
	o.text.WriteString(written)
	o.line += strings.Count(text, "\n")
	content := strings.TrimRight(text, "\n")
	if content != "" {
		o.trailingBreaks = 0
	}
	o.trailingBreaks += len(text) - len(content)
}

func (o *output) blankLine() {
	for o.text.Len() > 0 && o.trailingBreaks < 2 {
		o.write("\n")
	}
}
