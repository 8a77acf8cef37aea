package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file decides what a check of whole projects shows.

// IsCheck reports whether the report is a check. It then has findings and verdicts, and no files.
func (r *Report) IsCheck() bool { return r.source.Check != nil }

// checkFindings returns the warnings and errors, in the order in which to deal with them, and within that file by file.
func (r *Report) checkFindings() []Finding {
	findings := fold(withoutEchoes(r.source.Faults))
	type group struct {
		step step
		path string
	}
	blocking, firstSeen := map[string]bool{}, map[group]int{}
	for _, f := range findings {
		blocking[f.Path] = blocking[f.Path] || f.Severity == finding.Error && len(f.Details) > 0
	}
	groupOf := func(f Finding) group { return group{stepOf(f, blocking[f.Path]), f.Path} }
	for i, f := range slices.Backward(findings) {
		firstSeen[groupOf(f)] = i
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		x, y := groupOf(a), groupOf(b)
		return cmp.Or(cmp.Compare(x.step, y.step), firstSeen[x]-firstSeen[y])
	})
	return findings
}

// withoutEchoes drops the infos, and each finding that only says again what an error on its line says.
func withoutEchoes(findings []finding.Finding) []finding.Finding {
	type place struct {
		path string
		line int
	}
	errorsAt := map[place][]finding.Finding{}
	for _, f := range findings {
		if f.Severity == finding.Error {
			errorsAt[place{f.Path, f.Line}] = append(errorsAt[place{f.Path, f.Line}], f)
		}
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return f.Severity == finding.Info || slices.ContainsFunc(errorsAt[place{f.Path, f.Line}], func(other finding.Finding) bool {
			switch f.Rule {
			case finding.InvalidBaseline:
				return other.Rule == finding.DuplicateRequirement && other.Fact == f.Fact
			case finding.NoScenario, finding.NoObligation, finding.NoRequirements, finding.UnreadByOpenSpec:
				return other.Rule == finding.InvalidBaseline || other.Rule == finding.IncompleteRequirement
			}
			return false
		})
	})
}

// A step ranks the findings of a check. The lowest comes first.
type step uint8

const (
	resolveConflict step = iota
	fixBlockingBaseline
	fixChange
	fixBaseline
	preventLoss
	readWarning
)

func stepOf(f Finding, blocksChanges bool) step {
	switch {
	case f.Rule == finding.ConflictMarker:
		return resolveConflict
	case f.Rule == finding.StaleDelta, f.Rule == finding.SectionLost:
		return preventLoss
	case f.Severity < finding.Error:
		return readWarning
	case !mdspec.IsBaseline(f.Path):
		return fixChange
	case blocksChanges:
		return fixBlockingBaseline
	}
	return fixBaseline
}

// checkTotal returns a sentence such as "2 errors and 1 warning in 30 specs and 4 open changes, of which 1 does not apply".
func (r *Report) checkTotal() string {
	total := cmp.Or(countInSentence(withoutEchoes(r.source.Faults)), "No error or warning") +
		" in " + Plural(r.source.Check.Baselines, "spec") + " and " + Plural(len(r.Verdicts), "open change")
	if refused := len(slices.DeleteFunc(slices.Clone(r.Verdicts), func(v Verdict) bool { return v.Applies })); refused > 0 {
		total += "; " + strconv.Itoa(refused) + " cannot be archived"
	}
	return total
}

// FirstStep says where to start on the findings of a check. It is "" for another report, or if there is nothing to do.
func (r *Report) FirstStep() string {
	if !r.IsCheck() {
		return ""
	}
	findings := r.checkFindings()
	if len(findings) == 0 {
		return ""
	}
	first := findings[0]
	return "First, " + [...]string{
		resolveConflict:     "resolve the conflict in " + first.Place(),
		fixBlockingBaseline: "fix " + first.Path + ", since no change to it can be archived until then",
		fixChange:           "fix " + first.Path + ", or drop that change if it is abandoned",
		fixBaseline:         "fix " + first.Path + ", which openspec validate fails",
		preventLoss:         "update " + first.Path + ", since archiving it would lose text of the baseline",
		readWarning:         "look at " + first.Place() + "; no finding stops an archive",
	}[stepOf(first, len(first.Details) > 0)] + "."
}
