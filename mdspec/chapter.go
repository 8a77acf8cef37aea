package mdspec

import (
	"slices"
	"strings"
)

// A Chapter is a level 2 heading with all that follows it, up to the next one.
type Chapter struct {
	*Part
	Whole Span
	// Below is the text that follows the heading, trimmed.
	Below string
}

// Chapters lists the chapters of a spec, which may be nil.
func (s *Spec) Chapters() (chapters []Chapter) {
	end := len(s.OrEmpty().Text)
	for _, p := range slices.Backward(s.OrEmpty().Sections) {
		if heading := p.HeadingSpan(); p.Level == 2 {
			chapters = append(chapters, Chapter{p, Span{heading.Start, end}, strings.TrimSpace(s.Text[heading.End:end])})
			end = heading.Start
		}
	}
	slices.Reverse(chapters)
	return chapters
}
