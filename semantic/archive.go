package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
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
func (a Archiving) Reconcile() []Finding {
	r := reconciler{Archiving: a, landed: map[string]*mdspec.Part{}, claims: map[string]*claim{}}
	for _, p := range orEmpty(a.Baseline).Requirements {
		r.landed[mdspec.FoldName(p.Name)] = p
	}
	for _, f := range a.Deltas {
		r.declare(f)
	}
	r.followRenames()
	var found []Finding
	for _, c := range r.order {
		if !c.met {
			found = append(found, c.finding)
		}
	}
	for _, f := range a.Deltas {
		r.dropEchoes(f)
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

// A claim is what the deltas say of one name. Several changes may have their
// say, in an order that the diff does not tell, so it is met if any of them is.
type claim struct {
	met     bool
	finding Finding
	note    *mdspec.Part
}

func (r *reconciler) declare(f *File) {
	say := func(at mdspec.Mention, met bool, fault string) *claim {
		name := mdspec.FoldName(at.Name)
		c := r.claims[name]
		if c == nil {
			c = &claim{finding: about(ArchiveMismatch, at, quote(at.Name)+fault+"; compare the baseline with the delta of "+f.Change)}
			c.finding.Path, r.claims[name], r.order = f.Path, c, append(r.order, c)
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
			say(mention(e.Part), false, " is declared "+e.Op.String()+" but is not in the baseline")
		} else if r.Edit == nil {
			say(mention(e.Part), sameWording(e.Part, p), " is declared "+e.Op.String()+" but the baseline was not updated")
		} else {
			say(mention(e.Part), sameWording(e.Part, p), " landed with other wording than was declared")
		}
	}
	for _, gone := range delta.Removed {
		say(gone.Mention, !has(gone.Name), " is declared REMOVED but is still in the baseline").note = gone.Note
	}
	for _, pair := range delta.Renamed {
		if pair.From.Line == 0 || pair.To.Line == 0 {
			continue
		}
		r.renames = append(r.renames, pair)
		say(pair.From, !has(pair.From.Name) || has(pair.To.Name), " is declared RENAMED but still has that name")
		if !restated[pair.To.Name] {
			say(pair.To, has(pair.To.Name) || has(pair.From.Name), " is declared as a new name but is not in the baseline")
		}
	}
}

// followRenames pairs a removal and an addition that a delta declares to be a rename, however little text they share.
func (r *reconciler) followRenames() {
	if r.Edit == nil {
		return
	}
	find := func(op Op, name string) int {
		return slices.IndexFunc(r.Edit.Changes, func(c Change) bool { return c.Op == op && c.IsRequirement() && c.Part().Name == name })
	}
	for _, pair := range r.renames {
		to := pair.To.Name
		for _, next := range r.renames {
			if next.From.Name == to && find(Added, to) < 0 {
				to = next.To.Name
			}
		}
		if gone, come := find(Removed, pair.From.Name), find(Added, to); gone >= 0 && come >= 0 {
			r.Edit.Changes[come] = comparer{}.pair(r.Edit.Changes[gone].Before, r.Edit.Changes[come].After)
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

// dropEchoes leaves a delta with only those changes that its baseline does not show.
func (r *reconciler) dropEchoes(f *File) {
	f.Landed, f.Findings = true, nil
	f.Changes = slices.DeleteFunc(f.Changes, func(c Change) bool {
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
func (r *reconciler) annotate() []Finding {
	for _, f := range r.Deltas {
		r.Edit.ArchivedFrom = append(r.Edit.ArchivedFrom, f.Change)
	}
	r.Edit.ArchivedFrom = slices.Compact(r.Edit.ArchivedFrom)
	if slices.ContainsFunc(r.Deltas, func(f *File) bool { return !f.After.IsDelta() }) {
		return nil // a whole spec declares nothing in particular
	}
	var found []Finding
	for i := range r.Edit.Changes {
		c := &r.Edit.Changes[i]
		if c.Op == Unchanged || !c.IsRequirement() {
			continue
		}
		name := c.Part().Name
		if r.claims[mdspec.FoldName(name)] == nil {
			f := about(ArchiveMismatch, mdspec.Mention{Name: name, Line: c.Line},
				quote(name)+" is "+c.Op.String()+" here, but no archived delta declares that; check that it is meant")
			f.Path = r.Edit.Path
			found = append(found, f)
		}
		if c.Before != nil && r.claims[mdspec.FoldName(c.Before.Name)] != nil {
			c.Note = r.claims[mdspec.FoldName(c.Before.Name)].note
		}
	}
	return found
}
