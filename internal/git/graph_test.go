package git

import (
	"slices"
	"strings"
	"testing"
)

func TestMergeBases(t *testing.T) {
	// Each item is a commit and its parents. x and y merge a and b crosswise, and z is unrelated.
	graph := &Graph{position: map[string]int{}}
	for i, line := range []string{"o m c z", "m x y", "x a b", "y b a", "c b", "a r", "b r", "r", "z"} {
		graph.commits = append(graph.commits, strings.Fields(line))
		graph.position[line[:1]] = i
	}
	for _, c := range []struct{ merge, parent, want string }{
		{"x", "a", "r"}, {"m", "y", "a b"}, {"o", "c", "b"}, {"o", "z", ""}, {"c", "b", ""},
	} {
		if got := graph.MergeBases(c.merge, c.parent); !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("MergeBases(%s, %s) = %v, want %q", c.merge, c.parent, got, c.want)
		}
	}
}
