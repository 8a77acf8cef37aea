package impact_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

const (
	cart    = "openspec/specs/cart/spec.md"
	heading = "## Requirements\n"
	tax     = "### Requirement: Tax\nIt SHALL add tax.\n#### Scenario: Rounds half cents upwards\n- **THEN** it rounds\n"
)

// A repo is a real repository, which no setting of the user's reaches.
type repo struct {
	*testing.T
	dir string
}

// newRepo commits a spec and some files, and then empties the spec in the worktree.
func newRepo(t *testing.T, spec string, files map[string]string) repo {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	r := repo{t, t.TempDir()}
	r.git("init")
	r.write(cart, heading+spec)
	for path, text := range files {
		r.write(path, text)
	}
	r.commit()
	r.write(cart, heading)
	return r
}

func (r repo) git(args ...string) {
	r.Helper()
	out, err := exec.CommandContext(r.Context(), "git", append([]string{"-C", r.dir}, args...)...).CombinedOutput()
	if err != nil {
		r.Fatalf("git %v: %s", args, out)
	}
}

func (r repo) commit() {
	r.git("add", "--all")
	r.git("-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "--message=edit")
}

func (r repo) write(path, text string) {
	r.Helper()
	name := filepath.Join(r.dir, path)
	_ = os.MkdirAll(filepath.Dir(name), 0o700) // if it fails, so does the write
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		r.Fatal(err)
	}
}

func (r repo) impact(args git.Args) (*citation.Impact, error) {
	reviewer := review.Open(r.Context(), filepath.Join(r.dir, "openspec"), semantic.Options{})
	defer reviewer.Close()
	return reviewer.Impact.DiffImpact(args)
}

// wantDangling checks the places of the dangling citations of a diff.
func (r repo) wantDangling(args git.Args, want ...string) {
	r.Helper()
	impact, err := r.impact(args)
	if err != nil {
		r.Fatal(err)
	}
	var got []string
	for _, f := range impact.Findings() {
		got = append(got, fmt.Sprint(f.Path, ":", f.Line))
	}
	if !slices.Equal(got, want) {
		r.Errorf("%v: dangling at %q, want %q", args, got, want)
	}
}

// wantDanglingEverywhere searches the worktree, the index and a revision.
func (r repo) wantDanglingEverywhere(want ...string) {
	r.Helper()
	r.wantDangling(git.Args{}, want...)
	r.git("add", "--all")
	r.wantDangling(git.Args{Flags: []string{"--cached"}}, want...)
	r.commit()
	r.wantDangling(git.Args{Revisions: []string{"HEAD~", "HEAD"}}, want...)
}

func TestTextIsSearchedWhateverItsAttributes(t *testing.T) {
	const cites = "package a\r\n// Requirement: Tax"
	newRepo(t, tax, map[string]string{
		".gitattributes": "*.gen -diff\n*.png binary\n",
		"a.gen":          cites, "b.go": cites, "c d/é.gen": cites, "Binary file e matches": cites,
		"f.png": "\x00" + cites, "g.bin": "\x00" + cites,
	}).wantDanglingEverywhere("Binary file e matches:2", "a.gen:2", "b.go:2", "c d/é.gen:2")
}

func TestASparseCheckoutIsSearchedWhole(t *testing.T) {
	const cites = "// Requirement: Tax\n"
	for _, index := range []string{"--sparse-index", "--no-sparse-index"} {
		r := newRepo(t, tax, map[string]string{".gitattributes": "*.gen -diff\n", "in/a.go": cites, "in/b.go": cites, "away/c.go": cites, "away/d.gen": cites})
		r.git("sparse-checkout", "set", index, "openspec", "in")
		r.write("in/a.go", "// no more\n")
		r.wantDanglingEverywhere("away/c.go:1", "away/d.gen:1", "in/b.go:1")
	}
}

func TestAFileThatCannotBeReadIsAnError(t *testing.T) {
	r := newRepo(t, tax, map[string]string{"away/a.go": "// Requirement: Tax\n"})
	r.git("sparse-checkout", "set", "openspec")
	id, _ := exec.CommandContext(t.Context(), "git", "-C", r.dir, "rev-parse", "HEAD:away/a.go").Output()
	if err := os.Remove(filepath.Join(r.dir, ".git/objects", string(id[:2]), strings.TrimSpace(string(id[2:])))); err != nil {
		t.Fatal(err)
	}
	if _, err := r.impact(git.Args{}); err == nil || !strings.Contains(err.Error(), "away/a.go") {
		t.Errorf("the error is %v", err)
	}
}

// With many names, the search selects lines by other means than with few.
func TestTheNumberOfNamesChangesNoAnswer(t *testing.T) {
	for _, others := range []int{0, 2000} {
		var spec strings.Builder
		spec.WriteString(tax + "### Requirement: FR-7: Échéance différée\nIt SHALL wait.\n")
		for i := range others {
			fmt.Fprintf(&spec, "### Requirement: Other %d\nIt SHALL count.\n", i)
		}
		newRepo(t, spec.String(), map[string]string{
			"a_test.go":  "// Requirement: Tax\nfunc TestRoundsHalfCentsUpwards(t *testing.T) {\n\t{name: \"rounds half-cents up-wards\"},\n",
			"b.spec.ts":  "it.only('rounds half cents upwards', f)\nconst roundsHalfCentsUpwards = 1\nit 'rounds half cents upwards'\nTEST_F(A, RoundsHalfCentsUpwards)\n",
			"c.rs":       "fn test_rounds_half_cents_upwards() {\n// FR-7\n// cart › ÉCHÉANCE DIFFÉRÉE\n",
			"tests/d.py": "def test_fr_7():\n    # the \"Tax\" requirement\n    # " + cart + "#requirement-tax\n",
		}).wantDangling(git.Args{}, "a_test.go:1", "tests/d.py:2", "tests/d.py:3",
			"a_test.go:2", "a_test.go:3", "b.spec.ts:1", "b.spec.ts:3", "b.spec.ts:4", "c.rs:1", "c.rs:2", "c.rs:3", "tests/d.py:1")
	}
}
