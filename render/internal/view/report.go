// Package view decides what a report shows, in what order and in what words.
// The formats in package render only draw it.
//
// A [Report] lists [File] headings. A file yields one [Part] at a time, and a
// [Reader] cuts the [Text] of a part into runs of lines. Each is computed
// when it is asked for, so a large report is never held in memory twice.
//
// The package reads the model and changes nothing in it. It does no I/O and no
// escaping: every string may hold text from a spec, which the format must escape.
package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/semantic"
)

// Detail is how much of each file to show.
type Detail uint8

// The levels of detail, from the most to the least.
const (
	Full    Detail = iota
	Summary        // findings, and the headings of parts and their children
	Outline        // a Summary without the children, for a format that is short of room
	Stat           // only the file's heading
)

// DateLayout is the form of a commit's date.
const DateLayout = "2006-01-02"

// A Report is what is shown of one comparison.
type Report struct {
	// Commit is nil unless the report is that of one commit.
	Commit *Commit
	// Proposals has the changes whose reasons explain the report.
	Proposals []Proposal
	// Files holds the files that are worth a line: the baselines, and then the deltas.
	Files []File
	// Archived lists the changes that were archived and are mentioned in no file's heading, as in "archived: a, b". It may be empty.
	Archived string

	source *semantic.Report
	detail Detail
}

// New returns the view of a report.
func New(source *semantic.Report, detail Detail) *Report {
	v := &Report{Commit: newCommit(source.Commit), Proposals: appendProposals(nil, source.Proposals), Archived: archivedLine(source.Files), source: source, detail: detail}
	var deltas []File
	previewed := map[string]*File{} // by baseline
	for _, f := range source.Files {
		switch {
		case !isListed(f):
		case f.Kind == semantic.BaselineDiff:
			v.Files = append(v.Files, newFile(f, detail))
		default:
			delta := newFile(f, detail)
			if f.Kind == semantic.DeltaPreview && f.Before != nil {
				delta.firstPreview = previewed[f.Baseline()]
				previewed[f.Baseline()] = cmp.Or(delta.firstPreview, &delta)
			}
			deltas = append(deltas, delta)
		}
	}
	v.Files = append(v.Files, deltas...)
	return v
}

func archivedLine(files []*semantic.File) string {
	named := map[changeID]bool{}
	for _, f := range files {
		if isListed(f) {
			named[changeOf(f.Location)] = true
			for _, change := range f.ArchivedFrom {
				named[changeID{f.Root, change}] = true
			}
		}
	}
	var names []string
	for _, f := range files {
		if id := changeOf(f.Location); f.Kind == semantic.ArchivedDelta && !named[id] {
			named[id], names = true, append(names, f.Change)
		}
	}
	if names == nil {
		return ""
	}
	return "archived: " + strings.Join(names, ", ")
}

// NewDigest returns the findings that need attention, the most urgent first,
// and the summary that follows them, which does not repeat them in full.
func NewDigest(r *semantic.Report) (urgent []Finding, summary *Report) {
	summary = New(r, Summary)
	for i := range summary.Files {
		summary.Files[i].inDigest = true
	}
	return slices.DeleteFunc(summary.Findings(), func(f Finding) bool { return !isUrgent(f.Rule) }), summary
}

// Title returns the total, for a format that always needs a heading.
func (r *Report) Title() string { return cmp.Or(r.Total(), "No requirement changed") }

// Notes returns the notes on the report as a whole, such as a rule that could not run. Remarks includes them.
func (r *Report) Notes() []string { return Notes(r.source.Notes, r.source.Coverage) }

// Notes returns some notes, and after them a line for each rule that could not run.
func Notes(notes []string, coverage semantic.Coverage) []string {
	all := append([]string{}, notes...)
	for _, skipped := range coverage.Skipped {
		all = append(all, skipped.String())
	}
	return all
}
