// Package testrepo makes scratch repositories and seeded property tests for the tests of other packages.
package testrepo

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

// Main runs a package's tests with git's settings neutralised, and gives each property a fixed seed and a number of checks.
func Main(m *testing.M, checks int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true", "rapid.shrinktime": "5s"} {
		_ = flag.Set(name, value) // a default that the command line may override; it is unknown where there is no property
	}
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"} {
		_ = os.Unsetenv(name)
	}
	_ = os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	_ = os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	os.Exit(m.Run())
}

// Files holds the content of some files, by their paths.
type Files map[string]string

// A Repo is a scratch folder.
type Repo struct {
	t   testing.TB
	Dir string
}

// Folder returns a folder with some files, which is no repository.
func Folder(t testing.TB, files Files) Repo { return Repo{t, t.TempDir()}.Write(files) }

// New returns a repository whose first commit, on main, has some files.
func New(t testing.TB, files Files) Repo {
	return Folder(t, nil).Git("init", "-q", "-b", "main").Commit(files)
}

// Write writes some files.
func (r Repo) Write(files Files) Repo {
	r.t.Helper()
	for path, content := range files {
		name := filepath.Join(r.Dir, path)
		err := os.MkdirAll(filepath.Dir(name), 0o777)
		if err == nil {
			err = os.WriteFile(name, []byte(content), 0o666)
		}
		if err != nil {
			r.t.Fatal(err)
		}
	}
	return r
}

// Commit writes some files, and commits the whole worktree.
func (r Repo) Commit(files Files) Repo {
	r.t.Helper()
	return r.Write(files).Git("add", "-A").Git("commit", "-q", "--allow-empty", "-m", "edit")
}

// Git runs a git command that must succeed.
func (r Repo) Git(args ...string) Repo {
	r.t.Helper()
	cmd := exec.CommandContext(r.t.Context(), "git", append([]string{"-c", "user.name=T", "-c", "user.email=t@example.com"}, args...)...)
	cmd.Dir = r.Dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return r
}
