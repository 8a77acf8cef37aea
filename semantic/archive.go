package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// ReconcileArchive relates a baseline to the deltas that one diff moved into the archive.
// It takes the baseline as it is afterwards, the diff's comparison of it, either of which may
// be nil, and the comparison of each delta with what it was before it moved.
//
// It names the changes on the baseline's comparison, and takes out of each delta what that
// comparison shows already. It returns a finding, with its path set, for each difference
// between what the deltas declare and what the baseline has.
func ReconcileArchive(baseline *mdspec.Spec, baselineDiff *File, deltas []*File) []finding.Finding {
	deltas = slices.DeleteFunc(slices.Clone(deltas), func(f *File) bool { return f == nil })
	r := reconciler{baseline: baseline, baselineDiff: baselineDiff, deltas: deltas, landed: map[string]*mdspec.Part{}, claims: map[string]*claim{}}
	for _, p := range baseline.OrEmpty().Requirements {
		r.landed[mdspec.FoldName(p.Name)] = p
	}
	for _, f := range deltas {
		r.declare(f)
	}
	r.followRenames()
	var found []finding.Finding
	for _, c := range r.order {
		if !c.met {
			found = append(found, c.mismatch)
		}
	}
	for _, f := range deltas {
		r.dropWhatLanded(f)
	}
	if baselineDiff != nil {
		found = append(found, r.annotate()...)
	}
	return found
}

type reconciler struct {
	baseline     *mdspec.Spec
	baselineDiff *File
	deltas       []*File

	landed  map[string]*mdspec.Part // the baseline's requirements, by folded name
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

// declare records the claims of one delta.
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
		} else if r.baselineDiff == nil {
			addClaim(e.Mention(), sameWording(e.Part, p), " is declared "+e.Op.String()+" but the baseline was not updated")
		} else {
			addClaim(e.Mention(), sameWording(e.Part, p), " landed with other wording than was declared")
		}
	}
	for _, removed := range delta.Removed {
		addClaim(removed.Mention, !has(removed.Name), " is declared REMOVED but is still in the baseline").note = removed.Note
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
	if r.baselineDiff == nil {
		return
	}
	find := func(op Op, name string) int {
		return slices.IndexFunc(r.baselineDiff.Changes, func(d PartDiff) bool { return d.Op == op && d.IsRequirement() && d.Part().Name == name })
	}
	for _, pair := range r.renames {
		to := pair.To.Name
		for _, next := range r.renames {
			if next.From.Name == to && find(Added, to) < 0 {
				to = next.To.Name
			}
		}
		if paired := find(Modified, to); paired >= 0 && r.baselineDiff.Changes[paired].Before.Name == pair.From.Name {
			d := &r.baselineDiff.Changes[paired]
			d.Findings = slices.DeleteFunc(d.Findings, func(x finding.Finding) bool { return x.Rule == finding.RenameInferred })
		}
		if removed, added := find(Removed, pair.From.Name), find(Added, to); removed >= 0 && added >= 0 {
			r.baselineDiff.Changes[added] = ComparePart(r.baselineDiff.Changes[removed].Before, r.baselineDiff.Changes[added].After, Options{})
			r.baselineDiff.Changes = slices.Delete(r.baselineDiff.Changes, removed, removed+1)
		}
	}
}

// sameWording is Alike, except that it ignores a horizontal rule ("---") at the end of a requirement.
func sameWording(declared, landed *mdspec.Part) bool {
	bare := func(p *mdspec.Part) *mdspec.Part {
		return mdspec.Parse(strings.TrimSuffix(p.Text, "\n---")).Outline[0]
	}
	return Alike(declared, landed) || Alike(bare(declared), bare(landed))
}

// dropWhatLanded leaves a delta with only the parts that its baseline does not show.
func (r *reconciler) dropWhatLanded(f *File) {
	f.Kind, f.Findings = ArchivedDelta, nil
	f.Changes = slices.DeleteFunc(f.Changes, func(d PartDiff) bool {
		switch p := d.Part(); {
		case d.Op == Unchanged:
			return true
		case r.baselineDiff == nil:
			return false
		case p.Kind == mdspec.Requirement:
			claim := r.claims[mdspec.FoldName(p.Name)]
			return claim != nil && claim.met
		case p.Kind == mdspec.Purpose:
			return r.baseline != nil && r.baseline.Purpose() == p.Description()
		default:
			return p.Kind == mdspec.OperationList && p.Op != mdspec.Remove && (p.Op == mdspec.Rename || p.Content() == "")
		}
	})
}

// annotate names the changes on the baseline's edit and returns a finding for each edit that none declares.
func (r *reconciler) annotate() []finding.Finding {
	for _, f := range r.deltas {
		r.baselineDiff.ArchivedFrom = append(r.baselineDiff.ArchivedFrom, f.Change)
	}
	r.baselineDiff.ArchivedFrom = slices.Compact(r.baselineDiff.ArchivedFrom)
	if slices.ContainsFunc(r.deltas, func(f *File) bool { return !f.After.IsDelta() }) {
		return nil // a whole spec declares nothing in particular
	}
	var found []finding.Finding
	for i := range r.baselineDiff.Changes {
		d := &r.baselineDiff.Changes[i]
		if d.Op == Unchanged || !d.IsRequirement() {
			continue
		}
		name := d.Part().Name
		if r.claims[mdspec.FoldName(name)] == nil {
			f := finding.ArchiveMismatch.About(mdspec.Mention{Name: name, Line: d.Line},
				finding.Quote(name)+" is "+d.Op.String()+" here, but no archived delta declares that", "check that it is meant")
			f.Path = r.baselineDiff.Path
			found = append(found, f)
		}
		if d.Before != nil && r.claims[mdspec.FoldName(d.Before.Name)] != nil {
			d.Note = r.claims[mdspec.FoldName(d.Before.Name)].note
		}
	}
	return found
}
