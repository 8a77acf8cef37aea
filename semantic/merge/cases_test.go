package merge_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// These are merges in which an edit is easily lost, doubled or misplaced.

const (
	lists   = cart + "## Rights\n\nClerks can:\n- read\n- write\n- file\n\nGuests can:\n- read\n- comment\n"
	logs    = cart + "## Logs\n\nThe shop SHALL log the id. It SHALL log the card. Logs last a year.\n"
	means   = cart + "## Means\n\n- card\n- cash\n- cheque\n"
	payload = cart + "## Payload\n\n- body:\n\n  ```\n  a: 1\n  b: 2\n  ```\n"
	renames = "## MODIFIED Requirements\n\n" + tax + "## RENAMED Requirements\n\n" + login
	login   = "- FROM: `### Requirement: Login`\n- TO: `### Requirement: Sign in`\n"

	updated  = "---\n\n*Last updated: May*\n"
	links    = "[vat]: https://example.com/vat\n"
	priority = "**Priority**: high\n\n"
	label    = "<!-- to be retired -->\n"
)

var (
	logsWithoutCard = edit(logs, " It SHALL log the card.", "")
	otherScenario   = edit(newScenario, "New", "Other", "new", "not")
	strayCR         = edit(cart, "goods.\n", "goods.\r\n")
	numberedMeans   = edit(means, "- card", "1. card", "- cash", "2. cash", "- cheque", "3. cheque")
)

var trickyCleanCases = []mergeCase{
	both("one item added to two lists", lists, pairs{"file\n", "file\n- export\n"}, pairs{"comment\n", "comment\n- export\n"}),
	both("one item removed from two lists", lists, pairs{"- read\n- write", "- write"}, pairs{"- read\n- comment", "- comment"}),
	both("a list gets an introduction and an item", means, pairs{"- card", "It takes:\n- card"}, pairs{"cheque\n", "cheque\n- gold\n"}),
	both("a parent is reworded and gets a child", nested, pairs{"- Admins", "- Staff"}, pairs{"write files\n", "write files\n  - ban\n"}),
	both("a join, and an edit of the next sentence", logs, pairs{"id. It SHALL log", "id and"}, pairs{"a year", "a month"}),
	both("a new sentence that starts like the edited one", logs, pairs{"## Logs\n\n", "## Logs\n\nThe shop SHALL log the time. "}, pairs{"shop SHALL log the id", "store SHALL log the id"}),
	both("a split requirement, and an edit of what was split off", cart, pairs{abandon, "### Requirement: Expiry\nIt SHALL expire.\n\n" + abandon}, pairs{"timer", "clock"}),
	{"the same edit, and a sentence after it", edit(logs, "year.", "month. Then they go."), logs, edit(logs, "year", "month"), edit(logs, "year.", "month. Then they go.")},
	{"distant lines of code, beside two new parts", edit(code, "\na\n", "\nx\n") + "\n## A\nOne.\n", code, edit(code, "\nd\n", "\ny\n") + "\n## B\nTwo.\n", edit(code, "\na\n", "\nx\n", "\nd\n", "\ny\n") + "\n## A\nOne.\n\n## B\nTwo.\n"},
	{"new numbers, and a scenario that stays with its text", renumbered, withNumbers, withNumbers + newScenario, renumbered + newScenario},
	{"a label stays above its requirement", head + hold + label + tax, cart, head + hold + gift + tax, head + hold + gift + label + tax},
	{"so do two", head + hold + label + "<!-- b -->\n" + tax, cart, head + hold + gift + tax, head + hold + gift + label + "<!-- b -->\n" + tax},
	{"a label moves with its requirement", head + hold + label + tax + gift, cart + gift, head + hold + gift + tax, head + hold + gift + label + tax},
	{"both add a labelled requirement", cart + "<!-- 3 -->\n" + gift, cart, cart + "<!-- 4 -->\n" + tip, cart + "<!-- 3 -->\n" + gift + "<!-- 4 -->\n" + tip},
	both("a comment under a step stays there", cart, pairs{"runs out\n", "runs out\n<!-- when? -->\n"}, pairs{tax, gift + tax}),
	{"both add below an old comment", cart + label + "\n" + gift, cart + label, cart + label + "\n" + tip, cart + label + "\n" + gift + tip},
	{"a footer stays single", cart + gift + updated, cart + updated, cart + tip + edit(updated, "May", "June"), cart + gift + tip + edit(updated, "May", "June")},
	{"so do link definitions", cart + gift + links, cart + links, cart + newScenario + links, cart + newScenario + gift + links},
	{"a new footer stays last", cart + updated, cart, cart + gift, cart + gift + updated},
	{"a rule in code starts no footer", edit(code, "b\n", "\n---\n") + "\n## A\nOne.\n", edit(code, "b\n", "\n---\n"), edit(code, "b\n", "\n---\n") + "\n## B\nTwo.\n", edit(code, "b\n", "\n---\n") + "\n## A\nOne.\n\n## B\nTwo.\n"},
	{"each requirement has its own priority", cart + priority + gift + priority, cart + priority, cart + priority + tip + priority, cart + priority + gift + priority + tip + priority},
	{"a stray CR stays removed", strayCR + gift, strayCR, cart + tip, cart + gift + tip},
	{"both add a rename", renames + edit(login, "Login", "A", "Sign in", "B"), renames, renames + edit(login, "Login", "C", "Sign in", "D"), renames + edit(login, "Login", "A", "Sign in", "B") + edit(login, "Login", "C", "Sign in", "D")},
}

