package words

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A modalPhrase is a run of modal words, such as "SHALL NOT".
type modalPhrase struct {
	text     string
	strength mdspec.Strength
	negative bool
	// rest counts the other words of the edit.
	rest int
}

// modalChange reads the modal words at the start of an edit, on both sides.
func (d *Diff) modalChange(e textdiff.Edit) (old, fresh modalPhrase, ok bool) {
	if _, modal := modalAt(&d.old, e.Start-1); modal {
		e.Start, e.ReplStart = e.Start-1, e.ReplStart-1
	}
	old, fresh = modalPhraseAt(&d.old, e.Start, e.End), modalPhraseAt(&d.fresh, e.ReplStart, e.ReplEnd)
	// "MAY NOT" forbids as firmly as "SHALL NOT".
	if old.negative && old.strength == mdspec.Optional || fresh.negative && fresh.strength == mdspec.Optional {
		old.strength = fresh.strength
	}
	if old.negative != fresh.negative {
		if old.text == "" || fresh.text == "" {
			old.text, fresh.text = excerptAt(&d.old, e.Start, e.End+1), excerptAt(&d.fresh, e.ReplStart, e.ReplEnd+1)
		}
		// Nothing else may make up for it: "SHALL NOT allow" may have become "SHALL forbid".
		return old, fresh, old.rest+fresh.rest == 0 && d.keepsWhatFollows(e) && d.modalShift().denials == 0
	}
	const fewWords = 3
	// Two sentences that change places look like two modals that do.
	return old, fresh, old.text != "" && fresh.text != "" && max(old.rest, fresh.rest) <= fewWords &&
		(d.modalShift().strengths[old.strength] < 0 || old.rest+fresh.rest == 0 && d.keepsWhatFollows(e))
}

// denials are the words that can take over the work of a "not".
var denials = strings.Fields("no none neither nor without instead rather except unless only nothing 无 没 非 仅")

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

func modalPhraseAt(t *tokens, from, to int) modalPhrase {
	var s modalPhrase
	end := from
	for ; ; end++ {
		if m, ok := modalAt(t, end); ok {
			s.strength, s.negative = max(s.strength, m.Strength), s.negative != m.Negative
		} else if t.word(end) != "*" && t.word(end) != "_" {
			break
		}
	}
	s.text, s.rest = excerptAt(t, from, end), max(to-end, 0)
	return s
}

// excerptAt returns some tokens' text, without emphasis.
func excerptAt(t *tokens, from, to int) string {
	return strings.Trim(strings.ReplaceAll(t.between(from, min(to, len(t.keys))), "*", ""), " _")
}

func modalAt(t *tokens, i int) (mdspec.Modal, bool) {
	word := t.word(i)
	m, ok := mdspec.LeadingModal(word)
	return m, ok && len(m.Word) == len(word) && word != "May"
}
