package filehistory_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/internal/filehistory"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/internal/testrepo"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

func TestMain(m *testing.M) { testrepo.Main(m, 0) }

const cart, basket = "openspec/specs/cart/spec.md", "openspec/specs/basket/spec.md"

func spec(path, minutes, tax string) testrepo.Files {
	return testrepo.Files{path: "## Requirements\n### Requirement: Hold\nThe shop SHALL hold the stock for " + minutes +
		"\n\n#### Scenario: Abandon\n- **WHEN** the buyer leaves\n- **THEN** the timer runs out\n\n### Requirement: Tax\n" + tax + "\n"}
}

// versions returns a function that lists the minutes in each version of Hold, newest first.
func versions(t *testing.T, scratch testrepo.Repo) func(path string, tip git.Endpoint) string {
	t.Helper()
	repo := source.Open(git.In(t.Context(), scratch.Dir), scratch.Dir)
	reader := filehistory.NewReader(repo)
	t.Cleanup(repo.Close)
	t.Cleanup(reader.Close)
	return func(path string, tip git.Endpoint) string {
		present, err := repo.BlobAt(tip, path)
		if err != nil {
			t.Fatal(err)
		}
		file, err := reader.Read(path, tip)
		if err != nil {
			t.Fatal(err)
		}
		tracks, err := file.Tracks(present)
		if err != nil {
			t.Fatal(err)
		}
		var minutes []string
		for _, e := range history.TrackOf(tracks, "Hold").Events {
			minutes = append(minutes, strings.Fields(e.After.Text)[10])
		}
		return strings.Join(minutes, " ")
	}
}

// A revert writes a blob a second time, and a log that serves several tips must not show one of them its future.
func TestEachTipHasItsOwnPast(t *testing.T) {
	repo := testrepo.New(t, spec(cart, "30", "a")).Commit(spec(cart, "15", "a")).Commit(spec(cart, "30", "a")).Commit(spec(cart, "45", "a"))
	tips := []git.Endpoint{"HEAD", "HEAD~1", "HEAD~2", "HEAD~3"}
	want := map[git.Endpoint]string{"HEAD": "45 30 15 30", "HEAD~1": "30 15 30", "HEAD~2": "15 30", "HEAD~3": "30"}
	for range 2 {
		of := versions(t, repo)
		for _, tip := range tips {
			if got := of(cart, tip); got != want[tip] {
				t.Errorf("%s has %q, want %q", tip, got, want[tip])
			}
		}
		slices.Reverse(tips)
	}
}

func TestOneBranchRenamesTheFileThatAnotherEdits(t *testing.T) {
	repo := testrepo.New(t, spec(cart, "30", "a")).Git("checkout", "-qb", "side")
	repo.Git("mv", "openspec/specs/cart", "openspec/specs/basket").Commit(spec(basket, "30", "b"))
	repo.Git("checkout", "-q", "main").Commit(spec(cart, "15", "a")).Commit(spec(cart, "10", "a")).Git("merge", "-q", "--no-edit", "side")
	if got := versions(t, repo)(basket, "HEAD"); got != "10 15 30" {
		t.Errorf("got %q", got)
	}
}
