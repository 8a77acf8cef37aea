package semantic_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// These tests are about specs that are numbered, translated or grouped, and about who is renamed to whom.

const usualSteps = "\n#### Scenario: Usual\n- **WHEN** it is used\n- **THEN** it works\n\n"

func countOf(f *semantic.File, rule finding.Rule) int {
	return len(slices.DeleteFunc(f.AllFindings(), func(x finding.Finding) bool { return x.Rule != rule }))
}

func TestRemovalsAreSeenInEveryForm(t *testing.T) {
	for list, form := range map[string]string{
		"## Requirements":            "### REQ-CART-00%d: Rule %[1]d\nIt SHALL.\n#### Scenario: S\n- WHEN a\n- THEN b\n",
		"## Functional requirements": "### FR-%d - Rule %[1]d\nIt SHOULD.\n",
		"## Rules":                   "### Requirement %d: Rule %[1]d\ntext\n",
		"## Requisitos":              "### Requisito: Regla %d\nDEBE.\n#### Escenario: S\n- CUANDO a\n- ENTONCES b\n",
		"## Vaatimukset":             "### Vaatimus: Sääntö %d\nteksti\n#### Skenaario: S\n- **KUN** a\n- **NIIN** b\n",
	} {
		one := "# T\n" + list + "\n" + fmt.Sprintf(form, 1)
		two := one + fmt.Sprintf(form, 2)
		if f := compare(two, one); countOf(f, finding.RequirementRemoved) != 1 || len(f.AllFindings()) != 1 {
			t.Errorf("a removal under %q gave %s", list, rules(f))
		}
		if f := compare("", two); countOf(f, finding.UnreadByOpenSpec) != 1 {
			t.Errorf("a new spec under %q gave %s", list, rules(f))
		}
	}
}

func TestNumbersAsIdentity(t *testing.T) {
	numbered := func(headings ...string) string {
		texts := map[string]string{"Stock": "reserve items", "Tax": "add duties", "Hold": "pause orders", "Gifts": "wrap parcels", "Mail": "send receipts"}
		text := head
		for _, h := range headings {
			text += "### " + h + "\nIt SHALL " + texts[h[strings.LastIndexByte(h, ' ')+1:]] + ".\n"
		}
		return text
	}
	before := numbered("FR-1: Stock", "FR-2: Tax", "FR-3: Hold", "FR-4: Mail")
	for _, c := range []struct {
		about, after, want string
		removed, inferred  int
	}{
		{"a rewrite keeps its number", numbered("FR-1: Stock", "FR-2: Gifts", "FR-3: Hold", "FR-4: Mail"), "FR-2: Tax → FR-2: Gifts", 0, 1},
		{"a renumbering frees it", numbered("FR-1: Tax", "FR-2: Hold", "FR-4: Gifts"), "FR-2: Tax → FR-1: Tax; FR-3: Hold → FR-2: Hold", 2, 0},
		{"another number is another requirement", numbered("FR-1: Stock", "FR-5: Gifts", "FR-3: Hold", "FR-4: Mail"), "", 1, 0},
	} {
		f := compare(before, c.after)
		if renames(f) != c.want || countOf(f, finding.RequirementRemoved) != c.removed || countOf(f, finding.RenameInferred) != c.inferred {
			t.Errorf("%s: got %q with %s", c.about, renames(f), rules(f))
		}
	}
	if got := renames(compare(numbered("1. Stock", "2. Tax"), numbered("1. Stock", "2. Gifts"))); got != "" {
		t.Errorf("a place in a list gave %q", got)
	}
	for second, want := range map[string]int{"FR-1: Tax": 1, "Requirement: FR-1 Tax": 1, "FR-1.1: Tax": 0, "NFR-1: Tax": 0} {
		if f := compare(numbered("FR-1: Stock"), numbered("FR-1: Stock", second)); countOf(f, finding.DuplicateNumber) != want {
			t.Errorf("%q gave %s", second, rules(f))
		}
	}
}

func TestBaselineWithNoRequirementAlwaysWarns(t *testing.T) {
	prose := "# Cart\n\nCarts expire.\n"
	for _, c := range []struct {
		path, before, after string
		want                int
	}{
		{baselinePath, "", prose, 1},
		{baselinePath, prose + "\nAnd they are taxed.\n", prose, 1},
		{baselinePath, prose, "", 1},
		{baselinePath, prose, head + requirement("A", "It SHALL a."), 0},
		{"openspec/specs/a/design.md", "", prose, 0},
		{"docs/a/spec.md", "", prose, 0},
	} {
		f := semantic.Compare(c.path, mdspec.Parse(c.before), mdspec.Parse(c.after), semantic.Options{})
		if countOf(f, finding.NoRequirements) != c.want {
			t.Errorf("%s: %q → %q gave %q", c.path, c.before, c.after, rules(f))
		}
	}
}

