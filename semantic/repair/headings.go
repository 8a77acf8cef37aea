package repair

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
)

// This file mends the headings of a file, so that OpenSpec reads it as its author meant.

// A layout is the one repair of all that is wrong with a file's headings.
type layout struct {
	repair *finding.Repair
	// left has the faults that the repaired file still has.
	left []finding.Finding
	// obstacle says why there is no repair, if the finding's advice does not.
	obstacle string
}

// mendLayout gives a finding the repair of its file's headings, if that removes it.
func (a *adviser) mendLayout(f finding.Finding) finding.Finding {
	d := a.own
	if f.Path == a.baseline.path {
		d = a.baseline
	}
	l := a.layoutOf(d)
	if l.obstacle != "" && f.Severity == finding.Error {
		f.Details = append(f.Details, "git specdiff fix leaves this, as "+l.obstacle)
	}
	if f.Line > 0 && !slices.ContainsFunc(l.left, func(left finding.Finding) bool { return left.Fact == f.Fact }) {
		f.Repair = l.repair
	}
	return f
}

func (a *adviser) layoutOf(d document) layout {
	l, known := a.layouts[d.path]
	if known || d.Spec == nil || !d.editable() {
		return l
	}
	isBaseline := d.path == a.baseline.path
	switch edits := d.respellHeadings(isBaseline); {
	case len(edits) > 0:
		l.repair = newRepair("write the headings as OpenSpec reads them", edits...)
	case isBaseline:
		l = d.arrangeBaseline(a.Capability)
	case !d.IsDelta():
		l = a.wholeSpecAsDelta()
	}
	if l.repair != nil {
		result := edited(d.Spec, l.repair.Edits...)
		if l.left = lint.AppliedDelta(result); isBaseline {
			l.left = append(lint.Baseline(result), lint.Validate(result)...)
		}
	}
	a.layouts[d.path] = l
	return l
}

// respellHeadings rewrites the English headings that have the wrong level or spelling. Another language is a choice, and stays.
func (d document) respellHeadings(isBaseline bool) (edits []finding.Edit) {
	parts := d.Parts()
	for i := range parts {
		p, heading := &parts[i], ""
		label, name, _ := strings.Cut(p.Name, ":")
		switch {
		case p.Op == mdspec.Rename && p.Kind == mdspec.Requirement && !isBaseline:
			edits = append(edits, d.spellOutRename(p)...)
		case p.LooksLikeRequirement():
			if strings.EqualFold(label, "Requirement") {
				heading = delta.Heading(strings.TrimSpace(name))
			}
		case p.Kind == mdspec.Requirement || p.Kind == mdspec.Scenario:
			heading = partHeading(p)
		case isBaseline:
			heading = baselineHeading(p)
		case p.Kind == mdspec.OperationList || i+1 < len(parts) && parts[i+1].Kind == mdspec.Requirement || strings.Contains(p.Body, "Requirement:"):
			if op := operationMeant(p.Name); op != mdspec.NoOperation && (p.Kind != mdspec.OperationList || !mdspec.Strict.Reads(p)) {
				heading = "## " + op.String() + " Requirements"
			}
		}
		if heading != "" && !strings.HasPrefix(p.Text+"\n", heading+"\n") {
			edits = append(edits, d.replace(p.HeadingSpan(), heading))
		}
	}
	return edits
}

// partHeading returns the right form of an English requirement or scenario heading that OpenSpec does not read, or "".
func partHeading(p *mdspec.Part) string {
	switch {
	case mdspec.Strict.Reads(p):
	case strings.EqualFold(p.Label, "Requirement"):
		return delta.Heading(p.Name)
	case strings.EqualFold(p.Label, "Scenario"):
		return "#### Scenario: " + p.Name
	}
	return ""
}

// baselineHeading returns the right form of a Purpose or Requirements heading that OpenSpec does not read, or "".
func baselineHeading(p *mdspec.Part) string {
	for kind, name := range map[mdspec.Kind]string{mdspec.Purpose: "Purpose", mdspec.RequirementList: "Requirements"} {
		if (p.Kind == kind && !mdspec.Strict.Reads(p) || p.Kind == mdspec.Section && p.Level == 2) && oneSlipApart(p.Name, name) {
			return "## " + name
		}
	}
	return ""
}

