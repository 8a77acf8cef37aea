package words

import (
	"slices"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/internal/chars"
	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A modalPhrase is a run of modal words, such as "SHALL NOT".
type modalPhrase struct {
	text     string
	strength mdspec.Strength
	negative bool
	// before counts the words of the edit that precede it, and after the words and marks that follow.
	before, after int
}

// modalEdits returns the edits, each widened by the modal words that touch it.
// Those that then meet are joined, as the two of "DOIT" → "NE DOIT PAS" are.
func (d *Diff) modalEdits() []textdiff.Edit {
	var wide []textdiff.Edit
	floor := 0
	for n, e := range d.edits {
		for e.Start > floor && isModal(&d.old, e.Start-1) {
			e.Start, e.ReplStart = e.Start-1, e.ReplStart-1
		}
		for (n+1 == len(d.edits) || e.End < d.edits[n+1].Start) && isModal(&d.old, e.End) {
			e.End, e.ReplEnd = e.End+1, e.ReplEnd+1
		}
		if n > 0 && e.Start == floor {
			wide[len(wide)-1].End, wide[len(wide)-1].ReplEnd = e.End, e.ReplEnd
		} else {
			wide = append(wide, e)
		}
		floor = e.End
	}
	return wide
}

// modalChange reads the first modal words of an edit, on both sides.
func (d *Diff) modalChange(e textdiff.Edit) (old, fresh modalPhrase, ok bool) {
	const fewWords = 3
	old, fresh = modalPhraseIn(&d.old, e.Start, e.End), modalPhraseIn(&d.fresh, e.ReplStart, e.ReplEnd)
	if old.text == "" && fresh.text == "" {
		return old, fresh, false
	}
	// "MAY NOT" forbids as firmly as "SHALL NOT".
	if old.negative && old.strength == mdspec.Optional || fresh.negative && fresh.strength == mdspec.Optional {
		old.strength = fresh.strength
	}
	sameVerb := old.after+fresh.after == 0 && d.keepsWhatFollows(e)
	if verbPrecedes := unicode.In(chars.First(old.text), unicode.Hangul, unicode.Hiragana); verbPrecedes && old.before+fresh.before > 0 {
		return old, fresh, false
	}
	// A new subject is judged only before a verb that stays: "system MUST log" → "server SHOULD log".
	obliges := old.strength != mdspec.NoObligation && fresh.strength != mdspec.NoObligation
	if subject := max(old.before, fresh.before); subject > fewWords || subject > 0 && (!sameVerb || !obliges) {
		return old, fresh, false
	}
	if old.negative != fresh.negative {
		if old.text == "" || fresh.text == "" {
			old.text, fresh.text = excerptAt(&d.old, e.Start, d.old.wordEnd(e.End)), excerptAt(&d.fresh, e.ReplStart, d.fresh.wordEnd(e.ReplEnd))
		}
		// Nothing else may make up for it: "SHALL NOT allow" may have become "SHALL forbid".
		return old, fresh, sameVerb && d.modalShift().denials == 0
	}
	// Two sentences that change places look like two modals that do.
	return old, fresh, obliges && max(old.after, fresh.after) <= fewWords && (d.modalShift().strengths[old.strength] < 0 || sameVerb)
}

// denials are the words that can take over the work of a "not".
var denials = []string{
	"no", "none", "neither", "nor", "without", "instead", "rather", "except", "unless", "only", "nothing", "无", "没", "非", "仅",
	"sin", "solo", "ningún", "sem", "apenas", "nenhum", "sans", "seulement", "aucun", "ohne", "nur", "без", "только",
}

// A modalShift is how many more of each kind of word the new text has than the old.
type modalShift struct {
	strengths [mdspec.Mandatory + 1]int
	denials   int
}

func (d *Diff) modalShift() *modalShift {
	if d.shift == nil {
		d.shift = new(modalShift)
		d.shift.count(&d.old, -1)
		d.shift.count(&d.fresh, 1)
	}
	return d.shift
}

func (s *modalShift) count(t *tokens, sign int) {
	for i := range t.keys {
		if m, ok := modalAt(t, i); ok {
			s.strengths[m.Strength] += sign
		} else if slices.Contains(denials, strings.ToLower(t.word(i))) {
			s.denials += sign
		}
	}
}

// keepsWhatFollows reports whether the words right after an edit stay as they are.
func (d *Diff) keepsWhatFollows(e textdiff.Edit) bool {
	return d.old.word(e.End) == d.fresh.word(e.ReplEnd) && d.old.word(e.End+1) == d.fresh.word(e.ReplEnd+1)
}

func modalPhraseIn(t *tokens, from, to int) modalPhrase {
	start := from
	for start < to && !isModal(t, start) {
		start++
	}
	if start == to {
		return modalPhrase{after: countTokens(t, from, to)}
	}
	var s modalPhrase
	for i := from; i < start; i++ {
		if unicode.IsLetter(chars.First(t.word(i))) {
			s.before++
		}
	}
	end := start
	for ; ; end++ {
		if m, ok := modalAt(t, end); ok {
			s.strength, s.negative = max(s.strength, m.Strength), s.negative != m.Negative
		} else if !isEmphasis(t.word(end)) {
			break
		}
	}
	s.text, s.after = excerptAt(t, start, end), countTokens(t, end, to)
	return s
}

func isEmphasis(word string) bool { return word == "*" || word == "_" }

func countTokens(t *tokens, from, to int) int {
	n := 0
	for i := from; i < to; i++ {
		if !isEmphasis(t.word(i)) {
			n++
		}
	}
	return n
}

// excerptAt returns some tokens' text, without emphasis.
func excerptAt(t *tokens, from, to int) string {
	return strings.Trim(strings.ReplaceAll(t.between(from, min(to, len(t.keys))), "*", ""), " _")
}

func isModal(t *tokens, i int) bool {
	_, ok := modalAt(t, i)
	return ok
}

// modalAt reads a token as a modal, in the sense that the words after it give it.
func modalAt(t *tokens, i int) (mdspec.Modal, bool) {
	m, ok := modalWord(t.word(i))
	if ok && m.OnlyBeforeModal {
		next, _ := modalWord(t.word(i + 1))
		ok = next.Strength != mdspec.NoObligation
	}
	if ok && m.Strength != mdspec.NoObligation && (listsKeyword(t, i, -1) || listsKeyword(t, i, 1)) {
		return mdspec.Modal{}, false
	}
	if ok && m.NegatedLater && negatedFurtherOn(t, i) {
		m.Strength = mdspec.Mandatory
	}
	return m, ok
}

// listsKeyword reports whether a comma or a slash and another obligation word stand
// on one side of token i. In "such as SHALL, MUST" they are talked about, and oblige nobody.
func listsKeyword(t *tokens, i, side int) bool {
	if mark := t.word(i + side); mark != "," && mark != "/" {
		return false
	}
	other, _ := modalWord(t.word(i + 2*side))
	return other.Strength != mdspec.NoObligation
}

func modalWord(word string) (mdspec.Modal, bool) {
	if word == "May" { // the month
		return mdspec.Modal{}, false
	}
	return mdspec.FindModal(word)
}

// negatedFurtherOn reports whether a negation follows token i in its clause.
func negatedFurtherOn(t *tokens, i int) bool {
	const longestClause = 30
	for j := i + 1; j < i+longestClause && !slices.Contains([]string{"", ".", ",", ";"}, t.word(j)); j++ {
		if m, _ := modalWord(t.word(j)); m.Negative {
			return true
		}
	}
	return false
}
