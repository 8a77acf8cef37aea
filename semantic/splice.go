package semantic

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A splice builds the merged text and remembers which lines came from the delta.
type splice struct {
	text   strings.Builder
	lines  int // complete lines so far
	pieces []piece
}

// A piece is a stretch of the merged text that starts at line, and at deltaLine in the delta or at 0.
type piece struct{ line, deltaLine int }

func (s *splice) write(text string, deltaLine int) {
	s.pieces = append(s.pieces, piece{s.lines + 1, deltaLine})
	s.text.WriteString(text)
	s.lines += countLines(text)
}

// paragraph writes text with a blank line above it.
func (s *splice) paragraph(text string, deltaLine int) {
	for s.text.Len() > 0 && !strings.HasSuffix(s.text.String(), "\n\n") {
		s.write("\n", 0)
	}
	s.write(text+"\n", deltaLine)
}

// result returns the baseline with the delta merged into it. As that text is in
// no file, its parts carry the lines of the delta, or 0 if they are not from there.
func (m *merger) result(delta *mdspec.Spec) *mdspec.Spec {
	var s splice
	baseline := orEmpty(m.baseline)
	if purpose := delta.Section(mdspec.Purpose); m.baseline == nil && purpose != nil {
		s.paragraph(purpose.Text, purpose.Line)
	}
	at, fresh := 0, 0
	for ; fresh < len(m.slots) && m.slots[fresh].origin != nil; fresh++ {
		slot := m.slots[fresh]
		s.write(baseline.Text[at:slot.origin.Start], 0)
		if at = slot.origin.End; slot.removal == nil {
			s.write(slot.text, slot.line)
			at = slot.origin.Start + len(slot.origin.Whole)
		}
	}
	list, end := baseline.List(m.dialect)
	end = max(end, at)
	s.write(baseline.Text[at:end], 0)
	if list == nil && fresh == 0 {
		s.paragraph("## Requirements", 0)
	}
	for _, slot := range m.slots[fresh:] {
		s.paragraph(slot.text, slot.line)
	}
	if rest := baseline.Text[end:]; rest != "" && fresh < len(m.slots) {
		s.write("\n"+rest, 0)
	} else {
		s.write(rest, 0)
	}
	return s.parse()
}

func (s *splice) parse() *mdspec.Spec {
	merged := mdspec.Parse(s.text.String())
	parts, pieces := merged.Parts(), s.pieces
	for i := range parts {
		for len(pieces) > 1 && pieces[1].line <= parts[i].Line {
			pieces = pieces[1:]
		}
		if from := pieces[0]; from.deltaLine > 0 {
			parts[i].Line += from.deltaLine - from.line
		} else {
			parts[i].Line = 0
		}
		parts[i].Op = mdspec.NoOperation
	}
	return merged
}

// countLines returns the number of line breaks in text.
func countLines(text string) int { return strings.Count(text, "\n") }
