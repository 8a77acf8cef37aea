package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A Changelog is what release notes show.
type Changelog struct {
	Total string
	// Sections has only those that are not empty.
	Sections []ChangelogSection
	Notes    []string
}

// A ChangelogSection is one kind of entry, under a heading.
type ChangelogSection struct {
	Title   string
	Entries []ChangelogEntry
}

// A ChangelogEntry is a change, or the direct edits that one commit began.
type ChangelogEntry struct {
	// Title is the change's id or the commit's subject, and Source the commit's id and date.
	Title, Source string
	Why           string
	Specs         []ChangelogSpec
}

// A ChangelogSpec lists the requirements of one capability that an entry changed.
type ChangelogSpec struct {
	Name  string
	Items []ChangelogItem
}

// A ChangelogItem is one requirement. Detail says how it was modified, or why it was removed.
type ChangelogItem struct {
	Op           semantic.Op
	Name, Detail string
}

// NewChangelog returns the view of a changelog.
func NewChangelog(log *history.Changelog) Changelog {
	var archived, open, unsynced, idle, direct []ChangelogEntry
	for _, change := range log.Changes {
		entry := newChangelogEntry(change.Proposal.Change, change.Commit, change.Effects)
		entry.Why = change.Proposal.Why
		switch {
		case change.NeverSynced:
			unsynced = append(unsynced, entry)
		case len(change.Effects) == 0:
			idle = append(idle, entry)
		case change.Proposal.Archived:
			archived = append(archived, entry)
		default:
			open = append(open, entry)
		}
	}
	for _, effects := range byFirstCommit(log.Direct) {
		commit := firstCommit(effects[0])
		direct = append(direct, newChangelogEntry(commit.Subject, commit, effects))
	}
	sections := []ChangelogSection{
		{"Archived changes", archived},
		{"Open changes that are already in the specs", open},
		{"Direct edits", direct},
		{"Archived, but never synced into the specs", unsynced},
		{"Archived with no effect on the requirements in this range", idle},
	}
	total := cmp.Or(strings.Join(countPhrases(semantic.Counts{Added: log.Added, Modified: log.Modified, Removed: log.Removed}), ", "), "No requirement changed")
	if n := len(archived) + len(unsynced) + len(idle); n > 0 {
		total += "; " + Plural(n, "change") + " archived"
	}
	return Changelog{total, slices.DeleteFunc(sections, func(s ChangelogSection) bool { return len(s.Entries) == 0 }), log.Notes}
}

func firstCommit(e history.Effect) *semantic.Commit { return e.Commits[0] }

// byFirstCommit groups effects by the commit that began them, the newest first.
func byFirstCommit(effects []history.Effect) [][]history.Effect {
	var groups [][]history.Effect
	index := map[string]int{}
	for _, e := range effects {
		id := firstCommit(e).ID
		if _, seen := index[id]; !seen {
			index[id], groups = len(groups), append(groups, nil)
		}
		groups[index[id]] = append(groups[index[id]], e)
	}
	slices.SortStableFunc(groups, func(a, b []history.Effect) int { return firstCommit(b[0]).Date.Compare(firstCommit(a[0]).Date) })
	return groups
}

func newChangelogEntry(title string, commit *semantic.Commit, effects []history.Effect) ChangelogEntry {
	entry := ChangelogEntry{Title: title, Source: commit.Short() + ", " + commit.Date.Format(DateLayout)}
	for i, e := range effects {
		if i == 0 || e.Path != effects[i-1].Path {
			entry.Specs = append(entry.Specs, ChangelogSpec{Name: specName(e.Path)})
		}
		spec := &entry.Specs[len(entry.Specs)-1]
		spec.Items = append(spec.Items, ChangelogItem{e.Diff.Op, e.Diff.Part().Name, strings.Join(EffectDetails(e), "; ")})
	}
	return entry
}

func specName(path string) string { return shortName(path, mdspec.Locate(path)) }

// EffectDetails says in a few phrases how a requirement was modified, or why it was removed, and who else had a part in that.
func EffectDetails(e history.Effect) []string {
	details := diffDetails(&e.Diff)
	if len(e.SharedWith) > 0 {
		details = append(details, "together with "+ChangeNames(e.SharedWith))
	}
	if len(e.Commits) > 1 {
		details = append(details, "in "+Plural(len(e.Commits), "commit"))
	}
	return details
}

func diffDetails(d *semantic.PartDiff) []string {
	details := []string{}
	if d.Op == semantic.Removed && d.Note != nil {
		for _, block := range d.Note.Blocks() {
			details = append(details, strings.TrimSuffix(block.Text, "."))
		}
	}
	if d.Op != semantic.Modified {
		return details
	}
	if d.Renamed {
		details = append(details, "renamed from "+finding.Quote(d.Before.Name))
	}
	if d.MovedFrom != "" {
		details = append(details, "moved from "+specName(d.MovedFrom))
	}
	if d.Lines() != nil {
		details = append(details, "text edited")
	}
	for _, found := range d.Findings {
		isTelling := found.Rule == finding.ValueChanged || found.Rule == finding.ObligationWeakened || found.Rule == finding.ObligationStrengthened
		if isTelling && found.Brief != "" && !slices.Contains(details, found.Brief) {
			details = append(details, found.Brief)
		}
	}
	for _, op := range []semantic.Op{semantic.Added, semantic.Modified, semantic.Removed} {
		if n := count(d.Children, func(child *semantic.PartDiff) bool { return child.Op == op }); n > 0 {
			details = append(details, Plural(n, "scenario")+" "+op.String())
		}
	}
	return details
}
