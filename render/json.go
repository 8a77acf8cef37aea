package render

import (
	"strings"
	"time"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// NewOutcome returns success, or the failure that err describes.
func NewOutcome(err error) Outcome {
	if err != nil {
		return Outcome{Error: err.Error()}
	}
	return Outcome{OK: true}
}

// NewDocument returns a report's JSON form. Below full detail it has the names and findings, and no wording.
func NewDocument(r *semantic.Report, detail Detail) Document {
	return Document{
		Outcome: NewOutcome(nil), Commit: newCommit(r.Commit),
		Specs:      convert(r.Files, converter{detail == Full}.entry),
		Changes:    convert(r.Verdicts, func(v semantic.Verdict) Verdict { return Verdict{v.Change, v.Applies, v.Deltas, v.Blockers} }),
		OtherFiles: r.OtherFiles, Untracked: orNone(r.Untracked), Notes: orNone(r.Notes),
	}
}

// NewEntry returns the JSON form of a report on one spec.
func NewEntry(r *semantic.Report, detail Detail) Entry {
	e := NewDocument(r, detail).Specs[0]
	e.Notes = append(e.Notes, r.Notes...)
	return e
}

// NewSpec returns a parsed file's JSON form.
func NewSpec(s *mdspec.Spec) Spec {
	spec := Spec{Title: s.Title(), Purpose: s.Purpose(), Requirements: convert(s.Requirements, converter{true}.requirement)}
	purpose := s.Section(mdspec.Purpose)
	for _, p := range s.Sections {
		text := strings.TrimSpace(p.Content())
		if p == purpose {
			text = strings.TrimSpace(strings.TrimPrefix(text, p.Description()))
		}
		if text != "" || p.Kind == mdspec.Section {
			spec.Sections = append(spec.Sections, Prose{p.Name, p.Line, text})
		}
	}
	return spec
}

func newCommit(c *semantic.Commit) *Commit {
	if c == nil {
		return nil
	}
	return &Commit{c.ID, c.Author, c.Email, c.Date.Format(time.RFC3339), c.Subject}
}

func convert[From, To any](from []From, f func(From) To) []To {
	to := make([]To, len(from))
	for i := range from {
		to[i] = f(from[i])
	}
	return to
}

func orNone(list []string) []string { return append([]string{}, list...) }

type converter struct{ full bool }

func (v converter) entry(f *semantic.File) Entry {
	e := Entry{
		Outcome: NewOutcome(nil), Spec: f.Capability, Path: f.Path, OldPath: f.OldPath, ArchivedFrom: f.ArchivedFrom,
		Status: string(f.Status), BaselineExists: f.BaselineExists(), Binary: f.Binary(), Reordered: f.Reordered,
		Requirements: Requirements{[]Requirement{}, []Requirement{}, []ModifiedRequirement{}, []string{}, []MovedRequirement{}},
		Sections:     []Section{}, Notes: orNone(f.Notes),
		Findings: convert(finding.Fold(f.AllFindings()), func(x finding.Finding) Finding {
			return Finding{x.ID, x.Severity.String(), x.Message, x.Path, x.Line}
		}),
	}
	if f.Change != "" {
		e.Change, e.BaselinePath = &f.Change, f.Baseline()
	} else if len(f.ArchivedFrom) > 0 {
		e.Change = &f.ArchivedFrom[0]
	}
	if f.Kind.HasOutcome() {
		e.Applies = &f.Merge.Applies
		e.LeftOut = convert(f.Merge.LeftOut, func(p *mdspec.Part) Section {
			return v.section(&semantic.PartDiff{Op: semantic.Added, After: p, Line: p.Line})
		})
	}
	if v.full {
		e.LineDiff = f.LineDiff()
	}
	for i := range f.Changes {
		if c := &f.Changes[i]; c.IsRequirement() {
			v.sort(&e.Requirements, c)
		} else if c.Op != semantic.Unchanged {
			e.Sections = append(e.Sections, v.section(c))
		}
	}
	return e
}

func (v converter) sort(into *Requirements, c *semantic.PartDiff) {
	switch c.Op {
	case semantic.Added:
		into.Added = append(into.Added, v.requirement(c.After))
	case semantic.Removed:
		r := v.requirement(c.Before)
		if c.Note != nil {
			r.Note = c.Note.Description()
		}
		into.Removed = append(into.Removed, r)
	case semantic.Modified:
		into.Modified = append(into.Modified, v.modified(c))
	case semantic.MovedAway:
		into.Moved = append(into.Moved, MovedRequirement{c.Before.Name, c.MovedTo})
	case semantic.Unchanged:
		into.Unchanged = append(into.Unchanged, c.After.Name)
	}
}

func (v converter) requirement(p *mdspec.Part) Requirement {
	return Requirement{Name: p.Name, Wording: v.wording(p), Operation: p.Op.String()}
}

func (v converter) wording(p *mdspec.Part) Wording {
	if !v.full {
		return Wording{Line: p.Line, Scenarios: []Scenario{}}
	}
	return Wording{p.Line, p.Description(), convert(p.Children, func(s mdspec.Part) Scenario { return v.scenario(&s) })}
}

func (v converter) scenario(p *mdspec.Part) Scenario {
	var steps []mdspec.Step
	var text string
	if v.full {
		steps, text = p.Steps()
	}
	return Scenario{p.Name, p.Line, convert(steps, func(s mdspec.Step) Step { return Step{s.Type, s.Text} }), text}
}

func renamedFrom(c *semantic.PartDiff) string {
	if c.Renamed {
		return c.Before.Name
	}
	return ""
}

func (v converter) modified(c *semantic.PartDiff) ModifiedRequirement {
	m := ModifiedRequirement{
		Name: c.After.Name, RenamedFrom: renamedFrom(c), MovedFrom: c.MovedFrom,
		Before: v.wording(c.Before), After: v.wording(c.After), Edits: v.edits(c),
		ScenariosAdded: []Scenario{}, ScenariosRemoved: []Scenario{}, ScenariosModified: []ModifiedScenario{},
	}
	for i := range c.Children {
		switch s := &c.Children[i]; s.Op {
		case semantic.Added:
			m.ScenariosAdded = append(m.ScenariosAdded, v.scenario(s.After))
		case semantic.Removed:
			m.ScenariosRemoved = append(m.ScenariosRemoved, v.scenario(s.Before))
		case semantic.Modified:
			m.ScenariosModified = append(m.ScenariosModified,
				ModifiedScenario{s.After.Name, renamedFrom(s), v.scenario(s.Before), v.scenario(s.After), v.edits(s)})
		default:
		}
	}
	return m
}

func (v converter) edits(c *semantic.PartDiff) []Edit {
	text := func(b *mdspec.Block) string {
		if b == nil {
			return ""
		}
		return strings.TrimPrefix(b.Keyword+" ", " ") + b.Text
	}
	edits := []Edit{}
	for _, l := range c.Lines() {
		if l.Op != semantic.Unchanged && v.full {
			words := convert(l.Words, func(s semantic.Span) Span { return Span{s.Op.String(), s.Text} })
			edits = append(edits, Edit{l.Op.String(), text(l.Before), text(l.After), words})
		}
	}
	return edits
}

func (v converter) section(c *semantic.PartDiff) Section {
	text := func(p *mdspec.Part) string {
		if p == nil || !v.full {
			return ""
		} else if p.Kind == mdspec.Title {
			return strings.TrimSpace(p.Name + "\n" + p.Content())
		}
		return strings.TrimSpace(p.Content())
	}
	kind := "section"
	if k := c.Part().Kind; k <= mdspec.Purpose {
		kind = [...]string{mdspec.Section: kind, mdspec.Preamble: "preamble", mdspec.FrontMatter: "front_matter", mdspec.Title: "title", mdspec.Purpose: "purpose"}[k]
	}
	return Section{c.Part().Name, kind, c.Op.String(), renamedFrom(c), c.Line, text(c.Before), text(c.After)}
}
