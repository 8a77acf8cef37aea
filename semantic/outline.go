package semantic

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file judges what shows only in a file's outline as a whole.

// markDroppedDuplicates finds the removed requirements and scenarios that were
// copies of one that stays, as it was or as it is now.
func markDroppedDuplicates(diffs []PartDiff) {
	var kept map[string]*PartDiff
	for i := range diffs {
		d := &diffs[i]
		if d.Op != Removed || d.Before.Kind < mdspec.Requirement {
			continue
		}
		if kept == nil {
			kept = map[string]*PartDiff{}
			for j := range diffs {
				if diffs[j].Before != nil && diffs[j].After != nil {
					kept[diffs[j].Before.Name] = &diffs[j]
				}
			}
		}
		if stays := kept[d.Before.Name]; stays != nil && stays.Before.Op == d.Before.Op && (includes(stays.Before, d.Before) || includes(stays.After, d.Before)) {
			d.Duplicate, d.Findings = true, nil
		}
	}
}

// includes reports whether a part says all that another does, and perhaps more.
func includes(whole, other *mdspec.Part) bool {
	if whole.Kind != other.Kind {
		return false
	}
	diff := ComparePart(other, whole, Options{NoRenames: true})
	return onlyAdds(&diff)
}

func onlyAdds(d *PartDiff) bool {
	for i := range d.Children {
		if !onlyAdds(&d.Children[i]) {
			return false
		}
	}
	return d.Op != Removed && !slices.ContainsFunc(d.lines, func(l Line) bool { return l.Op == Removed || l.Op == Modified })
}

// markTextToArchive makes a preview list the requirements that archive would, in a spec that OpenSpec can read at all.
func (f *File) markTextToArchive() {
	if !slices.ContainsFunc(f.After.OrEmpty().Requirements, mdspec.Strict.Reads) {
		return
	}
	for i := range f.Changes {
		d := &f.Changes[i]
		d.textToArchive = d.IsRequirement() && d.Part().Inferred
	}
}

// findMovesBetweenSections marks the parts that went from under one heading to under
// another, both of which stay: from "Goals" to "Non-goals" is more than a new order.
func (f *File) findMovesBetweenSections() {
	successor, isNew := map[*mdspec.Part]*mdspec.Part{}, map[*mdspec.Part]bool{}
	for _, d := range f.Changes {
		if d.Before == nil {
			isNew[d.After] = true
		} else {
			successor[d.Before] = d.After
		}
	}
	wasUnder := headingsAbove(f.Before, func(p *mdspec.Part) bool { return successor[p] != nil })
	nowUnder := headingsAbove(f.After, func(p *mdspec.Part) bool { return !isNew[p] })
	for i := range f.Changes {
		d := &f.Changes[i]
		was, now := wasUnder[d.Before], nowUnder[d.After]
		if was == nil || now == nil || successor[was] == now {
			continue
		}
		// The level 2 sections of a delta are its operations, and a move between those is shown as such.
		if !f.Kind.ComparesDeltas() || d.Before.Op == d.After.Op && max(was.Level, now.Level) == 3 {
			d.Op, d.WasUnder, d.NowUnder = Modified, was, now
		}
	}
}

// headingsAbove gives each part below level 2 the heading that it stands under, if that is one that stays.
// For a requirement, that may be a level 3 heading that groups those below it, such as "### Deprecated".
func headingsAbove(s *mdspec.Spec, stays func(*mdspec.Part) bool) map[*mdspec.Part]*mdspec.Part {
	above := map[*mdspec.Part]*mdspec.Part{}
	var section, group *mdspec.Part
	for _, p := range s.Outline {
		heading := section
		switch {
		case p.Level <= 2:
			section, group, heading = p, nil, nil
		case p.Kind == mdspec.Requirement:
			heading = cmp.Or(group, section)
		case len(p.Children) == 0:
			group = p
		}
		if heading != nil && stays(heading) {
			above[p] = heading
		}
	}
	return above
}
