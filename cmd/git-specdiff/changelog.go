package main

import (
	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
)

// changelogSyntax has the options of git log that choose a stretch of history, and leave no gaps in it.
var changelogSyntax = git.Syntax{"--since=", "--after=", "--until=", "--before=", "--first-parent"}

func (s *session) changelogCommand() *cli.Command {
	return &cli.Command{
		Name: "changelog", Usage: "write release notes: each change with its reason and its effect", ArgsUsage: "[<range>] [-- <paths>]",
		Description: "Lists the changes that a range such as v1..v2 archived, and then the direct edits of baselines.\n" +
			"It takes git log's --since, --until and --first-parent.",
		Flags: s.viewFlags([]render.Format{render.Text, render.Markdown, render.JSON}),
		Action: func(c *cli.Context) error {
			args, err := changelogSyntax.Parse(c.Args().Slice())
			if err != nil {
				return err
			}
			log, err := s.open("").History.Changelog(args)
			if err != nil {
				return err
			}
			return render.Changelog(s, log, s.outputFormat(), s.look(true))
		},
	}
}
