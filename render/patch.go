package render

import (
	"io"
	"strings"
)

// Patch shows a git patch to a person: in git's colours, and with control characters escaped.
func Patch(w io.Writer, patch string, o Options) error {
	t := newTerminal(w, Options{Palette: o.Palette})
	inHunk := false
	for line := range strings.Lines(patch) {
		look := plain
		switch inHunk = line[0] == '@' || inHunk && line[0] != 'd'; {
		case !inHunk:
			look = fileName
		case line[0] == '@':
			look = modified
		case line[0] == '+':
			look = added
		case line[0] == '-':
			look = removed
		}
		if line = strings.TrimSuffix(line, "\n"); strings.HasPrefix(line, " ") {
			line = strings.TrimSuffix(line, "\r")
		}
		t.line(look, line)
	}
	return t.flush()
}
