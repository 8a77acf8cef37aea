// Package render writes a report as terminal text, JSON, Markdown, HTML or
// GitHub workflow commands. What is shown, in what order and in what words is
// decided once, in the internal package view, and each format only draws that.
// In all of them spec text stays text: it cannot control a terminal, break out
// of a page or mention anyone.
//
// The package knows nothing of git.
package render

import (
	"io"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A Format is a way to write an answer. Any value but those below stands for Text.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	HTML     Format = "html"
	GitHub   Format = "github"
)

// Detail is how much of a report to show.
type Detail = view.Detail

// The levels of detail.
const (
	Full    = view.Full
	Summary = view.Summary // headings and findings
	Stat    = view.Stat    // one line a file
)

// Options adjust the output. The zero value gives the full report, plain and unwrapped.
type Options struct {
	Detail Detail
	// Palette colours the text format. Without one, edits are marked [-so-]{+and so+}.
	Palette *Palette
	// Width is the column at which the text format wraps, or 0.
	Width int
	// Height, unless it is 0, is the number of lines past which the text format opens with the total and the urgent findings.
	Height int
	// NoTotal leaves out the text format's closing count, for a report that is one of many.
	NoTotal bool
	// Origin is named at the top of the HTML format.
	Origin Origin
	// Gate has the rules whose findings fail the command. Annotations and a check list those first.
	Gate []finding.Rule
}

// An Origin says what a report compares. Each field may be empty.
type Origin struct {
	Repository string
	// Revisions are as the user gave them, such as "v1..v2".
	Revisions string
	// Before and After name the two sides, such as "1a2b3c4d" and "the worktree".
	Before, After string
}

// Write writes a report in the format.
func (f Format) Write(w io.Writer, report *semantic.Report, o Options) error {
	if f == JSON {
		return WriteJSON(w, NewDocument(report, o.Detail))
	}
	r := view.New(report, o.Detail)
	switch f {
	case Markdown:
		return writeMarkdown(w, r, o.Detail)
	case HTML:
		return writeHTML(w, r, o.Origin)
	case GitHub:
		return annotate(w, view.GatedFirst(r.Findings(), o.Gate), r.Notes())
	default:
		return writeText(w, r, o)
	}
}

// WriteChanges writes a preview of changes in the format.
func (f Format) WriteChanges(w io.Writer, report *semantic.ChangeReport, o Options) error {
	if f == JSON {
		return WriteJSON(w, NewChangeDocument(report, o.Detail))
	}
	r := view.NewChangeReport(report, o.Detail)
	switch f {
	case Markdown:
		return writeMarkdownChanges(w, r, o.Detail)
	case HTML:
		return writeHTMLChanges(w, r, o.Origin)
	case GitHub:
		return annotate(w, view.GatedFirst(r.Findings(), o.Gate), r.Notes())
	default:
		return writeTextChanges(w, r, o)
	}
}

// WriteCheck writes a check in the format.
func (f Format) WriteCheck(w io.Writer, check *semantic.Check, o Options) error {
	if f == JSON {
		return WriteJSON(w, NewCheck(check))
	}
	c := view.NewCheck(check, o.Gate)
	switch f {
	case Markdown:
		return writeMarkdownCheck(w, c)
	case HTML:
		return writeHTMLCheck(w, c, o.Origin)
	case GitHub:
		return annotate(w, view.GatedFirst(c.Findings, o.Gate), c.Notes)
	default:
		return writeTextCheck(w, c, o)
	}
}
