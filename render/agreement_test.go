package render_test

import (
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// These tests check that the formats agree on what they show.

var formatsForPeople = []render.Format{render.Text, render.Markdown, render.HTML}

func reportOf(files ...*semantic.File) *semantic.Report { return &semantic.Report{Files: files} }

// visibleText returns a format's output with its entities decoded, less Markdown's word joiners.
func visibleText[A answer](t *testing.T, format render.Format, detail render.Detail, r A) string {
	t.Helper()
	return strings.ReplaceAll(html.UnescapeString(write(t, format, render.Options{Detail: detail}, r)), "\u2060", "")
}

func wantAll(t *testing.T, out string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
}

func compactJSON(t *testing.T, r *semantic.Report, detail render.Detail) string {
	t.Helper()
	out, err := json.Marshal(render.NewEntry(r, detail))
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

const (
	lateClick   = "#### Scenario: Late click\n- WHEN it is late\n- THEN it fails\n"
	secondClick = "#### Scenario: Second click\n- WHEN it is used again\n- THEN it fails\n"
	resetLink   = "### Requirement: Reset link\nIt SHALL expire after 30 minutes.\n"
)

func TestASummaryListsTheScenariosOfModifiedRequirementsOnly(t *testing.T) {
	report := reportOf(compare("spec.md", resetLink+lateClick, resetLink+lateClick+secondClick+"### Requirement: New\nIt SHALL be.\n#### Scenario: Implied\n- WHEN new\n- THEN so\n"))
	for _, format := range formatsForPeople {
		out := visibleText(t, format, render.Summary, report)
		if !strings.Contains(out, "Second click") || strings.Contains(out, "Late click") || strings.Contains(out, "Implied") || strings.Contains(out, "used again") {
			t.Errorf("%s:\n%s", format, out)
		}
	}
}

func TestAMarkdownSummaryLeavesOutScenariosBeforeRequirements(t *testing.T) {
	var scenarios strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&scenarios, "#### Scenario: Case %d\n- WHEN it happens\n", i)
	}
	out := visibleText(t, render.Markdown, render.Summary, reportOf(compare("spec.md", resetLink+lateClick, resetLink+lateClick+scenarios.String())))
	wantAll(t, out, "Requirement: Reset link", "the scenarios of 1 file")
}

