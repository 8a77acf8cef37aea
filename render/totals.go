package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file words what every format for people says of a report as a whole.

// total sums a report up in a sentence, or returns "" if nothing has changed.
func total(r *semantic.Report) string {
	changed := slices.DeleteFunc(slices.Clone(r.Files), func(f *semantic.File) bool {
		return !f.Differs() || f.Kind == semantic.ArchivedDelta && len(f.Changes) == 0
	})
	deltas := 0
	for _, f := range changed {
		if f.Change != "" {
			deltas++
		}
	}
	var files []string
	if len(changed) > deltas {
		files = append(files, plural(len(changed)-deltas, "spec"))
	}
	if deltas > 0 {
		files = append(files, plural(deltas, "delta"))
	}
	sentence := strings.Join(files, " and ")
	if sentence != "" && r.Verdicts == nil {
		sentence += " changed"
	}
	if counts := countPhrases(semantic.Count(changed...)); len(counts) > 0 {
		sentence += ": " + strings.Join(counts, ", ")
	}
	return sentence
}

func countPhrases(n semantic.Counts) []string {
	var phrases []string
	say := func(count int, verb string) {
		if count > 0 && phrases == nil {
			phrases = append(phrases, plural(count, "requirement")+" "+verb)
		} else if count > 0 {
			phrases = append(phrases, strconv.Itoa(count)+" "+verb)
		}
	}
	var among []string
	if n.Renamed > 0 {
		among = append(among, strconv.Itoa(n.Renamed)+" renamed")
	}
	if n.MovedIn > 0 {
		among = append(among, strconv.Itoa(n.MovedIn)+" moved")
	}
	say(n.Added, "added")
	if say(n.Modified, "modified"); among != nil {
		phrases[len(phrases)-1] += " (" + strings.Join(among, ", ") + ")"
	}
	say(n.Removed, "removed")
	if n.Sections > 0 && phrases == nil {
		phrases = append(phrases, plural(n.Sections, "section")+" of prose")
	}
	return phrases
}

func verdict(v semantic.Verdict) string {
	switch {
	case v.Deltas == 0:
		return v.Change + " has no deltas"
	case v.Applies:
		return v.Change + " applies"
	}
	return v.Change + " does not apply: " + plural(v.Blockers, "blocker")
}

// remarks returns the closing lines on what the report does not cover.
func remarks(r *semantic.Report) []string {
	const mostNamed = 3
	all := slices.Clone(r.Notes)
	if n := len(r.Untracked); n > 0 {
		names := strings.Join(r.Untracked[:min(n, mostNamed)], ", ")
		if n > mostNamed {
			names += ", …"
		}
		all = append(all, plural(n, "untracked spec")+" not shown (git add -N to include): "+names)
	}
	if r.OtherFiles > 0 {
		all = append(all, plural(r.OtherFiles, "other file")+" changed")
	}
	return all
}

// place returns "path:line", or the path alone where the line is not known.
func place(f finding.Finding) string {
	if f.Line <= 0 {
		return f.Path
	}
	return f.Path + ":" + strconv.Itoa(f.Line)
}

// shortPlace is place with the file named as in an index.
func shortPlace(f finding.Finding) string {
	f.Path = shortName(&semantic.File{Path: f.Path, Location: mdspec.Locate(f.Path)})
	return place(f)
}

// byUrgency returns a report's findings with errors first, then losses, then warnings and then the rest.
func byUrgency(r *semantic.Report) []finding.Finding {
	findings := finding.Fold(r.Findings())
	slices.SortStableFunc(findings, func(a, b finding.Finding) int { return urgency(a) - urgency(b) })
	return findings
}

const ordinary = 5 // the urgency of a finding that is neither a fault nor a loss

func urgency(f finding.Finding) int {
	switch {
	case f.Severity == finding.Error:
		return 0
	case f.Rule == finding.RequirementRemoved:
		return 1
	case f.Rule == finding.ObligationWeakened, f.Rule == finding.NegationChanged:
		return 2
	case f.Rule == finding.ScenarioRemoved:
		return 3
	case f.Severity == finding.Warning:
		return 4
	}
	return ordinary
}

// headline returns a finding's message. That of an info goes without its advice, which is always the same.
func headline(f finding.Finding) string {
	if f.Severity == finding.Info {
		return f.Fact
	}
	return f.Message
}

// findingsInView is how many findings a page or a comment shows before it folds the rest.
const findingsInView = 10
