package main

import (
	_ "embed" // for the scripts
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/install"
)

// The scripts only ask "completion --words" for the candidates, so they never fall behind the program.
var (
	//go:embed completion.bash
	bashScript string
	//go:embed completion.zsh
	zshScript string
	//go:embed completion.fish
	fishScript string
)

func (s *session) completionCommand() *cli.Command {
	var words bool
	return &cli.Command{
		Name: "completion", Usage: "print the completion script for a shell", ArgsUsage: "bash | zsh | fish",
		Flags: []cli.Flag{boolFlag("words", `list what may complete the last of the words after "--"; the scripts use this`, &words)},
		Action: func(c *cli.Context) error {
			if words && c.NArg() > 1 {
				_, err := fmt.Fprintln(s, strings.Join(s.candidates(c.App, c.Args().Tail()), "\n"))
				return err
			}
			shell := slices.Index([]string{"bash", "zsh", "fish"}, c.Args().First())
			if shell < 0 || c.NArg() != 1 {
				return usage(c)
			}
			_, err := io.WriteString(s, []string{bashScript, zshScript, fishScript}[shell])
			return err
		},
	}
}

// candidates returns what the last word may become. With none, the shell offers files.
func (s *session) candidates(app *cli.App, words []string) []string {
	typed, word := words[:len(words)-1], words[len(words)-1]
	command, rest := findCommand(app, typed)
	var all []string
	switch name, _, hasValue := strings.Cut(word, "="); {
	case slices.Contains(rest, "--") || slices.Contains(rest, "--no-index") && !strings.HasPrefix(word, "-"):
	case hasValue:
		lead := word[:strings.LastIndexAny(word, "=,")+1]
		for _, value := range s.flagValues(name) {
			all = append(all, lead+value)
		}
	case strings.HasPrefix(word, "-"):
		all = flagWords(command)
	case len(typed) > 0 && s.flagValues(typed[len(typed)-1]) != nil && typed[len(typed)-1] != "--color":
		all = s.flagValues(typed[len(typed)-1])
	default:
		all = s.operandWords(command, word)
		if len(rest) == len(typed) {
			all = append(all, commandNames(app)...)
		}
	}
	return slices.DeleteFunc(all, func(candidate string) bool { return !strings.HasPrefix(candidate, word) })
}

func flagWords(command *cli.Command) []string {
	var words []string
	for _, flag := range describe(command.Flags) {
		if flag.value != "" {
			flag.names[0] += "="
		}
		words = append(words, flag.names...)
	}
	return words
}

func (s *session) flagValues(flag string) []string {
	switch flag {
	case "--format":
		return formatNames(allFormats)
	case "--color":
		return []string{"always", "never", "auto"}
	case "--only":
		return install.PartNames()
	case "--change":
		return s.open("").ChangeIDs()
	case "--fail-on":
		values := []string{"error", "warning", "info"}
		for _, rule := range check.AllRules() {
			values = append(values, rule.ID)
		}
		return values
	}
	return nil
}

func (s *session) operandWords(command *cli.Command, word string) []string {
	switch command.Name {
	case "change":
		return s.open("").ChangeIDs()
	case "spec", "blame":
		return s.open("").Capabilities()
	case "hook":
		return []string{"pre-commit", "prepare-commit-msg"}
	case "completion":
		return []string{"bash", "zsh", "fish"}
	case "diff", "show", "log", "impact":
		refs := s.open("").Git.Refs()
		if i := strings.LastIndex(word, ".."); i >= 0 {
			for n := range refs {
				refs[n] = word[:i+len("..")] + refs[n]
			}
		}
		return refs
	}
	return nil
}
