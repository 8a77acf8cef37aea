package textdiff_test

import (
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
)

// Each character is a line. The wanted results are those of git merge-file, with "" for a conflict.
func TestMerge(t *testing.T) {
	lines := func(text string) string { return strings.Join(strings.Split(text+"$", ""), "\n") }
	for _, c := range []struct{ name, ours, base, theirs, want string }{
		{"distant edits", "Xbc", "abc", "abY", "XbY"},
		{"neighbouring edits", "Xbc", "abc", "aYc", ""},
		{"the same edit, and one more", "Xbc", "abc", "XbY", "XbY"},
		{"two insertions at one place", "aXb", "ab", "aYb", ""},
		{"one line inserted at two places", "aXbc", "abc", "abXc", "aXbXc"},
		{"an insertion next to a removal", "aXbc", "abc", "ac", ""},
		{"an insertion takes the last of its places", "a.X.bc", "a.bc", "Y.bc", "Y.X.bc"},
		{"so does a removal", "a.bc", "a..bc", "a..Yc", ""},
	} {
		for _, sides := range [][2]string{{c.ours, c.theirs}, {c.theirs, c.ours}} {
			got, clean := textdiff.Merge(lines(sides[0]), lines(c.base), lines(sides[1]))
			if clean != (c.want != "") || clean && got != lines(c.want) {
				t.Errorf("%s: got %q, %v", c.name, got, clean)
			}
		}
	}
}
