package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A Finding is a finding as it is shown. It may stand for several that have one cause.
type Finding struct {
	finding.Rule
	// Message is the fact and the advice.
	Message string
	// Headline is the message for a list. That of an info has no advice, since that is always the same.
	Headline string
	// Details go below the message or the headline: lines of evidence, and last what the repair does.
	Details []string
	Path    string
	Line    int
	Repair  *finding.Repair

	subject, advice string
	related         []finding.Place
	// diff is set for a removed section, which is shown as a finding though no rule raises it.
	diff *semantic.PartDiff
	// folded counts the further findings that this one stands for.
	folded int
	// blocksChanges reports that the finding is a fault of a baseline that keeps open changes from being archived.
	blocksChanges bool
}

// OpenFindings is how many findings a page or a comment shows before it collapses the rest.
const OpenFindings = 10

// Findings returns the findings of the whole report, the most urgent first.
func (r *Report) Findings() []Finding { return byUrgency(r.source.Findings()) }

func byUrgency(all []finding.Finding) []Finding {
	findings := withoutRepeats(all, keepEchoes)
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(urgencyOf(a.Rule), urgencyOf(b.Rule)) })
	return findings
}

// GatedFirst moves the findings that fail a gate to the front.
func GatedFirst(findings []Finding, gate []finding.Rule) []Finding {
	passes := func(f Finding) bool { return !slices.Contains(gate, f.Rule) }
	return slices.Concat(slices.DeleteFunc(slices.Clone(findings), passes), slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return !passes(f) }))
}

// CountBySeverity returns a phrase such as "2 errors, 1 warning".
func CountBySeverity(findings []Finding) string { return countSeverities(findings).join(", ") }

// severityCounts has a number of findings for each severity.
type severityCounts [finding.Error + 1]int

func countSeverities(findings []Finding) (counts severityCounts) {
	for _, f := range findings {
		counts[f.Severity]++
	}
	return counts
}

// join words the counts that are not zero, the highest severity first.
func (c severityCounts) join(separator string) string {
	var phrases []string
	for severity, n := range slices.Backward(c[:]) {
		if n > 0 {
			phrases = append(phrases, Plural(n, finding.Severity(severity).String()))
		}
	}
	return strings.Join(phrases, separator)
}

// FindingsByLine returns the findings on a file and on its parts, in the order of their lines.
func FindingsByLine(f *semantic.File) []Finding { return withoutRepeats(f.AllFindings(), keepEchoes) }

// Failures returns the first of the findings that failed a gate, none of them
// folded into another, and a phrase that counts the rest if there are more.
func Failures(findings []finding.Finding) (first []Finding, rest string) {
	const most = 20
	if len(findings) > most {
		return NewFindings(findings[:most]), Plural(len(findings)-most, "more finding")
	}
	return NewFindings(findings), ""
}

// NewFindings returns the view of each finding, in the same order.
func NewFindings(findings []finding.Finding) []Finding {
	all := make([]Finding, len(findings))
	for i, f := range findings {
		all[i] = newFinding(f)
	}
	return all
}

func newFinding(f finding.Finding) Finding {
	shown := Finding{Rule: f.Rule, Message: f.Message, Headline: f.Message, Details: f.Details, Path: f.Path, Line: f.Line, subject: f.Subject, advice: f.Advice, related: f.Related}
	if f.Severity == finding.Info {
		shown.Headline = f.Fact
	}
	if changes := blockedChanges(f); changes != nil {
		shown.blocksChanges, shown.Details = true, append(slices.Clip(f.Details), "this spec blocks "+strings.Join(changes, ", "))
	}
	if f.Repair != nil {
		shown.Repair, shown.Details = f.Repair, append(slices.Clip(shown.Details), "git specdiff fix will "+f.Repair.Summary())
	}
	return shown
}

// Evidence returns the details, less the line about the repair.
func (f Finding) Evidence() []string {
	if f.Repair != nil {
		return f.Details[:len(f.Details)-1]
	}
	return f.Details
}

