package delta

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
)

// This file has the checks that archive makes after it has applied a delta, on the whole new spec.

// validate adds the faults of the new spec. A line of the delta that has a blocker already gets no other.
func (r *Result) validate(a *applier) {
	faults := lint.IncompleteRequirements(r.Spec)
	if len(faults) > 0 && !slices.ContainsFunc(a.slots, func(s *slot) bool { return s.removal == nil }) {
		faults = nil // it has no requirement. Unless the delta removes some, the delta has a blocker already.
		if len(a.delta.Removed) > 0 {
			r.refuseEmptySpec(a)
		}
	}
	if a.baseline != nil { // a new spec gets a placeholder
		faults = append(faults, lint.MissingPurpose(r.Spec)...)
	}
	if len(faults) == 0 {
		return
	}
	oldFaults := lint.Validate(a.baseline)
	for _, fault := range faults {
		line := r.DeltaLine(fault.Line)
		old := slices.IndexFunc(oldFaults, func(f finding.Finding) bool { return f.Fact == fault.Fact })
		switch {
		case old >= 0 && (line == 0 || !a.restates(line)):
			r.Findings = append(r.Findings, inBaseline(oldFaults[old]))
			oldFaults = slices.Delete(oldFaults, old, old+1)
		case !slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Rule == finding.IncompleteRequirement && f.Line == line }):
			r.Findings = append(r.Findings, finding.IncompleteRequirement.About(mdspec.Mention{Name: fault.Subject, Line: max(line, 1)}, fault.Fact, fault.Advice))
		}
	}
}

// restates reports whether a line of the delta is in an ADDED or MODIFIED block.
func (a *applier) restates(line int) bool {
	return slices.ContainsFunc(slices.Concat(a.delta.Added, a.delta.Modified), func(e mdspec.Entry) bool {
		return line >= e.Line && line <= e.Line+lineBreaks(e.Whole)
	})
}

// inBaseline words a fault of the baseline as a blocker of the delta.
func inBaseline(fault finding.Finding) finding.Finding {
	fault.Message = "archive refuses to update this baseline: " + fault.Message
	return fault
}

// refuseEmptySpec blocks a delta that leaves no requirement, and says whether retiring the capability would do.
func (r *Result) refuseEmptySpec(a *applier) {
	fact, advice := "the spec would be left with no requirement", `to delete it, set "retire_capabilities: true" and a "schema" in the change's .openspec.yaml`
	switch prose := firstProseLine(a.baseline); {
	case a.baseline == nil:
		fact, advice, r.Retirable = "this capability has no baseline, and the delta only removes", "delete the delta", true
	case !slices.ContainsFunc(a.slots, func(s *slot) bool { return s.removal != nil }):
		advice = "add one, or delete the delta"
	case prose.Number > 0:
		fact += ", and archive does not retire one that has other text, such as " + finding.Quote(prose.Title())
		advice = "move that text into the Purpose, or delete the spec by hand"
	default:
		r.Retirable = true
	}
	r.Findings = append(r.Findings, finding.SpecEmptied.At(a.delta.Removed[0].Line, fact, advice))
}
