package semantic

import (
	"slices"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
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
	for _, e := range d.phrases {
		if old, fresh, ok := d.valueChange(e); ok {
			note(ValueChanged, "value", old, fresh, "check the code and tests that use it")
		}
	}
	if block.Kind == mdspec.Code {
		return found
	}
	for _, e := range d.edits {
		old, fresh, ok := d.modalChange(e)
		if !ok {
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
	return found
}

// A stance is a run of modal words, such as "SHALL NOT".
type stance struct {
	text     string
	strength mdspec.Strength
	negative bool
	// rest counts the other words of the edit.
	rest int
}

// modalChange reads the modal words at the start of an edit, on both sides.
func (d *wordDiff) modalChange(e textdiff.Edit) (old, fresh stance, ok bool) {
	if _, modal := modalAt(&d.old, e.Start-1); modal {
		e.Start, e.ReplStart = e.Start-1, e.ReplStart-1
	}
	old, fresh = stanceAt(&d.old, e.Start, e.End), stanceAt(&d.fresh, e.ReplStart, e.ReplEnd)
	if old.negative != fresh.negative {
		// "SHALL NOT allow" may have become "SHALL forbid", and "not only" negates nothing.
		alone := old.rest+fresh.rest == 0 && !strings.EqualFold(d.fresh.word(e.ReplEnd), "only")
		if context := d.fresh.word(e.ReplEnd); old.text == "" || fresh.text == "" {
			old.text, fresh.text = strings.TrimSpace(old.text+" "+context), strings.TrimSpace(fresh.text+" "+context)
		}
		// "MAY NOT" forbids as firmly as "SHALL NOT".
		if old.negative && old.strength == mdspec.Optional || fresh.negative && fresh.strength == mdspec.Optional {
			old.strength = fresh.strength
		}
		return old, fresh, alone && d.isolated(e)
	}
	const fewWords = 3
	forbids := old.negative && (old.strength == mdspec.Optional || fresh.strength == mdspec.Optional)
	return old, fresh, !forbids && old.text != "" && fresh.text != "" && max(old.rest, fresh.rest) <= fewWords
}

// isolated reports whether the words right after an edit stay as they are.
func (d *wordDiff) isolated(e textdiff.Edit) bool {
	return d.old.word(e.End) == d.fresh.word(e.ReplEnd) && d.old.word(e.End+1) == d.fresh.word(e.ReplEnd+1)
}

func stanceAt(t *tokens, from, to int) stance {
	var s stance
	end := from
	for ; ; end++ {
		m, ok := modalAt(t, end)
		if !ok {
			break
		}
		s.strength, s.negative = max(s.strength, m.Strength), s.negative != m.Negative
	}
	s.text, s.rest = strings.TrimSpace(t.between(from, end)), max(to-end, 0)
	return s
}

func modalAt(t *tokens, i int) (mdspec.Modal, bool) {
	word := t.word(i)
	m, ok := mdspec.LeadingModal(word)
	return m, ok && len(m.Word) == len(word) && word != "May"
}

// references are the words after which a number is a place in a text and not a value.
var references = []string{"step", "steps", "section", "item", "phase", "rule", "table", "figure", "scenario", "requirement", "#", "§", "第", "骤"}

var units = strings.Fields(`ms millisecond second sec minute min hour day week month year byte kb mb gb kib mib gib 秒 天 周 月 年`)

// valueChange recognises one number put for another, with or without its unit, or one unit for another.
func (d *wordDiff) valueChange(e textdiff.Edit) (old, fresh string, ok bool) {
	if isNumber(d.old.word(e.Start-1)) && isUnit(d.old.word(e.Start)) {
		e.Start, e.ReplStart = e.Start-1, e.ReplStart-1
	}
	old, oldOK := quantity(&d.old, e.Start, e.End)
	fresh, freshOK := quantity(&d.fresh, e.ReplStart, e.ReplEnd)
	if !oldOK || !freshOK {
		return "", "", false
	}
	lead := strings.ToLower(d.old.word(e.Start - 1))
	// "FR-3" is a name, and "2. Scope" a place in an outline.
	named := lead == "-" && wordLength(d.old.word(e.Start-2)) > 0 && !isNumber(d.old.word(e.Start-2)) && d.old.keys[e.Start-1] == "-"
	numbering := strings.TrimLeft(d.old.between(0, e.Start), "#*_( ") == "" && strings.Contains(".)", d.old.word(e.End)) && d.old.word(e.End) != ""
	return old, fresh, !named && !numbering && !slices.Contains(references, lead) && plain(old) != plain(fresh)
}

// quantity returns the text of tokens that are a number, perhaps with a sign and a unit.
func quantity(t *tokens, from, to int) (string, bool) {
	at := from
	if to-at > 1 && t.word(at) == "-" {
		at++
	}
	ok := to > at && isNumber(t.word(at)) && (to-at == 1 || to-at == 2 && isUnit(t.word(at+1)))
	return strings.TrimSpace(t.between(from, to)), ok
}

func isNumber(word string) bool {
	unit := strings.TrimLeft(word, "0123456789.,")
	return word != "" && isDigit(word[0]) && len(unit) <= 3 && !strings.ContainsFunc(unit, unicode.IsDigit)
}

func isUnit(word string) bool {
	word = strings.ToLower(word)
	return slices.Contains(units, word) || slices.Contains(units, strings.TrimSuffix(word, "s"))
}

// plain spells a quantity so that "1,000 seconds" and "1000 Second" are one.
func plain(quantity string) string {
	number, unit, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(quantity, ",", "")), " ")
	if strings.Count(number, ".") == 1 && strings.HasSuffix(strings.TrimRight(number, "0"), ".") {
		number = strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
	}
	if len(unit) > 3 {
		unit = unit[:3]
	}
	return number + unit
}
