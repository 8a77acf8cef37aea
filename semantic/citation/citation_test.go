package citation_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

const (
	cart = "openspec/specs/cart/spec.md"
	auth = "openspec/specs/auth/spec.md"
)

func requirement(name, text string, scenarios ...string) string {
	block := "### Requirement: " + name + "\nIt SHALL " + text + ".\n"
	for _, scenario := range scenarios {
		block += "#### Scenario: " + scenario + "\n- **WHEN** " + scenario + " happens\n- **THEN** it is handled as agreed\n"
	}
	return block
}

// cartSpec has a value in each requirement, so that all change with it.
func cartSpec(value string) string {
	return "## Requirements\n" +
		requirement("Tax", "add a tax of "+value, "Rounds half cents upwards", "Empty cart", "Happy path") +
		requirement("REQ-001: Stock", "reserve stock for "+value, "Late order") +
		requirement("REQ-009: Gift wrap", "wrap gifts for "+value) +
		requirement("Requirement 2.1: Returns", "take goods back for "+value) +
		requirement("UTF-8 names", "accept names of up to "+value) +
		requirement("Prices are shown in the local currency", "convert prices every "+value) +
		requirement("Limits", "hold items up to "+value, "Late order") +
		requirement("购物车过期", "expire after "+value) +
		requirement("Échéance (UE)", "fall due after "+value)
}

var (
	oldCart = cartSpec("10") + requirement("Coupons", "take one coupon per order, and refuse any other", "Expired coupon is refused") +
		requirement("REQ-020: Saved carts", "keep the items of a signed-in customer between visits to the shop")
	project = tree{
		cart: cartSpec("20") + requirement("REQ-020: Wish list", "keep the items of a signed-in customer between visits to the shop") +
			requirement("Tax (EU)", "stay") + requirement("Shipping", "stay"),
		auth: "## Requirements\n" + requirement("REQ-001: Login", "stay", "Happy path") + requirement("Limits", "stay"),
		"openspec/changes/archive/2025-01-01-add-vat/specs/cart/spec.md":  "## ADDED Requirements\n" + requirement("VAT", "be"),
		"openspec/changes/archive/2025-02-01-rename/specs/cart/spec.md":   "## RENAMED Requirements\n- FROM: `### Requirement: VAT`\n- TO: `### Requirement: Tax`\n",
		"openspec/changes/archive/2025-03-01-shipping/specs/cart/spec.md": "## ADDED Requirements\n" + requirement("Shipping", "be"),
		"openspec/changes/archive/2025-04-01-both/specs/cart/spec.md":     "## MODIFIED Requirements\n" + requirement("Limits", "be") + requirement("Coupons", "be"),
		"openspec/changes/wrap/specs/cart/spec.md":                        "## MODIFIED Requirements\n" + requirement("REQ-009: Gift wrap", "be"),
	}
)

// A tree has the text of each file by its path.
type tree map[string]string

func (t tree) Files() ([]string, error) { return slices.Sorted(maps.Keys(t)), nil }

func (t tree) Read(path string) (*mdspec.Spec, error) { return mdspec.Parse(t[path]), nil }

func (t tree) Remotes() []string {
	return []string{"git@example.com:Acme/shop.git", "https://me@dev.example.com/acme/retail/_git/till/", "/srv/shop"}
}

func (t tree) Grep(pattern string, visit func([]citation.Line)) error {
	matcher := regexp.MustCompile("(?i)" + regexp.MustCompile(`\(\?<=[^)]*\)`).ReplaceAllString(pattern, ""))
	for path, content := range t {
		var lines []citation.Line
		for i, line := range strings.Split(content, "\n") {
			if matcher.MatchString(line) {
				lines = append(lines, citation.Line{Path: path, Number: i + 1, Text: line})
			}
		}
		if lines != nil && !mdspec.Locate(path).Archived {
			visit(lines)
		}
	}
	return nil
}

// search adds text to a file of the project, and describes the citations in it as "form name", with "!" if one dangles.
func search(t *testing.T, path, text string) string {
	t.Helper()
	before := mdspec.Parse(oldCart + requirement("Tax (EU)", "stay") + requirement("Shipping", "stay"))
	impact := citation.Changed([]*semantic.File{semantic.Compare(cart, before, mdspec.Parse(project[cart]), semantic.Options{})})
	files := maps.Clone(project)
	files[path] += text
	err := impact.Find(files)
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	describe := func(name string, citations []citation.Citation) {
		for _, c := range citations {
			found = append(found, string(c.Form)+" "+name+map[bool]string{true: "!"}[c.Dangling])
		}
	}
	for _, r := range impact.Requirements {
		for _, s := range append([]citation.Subject{r.Subject}, r.Scenarios...) {
			describe(s.Part.Name, s.Citations)
		}
	}
	for _, change := range impact.Changes {
		name := change.ID
		for _, r := range change.Requirements {
			name += ": " + r.Part.Name
		}
		describe(name, change.Citations)
	}
	for _, spec := range impact.Specs {
		describe(spec.Capability, spec.Citations)
	}
	return strings.Join(found, "; ")
}

