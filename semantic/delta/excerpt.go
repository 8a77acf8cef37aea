package delta

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// An Excerpter cuts a valid baseline down to what one delta concerns. Applying the delta to that
// excerpt gives the same findings, and is much faster where many deltas share a large baseline.
type Excerpter struct {
	baseline *mdspec.Spec
	// optional lists the requirements that can be left out without a change to any finding.
	optional []optionalRequirement
}

type optionalRequirement struct {
	foldedName string
	span       mdspec.Span
}

// NewExcerpter returns the Excerpter of a baseline in which lint.Validate finds no fault.
func NewExcerpter(baseline *mdspec.Spec) *Excerpter {
	e, outline := &Excerpter{baseline: baseline}, baseline.Outline
	if baseline != baseline.ReadBy(mdspec.Strict) || len(baseline.Conflicts) > 0 {
		return e // OpenSpec sees other headings than the outline has
	}
	isRequirement := func(p *mdspec.Part) bool { return p.Kind == mdspec.Requirement && mdspec.Strict.Reads(p) }
	for i := 1; i < len(outline); i++ {
		if p, next := outline[i-1], outline[i]; isRequirement(p) && isRequirement(next) {
			e.optional = append(e.optional, optionalRequirement{mdspec.FoldName(p.Name), mdspec.Span{Start: p.Span().Start, End: next.Span().Start}})
		}
	}
	return e
}

// For returns the baseline without most of the requirements that a delta does not name.
// The delta must have no missing target, since any name may then be the one that was meant.
func (e *Excerpter) For(delta *mdspec.Spec) *mdspec.Spec {
	if delta = delta.OrEmpty(); delta.UnclosedFence+delta.FalseFence > 0 {
		return e.baseline // such a fence swallows the requirements below its block
	}
	named := map[string]bool{}
	for _, at := range delta.Delta(mdspec.Lenient).Mentions() {
		named[mdspec.FoldName(at.Name)] = true
	}
	whole := e.baseline.Text
	var text strings.Builder
	// The first stays, so that the delta cannot seem to empty the spec.
	copied, keptOne := 0, false
	for _, r := range e.optional {
		if named[r.foldedName] {
			continue
		}
		if keptOne {
			text.WriteString(whole[copied:r.span.Start])
			copied = r.span.End
		}
		keptOne = true
	}
	if copied == 0 {
		return e.baseline
	}
	return mdspec.Parse(text.String() + whole[copied:])
}
