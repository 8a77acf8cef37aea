package stale_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/internal/rewrite"
	"github.com/git-specdiff/git-specdiff/internal/testrepo"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

func TestMain(m *testing.M) { testrepo.Main(m, 15) }

const baseline = "openspec/specs/cart/spec.md"

func deltaOf(change string) string { return "openspec/changes/" + change + "/specs/cart/spec.md" }

// A requirement has three numbers, which the people in a test edit.
type requirement [3]int

func (r requirement) text(name string) string {
	return fmt.Sprintf("### Requirement: %s\nThe shop SHALL keep each %[1]s for %d minutes.\n\n#### Scenario: Leave\n"+
		"- **WHEN** the buyer is away for %d days\n- **THEN** a fee of %d cents is due\n\n", name, r[0], r[1], r[2])
}

func baselineOf(hold, tax requirement) string {
	return "## Purpose\nSells goods.\n\n## Requirements\n\n" + hold.text("Hold") + tax.text("Tax")
}

// randomProject has people edit the baseline and write deltas in turn. The baseline may be behind a link.
func randomProject(t *testing.T, rt *rapid.T) testrepo.Repo {
	t.Helper()
	path, now := baseline, map[string]requirement{"Hold": {1, 2, 3}, "Tax": {4, 5, 6}}
	repo := testrepo.New(t, testrepo.Files{"openspec/specs/.keep": ""})
	if rapid.Bool().Draw(rt, "linked") && os.Symlink("../../common/cart", filepath.Join(repo.Dir, "openspec/specs/cart")) == nil {
		path = "common/cart/spec.md"
	}
	repo.Commit(testrepo.Files{path: baselineOf(now["Hold"], now["Tax"])})
	for i := range 6 {
		name := rapid.SampledFrom([]string{"Hold", "Tax"}).Draw(rt, "requirement")
		edited := now[name]
		edited[rapid.IntRange(0, 2).Draw(rt, "number")] = 10 + i
		if rapid.Bool().Draw(rt, "in a delta") {
			repo.Write(testrepo.Files{deltaOf(fmt.Sprint("c", i)): "## MODIFIED Requirements\n\n" + edited.text(name)})
		} else {
			now[name] = edited
			repo.Write(testrepo.Files{path: baselineOf(now["Hold"], now["Tax"])})
		}
		if rapid.IntRange(0, 3).Draw(rt, "left uncommitted") > 0 {
			repo.Commit(nil)
		}
	}
	return repo
}

func open(t *testing.T, repo testrepo.Repo) *review.Reviewer {
	t.Helper()
	r := review.Open(t.Context(), repo.Dir, semantic.Options{})
	t.Cleanup(r.Close)
	return r
}

// staleDeltas returns the findings stale-delta of the check command, by path.
func staleDeltas(t *testing.T, repo testrepo.Repo) map[string]finding.Finding {
	t.Helper()
	checked, err := open(t, repo).Check(check.Request{})
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]finding.Finding{}
	for _, f := range checked.Findings {
		if f.Rule == finding.StaleDelta {
			found[f.Path] = f
		}
	}
	return found
}

func TestRebaseActsOnExactlyWhatIsReportedStale(t *testing.T) {
	rebased := 0
	rapid.Check(t, func(rt *rapid.T) {
		repo := randomProject(t, rt)
		reported := staleDeltas(t, repo)
		report, _, err := rewrite.Rebase{Differ: open(t, repo).Differ()}.Run()
		if err != nil {
			rt.Fatal(err)
		}
		if len(report.Files) != len(reported) {
			rt.Fatalf("rebase wrote %d deltas, and check reported %v", len(report.Files), reported)
		}
		for _, f := range report.Files {
			rebased++
			found, isReported := reported[f.Path]
			if conflicted := len(f.After.Conflicts) > 0; !isReported || conflicted != (found.Repair == nil) {
				rt.Fatalf("%s was rebased to\n%s\nand its finding is %+v", f.Path, f.After.Text, found)
			}
			if found.Repair != nil && !strings.HasSuffix(f.After.Text, repaired(f.Before, found.Repair)) {
				rt.Fatalf("%s was rebased to\n%s\nand repaired to\n%s", f.Path, f.After.Text, repaired(f.Before, found.Repair))
			}
		}
		left := staleDeltas(t, repo)
		maps.DeleteFunc(left, func(path string, _ finding.Finding) bool {
			return reported[path].Fact != "" && reported[path].Repair == nil
		})
		if len(left) > 0 {
			rt.Fatalf("still stale: %v", left)
		}
	})
	if rebased == 0 {
		t.Error("no project had a stale delta")
	}
}

func repaired(delta *mdspec.Spec, repair *finding.Repair) string {
	editor := delta.Edit()
	for _, edit := range repair.Edits {
		editor.Replace(edit.Span, edit.Text)
	}
	return editor.Apply()
}
