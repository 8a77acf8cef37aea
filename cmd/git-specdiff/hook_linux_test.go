package main

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

// hookStyles are the two ways in which git comes to run the hook.
var hookStyles = map[string]func(*sandbox){
	"installed script": func(s *sandbox) { s.run("git-specdiff", "install", "--only=hook") },
	"direct call": func(s *sandbox) {
		s.write(".git/hooks/pre-commit", "#!/bin/sh\ngit-specdiff hook\n")
		s.run("chmod", "+x", ".git/hooks/pre-commit")
	},
}

// commitsUnder reports whether a commit of a valid spec succeeds under a gate.
func commitsUnder(s *sandbox, gate string, stderr io.Writer) bool {
	s.write("spec.md", specWith("A", "It SHALL pass "+gate+"."))
	s.run("git", "add", "spec.md")
	cmd := s.command("git", "-c", "specdiff.failOn="+gate, "commit", "-q", "-m", gate)
	cmd.Stderr = stderr
	return cmd.Run() == nil
}

// pipeWithNoReader returns a file that raises SIGPIPE when it is written.
func pipeWithNoReader(t *testing.T) *os.File {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	t.Cleanup(func() { writer.Close() })
	return writer
}

func TestAClosedOutputDoesNotInterruptInstall(t *testing.T) {
	s := newSandbox(t)
	cmd := s.command("git-specdiff", "install", "--only=driver,attributes")
	cmd.Stdout = pipeWithNoReader(t)
	err := cmd.Run()
	if err != nil || s.run("cat", ".gitattributes") == "" {
		t.Error(err)
	}
}

func TestAClosedOutputDecidesNoCommit(t *testing.T) {
	for style, setUp := range hookStyles {
		s := newSandbox(t)
		setUp(s)
		for _, gate := range []string{"none", "error"} {
			if !commitsUnder(s, gate, pipeWithNoReader(t)) {
				t.Errorf("%s, gate %s: the commit was stopped", style, gate)
			}
		}
	}
}

func TestACrashStopsOnlyAGatedCommit(t *testing.T) {
	for style, setUp := range hookStyles {
		s := newSandbox(t)
		setUp(s)
		// Git puts GIT_EXEC_PATH first on a hook's PATH. The git there kills the program that asks it for a diff.
		s.write(".git/exec/git", `#!/bin/sh
if [ "$1" = diff ]; then echo >>.git/crashes; kill -KILL $PPID; exit; fi
exec "$REAL_GIT" "$@"
`)
		s.run("chmod", "+x", ".git/exec/git")
		s.env = append(s.env, "REAL_GIT="+s.command("git").Path, "GIT_EXEC_PATH="+filepath.Join(s.dir, ".git", "exec"))
		if !commitsUnder(s, "none", pipeWithNoReader(t)) || commitsUnder(s, "error", io.Discard) {
			t.Errorf("%s: a crash must stop the gated commit, and only that", style)
		}
		crashes, _ := os.ReadFile(filepath.Join(s.dir, ".git", "crashes"))
		if len(crashes) < 2 {
			t.Errorf("%s: the hook was killed %d times, want 2", style, len(crashes))
		}
	}
}
