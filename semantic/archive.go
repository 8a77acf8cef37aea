package semantic

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A Mismatch is a difference between what archived deltas declare and what their baseline has. Its finding has a path.
type Mismatch struct {
	finding.Finding
	// Requirement names the one whose text differs, or that no delta declares. It is "" for a declared removal, name or Purpose.
	Requirement string
}

// ReconcileArchive relates a baseline to the deltas that one diff moved into the archive.
// It takes the baseline as it is afterwards, the diff's comparison of it, either of which may
// be nil, and the comparison of each delta with what it was before it moved.
//
// It names the changes on the baseline's comparison, and takes out of each delta what that
// comparison shows already. It returns each difference between what the deltas declare, applied in order, and what the baseline has.
// A part that a later commit of the range edited directly is not held against them.
func ReconcileArchive(baseline *mdspec.Spec, baselineDiff *File, deltas []*File, order ArchiveOrder) []Mismatch {
	deltas = order.Sorted(deltas)
	r := reconciler{order: order, baseline: baseline, baselineDiff: baselineDiff, deltas: deltas, landed: map[string]*mdspec.Part{}, claims: map[string]*claim{}}
	for _, p := range baseline.OrEmpty().Requirements {
		r.landed[mdspec.FoldName(p.Name)] = p
	}
	for _, f := range deltas {
		r.declare(f)
	}
	r.followRenames()
	var found []Mismatch
	for _, key := range r.keys {
		if c := r.claims[key]; !c.met && order.edited[key].position <= c.turn.position {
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
	order        ArchiveOrder

	landed  map[string]*mdspec.Part // the baseline's requirements, by folded name
	claims  map[string]*claim
	keys    []string // of claims, in the order of the deltas
	renames []mdspec.Renaming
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
			return samePurpose(p, r.baseline.Section(mdspec.Purpose))
		default:
			return p.Kind == mdspec.OperationList && p.Op != mdspec.Remove && (p.Op == mdspec.Rename || p.Content() == "")
		}
	})
}

// annotate names the changes on the baseline's edit and returns a finding for each edit that none declares.
func (r *reconciler) annotate() []Mismatch {
	for _, f := range r.deltas {
		r.baselineDiff.ArchivedFrom = append(r.baselineDiff.ArchivedFrom, f.Change)
	}
	r.baselineDiff.ArchivedFrom = slices.Compact(r.baselineDiff.ArchivedFrom)
	if slices.ContainsFunc(r.deltas, func(f *File) bool { return !f.After.IsDelta() }) {
		return nil // a whole spec declares nothing in particular
	}
	var found []Mismatch
	for i := range r.baselineDiff.Changes {
		d := &r.baselineDiff.Changes[i]
		if d.Op == Unchanged || !d.IsRequirement() {
			continue
		}
		name := d.Part().Name
		if key := claimKey(d.Part()); r.claims[key] == nil && r.order.edited[key].position == 0 {
			f := finding.ArchiveMismatch.About(mdspec.Mention{Name: name, Line: d.Line},
				finding.Quote(name)+" is "+d.Op.String()+" here, but no archived delta declares that", "check that it is meant")
			f.Path = r.baselineDiff.Path
			found = append(found, Mismatch{f, name})
		}
		if d.Before != nil && r.claims[mdspec.FoldName(d.Before.Name)] != nil {
			d.Note = r.claims[mdspec.FoldName(d.Before.Name)].note
		}
	}
	return found
}
