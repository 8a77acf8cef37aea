package semantic

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// showConflictSides makes a file with conflict markers readable. Each side is
// compared on its own, and a part on which the sides differ is listed once for each.
func (f *File) showConflictSides(conflicted *mdspec.Spec, compareSide func(*mdspec.Spec) *File) {
	var sides []sideDiffs
	for _, side := range conflicted.ConflictSides() {
		sides = append(sides, sideDiffs{side.Name, compareSide(side.Spec).Changes})
	}
	if len(sides) > 0 {
		f.Changes = combineSides(sides)
	}
}

// sideDiffs holds the diffs of a list of parts, as one side of the conflicts has them.
type sideDiffs struct {
	name  string
	diffs []PartDiff
}

func combineSides(sides []sideDiffs) []PartDiff {
	type identity struct {
		before *mdspec.Part
		added  match.Key
	}
	versions := map[identity][]PartDiff{}
	var order []identity
	for _, side := range sides {
		next := 0 // where a part goes that no earlier side has
		for _, d := range side.diffs {
			id := identity{before: d.Before}
			if d.Before == nil {
				id.added = match.KeyOf(d.After)
			}
			if versions[id] == nil {
				order = slices.Insert(order, next, id)
			}
			next += slices.Index(order[next:], id) + 1
			d.Side = side.name
			versions[id] = append(versions[id], d)
		}
	}
	var combined []PartDiff
	for _, id := range order {
		if diffs := versions[id]; len(diffs) == len(sides) {
			combined = append(combined, combineVersions(diffs)...)
		} else {
			combined = append(combined, diffs...)
		}
	}
	return combined
}

// combineVersions takes each side's diff of one part. It keeps one if they agree.
// If they all keep an old part, its scenarios are combined in turn, and listed once after its own text.
func combineVersions(diffs []PartDiff) []PartDiff {
	agree := func(text func(*mdspec.Part) string) bool {
		return !slices.ContainsFunc(diffs, func(d PartDiff) bool {
			first := diffs[0].After
			return (d.After == nil) != (first == nil) || first != nil && mdspec.WithoutRule(text(d.After)) != mdspec.WithoutRule(text(first))
		})
	}
	if agree(func(p *mdspec.Part) string { return p.Text }) {
		diffs[0].Side = ""
		return diffs[:1]
	}
	if slices.ContainsFunc(diffs, func(d PartDiff) bool { return d.Before == nil || d.After == nil }) {
		return diffs
	}
	children := make([]sideDiffs, len(diffs))
	for i := range diffs {
		d := &diffs[i]
		if d.Children == nil {
			d.Children, _ = comparer{}.parts(d.Before.ChildList(), d.After.ChildList(), d.After.Line, match.Options{})
		}
		children[i], d.Children = sideDiffs{d.Side, d.Children}, nil
	}
	if agree(func(p *mdspec.Part) string { return p.Name + "\n" + p.Body }) {
		diffs, diffs[0].Side = diffs[:1], ""
	}
	last := &diffs[len(diffs)-1]
	last.Children = combineSides(children)
	if anyChanged(last.Children) {
		last.Op = Modified
	}
	return diffs
}

// repeatsForAnotherSide reports whether a diff does the same to the same part as the one before it.
func repeatsForAnotherSide(previous, d *PartDiff) bool {
	return d.Side != "" && previous.Side != "" && previous.Side != d.Side && previous.Op == d.Op &&
		previous.Before == d.Before && (d.Before != nil || previous.After.Name == d.After.Name)
}
