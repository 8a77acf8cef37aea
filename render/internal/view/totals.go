package view

import (
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/semantic"
)

// Total sums the report up in a sentence, or returns "" if nothing has changed. The baselines
// come first. What open changes propose is counted apart, and what was archived is not counted again.
func (r *Report) Total() string {
	var baselines, proposals []*semantic.File
	archived := map[changeID]bool{}
	deleted, editedInArchive := 0, 0
	for _, f := range r.source.Files {
		switch {
		case f.Kind == semantic.ArchivedDelta:
			archived[changeOf(f.Location)] = true
		case !f.Differs():
		case f.Kind == semantic.BaselineDiff:
			baselines = append(baselines, f)
		case f.Status == semantic.StatusDeleted && f.Kind != semantic.DeltaPreview:
			deleted++
		case f.Archived:
			editedInArchive++
		default:
			proposals = append(proposals, f)
		}
	}
	var clauses []string
	add := func(count int, noun, predicate string) {
		if count > 0 {
			clauses = append(clauses, Plural(count, noun)+predicate)
		}
	}
	add(len(baselines), "spec", " changed"+countsOf(baselines))
	add(len(archived), "change", " archived")
	add(editedInArchive, "archived delta", " changed")
	add(deleted, "delta", " deleted")
	if len(proposals) > 0 {
		clauses = append(clauses, "proposed in "+Plural(len(proposals), "delta")+countsOf(proposals))
	}
	return strings.Join(clauses, "; ")
}

// Headline returns the title, and how many changes are blocked.
func (r *Report) Headline(blocked []Verdict) string {
	if len(blocked) == 0 {
		return r.Title()
	}
	return r.Title() + "; " + Plural(len(blocked), "change") + " blocked"
}

// countsOf returns a suffix such as ": 2 requirements added, 1 removed", or "".
func countsOf(files []*semantic.File) string {
	phrases := countPhrases(semantic.Count(files...))
	if phrases == nil {
		return ""
	}
	return ": " + strings.Join(phrases, ", ")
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
	add(n.OnlyMoved, "moved")
	add(n.Withdrawn, "withdrawn")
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