// These read the same in a comment of any language and in a spec. The second column is "" for a look-alike.
var inProse = [][2]string{
	{"See openspec/specs/cart/spec.md.", "path cart"},
	{"See `openspec/specs/cart/`", "path cart"},
	{"https://example.com/acme/shop/blob/main/openspec/specs/cart/spec.md#L4", "path cart"},
	{"[it](https://raw.example.net:8443/acme/shop/v1.2/openspec/specs/cart/spec.md#requirement-tax)", "anchor Tax"},
	{"https://dev.example.com/acme/retail/_git/till?path=/openspec/specs/cart/spec.md", "path cart"},
	{"https://example.com/other/shop (unlike openspec/specs/cart/spec.md)", "path cart"},
	{"https://example.com/other/shop/blob/main/openspec/specs/cart/spec.md#requirement-coupons", ""},
	{"https://example.com/acme/shop-v2/blob/main/openspec/changes/add-vat/", ""},
	{"https://example.com/other/shop/blob/main/openspec/specs/cart/spec.md, Requirement: Tax", ""},
	{"https://dev.example.com/acme/retail/_git/web?path=/openspec/specs/cart/spec.md", ""},
	{"openspec/changes/forgotten/specs/cart/spec.md", "path cart"},
	{"openspec/specs/cart-v2/spec.md", ""},
	{"openspec/specs/cart/refunds/spec.md", ""},
	{"openspec/specs/cart/context.md", ""},
	{"openspec/specs/cart*/spec.md", ""},
	{"docs/specs/cart/spec.md", ""},
	{"vendor/shop/openspec/specs/cart/spec.md", ""},

	{"openspec/specs/cart/spec.md#requirement-tax", "anchor Tax"},
	{"openspec/specs/cart/spec.md#scenario-empty-cart", "anchor Empty cart"},
	{"openspec/specs/cart/spec.md#requirement-coupons", "anchor Coupons!"},
	{"openspec/changes/add-vat/specs/cart/spec.md#requirement-limits", "anchor Limits"},
	{"openspec/specs/cart/spec.md#requirement-tax-eu", ""},
	{"openspec/specs/cart/spec.md#requirement-tax-free", ""},
	{"openspec/specs/auth/spec.md#requirement-limits", ""},

	{"openspec/changes/add-vat/specs/cart/spec.md", "change Tax"},
	{"openspec/changes/add-vat/design.md", "change Tax"},
	{"openspec/changes/archive/2025-01-01-add-vat/", "change Tax"},
	{"openspec/changes/both/ and openspec/changes/both/specs/cart/spec.md", "change both: Coupons: Limits"},
	{"openspec/changes/wrap", "change REQ-009: Gift wrap"},
	{"openspec/changes/shipping/specs/cart/spec.md", ""},
	{"openspec/changes/add-vat-2/", ""},
	{"openspec/changes/add-vat/specs/cart/spec.md, Requirement: Shipping", ""},

	{"Requirement: Tax", "label Tax"},
	{"**Requirement:** Tax (see above)", "label Tax"},
	{`requirement "tax" applies`, "label Tax"},
	{"as the `Tax` requirement says", "label Tax"},
	{"as the Gift wrap requirement says", "label REQ-009: Gift wrap"},
	{`Spec: cart › "Limits"`, "label Limits"},
	{"@requirement Tax", "label Tax"},
	{"@spec cart:Limits", "label Limits"},
	{"Spec: cart > Tax > Happy path", "label Tax; label Happy path"},
	{"openspec/specs/cart/spec.md — Requirement: Limits", "label Limits"},
	{`scenarios "Empty cart" and "Expired coupon is refused"`, "label Expired coupon is refused!; label Empty cart"},
	{"Requirement: Saved carts", "label REQ-020: Wish list!"},
	{"Requirement: 购物车过期", "label 购物车过期"},
	{"Requirement: Échéance (UE).", "label Échéance (UE)"},
	{"Requirement: Tax\nthen Scenario: Happy path", "label Tax; label Happy path"},
	{"cart › Stock › Late order\ncart › Limits › Late order", "label REQ-001: Stock; label Late order; label Limits; label Late order"},
	{"Spec: cart\nScenario: Late order", ""},
	{"Requirement: income tax", ""},
	{"Requirement: Tax rate", ""},
	{"Requirement: Tax-free goods", ""},
	{"Requirement: Taxes", ""},
	{"Requirement: Tax (EU)", ""},
	{"Scenario: Tax", ""},
	{`the "Tax" column, and the income tax requirement`, ""},
	{`Spec: auth › "Limits"`, ""},
	{`Spec: auth › "Tax"`, ""},
	{"Requirement: Limits", ""},
	{"Scenario: Happy path", ""},

	{"Implements REQ-009.", "number REQ-009: Gift wrap"},
	{"REQ-020", "number REQ-020: Wish list"},
	{"REQ-020: Saved carts", "number REQ-020: Wish list!"},
	{"REQ-001: Stock", "number REQ-001: Stock"},
	{"cart spec REQ-001", "number REQ-001: Stock"},
	{"cart REQ-001", ""},
	{"REQ-001", ""},
	{"REQ-0091, PREQ-009, SUB-REQ-009, REQ-009.1, REQ-009-B, req 009", ""},
	{"in UTF-8", ""},
	{"see requirement 2.1", "number Requirement 2.1: Returns"},
	{"x = 2.1, for scenario 2.1", ""},

	{`see "Prices are shown in the local currency"`, ""},
	{"so prices are shown in the local currency of the seller", ""},
	{`an "Empty cart" button`, ""},
}

