package render_test

import (
	"fmt"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// These are the parts of TestThePageInABrowser that open pages of their own.

const (
	accountsPath = "openspec/specs/accounts/spec.md"
	specOpening  = "## Purpose\nAccounts.\n## Requirements\n"
)

func requirement(name, text string) string {
	return "### Requirement: " + name + "\nIt SHALL " + text + ".\n" + lateClick
}

func deltaPath(change string) string { return "openspec/changes/" + change + "/specs/accounts/spec.md" }

func (b *browser) openEdit(before, after, fragment string) {
	b.t.Helper()
	b.open(write(b.t, render.HTML, render.Options{}, reportOf(compare(accountsPath, before, after))), fragment)
}

func checkLinks(b *browser) {
	b.emulate(1300, "screen", "none")
	spec := specOpening
	for i, name := range []string{"C++ support", "C# support", "A/B test", "A-B test", "Twin", "Twin", "The `login` call"} {
		spec += requirement(name, fmt.Sprint("take word", i))
	}
	const textOfEachLink = `return all("section.part:has(> h3)").map(part => part.id + "=" + part.textContent.match(/word\d/)).sort().join(" ")`
	for i := range 6 {
		word := fmt.Sprint("word", i)
		b.openEdit(spec, strings.Replace(spec, word, word+" now", 1), "")
		b.want("where the links lead if "+word+" is edited", "accounts--a-b-test_54156035=word3 accounts--a-b-test_c38a711c=word2 accounts--c-plus-plus-support=word0 "+
			"accounts--c-sharp-support=word1 accounts--the-login-call=word6 accounts--twin.2=word5 accounts--twin=word4", textOfEachLink)
	}
	for _, scenario := range []string{"#accounts--c-plus-plus-support--late-click", "#accounts--the-login-call--late-click"} {
		b.openEdit(spec, strings.Replace(spec, "word0", "more", 1), scenario)
		b.want("an unchanged scenario, opened by its address", "true "+scenario, `
			await new Promise(requestAnimationFrame)
			const heading = all(":target > h4")[0], top = heading.getBoundingClientRect().top
			return (heading.checkVisibility() && top >= 0 && top < innerHeight) + " " + heading.querySelector("a").hash`)
	}
	b.want("code in an unchanged heading", "Requirement: The <code>login</code> call", `return all("#accounts--the-login-call > h3")[0].innerHTML.split("<a")[0]`)

	const signOpacity = `return getComputedStyle(all(".permalink")[0]).opacity`
	b.call("Emulation.setTouchEmulationEnabled", `{"enabled": true}`)
	b.want("the opacity of the link sign on a touch screen", "1", signOpacity)
	b.call("Emulation.setTouchEmulationEnabled", `{"enabled": false}`)
}

func checkTables(b *browser) {
	table := func(columns int, last string) string {
		return "\n\n|" + strings.Repeat(" Heading |", columns) + "\n|" + strings.Repeat("-|", columns) + "\n|" + strings.Repeat(" 12,500 | 01-15 |", columns/2-1) +
			" A sentence that is long enough to wrap in its cell | " + last + " |\n\nAnd so on"
	}
	spec := func(last string) string {
		return specOpening + requirement("Eight", "hold."+table(8, last)) + requirement("Sixteen", "hold."+table(16, last))
	}
	b.openEdit(spec("unlimited"), spec("unlimited now"), "")
	const brokenWords = `
		const broken = [], texts = document.createTreeWalker(all("main")[0], NodeFilter.SHOW_TEXT), range = new Range()
		for (let text; text = texts.nextNode(); ) for (const word of text.parentElement.closest("table") ? text.data.matchAll(/\S+/g) : []) {
			range.setStart(text, word.index)
			range.setEnd(text, word.index + word[0].length)
			if (range.getClientRects().length > 1) broken.push(word[0])
		}
		return broken.join()`
	for _, width := range []int{375, 1300} {
		b.emulate(width, "screen", "none")
		b.want("words that break in a table", "", brokenWords)
		b.want("whether the page scrolls sideways", "false", `return String(document.documentElement.scrollWidth > innerWidth)`)
	}
	b.emulate(375, "screen", "none")
	b.want("whether each table scrolls in its box", "true,true", `return all(".scroll").map(box => (box.scrollLeft = 50, box.scrollLeft > 0)).join()`)
	b.emulate(680, "print", "none")
	b.want("words that break in a table on paper", "", brokenWords)
	b.want("cells that are clipped on paper", "", `
		return all("th, td").filter(cell => cell.getBoundingClientRect().right > innerWidth || cell.scrollWidth > cell.clientWidth).map(cell => cell.textContent).join()`)
}

// busyReport has two deltas of one baseline, of which one drops a scenario and is stale, and a baseline with many findings and removals.
func busyReport() *semantic.ChangeReport {
	baseline := mdspec.Parse(specOpening + requirement("Login", "work") + requirement("Logout", "work too"))
	preview := func(change, delta string) *semantic.File {
		return semantic.Preview(deltaPath(change), baseline, mdspec.Parse(delta), semantic.Options{})
	}
	drops := preview("drops", "## MODIFIED Requirements\n### Requirement: Login\nIt SHALL work.\n#### Scenario: Other\n- GIVEN a guest\n- THEN nothing shows up\n")
	drops.Findings = append(drops.Findings, staleFinding("lacks after [-30-]{+15+} minutes"))
	before, after := specOpening, specOpening
	for i := range 12 {
		name := fmt.Sprint("Limit ", i)
		before, after = before+requirement(name, "last 5 days")+requirement("Gone"+strings.Repeat("x", i), "go"), after+requirement(name, "last 9 days")
	}
	cart := compare("openspec/specs/cart/spec.md", before+"## Notes\nOld prose.\n", after)
	return &semantic.ChangeReport{
		Report:   *reportOf(cart, drops, preview("adds", "## ADDED Requirements\n"+requirement("Signup", "exist"))),
		Verdicts: []semantic.Verdict{{Root: "openspec", Change: "drops", Deltas: 1, Blockers: 1}, {Root: "openspec", Change: "adds", Deltas: 1, Applies: true}},
	}
}

func checkReading(b *browser) {
	b.emulate(1300, "screen", "none")
	b.open(write(b.t, render.HTML, render.Options{}, busyReport()), "")
	b.press("Tab", 9)
	b.press("Enter", 13)
	b.press("Tab", 9)
	b.want("the focus after Tab, Enter and Tab", "drops in the verdicts", `
		return document.activeElement.textContent + (document.activeElement.closest(".changes") ? " in the verdicts" : "")`)
	b.want("the removals in sight, and the section", `14 - section "Notes" is removed #cart--notes`, `
		const removals = all("[id='.removals'] .finding").filter(removal => removal.checkVisibility()), section = removals.at(-2)
		return removals.length + " " + section.textContent.split(" cart")[0] + " " + section.querySelector("a").hash`)
	b.want("the scenarios of a blocked requirement", "colours: 2, dropped: drops--accounts--login--late-click", `
		const scenarios = all(".blocked .part")
		return "colours: " + new Set(scenarios.map(s => getComputedStyle(s.querySelector(".text")).backgroundColor)).size +
			", dropped: " + scenarios.filter(s => s.textContent.includes("dropped")).map(s => s.id)`)
	b.want("the controls that fold a file", "Hide or show this file", `return [...new Set(all(".content > summary").map(control => control.textContent))].join()`)
	b.want("the way to the unchanged requirements", "2 requirements unchanged: see drops › accounts, true", `
		const link = all("#adds--accounts .content > p a")[0]
		link.click()
		return link.textContent + ", " + all(":target #drops--accounts--logout")[0].checkVisibility()`)
	b.want("the details of a stale block", "lacks after <del>30</del><ins>15</ins> minutes", `return all(".detail").at(-1).innerHTML`)
	b.want("broken links", "", brokenLinks)
	for _, scheme := range []string{"light", "dark"} {
		b.call("Emulation.setEmulatedMedia", `{"features": [{"name": "prefers-color-scheme", "value": "`+scheme+`"}]}`)
		b.want("text of the legend with a contrast under 4.5 in "+scheme, "", `
			const luminance = colour => colour.match(/[\d.]+/g).slice(0, 3).map(n => n / 255)
				.reduce((sum, c, i) => sum + [.2126, .7152, .0722][i] * (c <= .04045 ? c / 12.92 : ((c + .055) / 1.055) ** 2.4), 0)
			const background = e => getComputedStyle(e).backgroundColor == "rgba(0, 0, 0, 0)" ? background(e.parentElement) : getComputedStyle(e).backgroundColor
			return all(".legend *").filter(e => {
				const [a, b] = [getComputedStyle(e).color, background(e)].map(colour => luminance(colour) + .05)
				return Math.max(a / b, b / a) < 4.5
			}).map(e => e.textContent).join()`)
	}
}

func checkThePageOfCheck(b *browser) {
	invalid := finding.InvalidBaseline.At(1, "it has no Purpose", "")
	invalid.Path, invalid.Related = accountsPath, []finding.Place{{Path: deltaPath("waits")}}
	report := busyReport()
	exists := semantic.Preview(deltaPath("again"), mdspec.Parse(specOpening+requirement("Login", "work")),
		mdspec.Parse("## ADDED Requirements\n"+requirement("Login", "fail")), semantic.Options{})
	check := &semantic.Check{
		Findings: append(reportOf(report.Files[1], exists).Findings(), invalid),
		Verdicts: append(report.Verdicts, semantic.Verdict{Root: "openspec", Change: "waits", Blockers: 1}, semantic.Verdict{Root: "openspec", Change: "again", Blockers: 1}),
	}
	b.open(write(b.t, render.HTML, render.Options{}, check), "")
	b.want("broken links of a check", "", brokenLinks)
	b.want("where the blocked changes lead", "#drops--accounts--login,#accounts,#again--accounts--login", `return all(".blocked-changes a").map(link => link.hash).join()`)
	b.want("the index of a check", "accounts,drops › accounts,again › accounts", `return all("nav a").map(link => link.textContent).join()`)
	b.want("the text that exists already", "work fail", `return all("#again--accounts--login :is(del, ins)").map(e => e.textContent).join(" ")`)
}
