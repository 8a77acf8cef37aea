package textdiff

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestDiffTurnsOneListIntoTheOther(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		size, alphabet := r.IntN(600), 1+r.IntN(400)
		list := func(from []string) (items []string) {
			for i := range size {
				if from != nil && i < len(from) && r.IntN(4) > 0 {
					items = append(items, from[i])
				} else if r.IntN(5) > 0 {
					items = append(items, strconv.Itoa(r.IntN(alphabet)))
				}
			}
			return items
		}
		a := list(nil)
		b := list(a)
		var got []string
		at := 0
		for _, e := range Diff(a, b) {
			got = slices.Concat(got, a[at:e.Start], b[e.ReplStart:e.ReplEnd])
			at = e.End
		}
		if got = append(got, a[at:]...); !slices.Equal(got, b) {
			t.Fatalf("%v → %v gave %v", a, b, got)
		}
	}
}

// lcs alone gives up near 100 edits, and reports all between the first and the last as changed.
func TestManyEditsStaySmall(t *testing.T) {
	for _, alphabet := range []int{50, 5000} {
		var a, b []string
		for i := range 5000 {
			item := strconv.Itoa(i % alphabet)
			if a = append(a, item); i%20 == 0 {
				item = strconv.Itoa((i + 7) % alphabet)
			}
			b = append(b, item)
		}
		if got := cost(Diff(a, b)...); got > 550 {
			t.Errorf("with %d distinct items, 250 replacements cost %d", alphabet, got)
		}
	}
}

func TestHunks(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a\n", "a\n", ""},
		{"", "a\n", "@@ -0,0 +1 @@\n+a\n"},
		{"a\nb", "a\nb\n", "@@ -1,2 +1,2 @@\n a\n-b\n\\ No newline at end of file\n+b\n"},
		{"x\n1\n2\n3\n4\n5\n6\n7\ny\n", "1\n2\n3\n4\n5\n6\n7\n", "@@ -1,4 +1,3 @@\n-x\n 1\n 2\n 3\n@@ -6,4 +5,3 @@\n 5\n 6\n 7\n-y\n"},
	} {
		if got := Hunks(c.before, c.after); got != c.want {
			t.Errorf("%q → %q: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}
