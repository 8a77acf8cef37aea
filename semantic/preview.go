package semantic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
)

// Preview reports what archiving the delta at path would do to its baseline,
// which is nil if there is none. A delta that archive would refuse is applied
// as far as it can be, and the findings name every blocker.
//
// The new baseline is in no file, so its parts have the line numbers of the
// delta, or 0 if they do not come from there.
func Preview(path string, baseline, deltaSpec *mdspec.Spec, opts Options) *File {
	f := &File{Kind: DeltaPreview, Path: path, Location: mdspec.Locate(path), Before: baseline}
	if deltaSpec.IsDelta() {
		f.previewDelta(deltaSpec, opts)
	} else {
		f.previewWholeSpec(deltaSpec.OrEmpty(), opts)
	}
	if f.Misplaced {
		f.judgePlace(deltaSpec.OrEmpty())
	}
	f.showConflictSides(deltaSpec, func(side *mdspec.Spec) *File { return Preview(path, baseline, side, opts) })
	f.Merge.BaselineExists = baseline != nil
	f.Merge.addBlockers(finding.CountBlockers(f.Findings))
	return f
}

// judgePlace handles a file that is not where archive looks for a delta. What it says can then block nothing, but its place may.
func (f *File) judgePlace(content *mdspec.Spec) {
	const advice = "move it to specs/<capability>/spec.md in the change"
	fault := finding.UnreadByOpenSpec.At(1, "archive ignores this file", "if it belongs in the spec, "+advice)
	hasDeltaSection := slices.ContainsFunc(content.Sections, func(p *mdspec.Part) bool { return p.Kind == mdspec.OperationList && mdspec.Strict.Reads(p) })
	if !f.Ignored && (hasDeltaSection || strings.HasSuffix(f.Path, "/"+f.Change+"/specs/spec.md")) {
		fault = finding.MisplacedDelta.At(1, "archive refuses a delta in this place", advice)
	}
	f.Findings = slices.Insert(slices.DeleteFunc(f.Findings, func(x finding.Finding) bool { return x.Blocks }), 0, fault)
	f.Ignored, f.Merge.Retirable = !fault.Blocks, false
}

func (f *File) previewDelta(deltaSpec *mdspec.Spec, opts Options) {
	result := delta.Apply(f.Before, deltaSpec)
	result.Spec.Renumber(result.DeltaLine)
	f.After, f.Merge.LeftOut, f.Merge.Retirable = result.Spec, result.LeftOut, result.Retirable
	for i := range f.After.Parts() {
		f.After.Parts()[i].Op = mdspec.NoOperation // a baseline declares nothing, even under a stray delta heading
	}
	f.compare(match.Options{OldNames: result.OldNames}, opts)
	f.explainRemovals(result.Removals)
	f.Findings = slices.Concat(result.Findings, lint.AppliedDelta(deltaSpec))
	for i := range f.Findings {
		if f.Findings[i].Rule == finding.InvalidBaseline {
			f.Findings[i].Path = f.Baseline()
		}
	}
	slices.SortStableFunc(f.Findings, func(a, b finding.Finding) int { return cmp.Or(cmp.Compare(b.Severity, a.Severity), a.Line-b.Line) })
}

// previewWholeSpec handles a file in a change that declares no operations.
// One that has no requirement, or is not where a delta goes, is a note, and replaces nothing.
func (f *File) previewWholeSpec(whole *mdspec.Spec, opts Options) {
	f.After = whole
	fault := finding.NoOperations.At(1, "there is no delta section, so archive refuses this file, and it is compared here as a whole spec", `add a section such as "## ADDED Requirements"`)
	if f.Misplaced || len(whole.Requirements) == 0 {
		f.Before = nil
		fault = finding.NoOperations.At(1, "there is no delta section, so archive refuses this file", `add a section such as "## ADDED Requirements", or move it out of specs/`)
	}
	f.compare(opts.matching(), opts)
	f.Findings = append([]finding.Finding{fault}, lint.Text(whole)...)
}

// explainRemovals points each removal at the line of the delta that causes it, and adds its reason.
func (f *File) explainRemovals(removals map[*mdspec.Part]*mdspec.Removal) {
	for i := range f.Changes {
		d := &f.Changes[i]
		r := removals[d.Before]
		if r == nil {
			continue
		}
		d.Note = r.Note
		if d.Op == Removed {
			d.Line, d.Findings = r.Line, []finding.Finding{removalFinding(d.Before, r.Line)}
		}
	}
}

// CompareDeltas reports what an edit changed in a delta, and what it newly does
// to the baseline: a block that restates a requirement shows only how it differs.
func CompareDeltas(path string, baseline, before, after *mdspec.Spec, opts Options) *File {
	f := Compare(path, before, after, opts)
	was, now := Preview(path, baseline, before, opts), Preview(path, baseline, after, opts)
	f.Kind, f.Ignored, f.Merge = AppliedDeltaDiff, now.Ignored, now.Merge
	f.Merge.LeftOut = nil // the diff shows all of the delta's text
	f.Findings = finding.Subtract(now.Findings, was.Findings, nil)
	f.showEffects(was, now)
	return f
}

// showEffects replaces the diff of each newly declared block with what that block does to the baseline.
// An operation that is only a line in a list, such as a rename, has no diff yet, so one is appended.
func (f *File) showEffects(was, now *File) {
	type effect struct {
		op      Op
		target  *mdspec.Part
		renamed bool
	}
	earlier := map[effect]bool{}
	for _, d := range was.Changes {
		earlier[effect{d.Op, d.Before, d.Renamed}] = true
	}
	declared := map[int]*PartDiff{} // by line
	for i := range f.Changes {
		if d := &f.Changes[i]; d.IsRequirement() && d.After != nil {
			declared[d.Line] = d
		}
	}
	var listed []PartDiff
	for _, d := range now.Changes {
		switch own := declared[d.Line]; {
		case !d.IsRequirement() || d.Op != Modified && d.Op != Removed:
		case own != nil && (own.Op == Added || d.Op == Removed && own.Op == Modified && own.Before.Op != mdspec.Remove):
			*own = d
		case own == nil && !earlier[effect{d.Op, d.Before, d.Renamed}]:
			listed = append(listed, d)
		}
	}
	f.Changes = append(f.Changes, listed...)
}
