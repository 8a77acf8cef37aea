package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// Names that a shell, or git's own expansion of the driver's command, might misread.
const (
	oddProgramFolder = `.git/it's 100%A; #1`
	oddProgram       = oddProgramFolder + "/git-specdiff"
	oddSpec          = "-a b'$(echo x)!%B\"\n/spec.md"
	oddBranch        = "b'$(echo)`id`!;%A\""
)

// A mergeSandbox has the merge driver installed, and two branches that edit one spec.
type mergeSandbox struct{ *sandbox }

// newMergeSandbox makes ours change the first line of the spec. Afterwards only
// the path that install stored finds the program, and nothing is at that path.
func newMergeSandbox(t *testing.T, theirs string) mergeSandbox {
	s := newSandbox(t)
	s.write(oddProgram, "")
	s.run("sh", "-c", `ln -sf "$(command -v git-specdiff)" "$1/" && PATH=$PWD/$1:$PATH git-specdiff install --only=merge`, "sh", oddProgramFolder)
	s.run("rm", oddProgram)
	s.write(".git/info/attributes", "spec.md conflict-marker-size=9\n")
	s.write(oddSpec, "first\n\n\nlast\n")
	s.commit()
	s.run("git", "checkout", "-q", "-b", oddBranch)
	s.write(oddSpec, theirs)
	s.commit()
	s.run("git", "checkout", "-q", "main")
	s.write(oddSpec, "ours\n\n\nlast\n")
	s.commit()

	// Git adds its own folder to PATH, so the fallback needs only grep and rm from there.
	s.run("sh", "-c", `mkdir .git/path && ln -s "$(command -v grep)" "$(command -v rm)" .git/path/`)
	s.env = append(s.env, "PATH="+filepath.Join(s.dir, ".git", "path"))
	return mergeSandbox{s}
}

// standIn puts a script in the program's place.
func (s mergeSandbox) standIn(script string) {
	s.write(oddProgram, script)
	s.run("chmod", "+x", oddProgram)
}

func (s mergeSandbox) merge(cmd *exec.Cmd) (status int, spec string) {
	_ = cmd.Run()
	return cmd.ProcessState.ExitCode(), s.run("cat", "--", oddSpec)
}

func (s mergeSandbox) mergeCommand() *exec.Cmd {
	return s.command("git", "merge", "--no-edit", oddBranch)
}

func conflictText(ours, theirs string) string {
	return "<<<<<<<<< " + ours + "\nours\n=========\ntheirs\n>>>>>>>>> " + theirs + "\n\n\nlast\n"
}

func TestTheMergeDriverFallsBackToGit(t *testing.T) {
	for name, script := range map[string]string{
		"missing":                "none",
		"empty file":             "",
		"older release":          "#!/bin/sh\nexit 2\n",
		"killed":                 "#!/bin/sh\nkill -KILL $$\n",
		"interrupted":            "#!/bin/sh\nkill -INT $$\n",
		"ended with its shell":   "#!/bin/sh\nkill -TERM $PPID $$\n",
		"no interpreter":         "#!/nowhere\n",
		"status 1 and no marker": "#!/bin/sh\nexit 1\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			merge := func(theirs string) (int, string) {
				s := newMergeSandbox(t, theirs)
				if script != "none" {
					s.standIn(script)
				}
				return s.merge(s.mergeCommand())
			}
			status, spec := merge("first\n\n\ntheirs\n")
			if status != 0 || spec != "ours\n\n\ntheirs\n" {
				t.Errorf("independent edits: status %d, %q", status, spec)
			}
			status, spec = merge("theirs\n\n\nlast\n")
			if status != 1 || spec != conflictText("HEAD", oddBranch) && spec != conflictText("ours", "theirs") {
				t.Errorf("conflicting edits: status %d, %q", status, spec)
			}
		})
	}
}

func TestTheMergeDriverFallsBackWithItsOutputClosed(t *testing.T) {
	s := newMergeSandbox(t, "first\n\n\ntheirs\n")
	s.standIn("#!/bin/sh\nkill -KILL $$\n")
	cmd := s.command("git", "merge", "--no-edit", "--quiet", oddBranch)
	cmd.Stderr = pipeWithNoReader(t)
	status, spec := s.merge(cmd)
	if status != 0 || spec != "ours\n\n\ntheirs\n" {
		t.Errorf("status %d, %q", status, spec)
	}
}

func TestTheMergeDriverReportsAFailedFallbackAsAConflict(t *testing.T) {
	s := newMergeSandbox(t, "binary\x00")
	status, _ := s.merge(s.mergeCommand())
	if status != 1 || s.run("git", "ls-files", "--unmerged") == "" {
		t.Errorf("status %d, want a conflict", status)
	}
}

func TestCtrlCDuringTheMergeDriverChangesNothing(t *testing.T) {
	s := newMergeSandbox(t, "first\n\n\ntheirs\n")
	s.standIn("#!/bin/sh\nkill -INT 0\n")
	cmd := s.mergeCommand()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // the signal goes to git's process group, as from a terminal
	status, _ := s.merge(cmd)
	_, err := os.Stat(filepath.Join(s.dir, ".git", "MERGE_HEAD"))
	if edits := s.run("git", "status", "--short", "--untracked-files=no"); status == 0 || err == nil || edits != "" {
		t.Errorf("status %d, and the merge has begun: %s", status, edits)
	}
}

func TestTheMergeDriverPassesArgumentsAndKeepsTheResult(t *testing.T) {
	for wantStatus, result := range []string{"merged\n", "<<<<<<<<< by the program\n"} {
		s := newMergeSandbox(t, "theirs\n\n\nlast\n")
		s.env = append(s.env, "RESULT="+result, "STATUS="+[]string{"0", "1"}[wantStatus])
		s.standIn(`#!/bin/sh
printf '%s\0' "$1" "$2" "$3" "$4" "$5" "$6" "$8" "$9" $# >.git/arguments
shift 9
for file; do read -r line <"$file"; printf '%s\0' "$line"; done >>.git/arguments
printf %s "$RESULT" >"$1"
exit "$STATUS"
`)
		status, spec := s.merge(s.mergeCommand())
		if status != wantStatus || spec != result {
			t.Errorf("status %d, %q; want %d, %q", status, spec, wantStatus, result)
		}
		logged, _ := os.ReadFile(filepath.Join(s.dir, ".git", "arguments"))
		got := strings.Split(string(logged), "\x00")
		want := func(ours, theirs string) []string {
			return []string{"merge-file", "--marker-size=9", "--path=" + oddSpec, "-L", ours, "-L", "-L", theirs, "12", "ours", "first", "theirs", ""}
		}
		if !slices.Equal(got, want("HEAD", oddBranch)) && !slices.Equal(got, want("%X", "%Y")) {
			t.Errorf("got %q\nwant %q", got, want("HEAD", oddBranch))
		}
	}
}
