package view

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// An Opening stands above a long report, and has what a reader must not miss.
type Opening struct {
	Headline string
	// Notes names the rules that could not run.
	Notes []string
	// Verdicts has the verdict if the report is of one change.
	Verdicts []Verdict
	// Groups has the errors, the warnings, the removals and the changed obligations.
	Groups []FindingGroup
}

// A FindingGroup is the findings of one kind.
type FindingGroup struct {
	Findings []Finding
	noun     string
}

// Opening returns the opening of the report.
func (r *Report) Opening() Opening { return r.opening(r.Headline(r.Blocked()), r.source.Findings()) }

// Opening returns the opening of the preview.
func (r *ChangeReport) Opening() Opening {
	o := r.opening(r.Headline(r.Blocked()), r.source.Findings())
	switch len(r.Verdicts) {
	case 0: // it is the report of fix, whose notes count the repairs
		o.Notes = Notes(r.source.Notes, r.source.Coverage)
	case 1:
		o.Headline, o.Verdicts = r.Title(), r.Verdicts
	}
	return o
}

func (r *Report) opening(headline string, all []finding.Finding) Opening {
	others, removals := CutRemovals(byUrgency(slices.DeleteFunc(all, func(f finding.Finding) bool { return !isUrgent(f.Rule) })), r.Files)
	var bySeverity [finding.Error + 1][]Finding
	for _, f := range eachRuleFirst(others) {
		if f.advice != "" {
			f.Message = strings.Replace(f.Message, "; "+f.advice, "", 1) // without its advice, more findings fit
		}
		bySeverity[f.Severity] = append(bySeverity[f.Severity], f)
	}
	return Opening{Headline: headline, Notes: Notes(nil, r.source.Coverage), Groups: []FindingGroup{
		{bySeverity[finding.Error], "error"}, {bySeverity[finding.Warning], "warning"}, {removals, "removal"}, {bySeverity[finding.Info], "changed obligation"},
	}}
}

// eachRuleFirst moves the first finding of each rule to the front, so that a common rule does not crowd out a rare one.
func eachRuleFirst(findings []Finding) []Finding {
	var first, later []Finding
	for _, f := range findings {
		if slices.ContainsFunc(first, func(other Finding) bool { return other.Rule == f.Rule }) {
			later = append(later, f)
		} else {
			first = append(first, f)
		}
	}
	return append(first, later...)
}

// Cut returns the given number of findings from each group, and a phrase that counts the rest, if there are more.
func (o Opening) Cut(counts []int) (first []Finding, rest string) {
	var phrases []string
	for i, group := range o.Groups {
		first = append(first, group.Findings[:counts[i]]...)
		if n := len(group.Findings) - counts[i]; n > 0 {
			phrases = append(phrases, Plural(n, "more "+group.noun))
		}
	}
	if phrases == nil {
		return first, ""
	}
	return first, strings.Join(phrases, ", ") + " below"
}