// In these, want is part of the reason.
var trickyConflictCases = []mergeCase{
	{"a removal and a join", edit(logs, "id. It SHALL log", "id and"), logs, logsWithoutCard, "the same words"},
	{"a removal of two words, and a split", edit(logsWithoutCard, "year.", "year. The shop SHALL log the card."), edit(logsWithoutCard, "id.", "id and card."), logsWithoutCard, "moved text"},
	{"a removal, and a move with an edit", edit(logsWithoutCard, "year.", "year. It SHALL also log the card."), logs, logsWithoutCard, "moved text"},
	{"a removal, and a move to another part", edit(logsWithoutCard, "sales tax.", "sales tax. It SHALL log the card type."), logs, logsWithoutCard, "moved text"},
	{"a removal and a table", edit(means, "- card\n- cash\n- cheque", "| Means | Fee |\n|---|---|\n| card | 1 |\n| cash | 0 |\n| cheque | 3 |"), means, edit(means, "- cash\n", ""), "do not fit"},
	{"a removal and a new depth", edit(means, "- cash", "  - cash"), means, edit(means, "- cash\n", ""), "indented"},
	{"a removed requirement is moved", head + tax + gift + hold, cart + gift, head + tax + gift, "moved it"},
	{"a removed requirement is put under another heading", head + hold + "## Deprecated\n\n" + tax, cart, head + hold, "moved it"},
	{"a removed scenario is moved", edit(cart, checkout+abandon, abandon+checkout), cart, edit(cart, checkout, ""), "moved it"},
	{"a removed requirement is labelled", head + hold + label + tax, cart, head + hold, "removed it"},
	{"a new part between a comment and its requirement", head + hold + label + "\n" + tax, cart, head + hold + gift + tax, "another heading"},
	{"an old comment labels two new parts", cart + label + gift, cart + label, cart + label + tip, "moved text"},
	{"a removed clause is moved", edit(logs, "log the id.", "log.", "sales tax.", "sales tax and the id of the order."), edit(logs, "the id.", "the id of the order."), edit(logs, "log the id.", "log."), "moved text"},
	{"a new requirement in a comment", head + "<!--\n" + hold + tax + "-->\n", cart, head + hold + gift + tax, "comment"},
	{"an edit in a comment", head + hold + "<!--\n" + tax + "-->\n", cart, edit(cart, "sales", "local"), "comment"},
	{"a new sentence in a strikethrough", edit(logs, "The shop SHALL log", "~~The shop SHALL log", "card.", "card.~~"), logs, edit(logs, "the id.", "the id. It SHALL log the time."), "strikethrough"},
	{"a priority under two new scenarios", cart + newScenario + priority + gift, cart + priority + gift, cart + otherScenario + priority + gift, "moved text"},
	{"two edits of a footer", cart + edit(updated, "May", "June"), cart + updated, cart + edit(updated, "May", "July"), "the same lines"},
	{"a FROM and its TO", edit(renames, "Login", "Logout"), renames, edit(renames, "Sign in", "Log on"), "neither side renames"},
	{"one name is renamed twice", renames + edit(login, "Login", "A", "Sign in", "B"), renames, renames + edit(login, "Login", "A", "Sign in", "C"), "twice"},
	{"one name is modified and renamed", edit(renames, tax, gift+tax), renames, renames + edit(login, "Login", "Gift wrap", "Sign in", "Paper"), "both modify and rename"},
	{"a new name is modified and withdrawn", edit(renames, tax, edit(gift, "Gift wrap", "Sign in")+tax), renames, edit(renames, "Sign in", "Log on"), "no longer renames"},
	{"an item is nested in one that is removed", edit(means, "- cheque", "  - cheque"), means, edit(means, "- cash\n", ""), "another list item"},
	{"a list is split above a new item", edit(lists, "- write", "\nEditors can:\n- write"), lists, edit(lists, "file\n", "file\n- export\n"), "split"},
	{"a code block would fall out of its item", edit(payload, "- body", "1. body", "\n  ", "\n   "), payload, edit(payload, "b: 2", "b: 3"), "another list item"},
	{"a bullet in a numbered list", numberedMeans, means, means + "- gold\n", "its kind"},
	{"a plain item in a quoted list", edit(means, "- c", "> - c"), means, edit(means, "cash\n", "cash\n- gold\n"), "its kind"},
	{"a new unit and a new row", edit(table, "Items", "Boxes"), table, table + "| Gold | 500 |\n", "columns"},
}

