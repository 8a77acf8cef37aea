package diff_test

import (
	"testing"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/internal/testrepo"
	"github.com/git-specdiff/git-specdiff/semantic"
)

func TestMain(m *testing.M) { testrepo.Main(m, 0) }

func TestTheInputsDecideHowADeltaIsCompared(t *testing.T) {
	const (
		baseline, delta = "openspec/specs/cart/spec.md", "openspec/changes/c/specs/cart/spec.md"
		opening         = "## Purpose\nP.\n## Requirements\n"
		old, fresh      = "### Requirement: Tax\nIt SHALL be 5.\n#### Scenario: S\nIt is.\n", "### Requirement: Tax\nIt SHALL be 7.\n#### Scenario: S\nIt is.\n"
	)
	scratch := testrepo.New(t, testrepo.Files{baseline: opening + old}).Commit(testrepo.Files{delta: "## MODIFIED Requirements\n" + fresh})
	scratch.Commit(testrepo.Files{delta: "## MODIFIED Requirements\n" + fresh + "It is.\n"}).Git("rm", "-q", delta)
	scratch.Commit(testrepo.Files{baseline: opening + fresh, "openspec/changes/archive/2026-01-01-c/specs/cart/spec.md": "## MODIFIED Requirements\n" + fresh})
	differ := &diff.Differ{Repo: source.Open(git.In(t.Context(), scratch.Dir), scratch.Dir)}
	defer differ.Repo.Close()
	for _, c := range []struct {
		from, to string
		without  diff.Inputs
		want     semantic.Kind
	}{
		{"HEAD~3", "HEAD~2", diff.Texts, semantic.DeltaPreview},
		{"HEAD~3", "HEAD~2", diff.Baselines, semantic.DeltaDiff},
		{"HEAD~2", "HEAD~1", diff.Texts, semantic.AppliedDeltaDiff},
		{"HEAD~1", "HEAD", diff.Texts, semantic.ArchivedDelta},
		{"HEAD~1", "HEAD", diff.Baselines, semantic.DeltaDiff},
	} {
		err := differ.List(diff.Request{Args: git.Args{Revisions: []string{c.from, c.to}}, Without: c.without}, func(listing diff.Listing) error {
			report, err := listing.Report()
			if err == nil && report.Files[0].Kind != c.want {
				t.Errorf("%+v: %s has the kind %d", c, report.Files[0].Path, report.Files[0].Kind)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
