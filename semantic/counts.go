package semantic

import "github.com/git-specdiff/git-specdiff/mdspec"

// Counts tallies the diffs of parts. All but Sections and Duplicates count requirements.
type Counts struct {
	Added, Modified, Removed, Unchanged int
	// Renamed and MovedIn are among the modified.
	Renamed, MovedIn int
	// OnlyMoved counts those that came from another file with no edit, and MovedAway those that left for one.
	OnlyMoved, MovedAway int
	// Withdrawn counts the blocks that were taken out of a delta, which removes nothing from a baseline.
	Withdrawn int
	// Sections counts the changed parts that are not requirements.
	Sections int
	// Duplicates counts the dropped copies of requirements that stay.
	Duplicates int
}

// Effect returns what a part's diff does to the baseline. That is its Op, except that a block written
// into a delta does what its section declares, and that an unedited move is a move in both of its files.
func (f *File) Effect(d *PartDiff) Op {
	if d.onlyMoved {
		return MovedAway
	}
	if !f.Kind.ComparesDeltas() || d.Op != Added || !d.IsRequirement() {
		return d.Op
	}
	switch d.After.Op {
	case mdspec.Modify, mdspec.Rename:
		return Modified
	case mdspec.Remove:
		return Removed
	default:
		return Added
	}
}

// Count tallies the diffs in the files.
func Count(files ...*File) Counts {
	var n Counts
	for _, f := range files {
		for i := range f.Changes {
			if i == 0 || !repeatsForAnotherSide(&f.Changes[i-1], &f.Changes[i]) {
				n.add(f, &f.Changes[i])
			}
		}
	}
	return n
}

// withdraws reports whether a diff takes a block out of a delta. An applied delta
// also has the removals that it declares, but those are of the baseline's parts.
func (f *File) withdraws(d *PartDiff) bool {
	return f.Kind.ComparesDeltas() && d.Op == Removed && (f.Kind != AppliedDeltaDiff || d.Before.Op != mdspec.NoOperation)
}

func (n *Counts) add(f *File, d *PartDiff) {
	op := f.Effect(d)
	if d.Duplicate {
		n.Duplicates++
		return
	}
	if !d.IsRequirement() {
		if op != Unchanged {
			n.Sections++
		}
		return
	}
	if f.withdraws(d) {
		n.Withdrawn++
		return
	}
	if d.onlyMoved {
		n.OnlyMoved++
		return
	}
	switch op {
	case Added:
		n.Added++
	case Modified:
		n.Modified++
	case Removed:
		n.Removed++
	case Unchanged:
		n.Unchanged++
	case MovedAway:
		n.MovedAway++
	}
	if d.Renamed {
		n.Renamed++
	}
	if d.MovedFrom != "" {
		n.MovedIn++
	}
}
