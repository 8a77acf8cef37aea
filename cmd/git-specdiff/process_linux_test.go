package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// withSpecs commits many specs, twice.
func withSpecs(t *testing.T, n int) *sandbox {
	s := newSandbox(t)
	for _, minutes := range []string{"15", "30"} {
		for i := range n {
			s.write(fmt.Sprint("openspec/specs/", i, "/spec.md"), specWith("A", strings.Repeat("It SHALL wait "+minutes+" minutes for number "+strconv.Itoa(i)+". ", 30)))
		}
		s.commit()
	}
	return s
}

// wrapGit has the program run a script in place of git. The script finds the real one in $GIT.
func (s *sandbox) wrapGit(script string) {
	realGit, err := exec.LookPath("git")
	folder := s.TempDir()
	if err != nil || os.WriteFile(filepath.Join(folder, "git"), []byte("#!/bin/sh\n"+script+"\nexec \"$GIT\" \"$@\"\n"), 0o777) != nil {
		s.Fatal("cannot wrap git", err)
	}
	s.env = append(s.env, "GIT="+realGit, "PATH="+folder+":"+os.Getenv("PATH"))
}

// finish waits for a command that leads a process group, and for all that it started.
func finish(t *testing.T, cmd *exec.Cmd) int {
	t.Helper()
	_ = cmd.Wait()
	running := func() bool {
		stats, _ := filepath.Glob("/proc/[0-9]*/stat")
		for _, name := range stats {
			stat, _ := os.ReadFile(name)
			if f := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:])); len(f) > 2 && f[0] != "Z" && f[2] == strconv.Itoa(cmd.Process.Pid) {
				return true
			}
		}
		return false
	}
	for deadline := time.Now().Add(20 * time.Second); running(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
			t.Fatal("a process was left behind")
		}
	}
	return cmd.ProcessState.ExitCode()
}

func start(t *testing.T, cmd *exec.Cmd) (stderr *strings.Builder) {
	t.Helper()
	stderr = new(strings.Builder)
	cmd.Stderr, cmd.SysProcAttr = stderr, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return stderr
}

func TestGitProcessesDoNotGrowWithFiles(t *testing.T) {
	count := func(files int) int {
		s := withSpecs(t, files)
		for i := range files {
			s.write(fmt.Sprint("openspec/changes/c", i, "/specs/", i, "/spec.md"), deltaWith("MODIFIED", "A", "It SHALL go."))
		}
		s.commit()
		s.wrapGit(`echo "$1" >>.git/calls`)
		for _, args := range []string{"HEAD~2", "HEAD~2 HEAD", "log -p", "change", "show"} {
			s.run(append([]string{"git-specdiff"}, strings.Fields(args)...)...)
		}
		return strings.Count(s.run("cat", ".git/calls"), "\n")
	}
	if few, many := count(1), count(30); few != many {
		t.Errorf("%d processes for 1 file, %d for 30", few, many)
	}
}

func TestAGitThatDiesIsAnError(t *testing.T) {
	for _, dying := range []string{"diff", "log", "cat-file"} {
		s := withSpecs(t, 40)
		s.wrapGit(`if [ "$1" = ` + dying + ` ]; then printf 'cut sho'; kill -9 $$; fi`)
		cmd := s.command("git-specdiff", "HEAD~", "HEAD")
		if dying == "log" {
			cmd = s.command("git-specdiff", "log")
		}
		stderr := start(t, cmd)
		if got := finish(t, cmd); got != exitTrouble || !strings.Contains(stderr.String(), "git "+dying+": signal: killed") {
			t.Errorf("%s: exit status %d, %q", dying, got, stderr)
		}
	}
}

func TestAReaderMayLeave(t *testing.T) {
	s := withSpecs(t, 150)
	for _, command := range []string{"git specdiff log -p", "git specdiff HEAD~", "git -c diff.external=git-specdiff diff HEAD~"} {
		cmd := s.command("sh", "-c", command+" | head -n 1")
		if stderr := start(t, cmd); finish(t, cmd) != 0 || stderr.Len() > 0 {
			t.Errorf("%s: %s", command, stderr)
		}
	}
}

// onTerminal starts a command on a terminal 50 columns wide.
func onTerminal(t *testing.T, cmd *exec.Cmd) *os.File {
	t.Helper()
	cmd.Env = append(cmd.Env, "TERM=xterm")
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 50})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { terminal.Close() })
	return terminal
}

func TestATerminalGetsThePagerColourAndWrapping(t *testing.T) {
	s := withSpecs(t, 1)
	for _, args := range [][]string{{"specdiff"}, {"-c", "diff.external=git-specdiff", "diff"}} {
		cmd := s.command(append(append([]string{"git", "-c", `core.pager=sed "s/^/$LESS:/"`}, args...), "HEAD~")...)
		out, _ := io.ReadAll(onTerminal(t, cmd))
		if finish(t, cmd) != 0 || !strings.Contains(string(out), "FRX:│     It SHALL wait \x1b[31;9m15") || strings.Count(string(out), "\n") < 25 {
			t.Errorf("%v:\n%s", args, out)
		}
	}
}

func TestThePagerIsThatOfTheLikeGitCommand(t *testing.T) {
	s := withSpecs(t, 1)
	for settings, want := range map[string]string{
		"-c pager.diff=nl specdiff HEAD~":                       "     1\t",
		"-c pager.diff=false -c pager.log=nl specdiff log":      "     1\t",
		"-c pager.log=false -c core.pager=nl specdiff log":      "\x1b[",
		"-c core.pager= specdiff HEAD~":                         "\x1b[",
		"-c core.pager=cat -c color.ui= specdiff HEAD~":         "1 spec changed",
		"-c pager.diff=nl -c pager.specdiff=off specdiff HEAD~": "\x1b[",
	} {
		cmd := s.command(strings.Fields("git " + settings)...)
		out, _ := io.ReadAll(onTerminal(t, cmd))
		if finish(t, cmd) != 0 || !strings.HasPrefix(string(out), want) {
			t.Errorf("%s:\n%s", settings, out)
		}
	}
}

func TestQuittingThePagerEndsTheWork(t *testing.T) {
	s := withSpecs(t, 1)
	s.wrapGit(`if [ "$1" = log ]; then "$GIT" "$@"; exec sleep 600; fi`)
	s.env = append(s.env, "GIT_PAGER=head -n 1")
	cmd := s.command("git-specdiff", "log")
	out, _ := io.ReadAll(onTerminal(t, cmd))
	if got := finish(t, cmd); got != 0 || strings.Count(string(out), "\n") != 1 {
		t.Errorf("exit status %d, %q", got, out)
	}
}

func TestALongJobShowsProgressAndCanBeInterrupted(t *testing.T) {
	s := withSpecs(t, 1)
	s.wrapGit(`if [ "$1" = diff ]; then exec sleep 600; fi`)
	cmd := s.command("git-specdiff", "HEAD~", "HEAD")
	want := "\rComparing specs"
	got := make([]byte, len(want))
	if _, err := io.ReadFull(onTerminal(t, cmd), got); err != nil || string(got) != want {
		t.Fatalf("%q, %v", got, err)
	}
	if _ = cmd.Process.Signal(os.Interrupt); finish(t, cmd) != 130 {
		t.Error(cmd.ProcessState)
	}
}
