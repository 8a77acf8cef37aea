package render_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// longReport fills many screens. It has an edited baseline with a wide table and a numbered list, and a blocked delta.
func longReport() *semantic.Report {
	spec := func(word, minutes, firstItem string) string {
		var text strings.Builder
		text.WriteString("## Purpose\nAccounts.\n## Requirements\n")
		for i := range 20 {
			fmt.Fprintf(&text, "### Requirement: Rule %d\nIt SHALL be %s.\n%s", i, word, lateClick)
		}
		text.WriteString("### Requirement: Limits\nIt SHALL hold.\n\n" + firstItem + "\n\n|" + strings.Repeat(" heading |", 9) + "\n|" + strings.Repeat("-|", 9) + "\n")
		for i := range 8 {
			fmt.Fprintf(&text, "| row%d |%s plain |\n", i, strings.Repeat(" a_long_name_of_a_setting |", 7))
		}
		text.WriteString("| last |" + strings.Repeat(" x |", 7) + " cell " + word + " |\n" + lateClick)
		text.WriteString(resetLink + strings.Replace(lateClick, "late\n", minutes+" minutes late\n", 1))
		return text.String() + "### Requirement: Untouched\nIt SHALL stay.\n" + secondClick
	}
	before, after := spec("old", "5", "1. pay\n2. leave"), spec("new", "9", "1. choose\n2. pay\n3. leave")
	delta := "## MODIFIED Requirements\n### Requirement: Refunds\nMoney MUST go back.\n#### Scenario: Broken\n- WHEN broken\n- THEN repaid\n"
	return reportOf(
		semantic.Preview("openspec/changes/refunds/specs/accounts/spec.md", mdspec.Parse(after), mdspec.Parse(delta), semantic.Options{}),
		compare("openspec/specs/accounts/spec.md", before, after),
	)
}

// brokenLinks follows each link, and lists those that do not bring the start of their target into sight.
const brokenLinks = `
	return all("a").filter(link => {
		link.click()
		const start = document.querySelector(":target")?.firstElementChild, box = start?.getBoundingClientRect()
		return !start?.contains(document.elementFromPoint(box.left + 6, box.top + 6))
	}).map(link => link.hash).join()`

func TestThePageInABrowser(t *testing.T) {
	b := openInBrowser(t, write(t, render.HTML, render.Options{}, longReport()))
	const editMarks = `return ["ins", "del"].map(tag => getComputedStyle(all(".file " + tag)[0]).textDecorationLine).join()`

	for _, width := range []int{1300, 720} {
		b.emulate(width, "screen", "none")
		b.want("links whose target is missing, off the screen or covered", "", brokenLinks)
	}
	b.emulate(1300, "screen", "none")
	b.want("targets of the blocked change and of the findings", "#refunds--accounts--refunds,#refunds--accounts--refunds,#accounts--reset-link--late-click",
		`return all(".blocked-changes a, .findings a").map(link => link.hash).join()`)
	b.want("controls that the sticky heading covers when they get the focus", "", `
		return all(".content summary").filter(control => control.checkVisibility()).filter(control => {
			scrollBy(0, control.getBoundingClientRect().top)
			control.focus()
			const box = control.getBoundingClientRect()
			return !control.contains(document.elementFromPoint(box.left + 5, box.top + 3))
		}).map(control => control.textContent).join()`)
	b.want("how far folding a file moves its control", "0", `
		const control = all(".content > summary")[0]
		control.scrollIntoView()
		const top = control.getBoundingClientRect().top
		document.body.style.paddingBottom = "100vh"
		control.click()
		return String(control.getBoundingClientRect().top - top)`)
	b.want("the numbers of the old list", "1.,2.", `return all("#accounts--limits .old .lead").map(lead => lead.textContent).join()`)

	b.emulate(1300, "screen", "active")
	b.want("marks in forced colours", "underline,line-through", editMarks)

	b.emulate(680, "print", "none")
	b.eval(`all("details").forEach(fold => fold.open = false); return ""`)
	b.want("marks on paper", "underline,line-through", editMarks)
	b.want("text that is folded away or clipped on paper", "", `
		return all("main :is(p, h3, h4, th, td, ins, del)").filter(element =>
			!element.checkVisibility({visibilityProperty: true}) || element.getBoundingClientRect().right > innerWidth
		).map(element => element.textContent).join()`)
	b.want("tables, and rows in them", "1 11", `return all("#accounts--limits table").length + " " + all("#accounts--limits tr").length`)

	// Starting a browser is slow, so the other pages use this one.
	checkLinks(b)
	checkTables(b)
	checkReading(b)
	checkThePageOfCheck(b)
}

func TestThePageNamesItsOriginAndMarksBlockers(t *testing.T) {
	origin := render.Origin{Repository: "shop", Revisions: "v1..v2", Before: "1a2b", After: "3c4d"}
	wantAll(t, write(t, render.HTML, render.Options{Origin: origin}, longReport()),
		"shop · v1..v2 · before: 1a2b · after: 3c4d", "; 1 change blocked</h1>", "Findings: 1 error, 1 info", `<div>Before</div><div>After</div>`,
		`<section class="part added blocked" id="refunds--accounts--refunds">`, `id="accounts--untouched"`)
}

func TestRequirementsOfOneNameHaveTheirOwnLinks(t *testing.T) {
	page := write(t, render.HTML, render.Options{}, reportOf(compare("openspec/specs/a/spec.md", "", resetLink+resetLink+"### Requirement: 登录\nIt SHALL.\n")))
	wantAll(t, page, `id="a--reset-link"`, `id="a--reset-link.2"`, `id="a--登录"`)
}

func TestARequirementKeepsItsLinkBesideATitleOfTheSameName(t *testing.T) {
	page := write(t, render.HTML, render.Options{}, reportOf(compare("openspec/specs/a/spec.md", "", "# Reset Link\n"+resetLink+lateClick)))
	wantAll(t, page, `id="a--reset-link"`, `id="a--reset-link--late-click"`, `id="a--reset-link_`)
}

func TestAnUneditedMoveIsAMoveAndKeepsItsScenarios(t *testing.T) {
	files := []*semantic.File{compare("a.md", resetLink+lateClick, ""), compare("b.md", "", resetLink+lateClick)}
	semantic.FindMoves(files, semantic.Options{})
	for _, format := range formatsForPeople {
		wantAll(t, visibleText(t, format, render.Full, reportOf(files...)), "2 specs changed: 1 requirement moved", "1 scenario unchanged")
	}
	wantAll(t, visibleText(t, render.HTML, render.Full, reportOf(files...)), "it is late")
	wantAll(t, compactJSON(t, reportOf(files[1]), render.Full), `"modified":[{"name":"Reset link","moved_from":"a.md"`)
}
