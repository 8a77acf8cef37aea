package render

import (
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// proposal writes a change's id, the path of its proposal and its reason.
func (t *terminal) proposal(p view.Proposal, indent int) {
	t.pad(indent)
	t.line(bold, p.Title)
	t.pad(indent)
	t.line(aside, p.Path)
	t.indented(plain, p.Why, indent)
}

// indented writes a text that wraps at its indent, unless it is empty.
func (t *terminal) indented(look style, text string, indent int) {
	if text != "" {
		t.pad(indent)
		t.margin()
		t.line(look, text)
	}
}

type proposalJSON struct {
	ID       string `json:"id"`
	Archived bool   `json:"archived"`
	Proposal string `json:"proposal"`
	Why      string `json:"why"`
}

func newProposal(p *semantic.Proposal) proposalJSON {
	return proposalJSON{p.Change, p.Archived, p.Path, p.Why}
}
