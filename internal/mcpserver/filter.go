package mcpserver

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A filter holds the arguments that narrow a report. Verdicts stay those on whole changes.
type filter struct {
	Spec        string `json:"spec,omitempty" jsonschema:"only this capability"`
	Requirement string `json:"requirement,omitempty" jsonschema:"only the requirement with this name"`
	Summary     bool   `json:"summary,omitempty" jsonschema:"only names and findings, no wording"`
}

func (f filter) apply(report *semantic.ChangeReport) {
	items := len(report.Files) + len(report.Faults)
	report.Faults = slices.DeleteFunc(report.Faults, f.excludes)
	report.Files = slices.DeleteFunc(report.Files, func(file *semantic.File) bool { return f.excludesFile(file.Path) })
	if f.Requirement != "" {
		// Unlike diff --requirement, this keeps one that is unchanged or has only a finding, so that an agent can tell those from a wrong name.
		report.NarrowToRequirement(f.Requirement)
	}
	if items > 0 && len(report.Files)+len(report.Faults) == 0 {
		report.Notes = append(report.Notes, nothingMatches)
	}
}

func (f filter) applyToCheck(c *semantic.Check) {
	items := len(c.Findings)
	c.Findings = slices.DeleteFunc(c.Findings, f.excludes)
	if items > 0 && len(c.Findings) == 0 {
		c.Notes = append(c.Notes, nothingMatches)
	}
}

const nothingMatches = "nothing here has that spec or requirement; leave them out to see the names"

func (f filter) excludesFile(path string) bool {
	return f.Spec != "" && mdspec.Locate(path).Capability != f.Spec
}

func (f filter) excludes(x finding.Finding) bool {
	return f.excludesFile(x.Path) || f.Requirement != "" && !semantic.IsAbout(x, f.Requirement)
}

func (f filter) narrowers() []string {
	return append(ifUnset(f.Spec, "spec"), ifUnset(f.Requirement, "requirement")...)
}

// ifUnset lists the name of an argument, unless it was given.
func ifUnset(value, name string) []string {
	if value != "" {
		return nil
	}
	return []string{name}
}

// documents returns the forms of a filtered report.
func (f filter) documents(report *semantic.Report, err error) ([]form[render.Document], error) {
	if err != nil {
		return nil, err
	}
	return f.changeDocuments(&semantic.ChangeReport{Report: *report}, nil)
}

// changeDocuments is documents for a preview of changes. Blocked deltas come first, so that a cut keeps them.
func (f filter) changeDocuments(report *semantic.ChangeReport, err error) ([]form[render.Document], error) {
	if err != nil {
		return nil, err
	}
	f.apply(report)
	return formsOf(f.Summary, func(detail render.Detail) render.Document {
		document := render.NewChangeDocument(report, detail)
		moveToFront(document.Specs, func(e render.Entry) bool { return e.Applies != nil && !*e.Applies })
		if f.Requirement != "" {
			document.Specs = withoutLineDiffs(document.Specs)
		}
		return document
	}, func(document render.Document) render.Document {
		document.Specs = withoutCopies(document.Specs)
		return document
	}), nil
}

// withoutLineDiffs is for entries that are narrowed to one requirement, as a line diff is that of the whole file.
func withoutLineDiffs(entries []render.Entry) []render.Entry {
	return edited(entries, func(e *render.Entry) { e.LineDiff = "" })
}

// moveToFront puts some items of a list first, and otherwise keeps the order.
func moveToFront[T any](items []T, first func(T) bool) {
	front := slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !first(item) })
	copy(items, append(front, slices.DeleteFunc(slices.Clone(items), first)...))
}

func isBlocked(v render.Verdict) bool { return !v.Applies }
