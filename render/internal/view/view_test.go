package view_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

const (
	cart    = "openspec/specs/cart/spec.md"
	billing = "openspec/specs/billing/spec.md"
)

func delta(change string) string { return "openspec/changes/" + change + "/specs/cart/spec.md" }

func found(rule finding.Rule, path string, line int) finding.Finding {
	f := rule.At(line, rule.ID, "fix it")
	f.Path = path
	return f
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestACheckStartsWithTheBaselineThatBlocksChanges(t *testing.T) {
	blocking := found(finding.InvalidBaseline, cart, 3)
	blocking.Related = []finding.Place{{Path: delta("a")}, {Path: delta("b")}}
	c := view.NewCheck(&semantic.Check{Findings: []finding.Finding{
		found(finding.NoScenario, billing, 9), found(finding.InvalidBaseline, billing, 1), found(finding.InvalidChange, delta("a"), 1), blocking,
	}}, nil)
	var got []string
	for _, f := range c.Findings {
		got = append(append(got, f.Place()), f.Details...)
	}
	wantLines(t, append(got, c.FirstTask), cart+":3", "this spec blocks a, b", delta("a")+":1", billing+":1", billing+":9",
		"First, fix "+cart+", since no change to it can be archived until then.")
}

func TestOneMistakeIsShownOnce(t *testing.T) {
	c := view.NewCheck(&semantic.Check{Baselines: 1, Findings: []finding.Finding{
		found(finding.InvalidBaseline, cart, 3), found(finding.NoScenario, cart, 3), found(finding.ValueChanged, cart, 4),
		found(finding.UnreadByOpenSpec, cart, 5), found(finding.UnreadByOpenSpec, cart, 6), found(finding.UnreadByOpenSpec, cart, 7),
	}}, nil)
	got := []string{c.Total}
	for _, f := range c.Findings {
		got = append(got, f.Headline)
	}
	wantLines(t, got, "1 error and 3 warnings in 1 spec and 0 open changes", "invalid-baseline; fix it", "unread-by-openspec; fix it (and 2 more like it)")
}

func TestAVerdictCountsOnlyTheFaultsOfItsChange(t *testing.T) {
	r := view.NewChangeReport(&semantic.ChangeReport{
		Verdicts: []semantic.Verdict{{Root: "openspec", Change: "a", Applies: true, Deltas: 1}, {Root: "openspec", Change: "b", Deltas: 1, Blockers: 2}},
		Faults:   []finding.Finding{found(finding.NoScenario, delta("a"), 2), found(finding.NoScenario, cart, 2)},
	}, view.Full)
	var got []string
	for _, v := range view.BlockedFirst(r.Verdicts) {
		got = append(got, v.Mark()+" "+v.Text())
	}
	wantLines(t, got, "✗ b does not apply: 2 blockers", "✓ a applies, with 1 warning")
}

func TestABlameNamesEachCommitAndChangeOnce(t *testing.T) {
	part := mdspec.Parse("### Requirement: Totals\nIt SHALL add.\n#### Scenario: Empty\nZero.\n").Requirements[0]
	old, fresh, changes := &semantic.Commit{ID: "old"}, &semantic.Commit{ID: "new"}, []*semantic.Proposal{{Change: "a"}}
	b := view.NewBlame(&history.Blame{Requirements: []history.Credit{{
		Part: part, Commit: fresh, Changes: changes, Own: old,
		Scenarios: []history.Credit{{Part: &part.Children[0], Commit: fresh, Changes: changes}},
	}}})
	var got []string
	for _, row := range b.Rows {
		got = append(got, row.Commit.Short+" "+row.Title+" "+row.Changes)
	}
	for _, c := range b.Legend {
		got = append(got, c.Short+" "+view.Plural(len(c.Proposals), "change"))
	}
	wantLines(t, got, "new Requirement: Totals change a", "old Description ", "new Scenario: Empty ", "new 1 change", "old 0 changes")
}