func TestEveryFormatSaysWhyAPartIsModified(t *testing.T) {
	const delta = "openspec/changes/c/specs/a/spec.md"
	for name, c := range map[string]struct{ path, before, after, words, json string }{
		"moved section": {
			"spec.md", "## Goals\nText.\n### Speed\nFast.\n## Non-goals\nOther.\n", "## Goals\nText.\n## Non-goals\nOther.\n### Speed\nFast.\n",
			`moved from "Goals" to "Non-goals"`, `"was_under":"Goals","now_under":"Non-goals"`,
		},
		"moved requirement": {
			"spec.md", "## Now\nText.\n" + resetLink + "## Later\nOther.\n", "## Now\nText.\n## Later\nOther.\n" + resetLink,
			`moved from "Now" to "Later"`, `"name":"Reset link","was_under":"Now","now_under":"Later"`,
		},
		"heading level": {"spec.md", "## Notes\nText.\n", "### Notes\nText.\n", "heading level 2 → 3", `"level_before":2,"level_after":3`},
		"label": {
			"spec.md", resetLink + lateClick, resetLink + strings.Replace(lateClick, "Scenario: ", "场景：", 1),
			"场景: Late click", `"label_before":"Scenario","label_after":"场景"`,
		},
		"order of scenarios": {"spec.md", resetLink + lateClick + secondClick, resetLink + secondClick + lateClick, "2 scenarios unchanged", `"reordered":["Reset link"]`},
		"operation": {
			delta, "## ADDED Requirements\n" + resetLink, "## MODIFIED Requirements\n" + resetLink,
			"ADDED → MODIFIED", `"operation":"MODIFIED","operation_before":"ADDED"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			report := reportOf(compare(c.path, c.before, c.after))
			for _, format := range formatsForPeople {
				wantAll(t, visibleText(t, format, render.Full, report), c.words)
			}
			wantAll(t, compactJSON(t, report, render.Summary), c.json)
		})
	}
}

func TestJSONHasTheNewNameOfARequirementThatMovedAway(t *testing.T) {
	files := []*semantic.File{compare("a.md", resetLink+lateClick, ""), compare("b.md", "", strings.Replace(resetLink, "link", "links", 1)+lateClick)}
	semantic.FindMoves(files, semantic.Options{})
	wantAll(t, compactJSON(t, reportOf(files...), render.Full), `"moved_to":"b.md","renamed_to":"Reset links"`)
}

func TestEveryFormatCountsUnchangedSubsections(t *testing.T) {
	const subsection = "\n#### Detail\nThe same.\n"
	report := reportOf(compare("spec.md", "### Notes\nSome old text."+subsection, "### Notes\nSome new text."+subsection))
	for _, format := range formatsForPeople {
		wantAll(t, visibleText(t, format, render.Full, report), "1 subsection unchanged")
	}
}

func TestEveryFormatShowsATableOrCodeThatMovedIntoAListOrQuote(t *testing.T) {
	for _, block := range []string{"| a | b |\n|---|---|\n| 1 | 2 |\n", "```\ncode\n```\n"} {
		spec := func(prefix string) string {
			return resetLink + "\n- item\n\n" + prefix + strings.ReplaceAll(strings.TrimSpace(block), "\n", "\n"+prefix) + "\n"
		}
		for _, format := range formatsForPeople {
			wantAll(t, visibleText(t, format, render.Full, reportOf(compare("spec.md", spec(""), spec("  ")))), "(indented)")
			if out := visibleText(t, format, render.Full, reportOf(compare("spec.md", spec(""), spec("> ")))); !slices.ContainsFunc(
				[]string{"{+>+}", "<ins>></ins>", "+ > code"}, func(mark string) bool { return strings.Contains(out, mark) }) {
				t.Errorf("%s shows no quote mark:\n%s", format, out)
			}
		}
	}
}

func staleFinding(details ...string) finding.Finding {
	f := finding.StaleDelta.At(3, "it reverts an edit", "rebase it")
	f.Details = details
	return f
}

func TestEveryFormatShowsTheDetailsOfAFinding(t *testing.T) {
	details := []string{"after [-30-]{+15+} minutes", "a second line"}
	onFile, onPart := compare("spec.md", "", resetLink+lateClick), compare("spec.md", "", resetLink+lateClick)
	onFile.Findings = []finding.Finding{staleFinding(details...)}
	onPart.Changes[0].Findings = []finding.Finding{staleFinding(details...)}
	for _, report := range []*semantic.Report{reportOf(onFile), reportOf(onPart)} {
		for _, detail := range []render.Detail{render.Full, render.Summary} {
			for _, format := range formatsForPeople {
				asMarks := strings.NewReplacer("<del>", "[-", "</del>", "-]", "<ins>", "{+", "</ins>", "+}")
				wantAll(t, asMarks.Replace(visibleText(t, format, detail, report)), details...)
			}
			wantAll(t, compactJSON(t, report, detail), `"details":["after [-30-]{+15+} minutes","a second line"]`)
		}
		wantAll(t, write(t, render.GitHub, render.Options{}, report), "rebase it%0Aafter [-30-]{+15+} minutes%0Aa second line\n")
		var failures, digest strings.Builder
		_ = render.Findings(&failures, report.Findings(), render.Options{})
		_ = render.Digest(&digest, report, render.Options{}, 20, "more")
		for _, out := range []string{failures.String(), digest.String()} {
			wantAll(t, out, "stale-delta\n      after [-30-]{+15+} minutes\n      a second line\n")
			if strings.Count(out, details[0]) != 1 {
				t.Errorf("the details are repeated:\n%s", out)
			}
		}
	}
}

func TestDetailsPushNoFindingOutOfADigestOrAComment(t *testing.T) {
	f := compare("spec.md", "", resetLink+lateClick)
	f.Findings = []finding.Finding{staleFinding(slices.Repeat([]string{"long evidence"}, 5000)...), staleFinding("short evidence")}
	var digest strings.Builder
	_ = render.Digest(&digest, reportOf(f), render.Options{}, 4, "see the rest")
	const message = "  ! warning: it reverts an edit; rebase it  spec.md:3  stale-delta\n"
	if want := "1 spec changed: 1 requirement added\n" + message + message + "      short evidence\n⋯ 5003 more lines: see the rest\n"; digest.String() != want {
		t.Errorf("got\n%swant\n%s", &digest, want)
	}
	wantAll(t, visibleText(t, render.Markdown, render.Full, reportOf(f)), "long evidence", "more lines left out for size", "short evidence")
}

func TestEveryFormatNamesTheSideOfAConflict(t *testing.T) {
	const side = "ours (HEAD)"
	edited := strings.Replace(resetLink, "30", "15", 1)
	for name, c := range map[string]struct {
		before, after string
		onChild       bool
		wording, json string
	}{
		"added":                 {"", resetLink + lateClick, false, "30 minutes", `"side":"ours (HEAD)"}],"removed"`},
		"removed":               {resetLink + lateClick, "", false, "30 minutes", `"side":"ours (HEAD)"}],"modified"`},
		"modified":              {resetLink + lateClick, edited + lateClick, false, "15", `"modified":[{"name":"Reset link","side":"ours (HEAD)"`},
		"unchanged":             {resetLink + lateClick, resetLink + lateClick, false, "it is late", `"conflicts":[{"name":"Reset link","side":"ours (HEAD)","status":"unchanged"`},
		"unchanged section":     {"## Notes\nSome text.\n", "## Notes\nSome text.\n", false, "Some text.", `"status":"unchanged","side":"ours (HEAD)"`},
		"added scenario":        {resetLink, resetLink + lateClick, true, "it is late", `"side":"ours (HEAD)"}],"scenarios_removed"`},
		"child of an addition":  {"", resetLink + lateClick, true, "it is late", `"parent":"Reset link","side":"ours (HEAD)","status":"added"`},
		"child of an unchanged": {resetLink + lateClick, resetLink + "\n" + lateClick, true, "it is late", `"parent":"Reset link","side":"ours (HEAD)","status":"unchanged"`},
	} {
		t.Run(name, func(t *testing.T) {
			report := reportOf(compare("spec.md", c.before, c.after))
			if out := compactJSON(t, report, render.Full); strings.Contains(out, `"side"`) || strings.Contains(out, `"conflicts"`) || strings.Contains(out, `"details"`) {
				t.Errorf("an empty field is not left out: %s", out)
			}
			part := &report.Files[0].Changes[0]
			if c.onChild {
				part = &part.Children[0]
			}
			part.Side = side
			for _, format := range formatsForPeople {
				wantAll(t, visibleText(t, format, render.Full, report), "conflict: "+side, c.wording)
				wantAll(t, visibleText(t, format, render.Summary, report), "conflict: "+side)
			}
			wantAll(t, compactJSON(t, report, render.Full), c.json)
			wantAll(t, compactJSON(t, report, render.Summary), c.json)
		})
	}
}

func TestAVerdictSaysThatAChangeWouldUndoAnEdit(t *testing.T) {
	f := compare("openspec/changes/c/specs/a/spec.md", "", "## MODIFIED Requirements\n"+resetLink+lateClick)
	f.Findings = []finding.Finding{staleFinding()}
	report := &semantic.ChangeReport{Report: *reportOf(f), Verdicts: []semantic.Verdict{{Root: "openspec", Change: "c", Applies: true, Deltas: 1}}}
	for _, format := range formatsForPeople {
		wantAll(t, visibleText(t, format, render.Full, report), "applies, with 1 warning: it would undo an edit of the baseline")
	}
}