// operationMeant reads a heading such as "Added", "MODIFED Requirements" or "UPDATED Requirement".
func operationMeant(heading string) mdspec.Operation {
	word, rest, _ := strings.Cut(strings.ToUpper(strings.Trim(heading, "*: ")), " ")
	if rest != "" && !oneSlipApart(rest, "Requirements") {
		return mdspec.NoOperation
	}
	synonyms := [...][]string{mdspec.Add: {"ADD", "NEW"}, mdspec.Modify: {"MODIFY", "UPDATED", "CHANGED"}, mdspec.Remove: {"DELETED"}, mdspec.Rename: nil}
	for op := mdspec.Add; op <= mdspec.Rename; op++ {
		if oneSlipApart(word, op.String()) || slices.Contains(synonyms[op], word) {
			return op
		}
	}
	return mdspec.NoOperation
}

var arrow = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\s*(?:→|⇒|-+>|=>)\s*`)
})

// spellOutRename turns "### Requirement: Old → New" into a FROM line and a TO line. If it has scenarios, it is a MODIFIED block as well.
func (d document) spellOutRename(p *mdspec.Part) []finding.Edit {
	names := arrow().Split(p.Name, -1)
	for i, name := range names {
		for _, quote := range []string{"`", `"`} {
			if strings.Count(name, quote) == 2 && strings.HasPrefix(name, quote) && strings.HasSuffix(name, quote) {
				names[i] = strings.Trim(name, quote)
			}
		}
		names[i] = strings.TrimPrefix(names[i], "Requirement: ")
	}
	if len(names) != 2 || slices.Contains(names, "") {
		return nil
	}
	var renaming delta.Operations
	renaming.Rename(names[0], names[1])
	lines := renaming[mdspec.Rename][0]
	if len(p.Children) == 0 {
		if p.Description() != "" && !strings.HasPrefix(p.Body, "\n") {
			lines += "\n"
		}
		return []finding.Edit{d.replace(p.HeadingSpan(), lines)}
	}
	return []finding.Edit{d.replace(p.Span(), lines), d.declare(delta.Operations{mdspec.Modify: {delta.Retitle(p.Text, names[1])}})}
}

// wholeSpecAsDelta declares the requirements of a spec that stands in the place of a delta. Where there is a baseline they become
// MODIFIED blocks, less those that say nothing new. The usual repairs then deal with any that is new, mistyped or stale.
func (a *adviser) wholeSpecAsDelta() layout {
	heading, requirements := "## ADDED Requirements", a.own.Entries(mdspec.Strict)
	if len(requirements) == 0 || len(requirements) < len(a.own.Requirements) {
		return layout{}
	}
	if a.baseline.Spec != nil {
		heading = "## MODIFIED Requirements"
	}
	var edits, unchanged []finding.Edit
	for i, e := range requirements {
		switch {
		case i > 0 && e.Section == requirements[i-1].Section:
		case e.Section != nil && e.Section.Kind == mdspec.RequirementList:
			edits = append(edits, a.own.replace(e.Section.HeadingSpan(), heading))
		case e.Section == nil || e.Section.Kind == mdspec.Purpose:
			edits = append(edits, a.own.insert(e.Start, heading))
		default:
			return layout{obstacle: "it cannot tell what to do with the requirements under " + finding.Quote(e.Section.Name)}
		}
		if current := a.baseline.Entry(e.Name); current.Part != nil && e.Wording() == e.Text && semantic.Alike(current.Part, e.Part) {
			unchanged = append(unchanged, a.own.remove(e.WholeSpan()))
		}
	}
	omitted := slices.IndexFunc(a.baseline.OrEmpty().Requirements, func(p *mdspec.Part) bool { return a.own.Requirement(p.Name) == nil })
	switch {
	case len(unchanged) > 0 && omitted >= 0:
		return layout{obstacle: "the file restates the baseline without " + finding.Quote(a.baseline.Requirements[omitted].Name) + ", which it may mean to remove"}
	case len(unchanged) == len(requirements):
		return layout{obstacle: "the file has just the baseline's requirements"}
	case a.baseline.Spec != nil && !a.HasHistory():
		return layout{obstacle: "only the whole git history tells whether the file would undo an edit"}
	}
	return layout{repair: newRepair("turn the spec into a delta", append(edits, unchanged...)...)}
}