func TestMissingSteps(t *testing.T) {
	clean := head + requirement("A", "It SHALL a.")
	for added, want := range map[string]string{
		"#### Scenario: B\n- **GIVEN** a\n- **THEN** b\n":        "",
		"#### Scenario: B\n- **IF** a\n- **THEN** b\n":           "",
		"#### Scenario: B\n- **THEN** b\n":                       "no GIVEN or WHEN",
		"#### Scenario: B\n- **GIVEN** a\n- **WHEN** b\n":        "no THEN",
		"#### Scenario: B\n- **CUANDO** a\n":                     "no THEN",
		"#### Scenario: B\nWHEN a\n":                             "no THEN",
		"#### Scenario: B\n**当** 用户登录\n":                         "no THEN",
		"#### Scenario: B\n```gherkin\nWhen a\n```\n":            "no THEN",
		"#### Scenario: B\nIt just works.\n":                     "",
		"#### Scenario: B\nWhen it is opened, it has a total.\n": "",
		"#### Scenario: B\n当用户登录时，显示首页。\n":                       "",
		"#### Scenario: B\nGiven a, when b, then c.\n":           "",
		"#### Scenario: B\n- Dado a, cuando b, entonces c.\n":    "",
		"#### Scenario: B\n- 假设有购物车，当打开时，那么显示总价。\n":              "",
		"#### Scenario: B\n- WHEN a THEN b\n":                    "",
		"#### Scenario: B\n```gherkin\nWhen a\nThen b\n```":      "",
		"#### Notes\nIt just works.\n":                           "",
	} {
		got := ""
		for _, x := range compare(clean, clean+added).AllFindings() {
			got += x.Brief
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", added, got, want)
		}
	}
	if got := rules(compare(inScenario("- WHEN a"), inScenario("- WHEN b"))); got != "" {
		t.Errorf("an old fault gave %q", got)
	}
}

func TestInlineCodeThatOpenSpecTakesForAFence(t *testing.T) {
	a, b := requirement("A", "It SHALL a.\n```sku``` names the item."), requirement("B", "It SHALL b.")
	if got := rules(compare(head+a+b, head+a)); got != "requirement-removed@8" {
		t.Errorf("a removal below it gave %q", got)
	}
	if got := rules(compare("", head+a+b)); got != "unread-by-openspec@10" {
		t.Errorf("a new spec gave %q", got)
	}
	f := semantic.Preview(deltaPath, mdspec.Parse(head+a+b), mdspec.Parse("## MODIFIED Requirements\n"+requirement("B", "It SHALL c.")), semantic.Options{})
	if f.Merge.Applies || countOf(f, finding.TargetNotFound) != 1 {
		t.Errorf("archive cannot find B, but the findings are %q", rules(f))
	}
}

func TestPreviewListsTheRequirementsThatArchiveDoes(t *testing.T) {
	baseline := head + requirement("A", "It SHALL a.") + "### Errors\nIt SHALL cope.\n" + usualSteps
	f := semantic.Preview(deltaPath, mdspec.Parse(baseline), mdspec.Parse("## ADDED Requirements\n"+requirement("B", "It SHALL b.")), semantic.Options{})
	if n := semantic.Count(f); n != (semantic.Counts{Added: 1, Unchanged: 1}) {
		t.Errorf("got %+v", n)
	}
}

func TestCrossingAGroupingHeading(t *testing.T) {
	a, b, c := requirement("A", "It SHALL a."), requirement("B", "It SHALL b."), requirement("C", "It SHALL c.")
	const deprecated = "### Deprecated\n\n"
	for _, start := range []string{head, "## ADDED Requirements\n"} {
		before := start + a + b + deprecated + c
		if got := view(compare(before, start+a+deprecated+b+c)); strings.Count(got, "moved from") != 1 || !strings.Contains(got, `to "Deprecated"`) {
			t.Errorf("B is not shown as moved in\n%s", got)
		}
		if f := compare(before, start+b+a+deprecated+c); f.Differs() {
			t.Errorf("a new order within a group gave\n%s", view(f))
		}
	}
}

func TestADroppedCopyIsNotCountedAsRemoved(t *testing.T) {
	a := requirement("A", "It SHALL a.")
	longer := a + "#### Scenario: Rare\n- WHEN odd\n- THEN even\n"
	for _, c := range [][2]string{{a + a, a}, {a + longer, longer}, {a + a, longer}} {
		f := compare(head+c[0], head+c[1])
		if n := semantic.Count(f); n.Removed != 0 || n.Duplicates != 1 || rules(f) != "" || !strings.Contains(view(f), "- Copy of Requirement: A") {
			t.Errorf("%+v with %q in\n%s", n, rules(f), view(f))
		}
	}
	if got := rules(compare(head+a+usualSteps, head+a)); got != "" {
		t.Errorf("a copy of a scenario gave %q", got)
	}
}

