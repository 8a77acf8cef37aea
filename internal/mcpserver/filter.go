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
	Spec        string `json:"spec,omitempty" jsonschema:"only this capability, such as accounts or billing/refunds"`
	Requirement string `json:"requirement,omitempty" jsonschema:"only the requirement with this name"`
	Summary     bool   `json:"summary,omitempty" jsonschema:"give only names and findings, without the wording"`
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

// details lists the levels of detail to try.
func (f filter) details() []render.Detail {
	if f.Summary {
		return []render.Detail{render.Summary}
	}
	return []render.Detail{render.Full, render.Summary}
}

// documents returns the forms of a filtered report, from the longest to the shortest.
func (f filter) documents(report *semantic.Report, err error) ([]render.Document, error) {
	if err != nil {
		return nil, err
	}
	return f.changeDocuments(&semantic.ChangeReport{Report: *report}, nil)
}

// changeDocuments is documents for a preview of changes. Blocked deltas come first, so that a cut keeps them.
func (f filter) changeDocuments(report *semantic.ChangeReport, err error) ([]render.Document, error) {
	if err != nil {
		return nil, err
	}
	f.apply(report)
	var forms []render.Document
	for _, detail := range f.details() {
		document := render.NewChangeDocument(report, detail)
		var blocked, others []render.Entry
		for _, entry := range document.Specs {
			if f.Requirement != "" {
				entry.LineDiff = "" // it is that of the whole file
			}
			if entry.Applies != nil && !*entry.Applies {
				blocked = append(blocked, entry)
			} else {
				others = append(others, entry)
			}
		}
		copy(document.Specs, slices.Concat(blocked, others))
		forms = append(forms, document)
	}
	return append(forms, withoutUnchanged(forms[len(forms)-1])), nil
}

// withoutUnchanged drops the names of unchanged requirements, which are most of the summary of a large spec.
func withoutUnchanged(document render.Document) render.Document {
	document.Specs = slices.Clone(document.Specs)
	for i := range document.Specs {
		document.Specs[i].Requirements.Unchanged = []string{}
	}
	document.Notes = append(slices.Clone(document.Notes), "unchanged requirements are not listed; a larger max_bytes gets them")
	return document
}