func TestFormsInCommentsAndSpecs(t *testing.T) {
	for path, lead := range map[string]string{
		"cart.go": "\t// ", "shop/cart.py": "    # ", "src/cart.test.ts": " * ",
		"openspec/specs/orders/spec.md": "- ",
	} {
		for _, c := range inProse {
			text := lead + strings.ReplaceAll(c[0], "\n", "\n"+lead)
			if got := search(t, path, text); got != c[1] {
				t.Errorf("%s: %q cites %q, want %q", path, text, got, c[1])
			}
		}
	}
}

func TestFormsThatDependOnTheFile(t *testing.T) {
	const rounds = "test-title Rounds half cents upwards"
	for _, c := range [][3]string{
		{"cart_test.go", "func TestRoundsHalfCentsUpwards(t *testing.T) {", rounds},
		{"cart_test.go", `	t.Run("expired coupon is refused", func(t *testing.T) {`, "test-title Expired coupon is refused!"},
		{"cart_test.go", `		{name: "rounds half cents upwards", want: 2},`, rounds},
		{"cart_test.go", "func TestREQ009(t *testing.T) {", "number REQ-009: Gift wrap"},
		{"tests/cart.py", "    def test_total_rounds_half_cents_upwards(self):", rounds},
		{"tests/cart.py", "def test_req_009_wraps():", "number REQ-009: Gift wrap"},
		{"tests/cart.py", `@scenario("Empty cart")`, "label Empty cart"},
		{"cart.spec.ts", `  it.only('always rounds half cents upwards', () => {`, rounds},
		{"cart.spec.ts", `  it("Scenario: Empty cart", () => {`, "label Empty cart"},
		{"src/CartTest.java", "  void roundsHalfCentsUpwards() {", rounds},
		{"src/cart.rs", "    fn test_rounds_half_cents_upwards() {", rounds},
		{"cart.feature", "  Scenario: Empty cart", "label Empty cart"},
		{"cart.go", "func roundsHalfCentsUpwards() {", ""},
		{"cart.go", "	return Rule{Requirement: tax, Scenario: emptyCart}", ""},
		{"cart.ts", `  toast("Expired coupon is refused")`, ""},
		{"cart.spec.ts", `  it("works", () => expect(text).toBe("Expired coupon is refused"))`, ""},
		{"cart.spec.ts", `  it("surrounds half cents upwards", () => {`, ""},
		{"cart.spec.ts", `  it("adds tax", () => {`, ""},
		{"tests/cart.py", "def test_empty_cart():", ""},
		{"tests/cart.py", "# " + cart + "\ndef test_empty_cart():", "test-title Empty cart; path cart"},

		{"a.go", "// " + cart + "\n// REQ-001", "number REQ-001: Stock; path cart"},
		{"a.py", "# REQ-001\n# Spec: cart", "number REQ-001: Stock"},
		{"a.ts", "// " + auth + "\n// REQ-001", ""},
		{"a.ts", "// Spec: auth\n// Spec: cart\n\n// REQ-001", ""},

		{auth, "See [the tax](../cart/spec.md#requirement-tax).", "anchor Tax"},
		{auth, "See REQ-001.", ""},
		{"openspec/specs/cart/context.md", "The requirements began with REQ-001.", "number REQ-001: Stock"},
		{cart, "See REQ-001, and [this](#requirement-tax).", "anchor Tax; number REQ-001: Stock"},
		{cart, "See " + cart, ""},
		{"openspec/changes/wrap/specs/cart/spec.md", "As REQ-009 says.", ""},
		{"openspec/changes/wrap/proposal.md", "See openspec/changes/wrap/design.md", ""},
		{"openspec/changes/archive/2025-01-01-add-vat/proposal.md", "Requirement: Tax", ""},
	} {
		if got := search(t, c[0], c[1]); got != c[2] {
			t.Errorf("%s: %q cites %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
