package semantic

import (
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// findings names the edits that change an obligation, a negation or a value.
// They must be right or absent, so only a small edit in text that otherwise
// stays is judged: in a rewritten sentence no word stands for another.
func (d *wordDiff) findings(part *mdspec.Part, block *mdspec.Block) []Finding {
	var found []Finding
	note := func(r *Rule, label, old, fresh, advice string) {
		brief := label + ": " + old + " → " + fresh
		found = append(found, Finding{
			Rule: r, Line: block.Line, Subject: part.Name, Brief: brief,
			Message: brief + " in " + quote(part.Name) + "; " + advice,
		})
	}
	for _, e := range d.edits {
		old, fresh, ok := d.modalChange(e)
		if !ok || block.Kind == mdspec.Code {
			continue
		}
		if old.negative != fresh.negative {
			note(NegationChanged, "negation", old.text, fresh.text, "check that the opposite is meant")
		}
		if old.strength > fresh.strength && fresh.strength != mdspec.NoObligation {
			note(ObligationWeakened, "weakened", old.text, fresh.text, "check that it may become optional")
		} else if old.strength < fresh.strength && old.strength != mdspec.NoObligation {
			note(ObligationStrengthened, "strengthened", old.text, fresh.text, "check that the code already complies")
		}
	}
	for _, v := range d.valueChanges() {
		note(ValueChanged, "value", v.old, v.fresh, "check the code and tests that use it")
	}
	return found
}
