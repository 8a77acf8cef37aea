package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// overlappingChanges names, on each applied delta, the other open changes that touch its requirements.
func overlappingChanges(d *diff.Diff) ([]finding.Finding, error) {
	c, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	byBaseline := map[string][]int{} // the indexes of the applied deltas
	for i, f := range c.Files {
		if f.Kind.IsApplied() && !f.Misplaced {
			byBaseline[f.Baseline()] = append(byBaseline[f.Baseline()], i)
		}
	}
	groups := slices.Collect(maps.Values(byBaseline))
	found := make([][]finding.Finding, len(c.Files))
	err = parallel.For(len(groups), func(group int) error {
		at := c.Files[groups[group][0]].Location
		others, othersErr := d.OpenDeltasFor(at)
		baseline, baselineErr := d.New.Read(at.Baseline())
		touched := newTouches(others)
		for _, i := range groups[group] {
			texts, _ := d.Versions(i) // they have been compared
			found[i] = touched.overlaps(c.Files[i].Path, baseline, texts)
		}
		return cmp.Or(othersErr, baselineErr)
	})
	return slices.Concat(found...), err
}

// touches lists, by the folded name of each requirement of one baseline, the open changes that touch it.
type touches map[string][]touch

type touch struct {
	change string
	// creates reports that the change adds the requirement, or gives it that name.
	creates bool
}

func newTouches(deltas []delta.Open) touches {
	t := touches{}
	for _, open := range deltas {
		created := delta.NewNames(open.Delta)
		for _, at := range open.Delta.Delta(mdspec.Lenient).Net().Mentions() {
			name := mdspec.FoldName(at.Name)
			if !slices.ContainsFunc(t[name], func(other touch) bool { return other.change == open.Change }) {
				t[name] = append(t[name], touch{open.Change, slices.Contains(created, at.Name)})
			}
		}
	}
	return t
}

// overlaps returns a finding for each requirement that a delta shares with another change, unless its old version
// named that too. A change that creates a requirement does not overlap with one that builds on it: their order is
// settled, and the second has the finding depends-on-change.
func (t touches) overlaps(path string, baseline *mdspec.Spec, texts diff.Versions) (found []finding.Finding) {
	const mostNamed = 10
	seen := map[string]bool{}
	for _, at := range texts.Before.Delta(mdspec.Lenient).Net().Mentions() {
		seen[mdspec.FoldName(at.Name)] = true
	}
	own, created := mdspec.Locate(path), delta.NewNames(texts.After)
	for _, at := range texts.After.Delta(mdspec.Lenient).Net().Mentions() {
		name := mdspec.FoldName(at.Name)
		var others []string
		for _, other := range t[name] {
			if other.change != own.Change && (other.creates == slices.Contains(created, at.Name) || baseline.Requirement(at.Name) != nil) {
				others = append(others, other.change)
			}
		}
		if len(others) > mostNamed {
			others = append(others[:mostNamed], "others")
		}
		if len(others) > 0 && !seen[name] {
			overlap := finding.About(at, finding.Quote(at.Name)+" is also touched by "+strings.Join(others, ", "), "agree on an order, and refresh the later delta")
			overlap.Path = path
			found = append(found, overlap)
		}
		seen[name] = true
	}
	return found
}
