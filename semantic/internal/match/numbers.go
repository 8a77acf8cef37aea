package match

import (
	"strconv"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file matches requirements that have numbers, such as "REQ-007".

func unnumberedKey(p *mdspec.Part) Key { return Key{p.Kind, mdspec.FoldName(p.Unnumbered())} }

// byNumber matches the requirements that kept their number, unless those matched so far show that the spec was renumbered.
func (m *matcher) byNumber() {
	m.dropMatched()
	if len(m.old) == 0 || len(m.fresh) == 0 || m.renumbered() {
		return
	}
	unnumbered := 0
	m.byKey(func(p *mdspec.Part) Key {
		number := numberOf(p)
		if number == "" {
			unnumbered++
			number = strconv.Itoa(-unnumbered) // a key that no other part has
		}
		return Key{p.Kind, number}
	})
}

// renumbered allows one requirement to have changed its number, if more have kept theirs.
func (m *matcher) renumbered() bool {
	kept, changed := 0, 0
	for i, j := range m.Successor {
		if j == None {
			continue
		}
		switch was, now := numberOf(m.before[i]), numberOf(m.after[j]); {
		case was == "" || now == "":
		case was == now:
			kept++
		default:
			changed++
		}
	}
	return changed > 1 || changed == 1 && kept <= 1
}

func numberOf(p *mdspec.Part) string {
	if p.Kind != mdspec.Requirement {
		return ""
	}
	number, _ := p.Number()
	return number
}
