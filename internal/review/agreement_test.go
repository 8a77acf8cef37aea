package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/internal/testrepo"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

func TestMain(m *testing.M) { testrepo.Main(m, 100) }

const baselinePath = "openspec/specs/cart/spec.md"

var names = strings.Fields("Hold Tax Wrap Tip Refund Receipt Coupon")

// requirement draws a requirement that is usually whole, and whose scenario has steps or is told in prose.
func requirement(t *rapid.T, name string, faulty bool) string {
	bodies := []string{"It SHALL last 30 minutes.\n", "It SHALL last 15 minutes.\n", "It may last.\n"}
	scenarios := []string{"#### Scenario: Usual\nIt works.\n", "#### Scenario: Usual\nIt works well.\n", "#### Scenario: Usual\n- **WHEN** asked\n- **THEN** it answers\n"}
	if faulty {
		bodies = append(bodies, "", "It SHALL be.\n```\nopen\n", "It SHALL be.\n<!--\n", "It SHALL be.\n```a``` b\n")
		scenarios = append(scenarios, "", "#### Scenario: Other\n- **WHEN** asked\n", "#### Scenario: Usual\nIt works.\n\n### Notes\nSome.\n")
	}
	return "### Requirement: " + name + "\n" + rapid.SampledFrom(bodies).Draw(t, "body") + "\n" + rapid.SampledFrom(scenarios).Draw(t, "scenario") + "\n"
}

func baseline(t *rapid.T) string {
	faulty := rapid.IntRange(0, 3).Draw(t, "faulty") == 3
	text := "# Cart\n\n## Purpose\nHolds goods.\n\n## Requirements\n\n"
	if faulty && rapid.Bool().Draw(t, "no purpose") {
		text = "# Cart\n\n## Requirements\n\n"
	}
	for _, name := range names[:rapid.IntRange(3, 6).Draw(t, "requirements")] {
		text += requirement(t, name, faulty)
	}
	return text
}

func delta(t *rapid.T) (text string) {
	for range rapid.IntRange(1, 3).Draw(t, "operations") {
		name := rapid.SampledFrom(names).Draw(t, "name")
		switch op := rapid.SampledFrom([]string{"ADDED", "MODIFIED", "REMOVED", "RENAMED"}).Draw(t, "operation"); op {
		case "RENAMED":
			text += "## RENAMED Requirements\n- FROM: `### Requirement: " + name + "`\n- TO: `### Requirement: New " + name + "`\n\n"
		case "ADDED":
			text += "## ADDED Requirements\n" + requirement(t, name+rapid.SampledFrom([]string{" 2", ""}).Draw(t, "suffix"), true)
		default:
			text += "## " + op + " Requirements\n" + requirement(t, name, true)
		}
	}
	return text
}

func describe(findings []finding.Finding) (lines []string) {
	for _, f := range findings {
		if f.Path != baselinePath { // check has the faults of a baseline once, and whether or not there is a delta
			lines = append(lines, fmt.Sprintf("%s:%d: %s: %s", f.Path, f.Line, f.ID, f.Message))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestCheckHasTheFindingsAndVerdictsOfChange(t *testing.T) {
	project := testrepo.Folder(t, nil)
	rapid.Check(t, func(rt *rapid.T) {
		files := testrepo.Files{baselinePath: baseline(rt)}
		for _, id := range []string{"a", "b", "c", "d"} {
			files["openspec/changes/"+id+"/specs/cart/spec.md"] = delta(rt)
		}
		r := review.Open(t.Context(), project.Write(files).Dir, semantic.Options{})
		defer r.Close()
		checked, checkErr := r.Check(check.Request{})
		changes, changesErr := r.PreviewChanges("")
		if checkErr != nil || changesErr != nil {
			rt.Fatal(checkErr, changesErr)
		}
		if got, want := describe(checked.Findings), describe(changes.Findings()); !slices.Equal(got, want) {
			rt.Fatalf("check finds\n%s\nbut change finds\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		for _, f := range changes.Findings() {
			if !slices.ContainsFunc(checked.Findings, func(other finding.Finding) bool { return other.Identity() == f.Identity() }) {
				rt.Fatalf("check lacks %v", f.Identity())
			}
		}
		if got, want := fmt.Sprint(checked.Verdicts), fmt.Sprint(changes.Verdicts); got != want {
			rt.Fatalf("check judges %s, but change %s", got, want)
		}
	})
}

func TestSpecEqualsDiff(t *testing.T) {
	repo := testrepo.New(t, nil)
	rapid.Check(t, func(rt *rapid.T) {
		repo.Commit(testrepo.Files{baselinePath: baseline(rt)}).Write(testrepo.Files{baselinePath: baseline(rt) + "\n"})
		r := review.Open(t.Context(), repo.Dir, semantic.Options{})
		defer r.Close()
		asJSON := func(report *semantic.Report, err error) string {
			var out strings.Builder
			if err == nil {
				err = render.JSON.Write(&out, report, render.Options{})
			}
			if err != nil {
				rt.Fatal(err)
			}
			return out.String() + fmt.Sprint(report.Coverage)
		}
		if spec, diff := asJSON(r.Spec("cart", "")), asJSON(r.Diff(git.Args{Revisions: []string{"HEAD"}})); spec != diff {
			rt.Fatalf("spec gives\n%s\nbut diff gives\n%s", spec, diff)
		}
	})
}
