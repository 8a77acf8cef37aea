package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/suggest"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A Gate is the set of rules whose findings fail a command. The zero Gate has none.
type Gate struct {
	// byName tells, for each rule of the gate, whether it was named itself, and not only through its severity.
	byName map[finding.Rule]bool
}

// ParseGate reads comma-separated lists of rule ids and severities, from left to right. A severity includes
// the graver ones, a name after "-" is taken out again, and a list that is just "none" drops those before it.
func ParseGate(lists ...string) (Gate, error) {
	byName := map[finding.Rule]bool{}
	for _, list := range lists {
		names := strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' })
		if slices.Equal(names, []string{"none"}) {
			clear(byName)
		}
		for _, name := range names {
			name, takenOut := strings.CutPrefix(name, "-")
			named := rulesCalled(name)
			if len(named) == 0 && name != "none" {
				return Gate{}, unknownRule(name)
			}
			for _, r := range named {
				if takenOut {
					delete(byName, r)
				} else {
					byName[r] = byName[r] || r.ID == name
				}
			}
		}
	}
	return Gate{byName}, nil
}

// IsEmpty reports whether the gate has no rule.
func (g Gate) IsEmpty() bool { return len(g.byName) == 0 }

// Has reports whether the findings of a rule fail the gate.
func (g Gate) Has(r finding.Rule) bool {
	_, has := g.byName[r]
	return has
}

// Rules lists the rules of the gate.
func (g Gate) Rules() []finding.Rule { return slices.Collect(maps.Keys(g.byName)) }

// Caught returns the findings that fail the gate.
func (g Gate) Caught(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return !g.Has(f.Rule) })
}

// Unchecked returns an error if the gate cannot pass for lack of looking: it names
// a rule that the command does not run, or has one that the command had to skip.
func (g Gate) Unchecked(coverage semantic.Coverage) error {
	for _, r := range rules {
		if g.byName[r.Rule] && !slices.Contains(coverage.Rules, r.Rule) {
			return fmt.Errorf("this command does not look for %s, so it cannot be a gate here; take it out of the list", r.ID)
		}
	}
	for _, skipped := range coverage.Skipped {
		if g.Has(skipped.Rule) {
			return errors.New(skipped.String())
		}
	}
	return nil
}

// rulesCalled returns the rule with an id, or all those of at least a severity.
func rulesCalled(name string) []finding.Rule {
	least := slices.IndexFunc(severities, func(s finding.Severity) bool { return s.String() == name })
	return slices.DeleteFunc(AllRules(), func(r finding.Rule) bool { return r.ID != name && (least < 0 || r.Severity < severities[least]) })
}

var severities = []finding.Severity{finding.Info, finding.Warning, finding.Error}

func unknownRule(name string) error {
	var known []string
	for _, s := range severities {
		known = append(known, s.String())
	}
	for _, r := range AllRules() {
		known = append(known, r.ID)
	}
	return fmt.Errorf("%q is no rule or severity (info, warning, error)%s", name, suggest.Question(name, known))
}
