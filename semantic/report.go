// Package semantic compares OpenSpec specs by what they say.
//
// [Compare] takes two versions of a spec and [Preview] a baseline and a delta.
// Both give a [File]: a tree of diffs of requirements, scenarios, lines and
// words, with the findings that deserve a second look. [FindMoves] and
// [ReconcileArchive] then relate the files of one diff to each other.
//
// The package does no I/O, writes no spec and knows nothing of git.
package semantic

import (
	"slices"
	"time"

	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A Report is all that one command compared. Every output format reads it.
type Report struct {
	Files []*File
	// Verdicts says, for a preview of open changes, whether each could be archived.
	Verdicts []Verdict
	// Commit is set when the report is that of one commit.
	Commit *Commit
	// OtherFiles counts the changed files that are not specs.
	OtherFiles int
	// Untracked lists specs that git does not know, and so were not compared.
	Untracked []string
	// Notes are remarks on the report as a whole, such as a check that could not run.
	Notes []string
}

// A Verdict tells whether archive would accept a whole change.
type Verdict struct {
	Change           string
	Applies          bool
	Deltas, Blockers int
}

// A Commit says who made an edit, when and why.
type Commit struct {
	ID            string
	Author, Email string
	Date          time.Time
	Subject       string
}

// Short returns the start of the commit's id.
func (c *Commit) Short() string { return c.ID[:min(len(c.ID), 8)] }

// Findings returns the findings of every file.
func (r *Report) Findings() []finding.Finding {
	var all []finding.Finding
	for _, f := range r.orEmpty().Files {
		all = append(all, f.AllFindings()...)
	}
	return all
}

// Caught returns the findings that fail a gate.
func (r *Report) Caught(gate finding.Gate) []finding.Finding {
	if len(gate) == 0 {
		return nil
	}
	return slices.DeleteFunc(r.Findings(), func(f finding.Finding) bool { return !gate[f.Rule] })
}

// Differs reports whether any file says anything new.
func (r *Report) Differs() bool { return slices.ContainsFunc(r.orEmpty().Files, (*File).Differs) }

func (r *Report) orEmpty() *Report {
	if r == nil {
		return &Report{}
	}
	return r
}
