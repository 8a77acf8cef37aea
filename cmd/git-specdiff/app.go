package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/driver"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/suggest"
	"github.com/git-specdiff/git-specdiff/render"
)

// version is set by a release build.
var version string

func versionName() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return cmp.Or(version, "(devel)")
}

// app defines the command line. The help, the man page and the completions are all made from it.
func (s *session) app() *cli.App {
	groups := s.commandGroups()
	app := &cli.App{
		Name: "git-specdiff", HelpName: "git specdiff", Version: versionName(),
		Usage:     "show, check and merge OpenSpec specs by requirement",
		UsageText: "git specdiff [<options>] [<revisions>] [-- <paths>]\ngit specdiff <command> [<options>] [<arguments>]",
		Description: "With no command it runs diff. \"git specdiff help <command>\" lists a command's options.\n" +
			"The exit status is 0; 1 for a failed gate, a conflict, or differences under --exit-code; and 2 for an error.",
		Writer: s.stdout, ErrWriter: s.stderr,
		ExitErrHandler:        func(*cli.Context, error) {}, // run decides the exit status
		CustomAppHelpTemplate: helpTemplate(groups),
	}
	for _, group := range groups {
		app.Commands = append(app.Commands, group.commands...)
	}
	for _, command := range app.Commands {
		command.HideHelpCommand = true // "help" may be a branch
		command.OnUsageError = func(_ *cli.Context, err error, _ bool) error { return err }
	}
	return app
}

// dispatch runs a command. Git takes flags anywhere and package cli only at the
// front, so ours are moved there; all else goes to the command as it was typed.
func (s *session) dispatch(args []string) error {
	app := s.app()
	if len(args) > 0 && slices.Contains([]string{"-h", "--help", "help", "--version", "-v"}, args[0]) {
		return app.Run(append([]string{app.Name}, args...))
	}
	command, others := findCommand(app, args)
	named := len(others) < len(args)
	flags, rest, err := splitFlags(command.Flags, others)
	if err != nil {
		return err
	}
	s.command = command.Name
	if slices.Contains(flags, "--format="+string(render.GitHub)) { // the runner reads standard error too
		s.stderr.Writer = &lineWriter{out: s.stderr.file, rewrite: escapeWorkflowCommands}
	}
	if slices.Contains(flags, "--help") {
		return app.Run([]string{app.Name, "help", command.Name})
	}
	err = app.Run(slices.Concat([]string{app.Name, command.Name}, flags, []string{"--"}, rest))
	if !named && len(rest) > 0 {
		return explainMistypedCommand(app, rest[0], err)
	}
	return err
}

// explainMistypedCommand rewords git's error on a word that it took for a revision, if that is close to a command's name.
func explainMistypedCommand(app *cli.App, word string, err error) error {
	if !errors.As(err, new(*git.Error)) || !strings.Contains(err.Error(), "'"+word+"'") {
		return err
	}
	longNames := slices.DeleteFunc(commandNames(app), func(name string) bool { return len(name) <= len("man") }) // "main" is no typo
	if question := suggest.Question(word, longNames); question != "" {
		return fmt.Errorf("%q is no command, revision or path%s", word, question)
	}
	return err
}

func commandNames(app *cli.App) (names []string) {
	for _, command := range app.Commands {
		names = append(names, command.Name)
	}
	return names
}

// findCommand takes the command's name out of the arguments. Only flags may come before it.
func findCommand(app *cli.App, args []string) (*cli.Command, []string) {
	if calledAsExtcmd(args) {
		return app.Command("difftool"), args
	}
	diff := app.Command("diff")
	arguments, _ := scanArguments(diff.Flags, args)
	for _, arg := range arguments {
		if command := app.Command(arg.Text); command != nil {
			return command, slices.Concat(args[:arg.Index], args[arg.Index+1:])
		} else if arg.IsOperand() || arg.Text == "--no-index" {
			break
		}
	}
	return diff, args
}

// calledAsExtcmd recognises "git difftool -x git-specdiff", which passes two files or, under -d, two folders of its own.
func calledAsExtcmd(args []string) bool {
	if len(args) < 2 || slices.ContainsFunc(args[:len(args)-2], func(arg string) bool { return !strings.HasPrefix(arg, "-") || arg == "--no-index" }) {
		return false
	}
	args = args[len(args)-2:]
	_, hasBase := os.LookupEnv("BASE")
	_, err := os.Stat(args[0])
	folder := filepath.Base(filepath.Dir(filepath.Clean(args[0])))
	return err == nil && (hasBase && driver.CalledByGit() || strings.HasPrefix(folder, "git-difftool."))
}

// splitFlags separates a command's own flags from the rest of its arguments.
func splitFlags(known []cli.Flag, args []string) (flags, rest []string, err error) {
	arguments, tail := scanArguments(known, args)
	for _, arg := range arguments {
		switch {
		case arg.Text == "-h" || arg.Text == "--help":
			flags = append(flags, "--help")
		case !hasFlag(known, arg.Words[0]):
			rest = append(rest, arg.Words...)
		case arg.LacksValue:
			return nil, nil, fmt.Errorf("option %s needs a value", arg.Name)
		default:
			flags = append(flags, strings.Join(arg.Words, "="))
		}
	}
	return flags, append(rest, tail...), nil
}

// scanArguments reads arguments that mix a command's own flags with git's options.
func scanArguments(known []cli.Flag, args []string) (arguments []git.Argument, tail []string) {
	syntax := slices.Clone(git.LogSyntax)
	for _, flag := range known {
		for _, name := range flag.Names() { // which is slow, so it is called once
			option := dashed(name)
			syntax = slices.DeleteFunc(syntax, func(gits string) bool { return strings.HasPrefix(gits+"=", option+"=") })
			if takesValue(flag) {
				syntax = append(syntax, option+"=")
			}
		}
	}
	return syntax.Scan(args, git.Exact)
}

// hasFlag reports whether a word such as "--format=json" gives one of the flags.
func hasFlag(known []cli.Flag, word string) bool {
	name, _, _ := strings.Cut(word, "=")
	return slices.ContainsFunc(known, func(flag cli.Flag) bool {
		return slices.ContainsFunc(flag.Names(), func(n string) bool { return dashed(n) == name })
	})
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

// operands returns the arguments of a command that passes none to git, and checks
// their number. Those left out are "".
func operands(c *cli.Context, least, most int) ([]string, error) {
	args := c.Args().Slice()
	for i, arg := range args {
		if arg == "--" {
			args = slices.Delete(args, i, i+1)
			break
		} else if name, _, _ := strings.Cut(arg, "="); len(arg) > 1 && arg[0] == '-' {
			return nil, fmt.Errorf("option %s is not supported; see git specdiff help %s", name, c.Command.Name)
		}
	}
	if len(args) < least || len(args) > most {
		return nil, usage(c)
	}
	return append(args, make([]string, most-len(args))...), nil
}

// anyOperands is operands for a command that takes any number.
func anyOperands(c *cli.Context) ([]string, error) {
	args, err := operands(c, 0, c.NArg())
	return slices.DeleteFunc(args, func(arg string) bool { return arg == "" }), err
}

func usage(c *cli.Context) error {
	return errors.New(strings.TrimSpace("usage: git specdiff " + c.Command.Name + " " + c.Command.ArgsUsage))
}
