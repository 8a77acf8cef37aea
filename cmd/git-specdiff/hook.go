package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/hooks"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

func (s *session) hookCommand() *cli.Command {
	return &cli.Command{
		Name: "hook", Usage: "summarise what is being committed", ArgsUsage: "[pre-commit | prepare-commit-msg <file> [<source> [<commit>]]]",
		Description: "It blocks a commit only under --fail-on or the setting specdiff.failOn, and then also when\n" +
			"it cannot run. prepare-commit-msg puts the summary into the editor as comments.",
		Flags: s.reportFlags(allFormats),
		Action: func(c *cli.Context) error {
			err := review.Safely(func() error { return s.hook(c) })
			if err == nil || errors.Is(err, errFlagged) {
				return err
			} else if s.gated() {
				return fmt.Errorf("the commit is blocked, as its specs could not be checked: %w", err)
			}
			complain(s.stderr, err)
			return nil
		},
	}
}

// gated reports whether the hook was asked to block, even if in words that it cannot read.
func (s *session) gated() bool { return s.failOn != "" && (s.gate == nil || len(s.gate) > 0) }

func (s *session) hook(c *cli.Context) error {
	r := s.open("")
	if c.Args().First() == "prepare-commit-msg" {
		s.failOn = "" // pre-commit is the gate
		args, err := operands(c, 2, 4)
		if err != nil {
			return err
		}
		return hooks.PrepareMessage(args[1], r.Staged)
	}
	if !c.IsSet("fail-on") {
		s.failOn = s.config().Get("specdiff.failOn")
	}
	var err error
	if s.gate, err = finding.ParseGate(s.failOn); err != nil {
		return fmt.Errorf("specdiff.failOn: %w", err)
	}
	if args, err := operands(c, 0, 1); err != nil || args[0] != "" && args[0] != "pre-commit" {
		return cmp.Or(err, usage(c))
	}
	report, err := hooks.Pending(r)
	if err != nil || !s.isText() || s.quiet || s.stat {
		return s.present(report, err)
	}
	err = s.conclude(report, hooks.Summarise(s, report, s.look(false)))
	if errors.Is(err, errFlagged) && s.gated() && os.Getenv("GIT_INDEX_FILE") != "" {
		fmt.Fprintln(s.stderr, "The commit is blocked. Mend the above, or commit with --no-verify.")
	}
	return err
}
