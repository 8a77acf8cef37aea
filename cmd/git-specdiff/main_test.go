package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

// TestMain puts this test binary on PATH as git-specdiff, for git to call.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"git-specdiff": main})
}

// neutral returns an environment in which git has no settings but ours.
func neutral(home string) []string {
	return []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES=" + filepath.Dir(home),
		"GIT_AUTHOR_NAME=Author", "GIT_AUTHOR_EMAIL=author@example.com", "GIT_AUTHOR_DATE=2026-01-02T03:04:05Z",
		"GIT_COMMITTER_NAME=Author", "GIT_COMMITTER_EMAIL=author@example.com", "GIT_COMMITTER_DATE=2026-01-02T03:04:05Z",
		"GORACE=atexit_sleep_ms=0",
	}
}

func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "../../testdata/script", UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			env.Vars = append(env.Vars, neutral(home)...)
			env.Vars = append(env.Vars, "ROOT="+root, "EXAMPLE="+filepath.Join(root, "testdata", "example"))
			return os.Mkdir(home, 0o777)
		},
		Condition: hasGitVersion,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"init": initRepo, "put": put, "commit": commit, "edit": editFile, "status": status, "example": runExample,
		},
	})
}

// hasGitVersion is the condition "[git:2.47]": git has that version or a later one.
func hasGitVersion(condition string) (bool, error) {
	var major, minor int
	_, err := fmt.Sscanf(condition, "git:%d.%d", &major, &minor)
	return !git.In(context.Background(), "").IsOlderThan(major, minor), err
}

// initRepo is "init folder [git init's options]": it makes a repository and goes there.
func initRepo(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("git", append([]string{"init", "-q", "-b", "main"}, args...)...))
	ts.Check(ts.Chdir(args[0]))
}

// put is "put file source": cp that makes the folders.
func put(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o777))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[1])), 0o666))
}

// commit is "commit subject": it commits everything, a minute after the last such commit.
func commit(ts *testscript.TestScript, _ bool, args []string) {
	minutes, _ := strconv.Atoi(ts.Getenv("MINUTES"))
	date := strconv.Itoa(1767400000+60*minutes) + " +0000"
	ts.Setenv("MINUTES", strconv.Itoa(minutes+1))
	ts.Setenv("GIT_AUTHOR_DATE", date)
	ts.Setenv("GIT_COMMITTER_DATE", date)
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "-m", args[0]))
}

// editFile is "edit file old new": it replaces text that must be there. "\n" is a line break.
func editFile(ts *testscript.TestScript, _ bool, args []string) {
	text, old := ts.ReadFile(args[0]), strings.ReplaceAll(args[1], `\n`, "\n")
	if !strings.Contains(text, old) {
		ts.Fatalf("%s has no %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, strings.ReplaceAll(args[2], `\n`, "\n"))), 0o666))
}

// status is "status n command…": exec that expects just that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

// A sandbox is a repository for the tests that a script cannot express.
type sandbox struct {
	testing.TB
	dir string
	env []string
}

func newSandbox(t testing.TB) *sandbox {
	s := &sandbox{TB: t, dir: t.TempDir(), env: neutral(t.TempDir())}
	s.run("git", "init", "-q", "-b", "main")
	return s
}

func (s *sandbox) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env = s.dir, s.env
	return cmd
}

func (s *sandbox) run(args ...string) string {
	s.Helper()
	cmd, stderr := s.command(args...), new(strings.Builder)
	cmd.Stderr = stderr
	out, err := cmd.Output()
	if err != nil {
		s.Fatalf("%q: %v\n%s", args, err, stderr)
	}
	return string(out)
}

func (s *sandbox) write(name, content string) {
	s.Helper()
	name = filepath.Join(s.dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		s.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		s.Fatal(err)
	}
}

func (s *sandbox) commit() {
	s.Helper()
	s.run("git", "add", "-A")
	s.run("git", "commit", "-q", "-m", "Edit")
}

func specWith(name, description string) string {
	return "## Purpose\nAccounts.\n## Requirements\n### Requirement: " + name + "\n" + description + "\n#### Scenario: Usual\n- **WHEN** it is used\n- **THEN** it works\n"
}

func deltaWith(operation, name, description string) string {
	_, requirement, _ := strings.Cut(specWith(name, description), "## Requirements\n")
	return "## " + operation + " Requirements\n" + requirement
}
