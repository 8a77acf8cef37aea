package render

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A converter turns the model into the types of schema.go. Unless full is set, it leaves out all wording.
type converter struct{ full bool }

func (v converter) entry(f *semantic.File) Entry {
	e := Entry{
		Outcome: NewOutcome(nil), Spec: f.Capability, Path: f.Path, OldPath: f.OldPath, ArchivedFrom: f.ArchivedFrom,
		Status: string(f.Status), BaselineExists: f.BaselineExists(), Binary: f.Binary(), Reordered: f.Reordered,
		Requirements: Requirements{
			Added: []Requirement{}, Removed: []Requirement{}, Modified: []ModifiedRequirement{}, Unchanged: []string{}, Moved: []MovedRequirement{},
		},
		Sections: []Section{}, Notes: orEmpty(f.Notes),
		Findings: convert(view.FindingsByLine(f), newFinding),
	}
	if f.Change != "" {
		e.Change, e.BaselinePath = &f.Change, f.Baseline()
	} else if len(f.ArchivedFrom) > 0 {
		e.Change = &f.ArchivedFrom[0]
	}
	if f.Kind.IsApplied() && !f.Ignored {
		e.Applies, e.DependsOn = &f.Merge.Applies, f.Merge.DependsOn
	}
	if f.Kind.IsApplied() {
		e.LeftOut = convert(f.Merge.LeftOut, func(p *mdspec.Part) Section {
			return v.section(&semantic.PartDiff{Op: semantic.Added, After: p, Line: p.Line})
		})
	}
	if v.full {
		e.LineDiff = f.LineDiff()
	}
	for i := range f.Changes {
		d := &f.Changes[i]
		if d.IsRequirement() {
			v.addRequirement(&e.Requirements, f, d)
		} else if view.IsShown(d) {
			e.Sections = append(e.Sections, v.section(d))
		}
		e.Conflicts = v.appendConflicts(e.Conflicts, d, "")
	}
	return e
}

// addRequirement puts a requirement into the list for what happened to it.
func (v converter) addRequirement(into *Requirements, f *semantic.File, d *semantic.PartDiff) {
	switch d.Op {
	case semantic.Added:
		into.Added = append(into.Added, v.wholeRequirement(d))
	case semantic.Removed:
		into.Removed = append(into.Removed, v.wholeRequirement(d))
	case semantic.Modified:
		into.Modified = append(into.Modified, v.modified(f, d))
	case semantic.MovedAway:
		into.Moved = append(into.Moved, MovedRequirement{d.Before.Name, d.MovedTo, view.ReasonsFor(d).RenamedTo, d.Side})
	case semantic.Unchanged:
		into.Unchanged = append(into.Unchanged, d.After.Name)
	}
	if d.Reordered {
		into.Reordered = append(into.Reordered, d.Part().Name)
	}
}

// appendConflicts adds a part and its children, as far as they are sides of a conflict.
func (v converter) appendConflicts(all []Conflict, d *semantic.PartDiff, parent string) []Conflict {
	if d.Side != "" {
		text := onlyIf(v.full, strings.TrimSpace(d.Part().Content()))
		all = append(all, Conflict{d.Part().Name, parent, d.Side, d.Op.String(), d.Line, text})
	}
	for i := range d.Children {
		all = v.appendConflicts(all, &d.Children[i], d.Part().Name)
	}
	return all
}

// wholeRequirement converts a requirement that was added or removed.
func (v converter) wholeRequirement(d *semantic.PartDiff) Requirement {
	r := v.requirement(d.Part())
	r.Note, r.Side = removalNote(d), d.Side
	return r
}

// wholeScenario converts a scenario that was added or removed.
func (v converter) wholeScenario(d *semantic.PartDiff) Scenario {
	s := v.scenario(d.Part())
	s.Side = d.Side
	return s
}

func removalNote(d *semantic.PartDiff) string {
	if d.Note == nil {
		return ""
	}
	return d.Note.Description()
}

func newHeadingChange(d *semantic.PartDiff) HeadingChange {
	r := view.ReasonsFor(d)
	return HeadingChange{r.WasUnder, r.NowUnder, r.LevelBefore, r.LevelAfter, r.LabelBefore, r.LabelAfter}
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
	return Scenario{Name: p.Name, Line: p.Line, Steps: convert(steps, func(s mdspec.Step) Step { return Step{s.Type, s.Text} }), Text: text}
}

func renamedFrom(d *semantic.PartDiff) string {
	if d.Renamed {
		return d.Before.Name
	}
	return ""
}

func (v converter) modified(f *semantic.File, d *semantic.PartDiff) ModifiedRequirement {
	m := ModifiedRequirement{
		Name: d.After.Name, RenamedFrom: renamedFrom(d), MovedFrom: d.MovedFrom,
		HeadingChange: newHeadingChange(d), Note: removalNote(d), Side: d.Side,
		Before: v.wording(d.Before), After: v.wording(d.After), Edits: v.edits(d),
		ScenariosAdded: []Scenario{}, ScenariosRemoved: []Scenario{}, ScenariosModified: []ModifiedScenario{},
	}
	if f.Kind.ComparesDeltas() {
		m.Operation = d.After.Op.String()
	}
	if view.Redeclared(f, d) {
		m.OperationBefore = d.Before.Op.String()
	}
	for i := range d.Children {
		switch s := &d.Children[i]; s.Op {
		case semantic.Added:
			m.ScenariosAdded = append(m.ScenariosAdded, v.wholeScenario(s))
		case semantic.Removed:
			m.ScenariosRemoved = append(m.ScenariosRemoved, v.wholeScenario(s))
		case semantic.Modified:
			m.ScenariosModified = append(m.ScenariosModified,
				ModifiedScenario{s.After.Name, renamedFrom(s), newHeadingChange(s), s.Side, v.scenario(s.Before), v.scenario(s.After), v.edits(s)})
		default:
		}
	}
	return m
}

func (v converter) edits(d *semantic.PartDiff) []Edit {
	text := func(b *mdspec.Block) string {
		if b == nil {
			return ""
		}
		return strings.TrimPrefix(b.Keyword+" ", " ") + b.Text
	}
	edits := []Edit{}
	for _, l := range d.Lines() {
		if l.Op != semantic.Unchanged && v.full {
			words := convert(l.Words, func(s semantic.Span) Span { return Span{s.Op.String(), s.Text} })
			edits = append(edits, Edit{l.Op.String(), text(l.Before), text(l.After), words})
		}
	}
	return edits
}

func (v converter) section(d *semantic.PartDiff) Section {
	text := func(p *mdspec.Part) string {
		if p == nil || !v.full {
			return ""
		} else if p.Kind == mdspec.Title {
			return strings.TrimSpace(p.Name + "\n" + p.Content())
		}
		return strings.TrimSpace(p.Content())
	}
	kind := "section"
	if k := d.Part().Kind; k <= mdspec.Purpose {
		kind = [...]string{mdspec.Section: kind, mdspec.Preamble: "preamble", mdspec.FrontMatter: "front_matter", mdspec.Title: "title", mdspec.Purpose: "purpose"}[k]
	} else if d.Duplicate {
		kind = "duplicate"
	}
	return Section{
		Name: d.Part().Name, Kind: kind, Status: d.Op.String(), RenamedFrom: renamedFrom(d), HeadingChange: newHeadingChange(d),
		Reordered: d.Reordered, Side: d.Side, Line: d.Line, Before: text(d.Before), After: text(d.After),
	}
}
