package amend_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-specdiff/git-specdiff/internal/testrepo"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/amend"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
)

func TestMain(m *testing.M) { testrepo.Main(m, 300) }

func requirement(topic string) string {
	return strings.ReplaceAll(`### Requirement: X rule
The X desk SHALL keep X records for X days.

#### Scenario: X opens
- **WHEN** the X gate opens
- **THEN** the X lamp is lit

#### Scenario: X closes
- **WHEN** the X door closes
- **THEN** the X bell rings

`, "X", topic)
}

var baseline = "## Purpose\nRuns things.\n\n## Requirements\n\n" + requirement("tax") + requirement("stock") + requirement("post")

// An edit replaces a text. Edits with the same place may conflict, and so may the removal of a requirement.
type edit struct{ topic, place, old, fresh string }

func edits(side string) (all []edit) {
	for _, topic := range []string{"tax", "stock"} {
		_, closing, _ := strings.Cut(requirement(topic), "is lit\n\n")
		all = append(all,
			edit{topic, "days", topic + " days", side + " weeks of " + topic},
			edit{topic, "lamp", topic + " lamp", side + " torch of " + topic},
			edit{topic, "name", topic + " rule", topic + " law " + side},
			edit{topic, "closing", closing, ""},
			edit{topic, "closing", "Scenario: " + topic + " closes", "Scenario: " + topic + " shuts " + side},
			edit{topic, "all", requirement(topic), ""})
	}
	return append(all, edit{side, "new", requirement("post"), requirement("post") + requirement(side)})
}

func edited(edits ...edit) string {
	text := baseline
	for _, e := range edits {
		text = strings.Replace(text, e.old, e.fresh, 1)
	}
	return text
}

func requirements(spec *mdspec.Spec) (texts []string) {
	for _, e := range spec.Entries(mdspec.Strict) {
		texts = append(texts, e.Wording())
	}
	slices.Sort(texts)
	return texts
}

func TestTwoEditsGiveTheDeltaOfBoth(t *testing.T) {
	before := mdspec.Parse(baseline)
	rapid.Check(t, func(t *rapid.T) {
		draw := func(side string) []edit {
			return rapid.SliceOfNDistinct(rapid.SampledFrom(edits(side)), 1, 3, func(e edit) string { return e.topic + e.place }).Draw(t, side)
		}
		derive := func(edits []edit) semantic.DerivedDelta {
			return semantic.DeriveDelta("c", before, mdspec.Parse(edited(edits...)), semantic.Options{})
		}
		first, second := draw("ours"), draw("theirs")
		for _, a := range slices.Concat(first, second) {
			for _, b := range slices.Concat(first, second) {
				if a != b && a.topic == b.topic && (a.place == b.place || a.place == "all") {
					t.Skip("they may conflict")
				}
			}
		}
		ending := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line ending")
		text, err := amend.Delta(mdspec.Parse(strings.ReplaceAll(derive(first).Text, "\n", ending)), before, derive(second))
		if err != nil {
			t.Fatal(err)
		}
		result, want := delta.Apply(before, mdspec.Parse(text)), mdspec.Parse(edited(slices.Concat(first, second)...))
		if len(result.Findings)+len(result.LeftOut) > 0 || !slices.Equal(requirements(result.Spec), requirements(want)) || strings.Count(text, ending) != strings.Count(text, "\n") {
			t.Fatalf("%v\n%s", result.Findings, text)
		}
		if again, err := amend.Delta(mdspec.Parse(text), before, derive(second)); again != text {
			t.Fatalf("a second run gives %v\n%s", err, again)
		}
	})
}

func TestConflictsAndBlocksWrittenByHand(t *testing.T) {
	const added, modified = "## ADDED Requirements\n\n", "## MODIFIED Requirements\n\n"
	const renamed = "## RENAMED Requirements\n- FROM: `### Requirement: tax rule`\n- TO: `### Requirement: %s`\n"
	tax, gift := requirement("tax"), requirement("gift")
	shortTax, closing, _ := strings.Cut(tax, "#### Scenario: tax closes")
	for _, c := range []struct{ delta, old, fresh, want string }{
		{added + gift, tax, tax + strings.Replace(gift, "gift days", "gift days or more", 1), "gift days or more"},
		{added + gift, tax, tax + strings.Replace(gift, "gift days", "a year", 1), "words that the edit lacks"},
		{added + tax, "tax days", "a year", modified + "### Requirement: tax rule"},
		{added + strings.Replace(gift, "gift rule", "tax rule", 1), "tax days", "a year", "adds another requirement"},
		{modified + shortTax, "tax closes", "tax shuts", "run git specdiff fix first"},
		{modified + strings.Replace(tax, "tax days", "a year", 1), tax, "", "the edit removes it"},
		{fmt.Sprintf(renamed, "duty"), "tax rule", "tax law", `renames it to "duty", and the edit to "tax law"`},
		{fmt.Sprintf(renamed, "gift rule"), tax, tax + gift, "archive would refuse it"},
		{added + shortTax + "## REMOVED Requirements\n### Requirement: old\nNever closes.\n\n" + fmt.Sprintf(renamed, "old"), "tax rule", "tax law", "tax law (replaced)\nNever closes."},
		{baseline, closing, "\n", "no delta section"},
	} {
		before := mdspec.Parse(baseline)
		derived := semantic.DeriveDelta("c", before, mdspec.Parse(edited(edit{old: c.old, fresh: c.fresh})), semantic.Options{})
		got, err := amend.Delta(mdspec.Parse(c.delta), before, derived)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("want %q in:\n%s", c.want, got)
		}
	}
}
