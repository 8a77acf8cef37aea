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

// A Report is a comparison of specs, such as a diff or one commit of a log.
type Report struct {
	Files []*File
	// Commit is set when the report is that of one commit.
	Commit *Commit
	// Proposals has the open changes that a diff adds or, in a log, the changes that made the commit's edits of baselines.
	Proposals []*Proposal
	// OtherFiles counts the changed files that are not specs.
	OtherFiles int
	// Untracked lists specs that git does not know, and so were not compared. Notes are remarks on the report as a whole.
	Untracked, Notes []string
	Coverage
}

// A ChangeReport shows what archiving some changes would do, and says whether each could be archived.
type ChangeReport struct {
	Report
	Verdicts []Verdict
	// Faults holds the findings that belong to none of the Files, such as those on a change as a whole. Each has its path.
	Faults []finding.Finding
	// AllChanges reports that the preview is of every open change, and not of one that was named.
	AllChanges bool
}

// A Check is what is wrong with whole projects, or what a branch brings to them, and a verdict on each change that was judged.
type Check struct {
	// Baselines counts the baselines that were checked.
	Baselines int
	Verdicts  []Verdict
	Findings  []finding.Finding
	Notes     []string
	Coverage

	// Base is the revision that the branch will be merged with. Without one, the fields below are empty.
	Base string
	// BaseIsAhead reports that it has commits which the branch lacks.
	BaseIsAhead bool
	// Diff is the branch's edits. Its Proposals has each change that the branch touches.
	Diff Report
	// Old has the errors that the base has too, and some of its warnings, and InOtherChanges those by which the
	// branch blocks, or makes stale, changes that it does not touch. Neither fails a gate.
	Old, InOtherChanges []finding.Finding
}

// Append adds the check of another project.
func (c *Check) Append(other *Check) {
	c.Baselines += other.Baselines
	c.Verdicts, c.Findings = append(c.Verdicts, other.Verdicts...), append(c.Findings, other.Findings...)
	c.Diff.Files, c.Diff.Proposals = append(c.Diff.Files, other.Diff.Files...), append(c.Diff.Proposals, other.Diff.Proposals...)
	c.Old, c.InOtherChanges = append(c.Old, other.Old...), append(c.InOtherChanges, other.InOtherChanges...)
	c.Include(other.Coverage)
}

// Coverage says which rules stand behind an answer.
type Coverage struct {
	// Rules are those that the command runs.
	Rules []finding.Rule
	// Skipped lists those that could not run. A gate on one of them must not pass.
	Skipped []Skipped
}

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
func (c *Coverage) Skip(rule finding.Rule, reason string) {
	if skipped := (Skipped{rule, reason}); !slices.Contains(c.Skipped, skipped) {
		c.Skipped = append(c.Skipped, skipped)
	}
}

// Include adds the rules that another part of the work ran or skipped.
func (c *Coverage) Include(other Coverage) {
	for _, rule := range other.Rules {
		if !slices.Contains(c.Rules, rule) {
			c.Rules = append(c.Rules, rule)
		}
	}
	for _, s := range other.Skipped {
		c.Skip(s.Rule, s.Reason)
	}
}

// Append adds the files, verdicts, faults and skipped rules of the report on another project.
func (r *ChangeReport) Append(other *ChangeReport) {
	r.Files, r.Verdicts, r.Faults = append(r.Files, other.Files...), append(r.Verdicts, other.Verdicts...), append(r.Faults, other.Faults...)
	r.Include(other.Coverage)
}

// Findings returns the findings of every file.
func (r *Report) Findings() []finding.Finding {
	var all []finding.Finding
	for _, f := range r.Files {
		all = append(all, f.AllFindings()...)
	}
	return all
}

// Findings returns the faults, and the findings of every file.
func (r *ChangeReport) Findings() []finding.Finding {
	return slices.Concat(r.Faults, r.Report.Findings())
}

// Differs reports whether any file says anything new.
func (r *Report) Differs() bool { return slices.ContainsFunc(r.Files, (*File).Differs) }
