package merge_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

const (
	head     = "# Cart\n\n## Purpose\nHolds goods.\n\n## Requirements\n\n"
	hold     = "### Requirement: Stock hold\nThe shop SHALL hold stock for 30 minutes. It SHALL then release the\ngoods to other buyers. A hold is free.\n\n" + checkout + abandon
	checkout = "#### Scenario: Checkout\n- **WHEN** the buyer pays\n- **THEN** the hold ends\n- **AND** a receipt is sent\n\n"
	abandon  = "#### Scenario: Abandon\n- **WHEN** the buyer leaves\n- **THEN** the timer runs out\n\n"
	tax      = "### Requirement: Tax\nPrices MUST include sales tax.\n\n#### Scenario: Shown\n- **WHEN** a price is listed\n- **THEN** it is the gross price\n\n"
	gift     = "### Requirement: Gift wrap\nThe shop SHALL offer paper.\n\n#### Scenario: Ticked\n- **WHEN** the box is ticked\n- **THEN** it works\n\n"
	tip      = "### Requirement: Tips\nThe shop MAY ask for a tip.\n\n#### Scenario: Given\n- **WHEN** a sum is typed\n- **THEN** it works\n\n"
	cart     = head + hold + tax
)

// edit replaces pairs of texts, each of which must be there.
func edit(text string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			panic("no " + pairs[i])
		}
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}

func specs(ours, base, theirs string) (*merge.Result, error) {
	return merge.Specs(mdspec.Parse(ours), mdspec.Parse(base), mdspec.Parse(theirs))
}

type mergeCase struct{ name, ours, base, theirs, want string }

// both is a case in which each side replaces some text, and the result has both replacements.
func both(name, base string, ours, theirs []string) mergeCase {
	return mergeCase{name, edit(base, ours...), base, edit(base, theirs...), edit(edit(base, ours...), theirs...)}
}

type pairs = []string

const (
	table       = cart + "## Limits\n\n| Plan | Items |\n|---|---|\n| Free | 10 |\n| Paid | 99 |\n"
	code        = cart + "## Example\n\n```\na\nb\nc\nd\n```\n"
	frontMatter = "---\nowner: sales\nstatus: draft\n---\n" + cart
	ruled       = head + hold + "---\n\n" + tax
	numbered    = cart + "## Steps\n\n1. Check the stock\n2. Reserve the goods\n3. Send a mail\n"
	nested      = cart + "## Roles\n\n- Admins\n  - read files\n  - write files\n- Guests\n  - view pages\n"
	prose       = cart + "## Notes\n\nOne is here.\n\nTwo is there.\n\n**Three is bold. Four is too.**\n"
	chinese     = head + "### 需求：保留\n系统必须保留库存三十分钟。系统必须发送邮件。\n"
	deltaText   = "## ADDED Requirements\n\n" + gift + "## MODIFIED Requirements\n\n" + tax + "## REMOVED Requirements\n\n- `### Requirement: A`\n"
)

var (
	withNumbers = head + edit(hold, "Stock hold", "REQ-1") + edit(tax, ": Tax", ": REQ-2")
	renumbered  = head + edit(gift, "Gift wrap", "REQ-1") + edit(hold, "Stock hold", "REQ-2") + edit(tax, ": Tax", ": REQ-3")
)

const newScenario = "#### Scenario: New\n- **WHEN** it is new\n\n"

