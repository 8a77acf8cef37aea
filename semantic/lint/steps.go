package lint

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// UsesSteps reports whether any of some parts is a scenario with a WHEN or a THEN. Scenario applies only to a spec that has one.
func UsesSteps(parts []mdspec.Part) bool {
	return slices.ContainsFunc(parts, func(p mdspec.Part) bool {
		return p.Kind == mdspec.Scenario && (p.HasStep("WHEN") || p.HasStep("THEN"))
	})
}

// Scenario returns the steps that a scenario lacks. Any other part lacks none,
// nor does a subheading such as "#### Notes" that has no step at all.
func Scenario(p *mdspec.Part) []finding.Finding {
	if p == nil || p.Kind != mdspec.Scenario {
		return nil
	}
	missing := slices.DeleteFunc([]string{"WHEN", "THEN"}, p.HasStep)
	if len(missing) == 0 || len(missing) == 2 && p.Label == "" {
		return nil
	}
	what := "no " + strings.Join(missing, " or ")
	f := finding.MissingStep.About(p.Mention(), "scenario "+finding.Quote(p.Name)+" has "+what, "say what happens, and what must follow")
	f.Brief = what
	return []finding.Finding{f}
}
