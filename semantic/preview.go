package semantic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Preview reports what archiving the delta at path would do to its baseline,
// which is nil if there is none. A delta that archive would refuse is applied
// as far as it can be, and the findings name every blocker.
func Preview(path string, baseline, delta *mdspec.Spec, opts Options) *File {
	f := &File{Path: path, Location: mdspec.Locate(path), Before: baseline, Merge: &Merge{BaselineExists: baseline != nil}}
	if !delta.IsDelta() {
		return f.asWholeSpec(delta, opts)
	}
	m := merge(baseline, delta, mdspec.Strict)
	f.Merge.Applies, f.Findings = m.applies(), m.findings
	if !m.applies() {
		m = merge(baseline, delta, mdspec.Lenient)
	}
	f.After = m.result(delta)
	f.compare(matcher{renamed: m.renames()}, opts)
	f.placeRemovals(m)
	f.Merge.LeftOut = m.leftOut(delta)
	f.Findings = slices.Concat(f.Findings, condense(slices.Concat(checkText(delta), checkHeadings(delta, true), checkPlaces(delta, true), checkMentions(delta))))
	if f.Misplaced {
		f.refuse(MisplacedDelta, "archive ignores a delta in this place; move it to specs/<capability>/spec.md in the change")
	}
	for i := range f.Findings {
		if f.Findings[i].Rule == InvalidBaseline {
			f.Findings[i].Path = f.Baseline()
		}
	}
	slices.SortStableFunc(f.Findings, func(a, b Finding) int { return cmp.Or(cmp.Compare(b.Severity, a.Severity), a.Line-b.Line) })
	return f
}

func (f *File) refuse(r *Rule, message string) {
	f.Merge.Applies = false
	f.Findings = append(f.Findings, Finding{Rule: r, Line: 1, Message: message})
}

// asWholeSpec handles a file in a change that declares no operations.
func (f *File) asWholeSpec(whole *mdspec.Spec, opts Options) *File {
	if f.After = whole; f.Misplaced && len(whole.Requirements) == 0 {
		f.Before, f.Merge.Applies = nil, true
		f.Findings = []Finding{{Rule: UnreadByOpenSpec, Line: 1, Message: "archive merges only specs/<capability>/spec.md; move this text there if it belongs in the spec"}}
	} else {
		f.refuse(NoOperations, `there is no delta section, so archive refuses this file, and it is compared here as a whole spec; use "## ADDED Requirements" and its kin`)
	}
	f.compare(matcher{guess: !opts.NoRenames}, opts)
	f.Findings = append(f.Findings, checkText(whole)...)
	return f
}

// checkMentions finds the removals and renames that are written in a form that archive skips.
func checkMentions(delta *mdspec.Spec) []Finding {
	read := map[int]bool{}
	for _, at := range delta.Delta(mdspec.Strict).Mentions() {
		read[at.Line] = true
	}
	for _, p := range delta.Requirements {
		read[p.Line] = true // checkHeadings speaks of these
	}
	var found []Finding
	for _, at := range delta.Delta(mdspec.Lenient).Mentions() {
		if !read[at.Line] {
			found = append(found, about(UnreadByOpenSpec, at, "OpenSpec 1.13.2 does not read the line that names "+quote(at.Name)+
				"; write \"- `### Requirement: <name>`\", with FROM: or TO: after the dash for a rename"))
		}
	}
	return found
}

func (m *merger) renames() map[string]string {
	renamed := map[string]string{}
	for _, s := range m.slots {
		if s.origin != nil && s.removal == nil && s.name != s.origin.Name {
			renamed[s.name] = s.origin.Name
		}
	}
	return renamed
}

