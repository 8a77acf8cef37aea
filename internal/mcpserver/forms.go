package mcpserver

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A form is one way to give an answer. A tool offers its forms from the longest to the shortest.
type form[A any] struct {
	answer A
	lacks  loss
}

// A loss is what a form leaves out of the answer that was asked for.
type loss uint8

const (
	nothing loss = iota
	// copies is what an answer says twice, and what did not change.
	copies
	wording
)

// whole returns the forms of an answer that has only one.
func whole[A any](answer A) []form[A] { return []form[A]{{answer, nothing}} }

// formsOf returns the forms of an answer that holds entries. at gives it at a level of detail, and shorten takes the copies out of that.
func formsOf[A any](summary bool, at func(render.Detail) A, shorten func(A) A) []form[A] {
	short := at(render.Summary)
	if summary {
		return []form[A]{{short, nothing}, {shorten(short), copies}}
	}
	full := at(render.Full)
	return []form[A]{{full, nothing}, {shorten(full), copies}, {shorten(short), wording}}
}

// withoutCopies returns entries that give each edit once. It leaves out the line diff, the whole texts
// before and after an edit, the names of unchanged requirements, and what findings repeat of the edits.
func withoutCopies(entries []render.Entry) []render.Entry {
	return edited(entries, func(e *render.Entry) {
		e.LineDiff, e.Requirements.Unchanged = "", []string{}
		e.Findings = slices.DeleteFunc(withoutRepairEdits(e.Findings), func(f render.Finding) bool { return f.Rule == finding.ScenarioRemoved.ID })
		for i, f := range e.Findings {
			if f.Rule == finding.StaleDelta.ID {
				e.Findings[i].Details = nil
			}
		}
		e.Requirements.Modified = edited(e.Requirements.Modified, func(m *render.ModifiedRequirement) {
			m.Before = render.Wording{Line: m.Before.Line, Scenarios: []render.Scenario{}}
			m.After = render.Wording{Line: m.After.Line, Scenarios: []render.Scenario{}}
			m.Edits = wordsOnly(m.Edits)
			m.ScenariosModified = edited(m.ScenariosModified, func(s *render.ModifiedScenario) {
				s.Before = render.Scenario{Name: s.Before.Name, Line: s.Before.Line, Steps: []render.Step{}}
				s.After = render.Scenario{Name: s.After.Name, Line: s.After.Line, Steps: []render.Step{}}
				s.Edits = wordsOnly(s.Edits)
			})
		})
	})
}

// withoutRepairEdits leaves each repair with only its summary. One that lost some of its edits to a cut would do harm.
func withoutRepairEdits(findings []render.Finding) []render.Finding {
	return edited(findings, func(f *render.Finding) {
		if f.Repair != nil {
			f.Repair = &render.Repair{Summary: f.Repair.Summary, Edits: []render.TextEdit{}}
		}
	})
}

// wordsOnly leaves out the two versions of each line whose words spell them both.
func wordsOnly(edits []render.Edit) []render.Edit {
	return edited(edits, func(e *render.Edit) {
		if len(e.Words) > 0 {
			e.Before, e.After = "", ""
		}
	})
}

// edited returns a copy of a list, with an edit made to each item.
func edited[T any](items []T, edit func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		edit(&items[i])
	}
	return items
}
