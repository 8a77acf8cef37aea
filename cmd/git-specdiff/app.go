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
	for i := 0; i < len(args) && args[i] != "--" && args[i] != "--no-index"; i++ {
		if command := app.Command(args[i]); command != nil {
			return command, slices.Concat(args[:i], args[i+1:])
		} else if !strings.HasPrefix(args[i], "-") {
			break
		} else if _, needsValue := findFlag(diff.Flags, args[i]); needsValue || git.LogSyntax.NeedsValue(args[i]) {
			i++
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
	return err == nil && (hasBase && git.InDriver() || strings.HasPrefix(folder, "git-difftool."))
}

func splitFlags(known []cli.Flag, args []string) (flags, rest []string, err error) {
	for i := 0; i < len(args); i++ {
		switch flag, needsValue := findFlag(known, args[i]); {
		case args[i] == "--":
			return flags, append(rest, args[i:]...), nil
		case args[i] == "-h" || args[i] == "--help":
			flags = append(flags, "--help")
		case flag == nil && git.LogSyntax.NeedsValue(args[i]) && i+1 < len(args):
			rest, i = append(rest, args[i], args[i+1]), i+1
		case flag == nil:
			rest = append(rest, args[i])
		case !needsValue:
			flags = append(flags, args[i])
		case i+1 == len(args):
			return nil, nil, fmt.Errorf("option %s needs a value", args[i])
		default:
			flags, i = append(flags, args[i]+"="+args[i+1]), i+1
		}
	}
	return flags, rest, nil
}

// findFlag returns the flag that an argument gives, and whether the next argument is its value.
func findFlag(known []cli.Flag, arg string) (flag cli.Flag, needsValue bool) {
	name, _, hasValue := strings.Cut(arg, "=")
	for _, flag := range known {
		if slices.ContainsFunc(flag.Names(), func(n string) bool { return dashed(n) == name }) {
			return flag, takesValue(flag) && !hasValue
		}
	}
	return nil, false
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
