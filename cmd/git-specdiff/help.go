package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// A commandGroup is the commands for one of the user's jobs.
type commandGroup struct {
	job      string
	commands []*cli.Command
}

// commandGroups lists every command.
func (s *session) commandGroups() []commandGroup {
	return []commandGroup{
		{"Show what changed", []*cli.Command{s.diffCommand(), s.showCommand(), s.specCommand(), s.impactCommand()}},
		{"Look back", []*cli.Command{s.logCommand(), s.blameCommand(), s.changelogCommand()}},
		{"Check", []*cli.Command{s.checkCommand(), s.changeCommand()}},
		{"Merge and write", []*cli.Command{s.resolveCommand(), s.fixCommand(), s.rebaseCommand(), s.deltaCommand(), s.mergeFileCommand()}},
		{"Set up", []*cli.Command{s.installCommand(), s.uninstallCommand(), s.completionCommand(), s.manCommand()}},
		{"For git and other programs", []*cli.Command{s.hookCommand(), s.difftoolCommand(), s.mcpCommand(), s.parseCommand()}},
	}
}

// helpTemplate lists the commands by job. The library's own would sort the groups by name.
func helpTemplate(groups []commandGroup) string {
	var text strings.Builder
	text.WriteString("git specdiff: {{.Usage}}\n\n{{.UsageText}}\n")
	for _, group := range groups {
		text.WriteString("\n" + group.job + "\n")
		for _, command := range group.commands {
			fmt.Fprintf(&text, "  %-12s%s\n", command.Name, command.Usage)
		}
	}
	return text.String() + "\n{{.Description}}\n"
}
