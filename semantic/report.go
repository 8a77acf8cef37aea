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
	// AllChanges reports that the preview is of every open change, and not of one that was named.
	AllChanges bool
	// Faults holds the findings that belong to none of the Files, such as those on a change as a whole. Each has its path.
	Faults []finding.Finding
	// Check is set when the report is a check of whole projects. It then has no Files.
	Check *Check
	// Skipped lists the checks that could not run. A gate on one of their rules must not pass.
	Skipped []Skipped
	// Commit is set when the report is that of one commit.
	Commit *Commit
	// Proposals has, in a log, the changes that made the commit's edits of baselines.
	Proposals []*Proposal
	// OtherFiles counts the changed files that are not specs.
	OtherFiles int
	// Untracked lists specs that git does not know, and so were not compared.
	Untracked []string
	// Notes are remarks on the report as a whole.
	Notes []string
}

// A Check is what a check of whole projects covered, besides the changes in the report's verdicts.
type Check struct{ Baselines int }

// A Skipped is a rule that had something to check, and could not.
type Skipped struct {
	Rule finding.Rule
	// Reason says why, and how to fix that.
	Reason string
}

func (s Skipped) String() string { return s.Rule.ID + " could not be checked: " + s.Reason }

// A Commit says who made an edit, when and why.
type Commit struct {
	ID            string
	Author, Email string
	Date          time.Time
	Subject       string
}

// Short returns the start of the commit's id.
func (c *Commit) Short() string { return c.ID[:min(len(c.ID), 8)] }

// Skip records that a rule could not be checked.
func (r *Report) Skip(rule finding.Rule, reason string) {
	if skipped := (Skipped{rule, reason}); !slices.Contains(r.Skipped, skipped) {
		r.Skipped = append(r.Skipped, skipped)
	}
}

// Append adds the files, verdicts, faults and skipped checks of the report on another project.
func (r *Report) Append(other *Report) {
	other = other.orEmpty()
	r.Files, r.Verdicts, r.Faults = append(r.Files, other.Files...), append(r.Verdicts, other.Verdicts...), append(r.Faults, other.Faults...)
	for _, s := range other.Skipped {
		r.Skip(s.Rule, s.Reason)
	}
}

// Findings returns the faults, and the findings of every file.
func (r *Report) Findings() []finding.Finding {
	all := slices.Clone(r.orEmpty().Faults)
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
