package delta

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Touched lists, by the folded name of each requirement of one baseline, the open changes that touch it.
type Touched map[string][]string

// Add records the requirements that a change's delta touches.
func (t Touched) Add(change string, delta *mdspec.Spec) {
	for _, at := range delta.Delta(mdspec.Lenient).Mentions() {
		if name := mdspec.FoldName(at.Name); !slices.Contains(t[name], change) {
			t[name] = append(t[name], change)
		}
	}
}

// Overlaps returns a finding for each requirement that the delta shares with
// another change, unless the delta's earlier version, which may be nil, had it too.
func (t Touched) Overlaps(change string, earlier, delta *mdspec.Spec) []finding.Finding {
	const mostNamed = 10
	seen := map[string]bool{}
	for _, at := range earlier.Delta(mdspec.Lenient).Mentions() {
		seen[mdspec.FoldName(at.Name)] = true
	}
	var found []finding.Finding
	for _, at := range delta.Delta(mdspec.Lenient).Mentions() {
		name := mdspec.FoldName(at.Name)
		others := slices.DeleteFunc(slices.Clone(t[name]), func(other string) bool { return other == change })
		if len(others) > mostNamed {
			others = append(others[:mostNamed], "others")
		}
		if len(others) > 0 && !seen[name] {
			found = append(found, finding.OverlappingChange.About(at,
				finding.Quote(at.Name)+" is also touched by "+strings.Join(others, ", "), "agree on an order, and refresh the later delta"))
		}
		seen[name] = true
	}
	return found
}