var cleanCases = []mergeCase{
	{"both append", cart + gift, cart, cart + tip, cart + gift + tip},
	{"both append, with no last line break", strings.TrimSpace(cart + gift), strings.TrimSpace(cart), strings.TrimSpace(cart + tip), strings.TrimSpace(cart + gift + tip)},
	{"the same addition at two places", head + gift + hold + tax, cart, cart + gift + tip, head + gift + hold + tax + tip},
	{"both create the file", head + gift, "", head + tip, head + gift + tip},
	{"one reorders", head + tax + hold, cart, edit(cart, "30", "15") + gift, head + tax + edit(hold, "30", "15") + gift},
	{"one removes, and the other appends", head + hold, cart, cart + gift, head + hold + gift},
	{"a new section captures nothing", cart + "## Notes\nText.\n\n", cart, cart + gift, cart + gift + "## Notes\nText.\n\n"},
	{"nor does a new group", cart + "### Deprecated\n\n" + tip, cart, cart + gift, cart + gift + "### Deprecated\n\n" + tip},
	{"one fixes the list's heading", cart, edit(cart, "## Requirements", "## ADDED Requirements"), edit(cart, "## Requirements", "## ADDED Requirements") + gift, cart + gift},
	{"rules between requirements", ruled + "---\n\n" + gift, ruled, ruled + "---\n\n" + tip, ruled + "---\n\n" + gift + "---\n\n" + tip},
	{"a rule is no edit", head + hold, cart, cart + "---\n\n" + gift, head + hold + "---\n\n" + gift},
	{"both add a scenario", cart + "#### Scenario: A\n- **WHEN** a\n\n", cart, cart + "#### Scenario: B\n- **WHEN** b\n\n", cart + "#### Scenario: A\n- **WHEN** a\n\n#### Scenario: B\n- **WHEN** b\n\n"},
	{"the same edit, and one more", edit(cart, "30", "15"), cart, edit(cart, "30", "15", "free", "cheap"), edit(cart, "30", "15", "free", "cheap")},
	{"one rewraps the edited sentence", edit(cart, "the\ngoods", "the goods"), cart, edit(cart, "other buyers", "others"), edit(cart, "other buyers", "others")},
	{"theirs saves with CRLF and a mark", cart + gift, cart, "\ufeff" + edit(cart+tip, "\n", "\r\n"), "\ufeff" + edit(cart+gift+tip, "\n", "\r\n")},
	{"mixed line endings stay", edit(cart, "Cart\n", "Cart\r\n") + gift, cart, cart + tip, edit(cart, "Cart\n", "Cart\r\n") + gift + tip},
	{"untouched namesakes", head + tax + tax + gift, head + tax + tax, head + tax + tax + tip, head + tax + tax + gift + tip},
	{"both remove by a list", deltaText + "- `### Requirement: B`\n", deltaText, deltaText + "- `### Requirement: C`\n", deltaText + "- `### Requirement: B`\n- `### Requirement: C`\n"},
	{"both add a key", edit(frontMatter, "draft\n", "draft\na: 1\n"), frontMatter, edit(frontMatter, "draft\n", "draft\nb: 2\n"), edit(frontMatter, "draft\n", "draft\na: 1\nb: 2\n")},
	{"both add a numbered item", edit(numbered, "2. R", "2. Lock it\n3. R", "3. S", "4. S"), numbered, numbered + "4. Bill\n", edit(numbered, "2. R", "2. Lock it\n3. R", "3. S", "4. S") + "5. Bill\n"},
	{"a list of ones stays", edit(numbered, "2. R", "1. Lock it\n1. R", "3.", "1."), edit(numbered, "2.", "1.", "3.", "1."), edit(numbered, "2.", "1.", "3.", "1.") + "1. Bill\n", edit(numbered, "2. R", "1. Lock it\n1. R", "3.", "1.") + "1. Bill\n"},
	{"a new item takes the new indentation", edit(nested, "  - ", "    - "), nested, edit(nested, "read files\n", "read files\n  - ban users\n"), edit(nested, "read files\n", "read files\n  - ban users\n", "  - ", "    - ")},
	{"a new step takes the new bullet", edit(cart, "- **", "* **"), cart, edit(cart, "runs out\n", "runs out\n- **AND** a\n"), edit(cart, "runs out\n", "runs out\n- **AND** a\n", "- **", "* **")},
	{"the same renumbering, and one more requirement", renumbered, withNumbers, renumbered + tip, renumbered + tip},
	both("an edited item and a new child", nested, pairs{"Guests", "All guests"}, pairs{"pages\n", "pages\n  - pay\n"}),
	both("two sentences of one line", cart, pairs{"30", "15"}, pairs{"then release", "soon release"}),
	both("neighbouring steps", cart, pairs{"pays", "has paid"}, pairs{"hold ends", "hold is over"}),
	both("an edit and a new step", cart, pairs{"runs out\n", "runs out\n- **AND** a mail is sent\n"}, pairs{"timer", "clock"}),
	both("a rename and an edit", cart, pairs{"Stock hold", "Reservation"}, pairs{"30", "15"}),
	both("a renamed scenario and an edit", cart, pairs{"Checkout", "Payment"}, pairs{"a receipt", "an invoice"}),
	both("other bullets and an edit", cart, pairs{"- **", "* **"}, pairs{"pays", "has paid"}),
	both("the same step at two places", cart, pairs{"pays\n", "pays\n- **AND** it is late\n"}, pairs{"is sent\n", "is sent\n- **AND** it is late\n"}),
	both("distant lines of code", code, pairs{"\na\n", "\nx\n"}, pairs{"\nd\n", "\ny\n"}),
	both("two rows", table, pairs{"10", "20"}, pairs{"99", "80"}),
	both("two keys", frontMatter, pairs{"owner: sales", "owner: legal"}, pairs{"draft", "final"}),
	both("two Chinese sentences", chinese, pairs{"三十", "十五"}, pairs{"邮件", "短信"}),
	both("two sections of a delta", deltaText, pairs{"## MODIFIED", tip + "## MODIFIED"}, pairs{"## REMOVED", hold + "## REMOVED"}),
}

