package main

import (
	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
)

func (s *session) blameCommand() *cli.Command {
	return &cli.Command{
		Name: "blame", Usage: "name the commit that last changed each requirement and scenario", ArgsUsage: "[<revision>] <spec>",
		Description: "The spec is a file, its folder or a capability. Commits that only reformat or move a\n" +
			"requirement are skipped.",
		Flags: s.viewFlags(historyFormats),
		Action: func(c *cli.Context) error {
			args, err := operands(c, 1, 2)
			if err != nil {
				return err
			}
			revision, spec := "", args[0]
			if args[1] != "" {
				revision, spec = args[0], args[1]
				if err := git.CheckRevision(revision); err != nil {
					return err
				}
			}
			blame, err := s.open("").History.Blame(revision, spec)
			if err != nil {
				return err
			}
			return render.Blame(s, blame, s.outputFormat(), s.look(true))
		},
	}
}