func TestEachSideOfAConflictReadsAsItWasWritten(t *testing.T) {
	for _, c := range []mergeCase{
		{name: "a join", ours: edit(logs, "id. It SHALL log", "id and"), base: logs, theirs: edit(logs, "card", "PIN")},
		{name: "a list", ours: edit(logs, "log the id. It SHALL log the card. ", "log:\n- the id\n- the card\n\n"), base: logs, theirs: logsWithoutCard},
		{name: "numbers", ours: numberedMeans, base: means, theirs: means + "- gold\n"},
	} {
		r, err := specs(c.ours, c.base, c.theirs)
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		if o, th := r.Text(merge.Markers{Favor: merge.FavorOurs}), r.Text(merge.Markers{Favor: merge.FavorTheirs}); o != c.ours || th != c.theirs {
			t.Errorf("%s: got\n%s", c.name, r.Text(merge.Markers{}))
		}
	}
}

// The check must not need the merger to be right. In these, want is the wrong result.
func TestCheckFindsWhatAMergerCouldGetWrong(t *testing.T) {
	clerks, guests := edit(lists, "file\n", "file\n- export\n"), lists+"- export\n"
	joined := edit(logs, "id. It SHALL log", "id and")
	for _, c := range []mergeCase{
		{"two additions taken for one", clerks, lists, guests, clerks},
		{"an addition in the wrong list", clerks, lists, lists + "- vote\n", lists + "- vote\n- export\n"},
		{"a removal undone", joined, logs, logsWithoutCard, joined},
		{"a doubled footer", cart + gift + links, cart + links, cart + tip + links, cart + gift + links + "\n" + tip + links},
		{"a label above another part", head + hold + label + tax, cart, head + hold + gift + tax, head + hold + label + gift + tax},
		{"a part under another heading", head + hold + "## Old\n\n" + tax, cart, cart + gift, head + hold + "## Old\n\n" + tax + gift},
		{"a lost indentation", edit(means, "- cash", "  - cash"), means, edit(means, "sales", "local"), edit(means, "sales", "local")},
	} {
		if merge.Check(mdspec.Parse(c.want), mdspec.Parse(c.ours), mdspec.Parse(c.base), mdspec.Parse(c.theirs)) == nil {
			t.Errorf("%s passes", c.name)
		}
	}
}

func BenchmarkManyScenarios(b *testing.B) {
	for name, count := range map[string]int{"600": 600, "6000": 6000} {
		var text strings.Builder
		text.WriteString(cart)
		for i := range count {
			text.WriteString(edit(newScenario, "New", strconv.Itoa(i)))
		}
		base := text.String()
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if r, err := specs(base+newScenario, base, base+otherScenario); err != nil || !r.Clean() {
					b.Fatal(err)
				}
			}
		})
	}
}
