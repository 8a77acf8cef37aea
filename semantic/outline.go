package semantic

import "github.com/git-specdiff/git-specdiff/mdspec"

// This file judges what shows only in a file's outline as a whole.

// ignoreRemovedDuplicates drops the finding on a removed requirement that was a duplicate of one that stays.
func (f *File) ignoreRemovedDuplicates() {
	var kept map[string]*mdspec.Part
	for i := range f.Changes {
		d := &f.Changes[i]
		if d.Op != Removed || !d.IsRequirement() {
			continue
		}
		if kept == nil {
			kept = map[string]*mdspec.Part{}
			for _, other := range f.Changes {
				if other.Before != nil && other.After != nil && other.IsRequirement() {
					kept[other.Before.Name] = other.Before
				}
			}
		}
		if original := kept[d.Before.Name]; original != nil && Alike(original, d.Before) {
			d.Findings = nil
		}
	}
}

// findMovesBetweenSections marks the parts that went from one level 2 section to another,
// both of which stay: from "Goals" to "Non-goals" is more than a new order.
func (f *File) findMovesBetweenSections() {
	successor, wasUnder := map[*mdspec.Part]*mdspec.Part{}, map[*mdspec.Part]*mdspec.Part{}
	var above *mdspec.Part
	for _, p := range f.Before.Outline {
		wasUnder[p] = above
		if p.Level <= 2 {
			above = p
		}
	}
	for _, d := range f.Changes {
		successor[d.Before] = d.After
	}
	var under *PartDiff
	for i := range f.Changes {
		switch d := &f.Changes[i]; {
		case d.After == nil:
		case d.After.Level <= 2:
			under = d
		case d.Before != nil && under != nil && under.Before != nil && wasUnder[d.Before] != nil:
			if kept := successor[wasUnder[d.Before]]; kept != nil && kept != under.After {
				d.Op, d.WasUnder, d.NowUnder = Modified, wasUnder[d.Before], under.After
			}
		}
	}
}
