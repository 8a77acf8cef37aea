package render

import (
	"io"
	"strconv"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// Blame writes a blame, in JSON if that is the format and otherwise in text.
func Blame(w io.Writer, b *history.Blame, f Format, o Options) error {
	if f == JSON {
		return writeJSON(w, blameJSON{NewOutcome(nil), b.Path, newCredits(b.Requirements, true), orEmpty(b.Notes)})
	}
	return writeBlameText(newTerminal(w, o), view.NewBlame(b))
}

func writeBlameText(t *terminal, b view.Blame) error {
	authorWidth := 0
	for _, c := range b.Legend {
		authorWidth = max(authorWidth, displayWidth(Escape(c.Author)))
	}
	t.line(fileName, b.Path)
	for _, row := range b.Rows {
		t.blameRow(row, authorWidth)
	}
	for _, note := range b.Notes {
		t.end()
		t.line(aside, note)
	}
	if len(b.Legend) > 0 {
		t.end()
	}
	for _, c := range b.Legend {
		t.put(commitID, c.Short)
		t.pad(1)
		t.margin()
		t.line(plain, c.Subject)
		for _, proposal := range c.Proposals {
			t.proposal(proposal, len(c.Short)+1)
		}
	}
	return t.flush()
}

func (t *terminal) blameRow(row view.BlameRow, authorWidth int) {
	idLook, look, indent := aside, plain, 4
	if row.IsRequirement {
		t.end()
		look, indent = bold, 2
	}
	if row.IsNewest {
		idLook = commitID
	}
	if c := row.Commit; c == nil {
		t.put(notice, view.NotCommitted, spaces(len("12345678 "+view.DateLayout+" ")+authorWidth-len(view.NotCommitted)))
	} else {
		t.put(idLook, c.Short)
		t.put(aside, " ", c.Date, " ", c.Author, spaces(authorWidth-displayWidth(Escape(c.Author))))
	}
	t.pad(indent)
	t.margin()
	t.put(look, row.Title)
	t.line(aside, onlyIf(row.IsRequirement, "  :"+strconv.Itoa(row.Line)), onlyIf(row.Changes != "", "  "), row.Changes)
}

type blameJSON struct {
	Outcome
	Path         string       `json:"path"`
	Requirements []creditJSON `json:"requirements"`
	Notes        []string     `json:"notes"`
}

type creditJSON struct {
	Name    string         `json:"name"`
	Line    int            `json:"line"`
	Commit  *Commit        `json:"commit"`
	Changes []proposalJSON `json:"changes"`
	*requirementCredit
}

type requirementCredit struct {
	DescriptionCommit  *Commit        `json:"description_commit"`
	DescriptionChanges []proposalJSON `json:"description_changes"`
	Scenarios          []creditJSON   `json:"scenarios"`
}

func newCredits(credits []history.Credit, requirements bool) []creditJSON {
	return convert(credits, func(c history.Credit) creditJSON {
		j := creditJSON{Name: c.Part.Name, Line: c.Part.Line, Commit: newCommit(c.Commit), Changes: convert(c.Changes, newProposal)}
		if requirements {
			j.requirementCredit = &requirementCredit{newCommit(c.Own), convert(c.OwnChanges, newProposal), newCredits(c.Scenarios, false)}
		}
		return j
	})
}
