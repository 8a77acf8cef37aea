package merge

import (
	"cmp"
	"slices"
	"strings"
)

// Favor is a way to settle every conflict without markers.
type Favor uint8

// The ways, as git merge-file has them.
const (
	FavorNone Favor = iota
	FavorOurs
	FavorTheirs
	FavorBoth
)

// DefaultMarkerSize is git's length of a conflict marker.
const DefaultMarkerSize = 7

// Markers says how to write conflicts. The zero value gives git's default style, with no labels.
type Markers struct {
	// Size is the length of a marker, or 0 for the default.
	Size                              int
	OursLabel, BaseLabel, TheirsLabel string
	// ShowBase adds the base's version, as git's diff3 style does.
	ShowBase bool
	Favor    Favor
}

// Text returns the content of the merged file.
func (r *Result) Text(m Markers) string {
	var out strings.Builder
	out.Grow(len(r.host.OrEmpty().Text) * 9 / 8) // room for the other side's additions, as growing a large text is slow
	for _, p := range r.wholeLines() {
		if p.reason == "" {
			out.WriteString(p.text)
		} else {
			out.WriteString(m.write(p.sides))
		}
	}
	text := strings.TrimPrefix(out.String(), "\n")
	if !r.Clean() && m.Favor == FavorNone && !strings.HasSuffix(text, "\n") {
		text += "\n" // git and editors read no marker that lacks it
	}
	if host := r.host.OrEmpty(); host.Source == host.Text {
		return text
	}
	editor := r.host.Edit()
	editor.ReplaceAll(text)
	return editor.Apply()
}

func (m Markers) write(sides [3]string) string {
	switch m.Favor {
	case FavorOurs:
		return sides[ours]
	case FavorTheirs:
		return sides[theirs]
	case FavorBoth:
		return sides[ours] + sides[theirs]
	}
	marker := func(sign, label string) string {
		return "\n" + strings.TrimSpace(strings.Repeat(sign, cmp.Or(m.Size, DefaultMarkerSize))+" "+label)
	}
	text := marker("<", m.OursLabel) + sides[ours]
	if m.ShowBase {
		text += marker("|", m.BaseLabel) + sides[base]
	}
	return text + marker("=", "") + sides[theirs] + marker(">", m.TheirsLabel)
}

// wholeLines returns the pieces with each conflict widened to whole lines, as
// markers need. The merged text that shares a line with it goes to every side.
func (r *Result) wholeLines() []piece {
	var done []piece
	for rest := slices.Clone(r.pieces); len(rest) > 0; {
		if rest[0].reason == "" {
			done, rest = append(done, rest[0]), rest[1:]
			continue
		}
		var stretch []piece
		if !startsLine(rest) {
			done, stretch = cutLastLine(done)
		}
		for len(rest) > 0 && (rest[0].reason != "" || !startsLine(rest)) {
			head, below, found := strings.Cut(rest[0].text, "\n")
			if found {
				stretch, rest[0].text = append(stretch, piece{text: head}), "\n"+below
			} else {
				stretch, rest = append(stretch, rest[0]), rest[1:]
			}
		}
		done = append(done, joinPieces(stretch))
	}
	return done
}

// startsLine reports whether the text of some pieces starts with a line break on every side.
func startsLine(pieces []piece) bool {
	return !slices.ContainsFunc(allSides[:], func(s side) bool {
		first := slices.IndexFunc(pieces, func(p piece) bool { return p.on(s) != "" })
		return first >= 0 && pieces[first].on(s)[0] != '\n'
	})
}

// cutLastLine splits pieces before their last line break. A conflict there goes whole to the second half.
func cutLastLine(pieces []piece) (above, line []piece) {
	for i, p := range slices.Backward(pieces) {
		if p.reason != "" {
			return pieces[:i], slices.Clone(pieces[i:])
		}
		if at := strings.LastIndexByte(p.text, '\n'); at >= 0 {
			line = slices.Concat([]piece{{text: p.text[at:]}}, pieces[i+1:])
			return append(pieces[:i], piece{text: p.text[:at]}), line
		}
	}
	return nil, pieces
}

// joinPieces makes one conflict of a stretch that has at least one.
func joinPieces(stretch []piece) piece {
	var joined piece
	for _, s := range allSides {
		var text strings.Builder
		for _, p := range stretch {
			joined.reason = cmp.Or(joined.reason, p.reason)
			text.WriteString(p.on(s))
		}
		joined.sides[s] = text.String()
	}
	return joined
}

// on returns the piece's text for someone who takes one side of every conflict.
func (p piece) on(s side) string {
	if p.reason == "" {
		return p.text
	}
	return p.sides[s]
}
