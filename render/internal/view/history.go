package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Commit is the heading of a commit.
type Commit struct {
	ID, Short, Date, Author, Subject string
}

// A Proposal is a change and its reason.
type Proposal struct{ Title, Path, Why string }

// newCommit returns nil for no commit.
func newCommit(c *semantic.Commit) *Commit {
	if c == nil {
		return nil
	}
	return &Commit{ID: c.ID, Short: c.Short(), Date: c.Date.Format(DateLayout), Author: c.Author, Subject: c.Subject}
}

// appendProposals adds those of some proposals that are not in a list yet.
func appendProposals(list []Proposal, proposals []*semantic.Proposal) []Proposal {
	for _, p := range proposals {
		if shown := (Proposal{"change " + p.Change, QuotePath(cmp.Or(p.Path, p.Folder)), p.Why}); !slices.Contains(list, shown) {
			list = append(list, shown)
		}
	}
	return list
}

// ChangeNames names some changes within a line, such as "change add-login", or returns "" if there are none.
func ChangeNames(proposals []*semantic.Proposal) string {
	const mostNamed = 3
	var ids []string
	for _, p := range proposals[:min(len(proposals), mostNamed)] {
		ids = append(ids, p.Change)
	}
	switch n := len(proposals); {
	case n == 0:
		return ""
	case n == 1:
		return "change " + ids[0]
	case n > mostNamed:
		return "changes " + strings.Join(ids, ", ") + " and " + strconv.Itoa(n-mostNamed) + " more"
	}
	return "changes " + strings.Join(ids, ", ")
}

// A LogLine is a commit in one line.
type LogLine struct {
	Short, Subject string
	// Tallies counts the requirements that the commit changes in baselines, and Changes names the changes behind that.
	Tallies []Tally
	Changes string
}

// NewLogLine returns the line for the report on a commit.
func NewLogLine(r *semantic.Report) LogLine {
	baselines := slices.DeleteFunc(slices.Clone(r.Files), func(f *semantic.File) bool { return f.Change != "" })
	return LogLine{r.Commit.Short(), r.Commit.Subject, tallies(semantic.Count(baselines...)), ChangeNames(r.Proposals)}
}
