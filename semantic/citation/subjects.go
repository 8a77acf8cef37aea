package citation

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// This file chooses the requirements and scenarios to look for.

// Changed returns the requirements that some comparisons changed, with no citations yet.
// A delta in the archive adds none, since the diff of its baseline has them.
func Changed(files []*semantic.File) *Impact {
	var all []Requirement
	position := map[address]int{}
	for _, f := range files {
		if f.Kind != semantic.BaselineDiff && !f.Kind.IsApplied() {
			continue
		}
		for i := range f.Changes {
			r, changed := changedRequirement(f, &f.Changes[i])
			if !changed {
				continue
			}
			at := address{r.Path, keyOf(r.Part.Name)}
			if first, seen := position[at]; seen {
				all[first].include(r)
			} else {
				position[at], all = len(all), append(all, r)
			}
		}
	}
	return newImpact(all)
}

// One returns one requirement of the baseline at path, with all its scenarios and no citations yet.
func One(path string, requirement Subject) *Impact {
	r := Requirement{Subject: requirement, Capability: mdspec.Locate(path).Capability, Path: path}
	status := Unchanged
	if r.Status == Removed {
		status = Removed
	}
	for _, scenario := range r.Part.Children {
		r.Scenarios = append(r.Scenarios, Subject{Part: scenario, Status: status})
	}
	return newImpact([]Requirement{r})
}

func changedRequirement(f *semantic.File, d *semantic.PartDiff) (r Requirement, changed bool) {
	if !d.IsRequirement() || d.Op == semantic.MovedAway {
		return r, false
	}
	r = Requirement{Subject: subjectOf(d), Capability: f.Capability, Path: baselineOf(f.Path)}
	if f.Kind.IsApplied() {
		r.editedBy = []string{f.Change}
	} else if from := baselineOf(cmp.Or(d.MovedFrom, f.PathBefore())); from != r.Path && d.Before != nil {
		r.OldPath, r.Status = from, min(r.Status, Moved)
	}
	if r.Status == Unchanged {
		return r, false
	}
	// When an edit of a delta adds, drops or retitles a MODIFIED or REMOVED block, the requirement itself is not added, removed or renamed.
	editsBlock := f.Kind == semantic.AppliedDeltaDiff && d.Part().Op > mdspec.Add
	if editsBlock {
		r.Status, r.OldNames = Modified, nil
	}
	for i := range d.Children {
		scenario := subjectOf(&d.Children[i])
		if editsBlock && d.Op != semantic.Modified {
			scenario.Status = Modified
		}
		if scenario.Status != Unchanged || d.Lines() != nil || r.OldPath != "" {
			r.Scenarios = append(r.Scenarios, scenario)
		}
	}
	if len(d.Children) == 0 { // an unchanged part has no diffs of its children
		for _, scenario := range r.Part.Children {
			r.Scenarios = append(r.Scenarios, Subject{Part: scenario, Status: Unchanged})
		}
	}
	return r, true
}

func subjectOf(d *semantic.PartDiff) Subject {
	s := Subject{Part: *d.Part(), Status: Unchanged}
	switch {
	case d.Op == semantic.Removed:
		s.Status = Removed
	case d.Op == semantic.Added:
		s.Status = Added
	case d.Renamed:
		s.Status, s.OldNames = Renamed, []string{d.Before.Name}
	case d.Op == semantic.Modified:
		s.Status = Modified
	}
	return s
}

// include adds what another file does to the same requirement, as when two open changes edit it.
func (r *Requirement) include(other Requirement) {
	r.Subject.include(other.Subject)
	r.editedBy = append(r.editedBy, other.editedBy...)
	for _, s := range other.Scenarios {
		i := slices.IndexFunc(r.Scenarios, func(own Subject) bool { return own.Part.Name == s.Part.Name })
		if i < 0 {
			r.Scenarios = append(r.Scenarios, s)
		} else {
			r.Scenarios[i].include(s)
		}
	}
}

func (s *Subject) include(other Subject) {
	s.Status, s.OldNames = min(s.Status, other.Status), append(s.OldNames, other.OldNames...)
}
