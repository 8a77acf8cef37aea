package semantic

import "github.com/git-specdiff/git-specdiff/mdspec"

// This file judges what shows only in a file's outline as a whole.

// excuseRemovedCopies drops the finding on a removed requirement that was a mere copy of one that stays.
func (f *File) excuseRemovedCopies() {
	var kept map[string]*mdspec.Part
	for i := range f.Changes {
		c := &f.Changes[i]
		if c.Op != Removed || !c.IsRequirement() {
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
		if twin := kept[c.Before.Name]; twin != nil && Alike(twin, c.Before) {
			c.Findings = nil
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
	for _, c := range f.Changes {
		successor[c.Before] = c.After
	}
	var under *PartDiff
	for i := range f.Changes {
		switch c := &f.Changes[i]; {
		case c.After == nil:
		case c.After.Level <= 2:
			under = c
		case c.Before != nil && under != nil && under.Before != nil && wasUnder[c.Before] != nil:
			if kept := successor[wasUnder[c.Before]]; kept != nil && kept != under.After {
				c.Op, c.WasUnder, c.NowUnder = Modified, wasUnder[c.Before], under.After
			}
		}
	}
}
