package semantic_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

const (
	baselinePath = "openspec/specs/a/spec.md"
	deltaPath    = "openspec/changes/c/specs/a/spec.md"
	head         = "# T\n\n## Purpose\nP.\n\n## Requirements\n\n"
)

func compare(before, after string) *semantic.File {
	return semantic.Compare(baselinePath, mdspec.Parse(before), mdspec.Parse(after), semantic.Options{})
}

func view(files ...*semantic.File) string {
	var b strings.Builder
	_ = render.Text.Write(&b, &semantic.Report{Files: files}, render.Options{})
	return b.String()
}

func requirement(name, description string) string {
	return "### Requirement: " + name + "\n" + description + "\n\n#### Scenario: Usual\n- **WHEN** it is used\n- **THEN** it works\n\n"
}

func inScenario(steps string) string {
	return head + "### Requirement: R\nIt SHALL be.\n#### Scenario: S\n" + steps
}

func rules(f *semantic.File) string {
	var ids []string
	for _, x := range f.AllFindings() {
		ids = append(ids, fmt.Sprintf("%s@%d", x.ID, x.Line))
	}
	return strings.Join(ids, " ")
}

var formattingOnly = [][2]string{
	{"- **WHEN** a b\n- **THEN** c", "* When: a\n  b\n\n\n* __THEN__   c  "},
	{"- **WHEN** a\n- **THEN** b", "WHEN a\nTHEN b"},
	{"- **WHEN** a\n- **THEN** b", "1. **WHEN** a\n2. **THEN** b"},
	{"- **AND IF** a\n- AND IF b", "- **And if** a\n- **AND** **IF** b"},
	{"GIVEN a\nWHEN b", "GIVEN a WHEN b"},
	{"*a* __b__ c_d &amp; e", "_a_ **b** c\\_d & e"},
	{"1. a\n1. b\n   - c", "1) a\n2) b\n    * c"},
	{"|a|b|\n|-|:-|\n|1|2|", "| a   | b   |\n| --- | :-- |\n| 1   | 2   |"},
	{"```sh\na  b\n```", "~~~~ sh\na  b\n~~~~"},
	{"```\ncode\n```", "    code"},
	{"caf\u00e9", "cafe\u0301"},
	{"a b", "a\u00a0b"},
	{"系统必须发送邮件 SMTP 协议", "系统必须\n发送邮件SMTP协议"},
	{"> a\n> b", "> a b"},
	{"<!-- a\nb -->", "<!-- a b -->"},
	{"***", "- - -"},
	{"0. a\n1. b\n2. c", "0. a\n0. b\n0. c"},
	{"- **CUANDO** a\n- **ENTONCES** b\n- **Y** c", "Cuando a\nEntonces b\nY c"},
	{"It has a <pre> tag,  a", "It has a <pre>\ntag, a"},
}

var realChanges = [][2]string{
	{"- **WHEN** a\n- **THEN** b", "- **THEN** b\n- **WHEN** a"},
	{"- **WHEN** a", "- **GIVEN** a"},
	{"a b", "ab"},
	{"a", "A"},
	{"a", "**a**"},
	{"a", "`a`"},
	{"`a b`", "`a  b`"},
	{"x > 1", "x < 1"},
	{"- [ ] a", "- [x] a"},
	{"- a\n- b", "- a\n  - b"},
	{"- a", "1. a"},
	{"2024. was a year", "2025. was a year"},
	{"200. ok\n404. missing", "200. ok\n500. missing"},
	{"<pre>\na\n</pre>", "<pre>\n  a\n</pre>"},
	{"a", "> a"},
	{"a", "<!-- a -->"},
	{"[a](x)", "[a](y)"},
	{"[a]: x", "[a]: y"},
	{"```\na\n```", "```\n a\n```"},
	{"```\na\n```", "```\na\n\n```"},
	{"```sh\na\n```", "```py\na\n```"},
	{"|a|\n|-|\n|1|surplus|", "|a|\n|-|\n|1|other|"},
	{"|a|\n|-|", "|a|\n|-:|"},
	{"caf\xe9", "caf\xe8"},
	{"a b", "a \u200bb"},
	{"##### a", "###### a"},
	{"0. a\n1. b\n2. c", "0. a\n1. b\n64. c"},
	{"1. a\n2. b\n3. c", "1. a\n2. b\n2. c"},
	{"1. a\n7. b\n8. c", "1. a\n7. b\n9. c"},
	{"2. - a", "3. - a"},
	{"|a|\n|-|\n|1|+|", "|a|\n|-|\n|1|-|"},
	{"|a|\n|-|\n|1|", "|a|\n|-|\n|1|*|"},
	{`\~\~a\~\~`, "~~a~~"},
	{`- \[x\] a`, "- [x] a"},
	{"<div><pre>\na\n</pre></div>", "<div><pre>\n  a\n</pre></div>"},
	{"<details>\n<PRE>\na\n</PRE>", "<details>\n<PRE>\n a\n</PRE>"},
	{"See <pre>a b</pre>", "See <pre>a  b</pre>"},
	{"<textarea>\na\n</textarea>", "<textarea>\n a\n</textarea>"},
}

