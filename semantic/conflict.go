package semantic

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// showConflictSides makes a file with conflict markers readable. Each side is
// compared on its own, and a part on which the sides differ is listed once for each.
func (f *File) showConflictSides(conflicted *mdspec.Spec, compareSide func(*mdspec.Spec) *File) {
	sides := conflicted.ConflictSides()
	if len(sides) == 0 {
		return
	}
	type identity struct {
		before *mdspec.Part
		added  match.Key
	}
	versions := map[identity][]PartDiff{}
	var order []identity
	for _, side := range sides {
		at := 0
		for _, d := range compareSide(side.Spec).Changes {
			id := identity{before: d.Before}
			if d.Before == nil {
				id.added = match.KeyOf(d.After)
			}
			if versions[id] == nil {
				order = slices.Insert(order, at, id)
			}
			at += max(slices.Index(order[at:], id)+1, 0)
			d.Side = side.Name
			versions[id] = append(versions[id], d)
		}
	}
	f.Changes = nil
	for _, id := range order {
		diffs := versions[id]
		if len(diffs) == len(sides) && !slices.ContainsFunc(diffs, func(d PartDiff) bool { return afterText(d) != afterText(diffs[0]) }) {
			diffs, diffs[0].Side = diffs[:1], ""
		}
		f.Changes = append(f.Changes, diffs...)
	}
}

func afterText(d PartDiff) string {
	if d.After == nil {
		return ""
	}
	return mdspec.WithoutRule(d.After.Text)
}
