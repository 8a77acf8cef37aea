package view

import "github.com/git-specdiff/git-specdiff/semantic"

// A ChangeReport is what is shown of a preview of changes: a report, and a verdict on each change.
type ChangeReport struct {
	*Report
	Verdicts []Verdict
	// OpensWithTable reports that the verdicts stand first, as a table, and not as sentences.
	OpensWithTable bool
	// Faults holds the findings that belong to no file, for a format that shows the others with their files.
	Faults []Finding

	source *semantic.ChangeReport
}

// NewChangeReport returns the view of a preview of changes.
func NewChangeReport(r *semantic.ChangeReport, detail Detail) *ChangeReport {
	return &ChangeReport{
		Report: New(&r.Report, detail), Verdicts: newVerdicts(r.Verdicts, r.Files, faultsAmong(r.Findings())), Faults: NewFindings(r.Faults),
		OpensWithTable: r.AllChanges && detail != Full && len(r.Verdicts) > 0, source: r,
	}
}

// Findings returns the faults and the findings of every file, the most urgent first.
func (r *ChangeReport) Findings() []Finding { return byUrgency(r.source.Findings()) }

// Blocked returns the verdicts on the changes that cannot be archived.
func (r *ChangeReport) Blocked() []Verdict { return Blocked(r.Verdicts) }
