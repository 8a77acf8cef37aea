package git

import (
	"slices"
	"strings"
)

// A Graph is the ancestry of some commits. It finds merge bases without a git process for each.
type Graph struct {
	// commits has each commit's id and then those of its parents. Children come before their parents.
	commits  [][]string
	position map[string]int
}

// Graph reads all that leads to some commits, or to HEAD if there are none.
func (g Git) Graph(tips []string) (*Graph, error) {
	if len(tips) == 0 {
		tips = []string{"HEAD"}
	}
	out, err := g.output(slices.Concat([]string{"rev-list", "--parents", "--date-order"}, tips, []string{"--"})...)
	graph := &Graph{position: map[string]int{}}
	for line := range strings.Lines(out) {
		if ids := strings.Fields(line); len(ids) > 0 {
			graph.position[ids[0]] = len(graph.commits)
			graph.commits = append(graph.commits, ids)
		}
	}
	return graph, err
}

// Parents returns the parents of a commit.
func (g *Graph) Parents(commit string) []string {
	if i, known := g.position[commit]; known {
		return g.commits[i][1:]
	}
	return nil
}

// MergeBases returns the newest commits that one parent of a merge has in common with the others.
func (g *Graph) MergeBases(merge, parent string) []string {
	const fromParent, fromOthers, belowBase = 1, 2, 4
	// marks tells how each commit that is still to be visited was reached, and open counts those that could lead to a base.
	marks, open := map[string]int{}, 0
	isOpen := func(mark int) bool { return mark != 0 && mark&belowBase == 0 }
	set := func(commit string, mark int) {
		if isOpen(marks[commit]) {
			open--
		}
		if isOpen(mark) {
			open++
		}
		marks[commit] = mark
	}
	for _, p := range g.Parents(merge) {
		set(p, fromOthers)
	}
	set(parent, fromParent)
	var bases []string
	for i := g.position[merge] + 1; i < len(g.commits) && open > 0; i++ {
		commit, parents := g.commits[i][0], g.commits[i][1:]
		mark := marks[commit]
		if mark == 0 {
			continue
		}
		set(commit, 0)
		if mark == fromParent|fromOthers {
			bases, mark = append(bases, commit), mark|belowBase
		}
		for _, p := range parents {
			set(p, marks[p]|mark)
		}
	}
	return bases
}

// Ancestors returns a test for whether a commit leads to one of some tips, or nil if the graph lacks one of those.
func (g *Graph) Ancestors(tips []string) (leadsToTips func(commit string) bool) {
	reached := make([]bool, len(g.commits))
	for _, tip := range tips {
		i, known := g.position[tip]
		if !known {
			return nil
		}
		reached[i] = true
	}
	for i, ids := range g.commits {
		for j := 1; reached[i] && j < len(ids); j++ {
			reached[g.position[ids[j]]] = true
		}
	}
	return func(commit string) bool { return reached[g.position[commit]] }
}
