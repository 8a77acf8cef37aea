package render

import (
	"bytes"
	"io"
	"strings"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
)

// openIfLong has an opening written at this point, if the whole output turns out to be longer than
// o.Height. Until that is known it holds the output back, which is never much more than a screen.
// Call the result in place of flush.
func (v *textWriter) openIfLong(w io.Writer, o Options, opening func() view.Opening) (flush func() error) {
	if o.Height <= 0 || o.Detail == Stat {
		return v.flush
	}
	_ = v.flush() // the commit's heading stays on top; the next flush reports any error
	afterHeading, room := v.started, o.Height-v.lines
	h := &holdingWriter{out: w, room: room, opening: func() string {
		if afterHeading {
			return "\n" + drawOpening(opening(), o, room-1)
		}
		return drawOpening(opening(), o, room) + "\n"
	}}
	v.out.Reset(h)
	return func() error {
		if err := v.flush(); err != nil {
			return err
		}
		return h.release("")
	}
}

// A holdingWriter holds text back until there are more lines than it has room for, and then writes an opening first.
type holdingWriter struct {
	out      io.Writer
	room     int
	opening  func() string
	held     []byte
	released bool
}

func (h *holdingWriter) Write(p []byte) (int, error) {
	if h.released {
		return h.out.Write(p)
	}
	h.held, h.room = append(h.held, p...), h.room-bytes.Count(p, []byte("\n"))
	if h.room >= 0 {
		return len(p), nil
	}
	return len(p), h.release(h.opening())
}

func (h *holdingWriter) release(opening string) (err error) {
	if !h.released && len(h.held) > 0 {
		_, err = io.WriteString(h.out, opening+string(h.held))
	}
	h.held, h.released = nil, true
	return err
}

// drawOpening draws an opening in about the given number of lines. Each group of findings first gets
// its first few, so that none is crowded out, and then the groups take the rest of the room in turn.
func drawOpening(opening view.Opening, o Options, room int) string {
	const fewest, closingLines = 3, 3 // the count of the rest, the rule, and the pager's prompt
	d := newDraft(o, view.Finding.ShortPlace)
	text := d.heading(opening.Headline, opening.Notes)
	for _, verdict := range opening.Verdicts {
		d.verdict(verdict)
	}
	text = append(text, d.takeLines()...)
	room -= len(text) + closingLines

	shown, left := make([]int, len(opening.Groups)), room
	for _, isFirstRound := range []bool{true, false} {
		for i, group := range opening.Groups {
			for ; shown[i] < len(group.Findings) && (!isFirstRound || shown[i] < fewest); shown[i]++ {
				d.digestMessage(group.Findings[shown[i]])
				lines := len(d.takeLines())
				if lines > left && shown[i] > 0 {
					break
				}
				left -= lines
			}
		}
	}
	first, rest := opening.Cut(shown)
	findings, _ := d.findings(first, room) // the report below has all details
	if rest != "" {
		d.line(aside, "  ⋯ ", rest)
	}
	d.line(aside, "──")
	return strings.Join(text, "") + strings.Join(findings, "") + strings.Join(d.takeLines(), "")
}