// placeRemovals points each removal at the line of the delta that causes it, and adds its reason.
func (f *File) placeRemovals(m *merger) {
	removals := map[*mdspec.Part]*mdspec.Removal{}
	for _, s := range m.slots {
		if s.removal != nil {
			removals[s.origin.Part] = s.removal
		}
	}
	for i := range f.Changes {
		c := &f.Changes[i]
		if r := removals[c.Before]; r != nil {
			if c.Note = r.Note; c.Op == Removed {
				c.Line, c.Findings = r.Line, []Finding{removal(c.Before, r.Line)}
			}
		}
	}
}

// leftOut returns the parts of the delta whose text does not reach the merged spec.
func (m *merger) leftOut(delta *mdspec.Spec) []*mdspec.Part {
	used := map[int]bool{} // by line
	for _, e := range slices.Concat(m.delta.Added, m.delta.Modified) {
		for line := e.Line; line <= e.Line+countLines(e.Whole); line++ {
			used[line] = true
		}
	}
	for _, r := range m.delta.Removed {
		for line := r.Line; line <= r.Line+countLines(r.Note.Text); line++ {
			used[line] = true
		}
	}
	for _, r := range m.unused {
		used[r.Line] = false
	}
	for _, r := range m.delta.Renamed {
		used[r.From.Line], used[r.To.Line] = true, true
	}
	return slices.DeleteFunc(slices.Clone(delta.Outline), func(p *mdspec.Part) bool {
		if p.Kind == mdspec.OperationList {
			for i, line := range strings.Split(p.Text, "\n")[1:] {
				if !used[p.Line+1+i] && strings.Trim(line, "-=* \t") != "" {
					return false
				}
			}
			return true
		}
		return used[p.Line] || p.Kind == mdspec.Purpose && m.baseline == nil
	})
}

// CompareDeltas reports what an edit changed in a delta, and what it newly does
// to the baseline: a block that restates a requirement shows only how it differs.
func CompareDeltas(path string, baseline, before, after *mdspec.Spec, opts Options) *File {
	f := Compare(path, before, after, opts)
	was, now := Preview(path, baseline, before, opts), Preview(path, baseline, after, opts)
	f.Merge = &Merge{Applies: now.Merge.Applies, BaselineExists: baseline != nil}
	f.Findings = without(now.Findings, was.Findings, nil)
	f.showEffects(was, now)
	return f
}

// showEffects puts what a new operation does in the place of its bare declaration.
// One that is a line in a list, as a rename is, has no change of its own, and gets one.
func (f *File) showEffects(was, now *File) {
	type effect struct {
		op      Op
		target  *mdspec.Part
		renamed bool
	}
	earlier := map[effect]bool{}
	for _, c := range was.Changes {
		earlier[effect{c.Op, c.Before, c.Renamed}] = true
	}
	declared := map[int]*Change{} // by line
	for i := range f.Changes {
		if c := &f.Changes[i]; c.IsRequirement() && c.After != nil {
			declared[c.Line] = c
		}
	}
	var listed []Change
	for _, c := range now.Changes {
		switch own := declared[c.Line]; {
		case !c.IsRequirement() || c.Op != Modified && c.Op != Removed:
		case own != nil && (own.Op == Added || c.Op == Removed && own.Op == Modified && own.Before.Op != mdspec.Remove):
			*own = c
		case own == nil && !earlier[effect{c.Op, c.Before, c.Renamed}]:
			listed = append(listed, c)
		}
	}
	f.Changes = append(f.Changes, listed...)
}

// Judge returns the verdict on each change, from the previews of its deltas.
func Judge(changes []string, previews []*File) []Verdict {
	verdicts := make([]Verdict, len(changes))
	byChange := map[string]*Verdict{}
	for i, change := range changes {
		verdicts[i], byChange[change] = Verdict{Change: change, Applies: true}, &verdicts[i]
	}
	for _, f := range previews {
		v := byChange[f.Change]
		v.Deltas++
		v.Applies = v.Applies && f.Merge.Applies
		for _, finding := range f.Findings {
			if finding.Blocks {
				v.Blockers++
			}
		}
	}
	return verdicts
}
