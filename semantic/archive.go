package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// An Archiving is a baseline together with the deltas that one diff moved into the archive.
type Archiving struct {
	// Baseline is the baseline as it is afterwards, or nil.
	Baseline *mdspec.Spec
	// Edit is the diff's comparison of the baseline, or nil if it has none.
	Edit *File
	// Deltas holds the comparison of each delta with what it was before it moved.
	Deltas []*File
}

// Reconcile names the changes on the baseline's edit, and takes out of each
// delta what that edit shows already. It returns a finding for each difference
// between what the deltas declare and what landed, with its path set.
func (a Archiving) Reconcile() []finding.Finding {
	r := reconciler{Archiving: a, landed: map[string]*mdspec.Part{}, claims: map[string]*claim{}}
	for _, p := range a.Baseline.OrEmpty().Requirements {
		r.landed[mdspec.FoldName(p.Name)] = p
	}
	for _, f := range a.Deltas {
		r.declare(f)
	}
	r.followRenames()
	var found []finding.Finding
	for _, c := range r.order {
		if !c.met {
			found = append(found, c.mismatch)
		}
	}
	for _, f := range a.Deltas {
		r.dropWhatLanded(f)
	}
	if a.Edit != nil {
		found = append(found, r.annotate()...)
	}
	return found
}

type reconciler struct {
	Archiving
	landed  map[string]*mdspec.Part // by folded name
	claims  map[string]*claim
	order   []*claim
	renames []mdspec.Renaming
}

// A claim is what the deltas declare about one name. Several changes may name it, in an
// order that the diff does not tell, so it is met if the baseline agrees with any of them.
type claim struct {
	met      bool
	mismatch finding.Finding
	note     *mdspec.Part
}

func (r *reconciler) declare(f *File) {
	addClaim := func(at mdspec.Mention, met bool, fault string) *claim {
		name := mdspec.FoldName(at.Name)
		c := r.claims[name]
		if c == nil {
			c = &claim{mismatch: finding.ArchiveMismatch.About(at, finding.Quote(at.Name)+fault, "compare the baseline with the delta of "+f.Change)}
			c.mismatch.Path, r.claims[name], r.order = f.Path, c, append(r.order, c)
		}
		c.met = c.met || met
		return c
	}
	has := func(name string) bool { return r.landed[mdspec.FoldName(name)] != nil }
	delta := f.After.Delta(mdspec.Lenient)
	restated := map[string]bool{}
	for _, e := range slices.Concat(delta.Added, delta.Modified) {
		restated[e.Name] = true
		if p := r.landed[mdspec.FoldName(e.Name)]; p == nil {
			addClaim(e.Mention(), false, " is declared "+e.Op.String()+" but is not in the baseline")
		} else if r.Edit == nil {
			addClaim(e.Mention(), sameWording(e.Part, p), " is declared "+e.Op.String()+" but the baseline was not updated")
		} else {
			addClaim(e.Mention(), sameWording(e.Part, p), " landed with other wording than was declared")
		}
	}
	for _, gone := range delta.Removed {
		addClaim(gone.Mention, !has(gone.Name), " is declared REMOVED but is still in the baseline").note = gone.Note
	}
	for _, pair := range delta.Renamed {
		if pair.From.Line == 0 || pair.To.Line == 0 {
			continue
		}
		r.renames = append(r.renames, pair)
		addClaim(pair.From, !has(pair.From.Name) || has(pair.To.Name), " is declared RENAMED but still has that name")
		if !restated[pair.To.Name] {
			addClaim(pair.To, has(pair.To.Name) || has(pair.From.Name), " is declared as a new name but is not in the baseline")
		}
	}
}

// followRenames pairs a removal and an addition that a delta declares to be a rename, however little text they share.
func (r *reconciler) followRenames() {
	if r.Edit == nil {
		return
	}
	find := func(op Op, name string) int {
		return slices.IndexFunc(r.Edit.Changes, func(c PartDiff) bool { return c.Op == op && c.IsRequirement() && c.Part().Name == name })
	}
	for _, pair := range r.renames {
		to := pair.To.Name
		for _, next := range r.renames {
			if next.From.Name == to && find(Added, to) < 0 {
				to = next.To.Name
			}
		}
		if gone, come := find(Removed, pair.From.Name), find(Added, to); gone >= 0 && come >= 0 {
			r.Edit.Changes[come] = ComparePart(r.Edit.Changes[gone].Before, r.Edit.Changes[come].After, Options{})
			r.Edit.Changes = slices.Delete(r.Edit.Changes, gone, gone+1)
		}
	}
}

// sameWording is Alike, except that a rule drawn under a requirement is no part of it.
func sameWording(declared, landed *mdspec.Part) bool {
	bare := func(p *mdspec.Part) *mdspec.Part {
		return mdspec.Parse(strings.TrimSuffix(p.Text, "\n---")).Requirements[0]
	}
	return Alike(declared, landed) || Alike(bare(declared), bare(landed))
}

// dropWhatLanded leaves a delta with only the parts that its baseline does not show.
func (r *reconciler) dropWhatLanded(f *File) {
	f.Kind, f.Findings = ArchivedDelta, nil
	f.Changes = slices.DeleteFunc(f.Changes, func(c PartDiff) bool {
		switch p := c.Part(); {
		case c.Op == Unchanged:
			return true
		case r.Edit == nil:
			return false
		case p.Kind == mdspec.Requirement:
			claim := r.claims[mdspec.FoldName(p.Name)]
			return claim != nil && claim.met
		case p.Kind == mdspec.Purpose:
			return r.Baseline != nil && r.Baseline.Purpose() == p.Description()
		default:
			return p.Kind == mdspec.OperationList && p.Op != mdspec.Remove && (p.Op == mdspec.Rename || p.Content() == "")
		}
	})
}

// annotate names the changes on the baseline's edit and returns a finding for each edit that none declares.
func (r *reconciler) annotate() []finding.Finding {
	for _, f := range r.Deltas {
		r.Edit.ArchivedFrom = append(r.Edit.ArchivedFrom, f.Change)
	}
	r.Edit.ArchivedFrom = slices.Compact(r.Edit.ArchivedFrom)
	if slices.ContainsFunc(r.Deltas, func(f *File) bool { return !f.After.IsDelta() }) {
		return nil // a whole spec declares nothing in particular
	}
	var found []finding.Finding
	for i := range r.Edit.Changes {
		c := &r.Edit.Changes[i]
		if c.Op == Unchanged || !c.IsRequirement() {
			continue
		}
		name := c.Part().Name
		if r.claims[mdspec.FoldName(name)] == nil {
			f := finding.ArchiveMismatch.About(mdspec.Mention{Name: name, Line: c.Line},
				finding.Quote(name)+" is "+c.Op.String()+" here, but no archived delta declares that", "check that it is meant")
			f.Path = r.Edit.Path
			found = append(found, f)
		}
		if c.Before != nil && r.claims[mdspec.FoldName(c.Before.Name)] != nil {
			c.Note = r.claims[mdspec.FoldName(c.Before.Name)].note
		}
	}
	return found
}