func TestRewrittenRequirementsThatKeepOnePiece(t *testing.T) {
	write := func(name, description, side string, scenarios ...string) string {
		text := "### Requirement: " + name + "\n" + description + "\n"
		for i, s := range scenarios {
			text += "#### Scenario: " + s + "\n- WHEN" + madeUpWords(fmt.Sprint(side, i, "x"), 6) + "\n- THEN it ends\n"
		}
		return text
	}
	const keeps, stock = "The till SHALL keep the open basket apart from its settings.", "The tool SHALL follow the house rules."
	others := write("Audit", stock, "audit", "Usual", "Rare")
	for _, c := range []struct {
		about, before, after string
		want                 bool
	}{
		{"its description", write("State", keeps, "old", "One", "Two"), write("Files", keeps, "new", "Three", "Four"), true},
		{"a description that others have", write("State", stock, "old", "One", "Two"), write("Files", stock, "new", "Three", "Four"), false},
		{"its scenario names", write("State", "It SHALL a.", "old", "Set lane", "Clerk badge"), write("Files", "It SHALL b.", "new", "Set lane", "Clerk badge"), true},
		{"names that others have", write("State", "It SHALL a.", "old", "Usual", "Rare"), write("Files", "It SHALL b.", "new", "Usual", "Rare"), false},
		{
			"most of its heading", write("Basket totals include shipping", "Totals SHALL cover freight, duty and postage for each basket.", "old", "One"),
			write("Basket totals exclude vouchers", "Totals SHALL cover freight and duty, but no coupon in a basket.", "new", "Two"), false,
		},
		{
			"all but a word of its heading", write("Basket totals include shipping", "Totals SHALL cover freight, duty and postage for each basket.", "old", "One"),
			write("Basket totals itemise shipping", "Totals SHALL list freight, duty and postage per basket.", "new", "Two"), true,
		},
		{
			"all but the first word", write("Add project member", "Owners SHALL edit the roster of a project team.", "old", "One"),
			write("Remove project member", "Owners SHALL trim the roster of a project.", "new", "Two"), false,
		},
	} {
		f := compare(head+others+c.before, head+others+c.after)
		if got := renames(f) != ""; got != c.want || got && countOf(f, finding.RenameInferred) == 0 {
			t.Errorf("keeping %s gave %q with %q", c.about, renames(f), rules(f))
		}
	}
}

func TestDifferentCasesAreNoRename(t *testing.T) {
	scenario := func(name, subject string) string {
		return "#### Scenario: " + name + "\n- WHEN the owner submits the export form with " + subject + "\n- THEN the server answers and logs the attempt\n"
	}
	for _, c := range []struct {
		before, after string
		removed       int
	}{
		{scenario("Export for Acme Books", "Acme Books"), scenario("Export for Zeta Books", "Zeta Books"), 1},
		{scenario("Export For Acme Books", "Acme Books"), scenario("Export For Zeta Books", "Zeta Books, as for Acme"), 1},
		{scenario("Export as `csv`", "`csv`"), scenario("Export as `xml`", "`xml`"), 1},
		{scenario("Export succeeds", "a date"), scenario("Export fails", "no date"), 1},
		{scenario("Export with a bad date", "nonsense"), scenario("Export with a date", "today"), 1},
		{scenario("Export from the dialog", "the dialog"), scenario("Export from the panel", "the panel"), 0},
		{scenario("Export with a bad date", "nonsense"), scenario("Export with an invalid date", "text"), 0},
		{ // a word that is replaced throughout
			scenario("Export from Home", "Home open") + scenario("Reload of Home", "Home stale"),
			scenario("Export from Start", "Start open") + scenario("Reload of Start", "Start stale"), 0,
		},
	} {
		start := head + "### Requirement: R\nIt SHALL be.\n"
		f := compare(start+c.before, start+c.after)
		if countOf(f, finding.ScenarioRemoved) != c.removed || (countOf(f, finding.RenameInferred) == 0) != (c.removed > 0) {
			t.Errorf("got %q for\n%s%s", rules(f), c.before, c.after)
		}
	}
}

func TestOnlyAGuessedRenameIsAFinding(t *testing.T) {
	old, renamed := requirement("Login", "It SHALL lock idle accounts."), requirement("Sign-in", "It SHALL lock idle accounts.")
	if got := rules(compare(head+old, head+renamed)); got != "rename-inferred@8" {
		t.Errorf("a new name gave %q", got)
	}
	if got := rules(compare(head+old, head+strings.Replace(old, "Login", "LOGIN", 1))); got != "" {
		t.Errorf("another case gave %q", got)
	}
	delta := mdspec.Parse("## RENAMED Requirements\n- FROM: `### Requirement: Login`\n- TO: `### Requirement: Sign-in`\n")
	if got := rules(semantic.Preview(deltaPath, mdspec.Parse(head+old), delta, semantic.Options{})); got != "" {
		t.Errorf("a declared rename gave %q", got)
	}
	landed := compare(head+old, head+renamed)
	archived := semantic.Compare("openspec/changes/archive/2026-01-02-c/specs/a/spec.md", nil, delta, semantic.Options{})
	semantic.ReconcileArchive(landed.After, landed, []*semantic.File{archived}, semantic.ArchiveOrder{})
	if got := rules(landed); got != "" {
		t.Errorf("an archived rename gave %q", got)
	}
}