func TestCleanMerges(t *testing.T) {
	for _, c := range slices.Concat(cleanCases, trickyCleanCases) {
		r, err := specs(c.ours, c.base, c.theirs)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := r.Text(merge.Markers{}); got != c.want || !r.Clean() {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
		// With the sides swapped, only the order of their additions may differ.
		sorted := func(text string) []string {
			return slices.Sorted(strings.FieldsSeq(strings.TrimPrefix(text, "\ufeff")))
		}
		if r, err = specs(c.theirs, c.base, c.ours); err != nil || !slices.Equal(sorted(r.Text(merge.Markers{})), sorted(c.want)) {
			t.Errorf("%s: it differs with the sides swapped: %v", c.name, err)
		}
	}
}

// In these, want is part of the reason.
var conflictCases = []mergeCase{
	{"two words of a sentence", edit(cart, "30", "90"), cart, edit(cart, "minutes", "days"), "the same sentence"},
	{"an abbreviation ends no sentence", edit(table, "Holds goods.", "Holds toys, e.g. Lego."), edit(table, "Holds goods.", "Holds goods, e.g. Lego."), edit(table, "Holds goods.", "Holds goods, e.g. Tea."), "the same sentence"},
	{"two words of a step", edit(cart, "the buyer pays", "a guest pays"), cart, edit(cart, "pays", "orders"), "the same step"},
	{"neighbouring lines of code", edit(code, "\na\n", "\nx\n"), code, edit(code, "\nb\n", "\ny\n"), "the same code block"},
	{"a delta restates what it removes", edit(deltaText, "## REMOVED", tip+"## REMOVED"), deltaText, deltaText + "- `### Requirement: Tips`\n", "both modify and remove"},
	{"a scenario moved and removed", edit(cart, abandon, "") + abandon, cart, edit(cart, abandon, ""), "moved text"},
	{"two cells of a row", edit(table, "Free", "Trial"), table, edit(table, "10", "20"), "the same table row"},
	{"a column and a row", edit(table, "Items |", "Items | Fee |", "---|\n", "---|---|\n", "10 |", "10 | 0 |", "99 |", "99 | 5 |"), table, table + "| Gold | 500 |\n", "columns"},
	{"two new steps", edit(cart, "runs out\n", "runs out\n- **AND** a\n"), cart, edit(cart, "runs out\n", "runs out\n- **AND** b\n"), "the same place"},
	{"one key with two values", edit(frontMatter, "draft\n", "draft\na: 1\n"), frontMatter, edit(frontMatter, "owner", "a: 2\nowner"), "the same key"},
	{"one name", head + gift + hold + tax, cart, cart + edit(gift, "paper", "foil"), "both sides added it"},
	{"one name by a rename", edit(cart, "Stock hold", "Gift wrap"), cart, cart + gift, "the same name"},
	{"one number", head + edit(gift, "Gift", "REQ-007 Gift") + hold + tax, cart, cart + edit(tip, "Tips", "Tips (REQ-007)"), "number REQ-007"},
	{"two renames", edit(cart, "Stock hold", "Reservation"), cart, edit(cart, "Stock hold", "Hold"), "renamed"},
	{"a removal and an edit", head + tax, cart, edit(cart, "30", "15"), "removed it"},
	{"a removal and a new scenario", head + hold, cart, cart + "#### Scenario: B\n- **WHEN** b\n", "removed it"},
	{"each removes one of two scenarios", head + edit(hold, abandon, ""), head + hold, head + edit(hold, checkout, ""), "leaves nothing"},
	{"a removed sentence and an edit", edit(cart, " A hold is free.", ""), cart, edit(cart, "free", "cheap"), "removed text"},
	{"a removed sentence and its sequel", edit(cart, " A hold is free.", ""), cart, edit(cart, "free.", "free. That may change."), "added to"},
	{"a removed section and a new part", cart, cart + "## Notes\n\n### A\nOne.\n", cart + "## Notes\n\n### A\nOne.\n\n### B\nTwo.\n", "removed the section"},
	{"a moved step and its removal", edit(cart, "- **AND** a receipt is sent\n", "", "- **WHEN** the buyer pays\n", "- **AND** a receipt is sent\n- **WHEN** the buyer pays\n"), cart, edit(cart, "- **AND** a receipt is sent\n", ""), "moved text"},
	{"another operation and a new part", "## MODIFIED Requirements\n\n" + tax, "## ADDED Requirements\n\n" + tax, "## ADDED Requirements\n\n" + tax + gift, "removed the section"},
	{"new numbers and a new scenario", renumbered, withNumbers, edit(withNumbers, "runs out\n\n", "runs out\n\n"+newScenario), "under another name"},
	{"new numbers and a removal", head + edit(tax, ": Tax", ": REQ-1"), withNumbers, head + edit(hold, "Stock hold", "REQ-1"), "under another name"},
	{"swapped names and a new scenario", head + edit(hold, "Stock hold", "Tax") + edit(tax, ": Tax", ": Stock hold") + tip, cart, cart + newScenario, "under another name"},
	{"a split and a new scenario", edit(cart, "#### Scenario: Abandon", "### Requirement: Expiry\nIt SHALL expire.\n\n#### Scenario: Abandon"), cart, head + hold + newScenario + tax, "moved a scenario"},
	{"a new parent and a new child", edit(nested, "  - write", "- Editors\n  - write"), nested, edit(nested, "write files\n", "write files\n  - ban users\n"), "list item"},
	{"a removed parent and a new child", edit(nested, "- Guests\n", ""), nested, nested + "  - pay\n", "list item"},
	{"a result becomes a condition", edit(cart, "**THEN** the hold ends", "**AND** the hold ends"), cart, edit(cart, "is sent\n", "is sent\n- **AND** it is logged\n"), "which keyword"},
	{"a comment around a new paragraph", edit(prose, "One is", "<!--\n\nOne is", "there.\n", "there.\n\n-->\n"), prose, edit(prose, "here.\n\nTwo", "here.\n\nIt is new.\n\nTwo"), "comment"},
	{"half of a bold span", edit(prose, "**Three", "Three", "too.**", "too."), prose, edit(prose, "too.**", "too. So is five.**"), "Markdown"},
	{"a wider marker and a first child", edit(nested, "- Guests", "1. Guests", "  - view", "   - view", "- Admins", "1. Admins"), nested, nested + "\n  Guests are free.\n", "Markdown"},
	{"a paragraph loses its start", head + "### A\nOne here.\n\nThree here. Four here.\n", head + "### A\nOne here.\n\nTwo here. Three here. Four here.\n", head + "### A\nOne here.\n\nTwo here. Four here.\n", "paragraph starts"},
}

func TestConflicts(t *testing.T) {
	for _, c := range slices.Concat(conflictCases, trickyConflictCases) {
		for _, sides := range [][2]string{{c.ours, c.theirs}, {c.theirs, c.ours}} {
			r, err := specs(sides[0], c.base, sides[1])
			if err != nil {
				t.Errorf("%s: %v", c.name, err)
			} else if got := fmt.Sprint(r.Outcomes); r.Clean() || !strings.Contains(got, c.want) {
				t.Errorf("%s: want %q in %s, for\n%s", c.name, c.want, got, r.Text(merge.Markers{}))
			}
		}
	}
}

func TestEitherSideOfAConflictKeepsItsParts(t *testing.T) {
	modified := "## MODIFIED Requirements\n\n" + tax
	for _, c := range []mergeCase{
		{name: "a chain of new numbers", ours: renumbered + "#### Scenario: Other\n- **WHEN** a\n\n", base: withNumbers, theirs: withNumbers + newScenario},
		{name: "one name under two operations", ours: modified + gift + "## REMOVED Requirements\n\n", base: modified + "## REMOVED Requirements\n\n", theirs: modified + "## REMOVED Requirements\n\n### Requirement: Gift wrap\n\n"},
	} {
		r, err := specs(c.ours, c.base, c.theirs)
		if err != nil || r.Clean() {
			t.Fatalf("%s: no conflict: %v", c.name, err)
		}
		for favor, want := range map[merge.Favor]string{merge.FavorOurs: c.ours, merge.FavorTheirs: c.theirs} {
			if got := r.Text(merge.Markers{Favor: favor}); got != want {
				t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, want)
			}
		}
	}
}

