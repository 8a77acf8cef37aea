package semantic

import (
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
)

// This file picks, from what lint finds, the faults that a diff introduced.

// lint returns the faults in the structure of one of the file's versions.
func (f *File) lint(version *mdspec.Spec) []finding.Finding {
	if f.Kind.ComparesDeltas() {
		return lint.Delta(version)
	}
	return lint.Baseline(version)
}

// introducedFaults returns the faults of structure that the after side has and the before side had not.
func (f *File) introducedFaults() []finding.Finding {
	found := f.lint(f.After)
	if len(found) == 0 {
		return nil
	}
	oldNames := map[string]string{}
	for i := range f.Changes {
		if d := &f.Changes[i]; d.Before != nil && d.After != nil {
			oldNames[d.After.Name] = d.Before.Name
		}
	}
	return finding.Subtract(found, f.lint(f.Before), oldNames)
}

// newRequirementFaults returns what a requirement lacks and did not lack before.
func newRequirementFaults(before, after *mdspec.Part) []finding.Finding {
	if after.Op == mdspec.Remove || after.Op == mdspec.Rename {
		return nil // such a block only names a requirement
	}
	found := lint.Requirement(after)
	if len(found) == 0 || before == nil {
		return found
	}
	return finding.Subtract(found, lint.Requirement(before), map[string]string{after.Name: before.Name})
}

func removalFinding(p *mdspec.Part, line int) finding.Finding {
	rule, noun := finding.RequirementRemoved, "requirement "
	if p.Kind == mdspec.Scenario {
		rule, noun = finding.ScenarioRemoved, "scenario "
	}
	return rule.About(mdspec.Mention{Name: p.Name, Line: line}, noun+finding.Quote(p.Name)+" is removed", "check that nothing relies on it")
}
