package check

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

const specPath = "openspec/specs/cart/spec.md"

// runWith runs the rules, and one more, on a new baseline.
func runWith(t *testing.T, added rule, has diff.Inputs) *semantic.Report {
	t.Helper()
	table := rules
	t.Cleanup(func() { rules = table })
	rules = append(slices.Clone(table), added)
	scope := diff.TextScope()
	scope.Inputs = has
	spec := mdspec.Parse("## Purpose\nP.\n## Requirements\n### Requirement: Tax\nIt SHALL be TODO.\n#### Scenario: Sale\nIt is.")
	report, err := Run(new(diff.Differ).Diff(scope, source.PairAt(specPath, source.Absent, source.Loaded(spec))))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestANewRuleRunsWhereItsNeedsAreMet(t *testing.T) {
	todo := rule{warning("todo"), diff.Project, eachFile(func(_ *diff.Diff, f file) []finding.Finding {
		return []finding.Finding{finding.At(f.After.Requirements[0].Line, "it has a TODO", "finish it")}
	})}
	for has, want := range map[diff.Inputs]int{diff.OldVersions: 0, diff.Project: 1, diff.Project | diff.Baselines: 1} {
		t.Run("", func(t *testing.T) {
			report := runWith(t, todo, has)
			gate, _ := ParseGate("todo")
			caught := gate.Caught(report.Findings())
			if len(caught) != want || want > 0 && caught[0].Identity() != (finding.Identity{Rule: "todo", Path: specPath, Fact: "it has a TODO", Line: 4}) {
				t.Errorf("with the inputs %b, the gate catches %v", has, caught)
			}
			if unchecked := gate.Unchecked(report.Coverage); (unchecked == nil) != (want > 0) {
				t.Errorf("with the inputs %b, Unchecked gives %v", has, unchecked)
			}
			bySeverity, _ := ParseGate("warning")
			if err := bySeverity.Unchecked(report.Coverage); err != nil {
				t.Errorf("a severity covers more than the rules that run: %v", err)
			}
		})
	}
}

func TestARuleWhoseInputIsMissingIsSkipped(t *testing.T) {
	report := runWith(t, rule{warning("aged"), diff.Texts, wholeDiff(func(*diff.Diff) ([]finding.Finding, error) { return nil, diff.ErrShallow })}, diff.Texts)
	for list, fails := range map[string]bool{"aged": true, "warning": true, "warning,-aged": false, "error": false} {
		gate, _ := ParseGate(list)
		if err := gate.Unchecked(report.Coverage); (err != nil) != fails || fails && !strings.Contains(err.Error(), "shallow") {
			t.Errorf("the gate %s gives %v", list, err)
		}
	}
}

func TestEntriesOfOneRuleAgreeOnItsSeverity(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range AllRules() {
		if seen[r.ID] {
			t.Errorf("%s is defined in two ways", r.ID)
		}
		seen[r.ID] = true
	}
}
