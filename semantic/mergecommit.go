package semantic

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// DropInherited narrows the comparison of a merge commit with its first parent to
// what the commit itself wrote, by dropping each edit that another parent has too.
func (f *File) DropInherited(other *mdspec.Spec) {
	f.Changes = withoutInherited(f.Changes, other.OrEmpty().Outline)
	f.Findings = finding.Subtract(f.Findings, f.lint(other), nil)
	if !anyChanged(f.Changes) && !f.Binary() {
		f.Status = StatusUnchanged
	}
}

func withoutInherited(diffs []PartDiff, others []*mdspec.Part) []PartDiff {
	byName := map[match.Key]*mdspec.Part{}
	for _, p := range others {
		byName[match.KeyOf(p)] = p
	}
	for i := range diffs {
		d := &diffs[i]
		if other := byName[match.KeyOf(d.Part())]; d.Op == Removed && other == nil {
			d.Before = nil
		} else if other != nil && d.Op != Removed && d.Op != Unchanged {
			d.dropInherited(other)
		}
	}
	return slices.DeleteFunc(diffs, func(d PartDiff) bool { return d.Part() == nil })
}

func (d *PartDiff) dropInherited(other *mdspec.Part) {
	if d.Op == Added {
		*d = ComparePart(other, d.After, Options{})
		return
	}
	if SameBody(other, d.After) {
		d.lines, d.Findings = nil, nil
	}
	d.Renamed = d.Renamed && !sameName(other, d.After)
	d.Children = withoutInherited(d.Children, other.ChildList())
	if !d.Reworded() && !anyChanged(d.Children) {
		d.Op = Unchanged
	}
}

// KeepDiscarded narrows the comparison of a parent with its merge commit to the work on that parent's branch that the merge
// threw away: a requirement that the branch added, edited or removed, and that is again as every merge base has it.
// It reports whether there is any.
func (f *File) KeepDiscarded(bases ...*mdspec.Spec) bool {
	return f.Narrow(func(d *PartDiff) bool {
		return d.Op != MovedAway && d.MovedFrom == "" && !slices.ContainsFunc(bases, func(base *mdspec.Spec) bool { return !restores(d, base) })
	})
}

// restores reports whether a diff leaves its requirement as an older version has it, or absent if that has none.
func restores(d *PartDiff, older *mdspec.Spec) bool {
	if d.After != nil {
		old := older.Requirement(d.After.Name)
		return old != nil && Alike(old, d.After)
	}
	return !slices.ContainsFunc(older.OrEmpty().Requirements, func(p *mdspec.Part) bool { return d.HasName(p.Name) })
}
