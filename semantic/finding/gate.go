package finding

import (
	"fmt"
	"slices"
	"strings"
)

// A Gate is the set of rules whose findings fail a command. The zero Gate has none.
type Gate map[Rule]bool

// ParseGate reads a comma-separated list of rule ids and severities. A
// severity includes the graver ones, and "none" stands for nothing.
func ParseGate(list string) (Gate, error) {
	gate := Gate{}
	for name := range strings.FieldsFuncSeq(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' }) {
		least := slices.IndexFunc([]Severity{Info, Warning, Error}, func(s Severity) bool { return s.String() == name })
		known := name == "none"
		for _, r := range rules {
			if r.ID == name || least >= 0 && int(r.Severity) >= least {
				gate[r], known = true, true
			}
		}
		if !known {
			return nil, fmt.Errorf("%q is no rule or severity (info, warning, error)", name)
		}
	}
	return gate, nil
}
