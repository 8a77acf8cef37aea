package view

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A Blame is what is shown of the commits that last edited the parts of a spec.
type Blame struct {
	Path  string
	Rows  []BlameRow
	Notes []string
	// Legend has each commit of the rows once, with the changes behind it.
	Legend []*LegendEntry
}

// A LegendEntry is a commit and the changes behind it.
type LegendEntry struct {
	*Commit
	Proposals []Proposal
}

// A BlameRow is a requirement, or its description or a scenario.
type BlameRow struct {
	Title string
	Line  int
	// Commit is nil for an edit that is NotCommitted.
	Commit *Commit
	// Changes names the changes behind the edit, unless they are those of the requirement above.
	Changes       string
	IsRequirement bool
	// IsNewest reports that no part of the requirement has a later commit.
	IsNewest bool
}

// NotCommitted stands in the place of a commit.
const NotCommitted = "not committed"

// NewBlame returns the view of a blame.
func NewBlame(source *history.Blame) Blame {
	b := Blame{Path: QuotePath(source.Path), Notes: source.Notes}
	commits := map[string]*LegendEntry{}
	// inLegend adds a commit and its changes to the legend, as far as they are new.
	inLegend := func(c *semantic.Commit, changes []*semantic.Proposal) *Commit {
		if c == nil {
			return nil
		}
		if commits[c.ID] == nil {
			commits[c.ID] = &LegendEntry{Commit: newCommit(c)}
			b.Legend = append(b.Legend, commits[c.ID])
		}
		entry := commits[c.ID]
		entry.Proposals = appendProposals(entry.Proposals, changes)
		return entry.Commit
	}
	for _, r := range source.Requirements {
		addPart := func(title string, c *semantic.Commit, changes []*semantic.Proposal) {
			row := BlameRow{Title: title, Commit: inLegend(c, changes), IsNewest: c == r.Commit}
			if !slices.Equal(changes, r.Changes) {
				row.Changes = ChangeNames(changes)
			}
			b.Rows = append(b.Rows, row)
		}
		b.Rows = append(b.Rows, BlameRow{Title(r.Part), r.Part.Line, inLegend(r.Commit, r.Changes), ChangeNames(r.Changes), true, true})
		if inLegend(r.Own, r.OwnChanges); r.Own != r.Commit {
			addPart("Description", r.Own, r.OwnChanges)
		}
		for _, s := range r.Scenarios {
			addPart(Title(s.Part), s.Commit, s.Changes)
		}
	}
	return b
}
