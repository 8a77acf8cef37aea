package repair

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
	"github.com/git-specdiff/git-specdiff/semantic/stale"
)

// This file moves a block, or a whole delta, to the capability that it belongs to.

// inOtherCapability names the other baselines that have the requirement, and moves a block that is an edit of just one of them.
func (s *search) inOtherCapability() bool {
	var names, likely []string
	for _, path := range s.Baselines(s.Root) {
		if namesake := s.Read(path).Requirement(s.Subject); namesake != nil && path != s.baseline.path {
			names = append(names, mdspec.Locate(path).Capability)
			if s.block.Part != nil && isVersionOf(s.block.Part, namesake) {
				likely = append(likely, names[len(names)-1])
			}
		}
	}
	if len(likely) != 1 {
		return len(names) > 0 && s.conclude("that name is in "+strings.Join(names, " and ")+", so check whether this belongs in a delta of that spec", nil)
	}
	advice := "it is in the spec " + likely[0] + ", so move the block to a delta of that spec"
	if s.baseline.Spec == nil && oneSlipApart(s.Capability, likely[0]) {
		return s.conclude("did you mean the capability "+likely[0]+"?", s.moveDelta(likely[0]))
	} else if s.baseline.Spec == nil && len(s.operations.Added) > 0 && s.own.Section(mdspec.Purpose) == nil {
		return s.conclude(advice+", with the ADDED ones unless they are to start a capability", nil)
	}
	destination, baseline := s.deltaFor(likely[0])
	text, clean := s.caughtUp(s.block, s.Subject, baseline)
	switch {
	case !clean:
		return s.conclude(advice+", and merge in the edits that it has had since", nil)
	case !destination.editable() || destination.Requirement(s.Subject) != nil:
		return s.conclude(advice, nil)
	}
	return s.conclude(advice, newRepair("move the block to "+likely[0], s.own.remove(s.block.WholeSpan()), destination.declare(delta.Operations{mdspec.Modify: {text}})))
}

// deltaFor returns the change's delta for another capability, and that one's baseline.
func (a *adviser) deltaFor(capability string) (document, *mdspec.Spec) {
	at := a.Location
	at.Capability = capability
	return open(a, at.Delta()), a.Read(at.Baseline())
}

// caughtUp merges a block with the edits that its requirement had on its way into another baseline.
// Once the block is there, the check for staleness knows only that baseline's history.
func (a *adviser) caughtUp(block mdspec.Entry, target string, baseline *mdspec.Spec) (text string, clean bool) {
	base, current := a.FirstSeen(a.Path).Entry(target), baseline.Entry(target)
	if base.Part == nil && a.baseline.Spec == nil {
		base = a.LastVersion(a.baseline.path).Entry(target)
	}
	seen := base.Wording()
	if track := a.track(target); seen == "" && track != nil {
		seen = lastVersion(track, target)
	}
	if seen == "" || current.Part == nil || seen == current.Wording() {
		return block.Wording(), true
	}
	merged := merge.Requirement(block.Wording(), seen, current.Wording())
	return strings.TrimSuffix(merged.Text(merge.Markers{}), "\n"), merged.Clean()
}

// RenamedCapability returns a finding on a delta that would bring back a capability which now has another name.
// Archive accepts such a delta if it only adds. One that has a Purpose is meant to start a capability.
func RenamedCapability(p Project, f *semantic.File) (found []finding.Finding) {
	if f.Kind != semantic.DeltaPreview || f.Misplaced || f.BaselineExists() || !f.Merge.Applies {
		return nil
	}
	a := newAdviser(p, f)
	if a.own.Section(mdspec.Purpose) != nil && a.FirstSeen(f.Path) == nil {
		return nil
	}
	if successor := a.successor(); successor != "" {
		renamed := finding.At(1, "archive would bring back the capability "+f.Capability, adviceOnSuccessor(successor))
		renamed.Path, renamed.Repair = f.Path, a.moveDelta(successor)
		found = append(found, renamed)
	}
	return found
}

func adviceOnSuccessor(capability string) string {
	return "its requirements are now in " + capability + ", so move the delta there"
}

// successor returns the capability that has most of the requirements of the delta's deleted baseline, or "".
// If they were shared out among several, there is none.
func (a *adviser) successor() string {
	if a.baseline.Spec != nil {
		return ""
	}
	former := a.LastVersion(a.baseline.path)
	if former == nil {
		return ""
	}
	heir := ""
	for _, path := range a.Baselines(a.Root) {
		inherited := 0
		for _, p := range former.Requirements {
			if namesake := a.Read(path).Requirement(p.Name); namesake != nil && isVersionOf(p, namesake) {
				inherited++
			}
		}
		if inherited > 0 && (heir != "" || 2*inherited < len(former.Requirements)) {
			return ""
		} else if inherited > 0 {
			heir = mdspec.Locate(path).Capability
		}
	}
	return heir
}

// moveDelta returns the repair that moves the whole delta to another capability, or nil if that takes a person.
func (a *adviser) moveDelta(capability string) *finding.Repair {
	destination, baseline := a.deltaFor(capability)
	sections := a.own.Chapters()
	if !a.own.editable() || !destination.editable() || len(sections) == 0 {
		return nil
	}
	var merges []finding.Edit
	for _, block := range stale.Blocks(a.own.Spec, baseline) {
		text, clean := a.caughtUp(block.Entry, block.Target, baseline)
		wasRemoved := baseline.Requirement(block.Target) == nil && a.LastVersion(a.baseline.path).Requirement(block.Target) != nil
		if !clean || wasRemoved { // once the block is there, nothing tells it from a new requirement
			return nil
		}
		merges = append(merges, a.own.replace(block.WordingSpan(), text))
	}
	moved, summary := edited(a.own.Spec, merges...), "move the delta to "+capability
	if destination.Spec == nil {
		return newRepair(summary, a.own.replace(mdspec.Span{End: len(a.own.Text)}, ""), destination.replace(mdspec.Span{}, moved.Text))
	}
	var operations delta.Operations
	for _, s := range moved.Chapters() {
		if s.Kind != mdspec.OperationList || s.Op <= mdspec.Modify && s.Description() != "" {
			return nil // prose would become part of a requirement there
		}
		operations[s.Op] = append(operations[s.Op], s.Below)
	}
	return newRepair(summary, a.own.remove(mdspec.Span{Start: sections[0].Whole.Start, End: len(a.own.Text)}), destination.declare(operations))
}
