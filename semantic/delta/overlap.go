package delta

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Touched lists, by the folded name of each requirement of one baseline, the open changes that touch it.
type Touched map[string][]Touch

// A Touch is one change's operation on a requirement.
type Touch struct {
	Change string
	// Creates reports that the change adds the requirement, or gives it that name.
	Creates bool
}

// Add records the requirements that a change's delta touches.
func (t Touched) Add(change string, delta *mdspec.Spec) {
	created := newNames(delta)
	for _, at := range delta.Delta(mdspec.Lenient).Mentions() {
		name := mdspec.FoldName(at.Name)
		if !slices.ContainsFunc(t[name], func(other Touch) bool { return other.Change == change }) {
			t[name] = append(t[name], Touch{change, slices.Contains(created, at.Name)})
		}
	}
}

// Overlaps returns a finding for each requirement that the delta shares with another change, unless the
// delta's earlier version, which may be nil, had it too. A change that creates a requirement does not overlap
// with one that builds on it: their order is settled, and the second has the finding depends-on-change.
func (t Touched) Overlaps(change string, baseline, earlier, delta *mdspec.Spec) []finding.Finding {
	const mostNamed = 10
	seen := map[string]bool{}
	for _, at := range earlier.Delta(mdspec.Lenient).Mentions() {
		seen[mdspec.FoldName(at.Name)] = true
	}
	created := newNames(delta)
	var found []finding.Finding
	for _, at := range delta.Delta(mdspec.Lenient).Mentions() {
		name := mdspec.FoldName(at.Name)
		var others []string
		for _, other := range t[name] {
			if other.Change != change && (other.Creates == slices.Contains(created, at.Name) || baseline.Requirement(at.Name) != nil) {
				others = append(others, other.Change)
			}
		}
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
