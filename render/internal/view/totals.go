package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/semantic"
)

// Total sums the report up in a sentence, or returns "" if nothing has changed.
func (r *Report) Total() string {
	if r.IsCheck() {
		return r.checkTotal()
	}
	changed := slices.DeleteFunc(slices.Clone(r.source.Files), func(f *semantic.File) bool { return !saysSomethingNew(f) })
	deltas := 0
	for _, f := range changed {
		if f.Change != "" {
			deltas++
		}
	}
	var files []string
	if len(changed) > deltas {
		files = append(files, Plural(len(changed)-deltas, "spec"))
	}
	if deltas > 0 {
		files = append(files, Plural(deltas, "delta"))
	}
	sentence := strings.Join(files, " and ")
	if sentence != "" && r.source.Verdicts == nil {
		sentence += " changed"
	}
	if counts := countPhrases(semantic.Count(changed...)); len(counts) > 0 {
		sentence += ": " + strings.Join(counts, ", ")
	}
	return sentence
}

// countPhrases returns phrases such as "2 requirements added" and "1 removed". Only the first has the noun.
func countPhrases(n semantic.Counts) []string {
	var phrases []string
	add := func(count int, verb string) {
		if count > 0 && phrases == nil {
			phrases = append(phrases, Plural(count, "requirement")+" "+verb)
		} else if count > 0 {
			phrases = append(phrases, strconv.Itoa(count)+" "+verb)
		}
	}
	add(n.Added, "added")
	add(n.Modified, "modified"+amongModified(n))
	add(n.Removed, "removed")
	if n.Duplicates > 0 {
		phrases = append(phrases, Plural(n.Duplicates, "duplicate")+" dropped")
	}
	if n.Sections > 0 && phrases == nil {
		phrases = append(phrases, Plural(n.Sections, "section")+" of prose")
	}
	return phrases
}

// amongModified returns a suffix such as " (1 renamed, 2 moved)", or "".
func amongModified(n semantic.Counts) string {
	var among []string
	if n.Renamed > 0 {
		among = append(among, strconv.Itoa(n.Renamed)+" renamed")
	}
	if n.MovedIn > 0 {
		among = append(among, strconv.Itoa(n.MovedIn)+" moved")
	}
	if among == nil {
		return ""
	}
	return " (" + strings.Join(among, ", ") + ")"
}

// A Verdict says whether an open change could be archived.
type Verdict struct {
	Applies bool
	Text    string
}

func newVerdict(v semantic.Verdict, withRoot bool) Verdict {
	name, dependencies := v.Change, strings.Join(v.DependsOn, ", ")
	if withRoot {
		name = v.Root + "/changes/" + name
	}
	switch {
	case v.Blockers > 0:
		return Verdict{false, name + " does not apply: " + Plural(v.Blockers, "blocker")}
	case !v.Applies:
		return Verdict{false, name + " waits for " + dependencies + ", which cannot be archived yet"}
	case v.Deltas == 0:
		return Verdict{true, name + " has no deltas"}
	case dependencies != "":
		return Verdict{true, name + " applies after " + dependencies}
	}
	return Verdict{true, name + " applies"}
}

// Remarks returns the closing lines on what the report does not cover.
func (r *Report) Remarks() []string {
	const mostNamed = 3
	all := r.Notes()
	if n := len(r.source.Untracked); n > 0 {
		names := strings.Join(r.source.Untracked[:min(n, mostNamed)], ", ")
		if n > mostNamed {
			names += ", …"
		}
		all = append(all, Plural(n, "untracked spec")+" not shown (git add -N to include): "+names)
	}
	if r.source.OtherFiles > 0 {
		all = append(all, Plural(r.source.OtherFiles, "other file")+" changed")
	}
	return all
}
