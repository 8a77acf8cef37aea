package source_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/internal/testrepo"
)

func TestMain(m *testing.M) { testrepo.Main(m, 0) }

func TestEverySnapshotGivesTheSameAnswers(t *testing.T) {
	const linked, target, delta = "openspec/specs/cart/spec.md", "common/cart/spec.md", "openspec/changes/c/specs/cart/spec.md"
	scratch := testrepo.New(t, testrepo.Files{
		target: "# Cart\n", "openspec/specs/tax/spec.md": "# Tax\n", delta: "# Delta\n",
		"openspec/changes/README.md": "", "openspec/changes/archive/2026-01-01-old/specs/cart/spec.md": "",
	})
	if err := os.Symlink("../../common/cart", filepath.Join(scratch.Dir, "openspec/specs/cart")); err != nil {
		t.Skip("no links here:", err)
	}
	repo := source.Open(git.In(t.Context(), scratch.Commit(nil).Dir), scratch.Dir)
	defer repo.Close()
	project, err := repo.Project()
	if err != nil {
		t.Fatal(err)
	}
	defer project.Close()
	for name, s := range map[string]source.Snapshot{
		"HEAD": repo.Snapshot("HEAD"), "the index": repo.Snapshot(git.Index), "the worktree": repo.Snapshot(git.Worktree), "the project": project,
	} {
		if spec, err := s.Read(linked); spec.OrEmpty().Text != "# Cart\n" {
			t.Errorf("%s does not read through the link: %v", name, err)
		}
		if path, err := s.RealPath(linked); path != target {
			t.Errorf("%s gives the real path %q: %v", name, path, err)
		}
		if spec, err := s.Read("openspec/specs/none/spec.md"); spec != nil || err != nil {
			t.Errorf("%s reads a missing file: %v", name, err)
		}
		if files, err := s.List("openspec/changes"); !slices.Equal(files, []string{delta}) {
			t.Errorf("%s lists %q as the files of open changes: %v", name, files, err)
		}
	}
}