func TestMarkersSurroundWholeLinesAndUnits(t *testing.T) {
	r, err := specs(edit(cart, "then release", "soon release", "30", "15"), cart, edit(cart, "other buyers", "others"))
	if err != nil {
		t.Fatal(err)
	}
	want := edit(cart, "The shop SHALL hold stock for 30 minutes. It SHALL then release the\ngoods to other buyers. A hold is free.", `<<<<<<<<< mine
The shop SHALL hold stock for 15 minutes. It SHALL soon release the
goods to other buyers. A hold is free.
|||||||||
The shop SHALL hold stock for 15 minutes. It SHALL then release the
goods to other buyers. A hold is free.
=========
The shop SHALL hold stock for 15 minutes. It SHALL then release the
goods to others. A hold is free.
>>>>>>>>> yours`)
	if got := r.Text(merge.Markers{Size: 9, OursLabel: "mine", TheirsLabel: "yours", ShowBase: true}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestDoubts(t *testing.T) {
	for _, c := range []mergeCase{
		{"markers", cart + "<<<<<<<\na\n=======\nb\n>>>>>>>\n", cart, cart + gift, "conflict markers"},
		{"no structure", "a\nb\n", "a\n", "c\na\n", "no sections"},
		{"binary", cart + "\x00", cart, cart + gift, "not text"},
		{"an open fence", cart + "```\n", cart, cart + gift, "never ends"},
		{"an edited namesake", head + tax + edit(tax, "sales", "all") + tip, head + tax + tax, head + tax + tax + gift, "stands twice"},
	} {
		_, err := specs(c.ours, c.base, c.theirs)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
	if _, err := specs("a\nb\n", "a\n", "c\na\n"); !errors.As(err, new(merge.Unstructured)) {
		t.Errorf("got %v", err)
	}
}

func TestCheckFindsAWrongMerge(t *testing.T) {
	ours, theirs := edit(cart, "30", "15")+gift, edit(cart, "sales", "local")+tip
	right := edit(cart, "30", "15", "sales", "local") + gift + tip
	for merged, wrong := range map[string]bool{
		right: false, ours: true, theirs: true, right + tip: true,
		edit(right, "15", "30"): true, edit(right, " A hold is free.", ""): true, edit(right, "Holds", "Keeps"): true,
		edit(right, "- **WHEN** a sum is typed\n- **THEN** it works\n", "- **WHEN** a sum is typed\n"): true,
	} {
		if err := merge.Check(mdspec.Parse(merged), mdspec.Parse(ours), mdspec.Parse(cart), mdspec.Parse(theirs)); (err != nil) != wrong {
			t.Errorf("got %v for\n%s", err, merged)
		}
	}
}

func TestUTF16StaysUTF16(t *testing.T) {
	encode := func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	r, err := specs(encode(cart+gift), encode(cart), encode(cart+tip))
	if err != nil || r.Text(merge.Markers{}) != encode(cart+gift+tip) {
		t.Error(err)
	}
}

func FuzzMerge(f *testing.F) {
	for _, c := range slices.Concat(cleanCases, conflictCases, trickyCleanCases, trickyConflictCases) {
		f.Add(c.ours, c.base, c.theirs)
	}
	f.Fuzz(func(t *testing.T, ours, base, theirs string) {
		r, err := specs(ours, base, theirs)
		if err != nil {
			return
		}
		got := mdspec.Parse(r.Text(merge.Markers{})).Text
		if !r.Clean() && !merge.HasMarkers(got) {
			t.Fatalf("a conflict has no markers:\n%s", got)
		}
		// The text is compared in lower case, as the style of a keyword may come from either side.
		old, merged := strings.ToLower(mdspec.Parse(base).Text), strings.ToLower(got)
		for _, side := range []string{ours, theirs} {
			for _, word := range plainWord.FindAllString(mdspec.Parse(side).Text, -1) {
				if word = strings.ToLower(word); !strings.Contains(old, word) && !strings.Contains(merged, word) && !strings.Contains(side, "&") {
					t.Fatalf("the new word %q is lost:\n%s", word, got)
				}
			}
		}
	})
}
