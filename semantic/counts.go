package semantic

import "github.com/git-specdiff/git-specdiff/mdspec"

// Counts tallies the diffs of parts. All but Sections count requirements.
type Counts struct {
	Added, Modified, Removed, Unchanged int
	// Renamed and MovedIn are among the modified.
	Renamed, MovedIn int
	MovedAway        int
	// Sections counts the changed parts that are no requirements.
	Sections int
}

// Effect returns what a part's diff does to the baseline. That is its Op, except
// that a block written into a delta does what its section declares.
func (f *File) Effect(c *PartDiff) Op {
	if !f.Kind.ComparesDeltas() || c.Op != Added || !c.IsRequirement() {
		return c.Op
	}
	switch c.After.Op {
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
			n.add(&f.Changes[i], f.Effect(&f.Changes[i]))
		}
	}
	return n
}

func (n *Counts) add(c *PartDiff, op Op) {
	if !c.IsRequirement() {
		if op != Unchanged {
			n.Sections++
		}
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
	if c.Renamed {
		n.Renamed++
	}
	if c.MovedFrom != "" {
		n.MovedIn++
	}
}
