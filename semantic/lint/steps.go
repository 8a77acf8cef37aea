package lint

import (
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Scenario returns the step that a scenario lacks: it needs a THEN, and a condition of any kind.
// One that is told in prose lacks none, nor does any other part.
func Scenario(p *mdspec.Part) []finding.Finding {
	var what, advice string
	switch {
	case p == nil || p.Kind != mdspec.Scenario:
	case !p.HasStep("THEN"):
		what, advice = "no THEN", "say what must follow"
	case !p.HasStep("WHEN", "GIVEN", "IF", "WHILE", "WHERE"):
		what, advice = "no GIVEN or WHEN", "say when it applies"
	}
	if what == "" || !p.ListsSteps() {
		return nil
	}
	f := finding.MissingStep.About(p.Mention(), "scenario "+finding.Quote(p.Name)+" has "+what, advice)
	f.Brief = what
	return []finding.Finding{f}
}