// blockedChanges names the changes whose deltas an error in a baseline is related to.
func blockedChanges(f finding.Finding) (changes []string) {
	for _, related := range f.Related {
		if change := mdspec.Locate(related.Path).Change; change != "" && f.Severity == finding.Error && mdspec.IsBaseline(f.Path) {
			changes = append(changes, change)
		}
	}
	return changes
}

// IsRemoval reports whether the finding only says that a requirement, a scenario or a section is removed.
func (f Finding) IsRemoval() bool {
	return f.Rule == finding.RequirementRemoved || f.Rule == finding.ScenarioRemoved || f.diff != nil
}

// Place returns "path:line", or the path alone where the line is not known.
func (f Finding) Place() string { return place(f.Path, f.Line) }

// ShortPlace is Place with the file named as in an index.
func (f Finding) ShortPlace() string { return place(f.ShortPath(), f.Line) }

// ShortPath names the finding's file as in an index.
func (f Finding) ShortPath() string { return specName(f.Path) }

// PlaceIn is Place for a finding that stands below a file's heading. It leaves out that file's path.
func (f Finding) PlaceIn(file *File) string {
	if f.Path != "" && f.Path != file.Path {
		return f.Place()
	}
	return place("", f.Line)
}

func place(path string, line int) string {
	if line <= 0 {
		return path
	}
	return path + ":" + strconv.Itoa(line)
}

// urgency ranks findings. The lowest value comes first.
type urgency uint8

const (
	anyError urgency = iota
	removedRequirement
	changedObligation
	removedScenario
	anyWarning
	notUrgent
)

func urgencyOf(r finding.Rule) urgency {
	switch {
	case r.Severity == finding.Error:
		return anyError
	case r == finding.RequirementRemoved:
		return removedRequirement
	case r == finding.ObligationWeakened, r == finding.NegationChanged:
		return changedObligation
	case r == finding.ScenarioRemoved:
		return removedScenario
	case r.Severity == finding.Warning:
		return anyWarning
	}
	return notUrgent
}

func isUrgent(r finding.Rule) bool { return urgencyOf(r) != notUrgent }

// A Brief is a finding in a few words, shown at the heading of its part.
type Brief struct {
	Text string
	// Details are the finding's details, for a format that does not list the report's findings in one place.
	Details []string
}

// briefs returns the short forms of a part's findings, each once.
func (f *File) briefs(findings []finding.Finding) []Brief {
	const most = 12
	var all []Brief
	for _, found := range findings {
		brief := Brief{Text: found.Brief}
		if len(found.Details) > 0 && (!f.inDigest || !isUrgent(found.Rule)) {
			brief = Brief{cmp.Or(found.Brief, found.Fact), found.Details}
		}
		if brief.Text == "" || slices.ContainsFunc(all, brief.equal) {
			continue
		}
		if len(all) == most {
			return append(all, Brief{Text: "and more"})
		}
		all = append(all, brief)
	}
	return all
}

func (b Brief) equal(other Brief) bool {
	return b.Text == other.Text && slices.Equal(b.Details, other.Details)
}

// DetailSpans cuts a line of a finding's details into its kept words and its edits, which are marked [-so-]{+and so+}.
func DetailSpans(detail string) (spans []semantic.Span) {
	start := 0
	for i := 0; i+2 <= len(detail); i++ {
		op, closing := semantic.Removed, "-]"
		if detail[i:i+2] == "{+" {
			op, closing = semantic.Added, "+}"
		} else if detail[i:i+2] != "[-" {
			continue
		}
		if words, _, closed := strings.Cut(detail[i+2:], closing); closed && words != "" {
			spans = append(spans, semantic.Span{Text: detail[start:i]}, semantic.Span{Op: op, Text: words})
			start = i + len(words) + 4
			i = start - 1
		}
	}
	return slices.DeleteFunc(append(spans, semantic.Span{Text: detail[start:]}), func(s semantic.Span) bool { return s.Text == "" })
}
