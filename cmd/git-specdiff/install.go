package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/install"
	"github.com/git-specdiff/git-specdiff/render"
)

func (s *session) installCommand() *cli.Command {
	return s.setupCommand(&cli.Command{
		Name: "install", Usage: "set up the diff driver, difftool, attributes, merge driver, hook and man page",
		Description: "It keeps existing hooks running, leaves other tools' settings alone, and upgrades an earlier\n" +
			"set-up. The part \"message\", the summary in the commit editor, is set up only if named.\n" +
			"Where the program is not on PATH, the part \"alias\" makes \"git specdiff\" work.",
	}, runInstall)
}

// runInstall installs. A package.json may run it on every "npm install", also where there is no repository or
// no git, as in a Docker build. That must not fail the project's install.
func runInstall(setup install.Setup) error {
	script := os.Getenv("npm_lifecycle_event")
	inInstallScript := script == "prepare" || script == "postinstall"
	err := setup.Install()
	if missing, ok := errors.AsType[install.NoRepositoryError](err); ok && inInstallScript {
		setup.Say("git-specdiff: nothing was set up: " + missing.Reason.Error())
		return nil
	}
	return err
}

func (s *session) uninstallCommand() *cli.Command {
	return s.setupCommand(&cli.Command{
		Name: "uninstall", Usage: "undo install",
		Description: "It restores what was there before, and keeps any edits made since.",
	}, install.Setup.Uninstall)
}

func (s *session) setupCommand(command *cli.Command, act func(install.Setup) error) *cli.Command {
	var setup install.Setup
	var only string
	command.Flags = []cli.Flag{
		boolFlag("global", "for this user, and not for this repository", &setup.Global),
		boolFlag("dry-run", "say what would be done, and do nothing", &setup.DryRun, "n"),
		stringFlag("only", "only these `parts`: "+strings.Join(install.PartNames(), ", "), &only),
	}
	command.Action = func(c *cli.Context) error {
		_, err := operands(c, 0, 0)
		if err == nil && c.IsSet("only") {
			setup.Parts, err = install.ParseParts(only)
		}
		if err != nil {
			return err
		}
		signal.Ignore(syscall.SIGPIPE) // dying under "| head" would leave half a set-up, and its lock
		setup.Git, setup.ManPage = git.In(s.ctx, ""), manPage(c.App)
		setup.Say = func(line string) { fmt.Fprintln(s, render.Escape(line)) }
		return act(setup)
	}
	return command
}
