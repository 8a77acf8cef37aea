package words

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Findings names the edits of a block that change an obligation, a negation or
// a value. A wrong finding is worse than a missing one, so only a small edit in
// text that otherwise stays is judged: in a rewritten sentence, no new word can
// be said to replace a particular old one. Comments and front matter oblige nobody.
func (d *Diff) Findings(part *mdspec.Part, block *mdspec.Block) []finding.Finding {
	if part.Kind == mdspec.FrontMatter {
		return nil
	}
	var found []finding.Finding
	note := func(r finding.Rule, label, old, fresh, advice string) {
		brief := label + ": " + old + " → " + fresh
		f := r.About(mdspec.Mention{Name: part.Name, Line: block.Line}, brief+" in "+finding.Quote(part.Name), advice)
		f.Brief = brief
		found = append(found, f)
	}
	hasComment := block.Commented || strings.Contains(d.fresh.text, "<!--")
	inComment := func(token int) bool {
		return hasComment && mdspec.EndsInComment(d.fresh.between(0, token), block.Commented)
	}
	for _, e := range d.modalEdits() {
		old, fresh, ok := d.modalChange(e)
		if !ok || block.Kind == mdspec.Code && !block.Gherkin || inComment(e.ReplStart) {
			continue
		}
		if old.negative != fresh.negative {
			note(finding.NegationChanged, "negation", old.text, fresh.text, "check that the opposite is meant")
		}
		if old.strength > fresh.strength && fresh.strength != mdspec.NoObligation {
			note(finding.ObligationWeakened, "weakened", old.text, fresh.text, "check that it may become optional")
		} else if old.strength < fresh.strength && old.strength != mdspec.NoObligation {
			note(finding.ObligationStrengthened, "strengthened", old.text, fresh.text, "check that the code already complies")
		}
	}
	for _, v := range d.valueChanges() {
		if !inComment(v.ReplStart) {
			note(finding.ValueChanged, "value", v.old, v.fresh, "check the code and tests that use it")
		}
	}
	return found
}
