package finding

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/suggest"
)

// A Gate is the set of rules whose findings fail a command. The zero Gate has none.
type Gate map[Rule]bool

// ParseGate reads comma-separated lists of rule ids and severities, from left to right. A severity includes
// the graver ones, a name after "-" is taken out again, and a list that is just "none" drops those before it.
func ParseGate(lists ...string) (Gate, error) {
	gate := Gate{}
	for _, list := range lists {
		names := strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' })
		if slices.Equal(names, []string{"none"}) {
			clear(gate)
		}
		for _, name := range names {
			name, takenOut := strings.CutPrefix(name, "-")
			named := rulesCalled(name)
			if named == nil && name != "none" {
				return nil, unknownRule(name)
			}
			for _, r := range named {
				if takenOut {
					delete(gate, r)
				} else {
					gate[r] = true
				}
			}
		}
	}
	return gate, nil
}

// rulesCalled returns the rule with an id, or all those of at least a severity.
func rulesCalled(name string) []Rule {
	least := slices.IndexFunc([]Severity{Info, Warning, Error}, func(s Severity) bool { return s.String() == name })
	var named []Rule
	for _, r := range rules {
		if r.ID == name || least >= 0 && int(r.Severity) >= least {
			named = append(named, r)
		}
	}
	return named
}

func unknownRule(name string) error {
	known := []string{Info.String(), Warning.String(), Error.String()}
	for _, r := range rules {
		known = append(known, r.ID)
	}
	return fmt.Errorf("%q is no rule or severity (info, warning, error)%s", name, suggest.Question(name, known))
}
