package delta

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// An Excerpter cuts a baseline down to what one delta concerns. If the baseline is valid, applying the
// delta to that excerpt gives the same findings, and is much faster where many deltas share a large baseline.
type Excerpter struct {
	baseline *mdspec.Spec
	// plain lists the requirements that have no section after them, and so can be left out alone.
	plain []plainRequirement
}

type plainRequirement struct {
	foldedName string
	span       mdspec.Span
}

// NewExcerpter returns the Excerpter of a baseline.
func NewExcerpter(baseline *mdspec.Spec) *Excerpter {
	e, outline := &Excerpter{baseline: baseline}, baseline.OrEmpty().Outline
	if baseline.OrEmpty() != baseline.ReadBy(mdspec.Strict) {
		return e // OpenSpec sees other headings than the outline has
	}
	isRequirement := func(p *mdspec.Part) bool { return p.Kind == mdspec.Requirement && mdspec.Strict.Reads(p) }
	for i := 1; i < len(outline); i++ {
		if p, next := outline[i-1], outline[i]; isRequirement(p) && isRequirement(next) {
			e.plain = append(e.plain, plainRequirement{mdspec.FoldName(p.Name), mdspec.Span{Start: p.Span().Start, End: next.Span().Start}})
		}
	}
	return e
}

// For returns the baseline without most of the requirements that a delta does not name.
// The delta must have no missing target, since any name may then be the one that was meant.
func (e *Excerpter) For(delta *mdspec.Spec) *mdspec.Spec {
	named := map[string]bool{}
	for _, at := range delta.Delta(mdspec.Lenient).Mentions() {
		named[mdspec.FoldName(at.Name)] = true
	}
	whole := e.baseline.OrEmpty().Text
	var text strings.Builder
	copied, keptOne := 0, false // one stays, so that the delta cannot seem to empty the spec
	for _, r := range e.plain {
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
