package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Claims records which open changes touch each requirement of one baseline.
type Claims map[string][]string

// Add records the requirements that a change's delta touches.
func (c Claims) Add(change string, delta *mdspec.Spec) {
	for _, at := range delta.Delta(mdspec.Lenient).Mentions() {
		if name := mdspec.FoldName(at.Name); !slices.Contains(c[name], change) {
			c[name] = append(c[name], change)
		}
	}
}

// Overlaps returns a finding for each requirement that the delta shares with
// another change, but for those that its earlier version, which may be nil, touched too.
func (c Claims) Overlaps(change string, earlier, delta *mdspec.Spec) []Finding {
	const mostNamed = 10
	seen := map[string]bool{}
	for _, at := range orEmpty(earlier).Delta(mdspec.Lenient).Mentions() {
		seen[mdspec.FoldName(at.Name)] = true
	}
	var found []Finding
	for _, at := range delta.Delta(mdspec.Lenient).Mentions() {
		name := mdspec.FoldName(at.Name)
		others := slices.DeleteFunc(slices.Clone(c[name]), func(other string) bool { return other == change })
		if len(others) > mostNamed {
			others = append(others[:mostNamed], "others")
		}
		if len(others) > 0 && !seen[name] {
			found = append(found, about(OverlappingChange, at,
				quote(at.Name)+" is also touched by "+strings.Join(others, ", ")+"; agree on an order, and refresh the later delta"))
		}
		seen[name] = true
	}
	return found
}
