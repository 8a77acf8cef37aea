package mdspec

import (
	"iter"
	"strings"
)

// A StrictLine is a line as OpenSpec's validation reads it. That knows code
// fences and unindented headings of all six levels, and no other Markdown.
type StrictLine struct {
	Text string
	// Number counts from 1.
	Number int
	// Level is that of a heading, or 0.
	Level int
	// Fenced reports that the line belongs to a code block, or opens or closes one.
	Fenced bool
}

// Title returns what follows the hashes of a heading.
func (l StrictLine) Title() string { return strings.TrimSpace(l.Text[l.Level:]) }

// Blank reports whether the line has only white space.
func (l StrictLine) Blank() bool { return strings.TrimSpace(l.Text) == "" }

// StrictLines yields the lines of a spec's Text, or of a part of it.
func StrictLines(text string) iter.Seq[StrictLine] {
	return func(yield func(StrictLine) bool) {
		var open fence
		for number := 1; text != ""; number++ {
			line := StrictLine{Number: number}
			line.Text, text = cutLine(text)
			switch trimmed := trimEither(line.Text, ' ', '\t'); {
			case open.open():
				line.Fenced = true
				if open.closedBy(trimmed) {
					open = fence{}
				}
			case strings.HasPrefix(line.Text, "#"):
				title := strings.TrimLeft(line.Text, "#")
				if level := len(line.Text) - len(title); level <= 6 && startsWithSpace(title) {
					line.Level = level
				}
			default:
				open = Strict.opensFence(trimmed)
				line.Fenced = open.open()
			}
			if !yield(line) {
				return
			}
		}
	}
}
