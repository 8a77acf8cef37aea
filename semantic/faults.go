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
	return finding.Subtract(found, f.lint(f.Before), f.OldNames())
}

// OldNames gives the old name of each part that both versions have, by its new one.
func (f *File) OldNames() map[string]string {
	oldNames := map[string]string{}
	for i := range f.Changes {
		if d := &f.Changes[i]; d.Before != nil && d.After != nil {
			oldNames[d.After.Name] = d.Before.Name
		}
	}
	return oldNames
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

// IsListedBaseline reports whether the file is in a place where OpenSpec takes it for a baseline.
func (f *File) IsListedBaseline() bool {
	return f.Kind == BaselineDiff && f.Root != "" && f.Path == f.Baseline()
}

// unreadableBaseline warns at each edit of a baseline in which no requirement is found, and when one is deleted.
func (f *File) unreadableBaseline() []finding.Finding {
	if !f.IsListedBaseline() || !f.Differs() {
		return nil
	}
	if f.Status == StatusDeleted {
		return lint.NoRequirements(f.Before)
	}
	return lint.NoRequirements(f.After)
}

// findMissingSteps notes the new and edited scenarios that lack a step and did not lack one before.
func (f *File) findMissingSteps() {
	for i := range f.Changes {
		for j := range f.Changes[i].Children {
			d := &f.Changes[i].Children[j]
			if !d.Reworded() || d.After.Op == mdspec.Remove {
				continue
			}
			if found := lint.Scenario(d.After); found != nil && lint.Scenario(d.Before) == nil {
				d.Findings = append(d.Findings, found...)
			}
		}
	}
}

func removalFinding(p *mdspec.Part, line int) finding.Finding {
	rule := finding.RequirementRemoved
	if p.Kind == mdspec.Scenario {
		rule = finding.ScenarioRemoved
	}
	return rule.About(mdspec.Mention{Name: p.Name, Line: line}, describe(p)+" is removed", "check that nothing relies on it, with git specdiff impact")
}

func renameFinding(before, after *mdspec.Part) finding.Finding {
	return finding.RenameInferred.About(after.Mention(), describe(before)+" seems to be renamed to "+finding.Quote(after.Name), "check that it was not replaced by another, and find what cites the old name with git specdiff impact")
}

// describe names a requirement or a scenario in a message.
func describe(p *mdspec.Part) string {
	if p.Kind == mdspec.Scenario {
		return "scenario " + finding.Quote(p.Name)
	}
	return "requirement " + finding.Quote(p.Name)
}
