package render

import (
	"io"
	"slices"
	"strconv"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// Blame writes a blame, in JSON if that is the format and otherwise in text.
func Blame(w io.Writer, b *history.Blame, f Format, o Options) error {
	if b == nil {
		b = &history.Blame{}
	}
	if f == JSON {
		return writeJSON(w, blameJSON{NewOutcome(nil), b.Path, newCredits(b.Requirements, true), orEmpty(b.Notes)})
	}
	v := blameWriter{terminal: newTerminal(w, o), proposals: map[string][]*semantic.Proposal{}}
	v.collectCommits(b.Requirements)
	v.line(fileName, view.QuotePath(b.Path))
	for _, r := range b.Requirements {
		v.end()
		v.row(r.Commit, r.Commit, 0, bold, view.Title(r.Part), r.Part.Line)
		v.changes(r.Changes, nil)
		if r.Own != r.Commit {
			v.row(r.Own, r.Commit, 2, plain, "Description", 0)
			v.changes(r.OwnChanges, r.Changes)
		}
		for _, s := range r.Scenarios {
			v.row(s.Commit, r.Commit, 2, plain, view.Title(s.Part), 0)
			v.changes(s.Changes, r.Changes)
		}
	}
	for _, note := range b.Notes {
		v.end()
		v.line(aside, note)
	}
	v.legend()
	return v.flush()
}

type blameWriter struct {
	*terminal
	authorWidth int
	commits     []*semantic.Commit
	// proposals has the changes behind each commit that is in the list, by its id.
	proposals map[string][]*semantic.Proposal
}

// collectCommits lists the commits for the legend, and finds the widest author.
func (v *blameWriter) collectCommits(credits []history.Credit) {
	for _, c := range credits {
		v.collect(c.Commit, c.Changes)
		v.collect(c.Own, c.OwnChanges)
		v.collectCommits(c.Scenarios)
	}
}

func (v *blameWriter) collect(commit *semantic.Commit, changes []*semantic.Proposal) {
	if commit == nil {
		return
	}
	known, seen := v.proposals[commit.ID]
	if !seen {
		v.commits = append(v.commits, commit)
		v.authorWidth = max(v.authorWidth, displayWidth(Escape(commit.Author)))
	}
	for _, change := range changes {
		if !slices.ContainsFunc(known, func(other *semantic.Proposal) bool { return *other == *change }) {
			known = append(known, change)
		}
	}
	v.proposals[commit.ID] = known
}

// row starts the line of one part with its commit. The id is highlighted if it is the newest of the requirement.
func (v *blameWriter) row(commit, newest *semantic.Commit, indent int, look style, text string, line int) {
	if commit == nil {
		const pending = "not committed"
		v.put(notice, pending, spaces(len("12345678 "+view.DateLayout+" ")+v.authorWidth-len(pending)))
	} else {
		idLook := aside
		if commit == newest {
			idLook = commitID
		}
		v.put(idLook, commit.Short())
		v.put(aside, " ", commit.Date.Format(view.DateLayout), " ", commit.Author, spaces(v.authorWidth-displayWidth(Escape(commit.Author))))
	}
	v.pad(2 + indent)
	v.margin()
	v.put(look, text)
	if line > 0 {
		v.put(aside, "  :", strconv.Itoa(line))
	}
}

// changes ends a row with the changes behind it, unless those are the ones of its requirement.
func (v *blameWriter) changes(own, ofRequirement []*semantic.Proposal) {
	if len(own) > 0 && !slices.Equal(own, ofRequirement) {
		v.put(aside, "  ", view.ChangeNames(own))
	}
	v.end()
}

// legend lists the subject of each commit, and the reasons of its changes.
func (v *blameWriter) legend() {
	if len(v.commits) > 0 {
		v.end()
	}
	for _, commit := range v.commits {
		v.put(commitID, commit.Short())
		v.pad(1)
		v.margin()
		v.line(plain, commit.Subject)
		for _, proposal := range v.proposals[commit.ID] {
			v.proposal(proposal, len(commit.Short())+1)
		}
	}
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
