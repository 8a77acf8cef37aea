package render

import (
	"strings"
	"time"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// NewOutcome returns success, or the failure that err describes.
func NewOutcome(err error) Outcome {
	if err != nil {
		return Outcome{Error: err.Error()}
	}
	return Outcome{OK: true}
}

// NewDocument returns a report's JSON form. Below full detail it has the names and findings, and no wording.
func NewDocument(report *semantic.Report, detail Detail) Document {
	r := view.OrEmpty(report)
	return Document{
		Outcome: NewOutcome(nil), Commit: newCommit(r.Commit),
		Specs:      convert(r.Files, converter{detail == Full}.entry),
		Changes:    convert(r.Verdicts, newVerdict),
		Findings:   convert(view.Faults(r), newFinding),
		OtherFiles: r.OtherFiles, Untracked: orEmpty(r.Untracked), Notes: view.Notes(r),
	}
}

// NewCheck returns the JSON form of a check. It has every finding, infos too, and folds none into another.
func NewCheck(report *semantic.Report) Check {
	r := view.OrEmpty(report)
	return Check{NewOutcome(nil), convert(view.Faults(r), newFinding), convert(r.Verdicts, newVerdict), view.Notes(r)}
}

func newVerdict(v semantic.Verdict) Verdict {
	return Verdict{v.Change, v.Applies, v.Deltas, v.Blockers, v.Root, orEmpty(v.DependsOn)}
}

func newFinding(f view.Finding) Finding {
	return Finding{f.ID, f.Severity.String(), f.Message, f.Details, f.Path, f.Line}
}

// NewEntry returns the JSON form of a report on one spec. That of an empty report is unchanged and has no path.
func NewEntry(report *semantic.Report, detail Detail) Entry {
	r, file := view.OrEmpty(report), &semantic.File{Status: semantic.StatusUnchanged}
	if len(r.Files) > 0 {
		file = r.Files[0]
	}
	e := converter{detail == Full}.entry(file)
	e.Notes = append(e.Notes, view.Notes(r)...)
	return e
}

// NewSpec returns a parsed file's JSON form.
func NewSpec(s *mdspec.Spec) Spec {
	s = s.OrEmpty()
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
