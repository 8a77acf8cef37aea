package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/hooks"
	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/internal/review"
)

func (s *session) hookCommand() *cli.Command {
	return &cli.Command{
		Name: "hook", Usage: "summarise what is being committed", ArgsUsage: "[pre-commit | prepare-commit-msg <file> [<source> [<commit>]]]",
		Description: "It blocks a commit only under --fail-on or the setting specdiff.failOn, and then also when\n" +
			"it cannot run. prepare-commit-msg puts the summary into the editor as comments.",
		Flags:  s.reportFlags(allFormats),
		Action: s.hook,
	}
}

func (s *session) hook(c *cli.Context) error {
	signal.Ignore(syscall.SIGPIPE) // a closed output must not decide whether a commit goes through
	r := s.open("")
	err := s.readHookGate(c, r)
	if err == nil && s.gate.IsEmpty() {
		return s.runUngatedHook(c, r)
	}
	if err == nil {
		err = s.runHook(c, r)
	}
	if err != nil && !errors.Is(err, errFlagged) {
		return fmt.Errorf("the commit is blocked, as its specs could not be checked: %w", err)
	}
	return err
}

func isMessageHook(c *cli.Context) bool { return c.Args().First() == "prepare-commit-msg" }

func duringCommit() bool { return os.Getenv("GIT_INDEX_FILE") != "" }

// readHookGate sets the gate from every specdiff.failOn, unless --fail-on has set it.
// A config that cannot be read is an error, since it may hold a gate.
func (s *session) readHookGate(c *cli.Context, r *review.Reviewer) error {
	if isMessageHook(c) {
		s.gate = check.Gate{} // only pre-commit can be a gate
		return nil
	}
	if c.IsSet("fail-on") {
		return nil
	}
	config, err := r.Config()
	if err != nil {
		return err
	}
	for _, setting := range config {
		if strings.EqualFold(setting.Key, "specdiff.failOn") {
			s.failOn = append(s.failOn, cmp.Or(setting.Value, "none")) // as in git, an empty value drops the earlier ones
		}
	}
	return s.readGate("specdiff.failOn")
}

// runUngatedHook reports its own failure, but does not fail. A process cannot
// recover from a stack overflow or from running out of memory, so where a crash
// would stop a commit, a child process does the work.
func (s *session) runUngatedHook(c *cli.Context, r *review.Reviewer) error {
	var err error
	if duringCommit() && os.Getenv(hooks.GuardedVariable) == "" {
		err = s.runHookInChild()
	} else {
		err = s.runHook(c, r)
	}
	if err != nil && !errors.Is(err, errFlagged) {
		complain(s.stderr, err)
		return nil
	}
	return err
}

func (s *session) runHookInChild() error {
	self, err := os.Executable()
	if err != nil {
		return fmt.Errorf("finding this program: %w", err)
	}
	_ = s.screen.close(nil) // stops this process's progress line; the child has its own
	child := exec.CommandContext(s.ctx, self, os.Args[1:]...)
	child.Env = append(os.Environ(), hooks.GuardedVariable+"=1")
	child.Stdout, child.Stderr = s.stdout, s.stderr
	err = child.Run()
	if err == nil {
		return nil
	}
	if (s.exitCode || s.quiet) && child.ProcessState.ExitCode() == exitFlagged {
		return errFlagged
	}
	return fmt.Errorf("the specs could not be summarised: %w", err)
}

func (s *session) runHook(c *cli.Context, r *review.Reviewer) error {
	return panics.AsError(func() error {
		if !isMessageHook(c) {
			return s.runPreCommit(c, r)
		}
		args, err := operands(c, 2, 4)
		if err != nil {
			return err
		}
		return hooks.PrepareMessage(r, args[1])
	})
}

func (s *session) runPreCommit(c *cli.Context, r *review.Reviewer) error {
	args, err := operands(c, 0, 1)
	if err != nil || args[0] != "" && args[0] != "pre-commit" {
		return cmp.Or(err, usage(c))
	}
	report, err := hooks.Pending(r)
	if err != nil || !s.isText() || s.quiet || s.stat {
		return s.present(report, err)
	}
	err = s.conclude(report, hooks.Summarise(s, report, s.look(false)))
	if errors.Is(err, errFlagged) && !s.gate.IsEmpty() && duringCommit() {
		fmt.Fprintln(s.stderr, "The commit is blocked. Fix the above, or commit with --no-verify.")
	}
	return err
}
