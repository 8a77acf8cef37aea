package render

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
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
	return NewChangeDocument(&semantic.ChangeReport{Report: *r}, detail)
}

// NewChangeDocument is NewDocument for a preview of changes.
func NewChangeDocument(r *semantic.ChangeReport, detail Detail) Document {
	return Document{
		Outcome: NewOutcome(nil), Commit: newCommit(r.Commit),
		Specs:      convert(r.Files, converter{detail == Full}.entry),
		Changes:    convert(r.Verdicts, newVerdict),
		Findings:   convert(view.NewFindings(r.Faults), newFinding),
		OtherFiles: r.OtherFiles, Untracked: orEmpty(r.Untracked), Notes: view.Notes(r.Notes, r.Coverage),
	}
}

// NewCheck returns the JSON form of a check. It has every finding, infos too, and folds none into another.
func NewCheck(c *semantic.Check) Check {
	return Check{
		Outcome: NewOutcome(nil), Findings: convert(view.NewFindings(c.Findings), newFinding), Changes: convert(c.Verdicts, newVerdict),
		InOtherChanges: convert(view.NewFindings(c.InOtherChanges), newFinding), OldErrors: view.CountOldErrors(c), Notes: view.CheckNotes(c),
	}
}

func newVerdict(v semantic.Verdict) Verdict {
	return Verdict{v.Change, v.Applies, v.Deltas, v.Blockers, v.Root, orEmpty(v.DependsOn)}
}

func newFinding(f view.Finding) Finding {
	found := Finding{f.ID, f.Severity.String(), f.Message, f.Evidence(), f.Path, f.Line, nil}
	if f.Repair != nil {
		found.Repair = &Repair{f.Repair.Summary(), convert(f.Repair.Edits, newTextEdit)}
	}
	return found
}

func newTextEdit(e finding.Edit) TextEdit {
	position := func(offset int) Position {
		before := e.File.OrEmpty().Text[:offset]
		return Position{1 + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])}
	}
	return TextEdit{e.Path, position(e.Span.Start), position(e.Span.End), e.Text}
}

// NewEntry returns the JSON form of a report on one spec.
func NewEntry(r *semantic.Report, detail Detail) Entry {
	e := converter{detail == Full}.entry(r.Files[0])
	e.Notes = append(e.Notes, view.Notes(r.Notes, r.Coverage)...)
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

// orEmpty copies a list so that JSON has [] for it, and never null.
func orEmpty(list []string) []string { return append([]string{}, list...) }