func TestFormattingIsNoChange(t *testing.T) {
	for _, c := range formattingOnly {
		if f := compare(inScenario(c[0]), inScenario(c[1])); f.Status != semantic.StatusUnchanged {
			t.Errorf("%q → %q:\n%s", c[0], c[1], view(f))
		}
	}
}

func TestSlightChangesShow(t *testing.T) {
	for _, c := range realChanges {
		f := compare(inScenario(c[0]), inScenario(c[1]))
		text := view(f)
		marked := strings.Contains(text, "[-") || strings.Contains(text, "{+") || strings.Contains(text, "\n    + ") || strings.Contains(text, "dented)")
		if f.Status != semantic.StatusModified || !marked {
			t.Errorf("%q → %q is %s:\n%s", c[0], c[1], f.Status, text)
		}
	}
}

func TestStatus(t *testing.T) {
	a, b := requirement("A", "It SHALL a."), requirement("B", "It SHALL b.")
	for _, c := range []struct {
		before, after string
		want          semantic.Status
	}{
		{"", head, semantic.StatusAdded},
		{head, " \n", semantic.StatusDeleted},
		{"", "", semantic.StatusUnchanged},
		{head + a + b, head + b + a, semantic.StatusUnchanged},
		{head, strings.Replace(head, "P.", "Q.", 1), semantic.StatusModified},
		{head, strings.Replace(head, "# T", "# U", 1), semantic.StatusModified},
		{head, strings.ToUpper(head), semantic.StatusUnchanged},
		{"## Goals\n### Offline\n## Non-goals\n", "## Goals\n## Non-goals\n### Offline\n", semantic.StatusModified},
		{"## Goals\n### Offline\n## Non-goals\n", "## Non-goals\n## Goals\n### Offline\n", semantic.StatusUnchanged},
		{"\x00a", "\x00b", semantic.StatusModified},
		{"\x00a", "\x00a", semantic.StatusUnchanged},
	} {
		if got := compare(c.before, c.after).Status; got != c.want {
			t.Errorf("%q → %q is %s, want %s", c.before, c.after, got, c.want)
		}
	}
	if !compare(head+a+b, head+b+a).Reordered {
		t.Error("reordering is not noted")
	}
}

func TestWordEdits(t *testing.T) {
	for _, c := range [][3]string{
		{"It expires after 1.5 hours.", "It expires after 2.5 hours.", "It expires after [-1.5-]{+2.5+} hours."},
		{"It prints `a`, `c` and stops.", "It prints `a`, `b`, `c` and stops.", "It prints `a`, {+`b`,+} `c` and stops."},
		{"- [ ] Ship it today", "- [x] Ship it today", "[-[ ]-]{+[x]+} Ship it today"},
		{"Only then it stops.", "it stops.", "[-Only then -]it stops."},
		{"it stops.", "Only then it stops.", "{+Only then+} it stops."},
		{"系统必须在十分钟后锁定账户。", "系统必须在五分钟后锁定账户。", "系统必须在[-十-]{+五+}分钟后锁定账户。"},
		{
			"Links expire in an hour at most. The owner of the account gets a mail about the attempt.",
			"Links expire in an hour at most. Every use of the link is written to the audit trail.",
			"Links expire in an hour at most. [-The owner of the account gets a mail about the attempt-]{+Every use of the link is written to the audit trail+}.",
		},
		{"The owner of the account gets a mail.", "Every use of the link is logged.", "  - The owner of the account gets a mail.\n  + Every use of the link is logged.\n"},
	} {
		if got := view(compare(requirement("R", c[0]), requirement("R", c[1]))); !strings.Contains(got, c[2]) {
			t.Errorf("want %q in\n%s", c[2], got)
		}
	}
}

