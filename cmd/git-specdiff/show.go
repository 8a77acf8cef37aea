package main

import (
	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

func (s *session) showCommand() *cli.Command {
	return &cli.Command{
		Name: "show", Usage: "show what one commit did to the requirements", ArgsUsage: "[<commit>] [-- <paths>]",
		Description: "A merge is compared with its first parent, and a root commit with nothing.",
		Flags:       s.reportFlags(allFormats),
		Action: func(c *cli.Context) error {
			args, err := git.ShowSyntax.Parse(c.Args().Slice())
			if err != nil {
				return err
			}
			return s.present(s.open("").History.Show(args))
		},
	}
}
