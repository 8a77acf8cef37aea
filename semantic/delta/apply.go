// Package delta applies a delta to a baseline as OpenSpec's archive does, and finds what blocks that.
//
// It does no I/O, and compares wording only to find what a wrong name meant. It writes text only through the editor of mdspec.
package delta

import (
	"slices"
	"sort"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A Result is a baseline with a delta applied to it.
type Result struct {
	// Text is the content of the new baseline. Outside the edited requirements it has the old one's bytes.
	Text string
	// Spec is Text, parsed.
	Spec *mdspec.Spec
	// Origins lists, in order, the stretches of Text that come from the delta.
	Origins []Origin
	// Findings holds the blockers, and the operations that would do nothing.
	// Those of the rule invalid-baseline have lines of the baseline.
	Findings []finding.Finding
	// OldNames gives the old name of each renamed requirement by its new one.
	OldNames map[string]string
	// Removals gives, for each requirement of the baseline that is gone or replaced, the operation that removed it.
	Removals map[*mdspec.Part]*mdspec.Removal
	// LeftOut holds the parts of the delta whose text does not reach the baseline.
	LeftOut []*mdspec.Part
	// Retirable reports that the blocker spec-emptied does not hold for a change that may retire capabilities.
	Retirable bool
}

// An Origin says that some lines of the result were written from a line of the delta on.
type Origin struct{ FirstLine, LastLine, DeltaLine int }

// Applies reports whether archive would accept the delta.
func (r Result) Applies() bool { return !finding.AnyBlocks(r.Findings) }

// Blockers returns the findings for which archive would refuse the delta.
func (r Result) Blockers() []finding.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f finding.Finding) bool { return !f.Blocks })
}

// DeltaLine returns the line of the delta that a line of the result comes from, or 0 if it is the baseline's.
func (r Result) DeltaLine(line int) int {
	i := sort.Search(len(r.Origins), func(i int) bool { return r.Origins[i].LastLine >= line })
	if i == len(r.Origins) || line < r.Origins[i].FirstLine {
		return 0
	}
	return r.Origins[i].DeltaLine + line - r.Origins[i].FirstLine
}

// Apply applies a delta to a baseline, which is nil if there is none. The findings
// cover archive's checks of the delta, its operations, and its checks of the whole result.
// If an operation fails, the text is what the author most likely meant, so that there is something to show.
func Apply(baseline, delta *mdspec.Spec) Result {
	delta = delta.OrEmpty()
	renames := searchRenames(baseline, delta)
	strict := applyOperations(baseline, delta, mdspec.Strict, renames)
	strict.checkFiles()
	r := Result{Findings: strict.findings, OldNames: map[string]string{}, Removals: map[*mdspec.Part]*mdspec.Removal{}}
	if !delta.IsUTF8Text() {
		r.Findings = []finding.Finding{finding.NoOperations.At(1, "the file is not UTF-8 text, so archive finds no operation in it", "save it as UTF-8")}
	}
	a, operationsApply := strict, r.Applies()
	// With an invalid baseline, archive does not get as far as a result.
	if !slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Rule == finding.InvalidBaseline }) {
		r.write(a, delta)
		r.validate(a)
	}
	if !operationsApply {
		a = applyOperations(baseline, delta, mdspec.Lenient, renames)
		r.write(a, delta)
	}
	for _, s := range a.slots {
		if s.removal != nil {
			r.Removals[s.original.Part] = s.removal
		} else if s.original != nil && s.name != s.original.Name {
			r.OldNames[s.name] = s.original.Name
		}
	}
	for _, replaced := range a.replaced {
		if replaced.From.Name != replaced.Block.Name {
			r.OldNames[replaced.Block.Name] = replaced.From.Name
		}
	}
	r.LeftOut = a.leftOut(delta)
	return r
}

// write edits the baseline to hold the applier's slots, and sets Text, Spec and Origins.
func (r *Result) write(a *applier, delta *mdspec.Spec) {
	editor := a.baseline.Edit()
	var edits []*mdspec.Edit
	var deltaLines []int
	track := func(edit *mdspec.Edit, deltaLine int) {
		edits, deltaLines = append(edits, edit), append(deltaLines, deltaLine)
	}
	list, end := a.baseline.OrEmpty().List(a.dialect)
	if purpose := delta.Section(mdspec.Purpose); a.baseline == nil && purpose != nil {
		track(editor.Insert(end, purpose.Text), purpose.Line)
	}
	if list == nil && (len(a.slots) == 0 || a.slots[0].original == nil) {
		editor.Insert(end, "## Requirements")
	}
	for _, s := range a.slots {
		if s.original == nil {
			track(editor.Insert(end, s.text), s.line)
			continue
		}
		end = max(end, s.original.End)
		if s.removal != nil {
			editor.Remove(s.original.Span)
		} else if s.line != 0 {
			track(editor.Replace(s.original.WholeSpan(), s.text), s.line)
		}
	}
	r.Text = editor.Apply()
	r.Spec = mdspec.Parse(r.Text)
	r.Origins = make([]Origin, len(edits))
	for i, edit := range edits {
		r.Origins[i] = Origin{edit.FirstLine, edit.LastLine, deltaLines[i]}
	}
}
