package render

import (
	"io"

	"github.com/git-specdiff/git-specdiff/semantic"
)

// Paths writes the path of each spec that says something new, one on a line.
func Paths(w io.Writer, r *semantic.Report) error {
	t := newTerminal(w, Options{})
	for _, f := range r.Files {
		if f.Differs() {
			t.line(plain, f.Path)
		}
	}
	return t.flush()
}
