package view

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A Check is what is shown of a check of whole projects.
type Check struct {
	// Total is a sentence such as "2 errors and 1 warning in 30 specs and 4 open changes; 1 cannot be archived".
	Total string
	// FirstTask says where to start. It is "" if there is nothing to do.
	FirstTask string
	// Findings holds the warnings and errors, in the order in which to deal with them.
	Findings []Finding
	Verdicts []Verdict
	Notes    []string
}

// NewCheck returns the view of a check.
func NewCheck(source *semantic.Check) *Check {
	findings := faultsAmong(source.Findings)
	c := &Check{Verdicts: newVerdicts(source.Verdicts, nil, findings), Notes: Notes(source.Notes, source.Coverage)}
	var counts severityCounts
	for _, f := range findings {
		counts[f.Severity] += 1 + f.folded
	}
	c.Total = cmp.Or(counts.join(" and "), "No error or warning") + " in " + Plural(source.Baselines, "spec") + " and " + Plural(len(c.Verdicts), "open change")
	if blocked := len(Blocked(c.Verdicts)); blocked > 0 {
		c.Total += "; " + strconv.Itoa(blocked) + " cannot be archived"
	}
	if c.Findings = byPriority(findings); len(c.Findings) > 0 {
		c.FirstTask = firstTask(c.Findings[0])
	}
	return c
}

// byPriority sorts findings by their priority, and within that file by file.
func byPriority(findings []Finding) []Finding {
	type group struct {
		priority priority
		path     string
	}
	blocking, firstSeen := map[string]bool{}, map[group]int{}
	for _, f := range findings {
		blocking[f.Path] = blocking[f.Path] || f.blocksChanges
	}
	groupOf := func(f Finding) group { return group{priorityOf(f, blocking[f.Path]), f.Path} }
	for i, f := range slices.Backward(findings) {
		firstSeen[groupOf(f)] = i
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		x, y := groupOf(a), groupOf(b)
		return cmp.Or(cmp.Compare(x.priority, y.priority), firstSeen[x]-firstSeen[y])
	})
	return findings
}

// A priority ranks the findings of a check. The lowest comes first.
type priority uint8

const (
	resolveConflict priority = iota
	fixBlockingBaseline
	fixChange
	fixBaseline
	preventLoss
	readWarning
)

func priorityOf(f Finding, blocksChanges bool) priority {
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

// firstTask says what to do about the first finding of a check.
func firstTask(first Finding) string {
	return "First, " + [...]string{
		resolveConflict:     "resolve the conflict in " + first.Place(),
		fixBlockingBaseline: "fix " + first.Path + ", since no change to it can be archived until then",
		fixChange:           "fix " + first.Path + ", or drop that change if it is abandoned",
		fixBaseline:         "fix " + first.Path + ", which openspec validate fails",
		preventLoss:         "update " + first.Path + ", since archiving it would lose text of the baseline",
		readWarning:         "look at " + first.Place() + "; no finding stops an archive",
	}[priorityOf(first, first.blocksChanges)] + "."
}