func TestWordingFindings(t *testing.T) {
	for _, c := range [][3]string{
		{"It SHALL log each call", "It SHOULD log each call", "weakened: SHALL → SHOULD"},
		{"It SHOULD NOT log each call", "It MUST NOT log each call", "strengthened: SHOULD NOT → MUST NOT"},
		{"It may log each call", "It MUST always log each call", "strengthened: may → MUST always"},
		{"It SHALL log each call", "It SHALL NOT log each call", "negation: SHALL → SHALL NOT"},
		{"The menu is not shown at all", "The menu is shown at all", "negation: not shown → shown"},
		{"系统必须记录每次调用", "系统可以记录每次调用", "weakened: 必须 → 可以"},
		{"系统必须记录每次调用", "系统禁止记录每次调用", "negation: 必须 → 禁止"},
		{"It waits 15 minutes for it", "It waits 1 hour for it", "value: 15 minutes → 1 hour"},
		{"It waits 15 minutes for it", "It waits 15 seconds for it", "value: 15 minutes → 15 seconds"},
		{"It exits with `200ms` left", "It exits with `300ms` left", "value: 200ms → 300ms"},
		{"It SHALL store each call", "It SHALL **NOT** store each call", "negation: SHALL → SHALL NOT"},
		{"It SHALL store each call", "It **SHOULD** store each call", "weakened: SHALL → SHOULD"},
		{"It will always ask for it", "It will never ask for it", "negation: always → never"},
		{"It waits 5 s for it", "It waits 5 ms for it", "value: 5 s → 5 ms"},
		{"It waits 1,5 days for it", "It waits 15 days for it", "value: 1,5 → 15"},
		{"链接在15分钟后失效", "链接在15小时后失效", "value: 15分钟 → 15小时"},
		{"链接在15分钟后失效", "链接在30分钟后失效", "value: 15 → 30"},
		{"The system MUST log each call", "The server SHOULD log each call", "weakened: MUST → SHOULD"},
		{"The system MUST log each call", "The server MUST NOT log each call", "negation: MUST → MUST NOT"},
		{"El carrito DEBE caducar pronto", "El carrito NO DEBE caducar pronto", "negation: DEBE → NO DEBE"},
		{"El carrito DEBE caducar pronto", "El carrito DEBERÍA caducar pronto", "weakened: DEBE → DEBERÍA"},
		{"O carrinho PODE expirar logo", "O carrinho DEVE expirar logo", "strengthened: PODE → DEVE"},
		{"Le panier DOIT expirer vite", "Le panier NE DOIT PAS expirer vite", "negation: DOIT → NE DOIT PAS"},
		{"Der Korb MUSS bald ablaufen", "Der Korb DARF NICHT bald ablaufen", "negation: MUSS → DARF NICHT"},
		{"Der Server MUSS die Daten speichern", "Der Server DARF die Daten NICHT speichern", "negation: speichern → NICHT speichern"},
		{"Корзина ДОЛЖНА истекать", "Корзина НЕ ДОЛЖНА истекать", "negation: ДОЛЖНА → НЕ ДОЛЖНА"},
		{"システムは記録しなければならない。", "システムは記録してもよい。", "weakened: しなければならない → してもよい"},
		{"시스템은 로그를 기록해야 한다.", "시스템은 로그를 기록해서는 안 된다.", "negation: 해야 한다 → 해서는 안 된다"},
		{"It needs Python 3.1 to run", "It needs Python 3.10 to run", "value: 3.1 → 3.10"},
		{"It has a 30-minute window", "It has a 30-day window", "value: 30-minute → 30-day"},
		{"It uses AES-256 at rest", "It uses AES-128 at rest", "value: AES-256 → AES-128"},
		{"It signs with RS256 only", "It signs with RS512 only", "value: RS256 → RS512"},
		{"It takes 10 Mb of it", "It takes 10 MB of it", "value: 10 Mb → 10 MB"},
		{"It tries at most 5 times", "It tries at least 5 times", "value: at most 5 → at least 5"},
		{"It tries at most 5 times", "It tries at most 6 times", "value: 5 → 6"},
		{"It runs while `n < 5` holds", "It runs while `n <= 5` holds", "value: < 5 → <= 5"},
		{"It runs while a > b holds", "It runs while a ≥ b holds", "value: > → ≥"},
		{"It sets `on=true` at once", "It sets `on=false` at once", "value: true → false"},
		{"It shows three buttons there", "It shows four buttons there", "value: three → four"},
		{"It ends on 2026-01-02 at noon", "It ends on 2026-03-04 at noon", "value: 2026-01-02 → 2026-03-04"},
		{"The plan is `free` by then", "The plan is not `free` by then", "negation: `free` → not `free`"},
		{"It cools to 5 at night", "It cools to -5 at night", "value: 5 → -5"},
		{"Caduca en 30 minutos o antes", "Caduca en 30 días o antes", "value: 30 minutos → 30 días"},

		{"It SHALL log each call", "It MUST log each call", ""},
		{"It waits 7d for it", "It waits 7 days for it", ""},
		{"It waits 30 for it", "It waits 30 seconds for it", ""},
		{"It shows five rows of it", "It shows 5 rows of it", ""},
		{"It tries at most 5 times", "It tries no more than 5 times", ""},
		{"It goes a -> b at once", "It goes a <- b at once", ""},
		{"It is so. <!-- seen 2026-01-02 -->", "It is so. <!-- seen 2026-01-09 -->", ""},
		{"<!--\n\nIt MUST wait 5 days\n\n-->", "<!--\n\nIt MAY wait 6 days\n\n-->", ""},
		{"It marks words (SHALL, SHOULD) in it", "It marks words (SHALL, MUST) in it", ""},
		{"시스템은 로그를 기록해야 한다.", "시스템은 로그를 삭제하지 않아야 한다.", ""},
		{"The client MAY retry the call", "The server MUST reject the call", ""},
		{"It SHALL NOT allow guests to edit", "It SHALL forbid guests to edit", ""},
		{"It SHALL NOT log each call", "It MAY NOT log each call", ""},
		{"It SHALL log each call", "It SHALL not only log each call", ""},
		{"It SHALL log each call.", "It SHALL log each call. It MAY rotate logs.", ""},
		{"1. open it\n2. close it", "1. lock it\n2. open it\n3. close it", ""},
		{"3. open the door", "4. open the door", ""},
		{"There the close button is not shown at all", "There no close button is shown at all", ""},
		{"It SHALL NOT display a close button", "It SHALL display a pin instead of a close button", ""},
		{"It SHALL read. It MAY write.", "It MAY write. It SHALL read.", ""},
		{"It waits 60 seconds for it", "It waits 1 minute for it", ""},
		{"It scales by 1.5 at most", "It scales by 1.50 at most", ""},
		{"See example.com/issues/12 for it", "See example.com/issues/13 for it", ""},
		{"It supports `1.4.x`, and `1.5.x` lines", "It supports `1.4.x`, `1.5.x`, and `1.6.x` lines", ""},
		{"Go back to step 2 of it", "Go back to step 3 of it", ""},
		{"This meets FR-2 in full", "This meets FR-3 in full", ""},
		{"It holds 1000 rows at most", "It holds 1,000 rows at most", ""},
		{"It waits 15 minutes for a reply", "Seven of the 60 servers answer at once", ""},
	} {
		var got []string
		for _, f := range compare(requirement("R", "MUST\n\n"+c[0]), requirement("R", "MUST\n\n"+c[1])).AllFindings() {
			got = append(got, f.Brief)
		}
		if strings.Join(got, "; ") != c[2] {
			t.Errorf("%q → %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestStructureFindingsAreOnlyThoseIntroduced(t *testing.T) {
	clean := head + requirement("A", "It SHALL a.") // 14 lines
	for added, want := range map[string]string{
		"<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n":           "conflict-marker@15",
		"```\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n```\n": "",
		requirement("A", "It SHALL again."):                      "duplicate-requirement@15",
		"### Requirement: B\nIt SHALL b.\n":                      "no-scenario@15",
		requirement("B", "It does b."):                           "no-obligation@15",
		"```\ncode\n":                                            "unclosed-fence@15",
		"<!--\n" + requirement("B", "It SHALL b.") + "-->\n":     "commented-out@16 commented-out@19",
		"## Notes\n" + requirement("B", "It SHALL b."):           "unread-by-openspec@16",
		"## ADDED Requirements\n":                                "unread-by-openspec@15",
		"## Requirement: B\n":                                    "unread-by-openspec@15",
		"### 需求：乙\n系统必须乙。\n#### 场景：一\n- 当甲\n- 那么乙\n":             "unread-by-openspec@15",
		"caf\xe9\n": "not-utf8@15",
	} {
		if got := rules(compare(clean, clean+added)); got != want {
			t.Errorf("adding %q gave %q, want %q", added, got, want)
		}
		if got := rules(compare(clean+added, "Some new words.\n"+clean+added)); got != "" {
			t.Errorf("an edit beside %q gave %q", added, got)
		}
	}
}

func renames(f *semantic.File) string {
	var pairs []string
	for _, c := range f.Changes {
		if c.Renamed {
			pairs = append(pairs, c.Before.Name+" → "+c.After.Name)
		}
	}
	return strings.Join(pairs, "; ")
}

func TestRenames(t *testing.T) {
	rest := requirement("Audit", "The system SHALL write each sign-in to the audit trail.")
	lockout := "The system SHALL lock an account after five wrong passwords and mail its owner."
	for _, c := range [][3]string{
		{requirement("Login", lockout), requirement("Sign-in", lockout), "Login → Sign-in"},
		{requirement("Reset link", "It SHALL a."), requirement("Reset  Link", "It SHALL b."), "Reset link → Reset  Link"},
		{requirement("Login", lockout), requirement("Brute force", strings.Replace(lockout, "five wrong", "three bad", 1)), "Login → Brute force"},
		{
			requirement("Invoice export", "The system SHALL let an accountant download invoices as a spreadsheet."),
			requirement("Scheduled invoice export", "Every night the system SHALL upload new invoices to the accountant."),
			"Invoice export → Scheduled invoice export",
		},
		{requirement("Themes", "The system SHALL offer a dark theme."), requirement("Backups", "The system SHALL copy data nightly."), ""},
		{"### Requirement: A\nThe system SHALL.\n", "### Requirement: B\nThe system SHALL.\n", ""},
		{
			requirement("Ready query", "The graph SHALL list artifacts whose inputs are complete."),
			requirement("Blocked query", "The graph SHALL name artifacts that wait, with their missing inputs."), "",
		},
	} {
		if got := renames(compare(head+c[0]+rest, head+rest+c[1])); got != c[2] {
			t.Errorf("got %q, want %q for\n%s%s", got, c[2], c[0], c[1])
		}
	}
	before, after := mdspec.Parse(requirement("Login", lockout)), mdspec.Parse(requirement("Sign-in", lockout))
	if got := renames(semantic.Compare(baselinePath, before, after, semantic.Options{NoRenames: true})); got != "" {
		t.Errorf("NoRenames gave %q", got)
	}
}

func TestManyRenames(t *testing.T) {
	var before, after strings.Builder
	for i := range 300 {
		text := fmt.Sprintf("The system SHALL keep record%d beside file%d in folder%d", i, i, i)
		before.WriteString(requirement(fmt.Sprint("Old", i), text))
		after.WriteString(requirement(fmt.Sprint("New", i), text+" always"))
	}
	for i, pair := range strings.Split(renames(compare(before.String(), after.String())), "; ") {
		if want := fmt.Sprintf("Old%d → New%d", i, i); pair != want {
			t.Fatalf("got %q, want %q", pair, want)
		}
	}
}

func TestNamesakesPairByContent(t *testing.T) {
	first, second := requirement("A", "It SHALL print invoices on paper."), requirement("A", "It SHALL lock idle accounts after 5 days.")
	f := compare(head+first+second, head+strings.Replace(second, "5", "9", 1))
	if got := view(f); !strings.Contains(got, "[-5-]{+9+}") || !strings.Contains(got, "- Requirement: A\n    It SHALL print") {
		t.Error(got)
	}
}

func TestDroppingACopyRemovesNoRequirement(t *testing.T) {
	a := requirement("A", "It SHALL a.")
	if got := rules(compare(head+a+a, head+a)); got != "" {
		t.Errorf("a copy gave %q", got)
	}
	if got := rules(compare(head+a+requirement("A", "It SHALL b."), head+a)); got != "requirement-removed@8" {
		t.Errorf("a namesake gave %q", got)
	}
}
