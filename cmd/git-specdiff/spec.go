package main

import (
	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/render"
)

func (s *session) specCommand() *cli.Command {
	var change, workdir string
	return &cli.Command{
		Name: "spec", Usage: "compare one spec with HEAD, or with what a change makes of it", ArgsUsage: "<capability>",
		Description: "With --format=json it prints one entry, as the MCP tool openspec_spec_diff does.",
		Flags: s.reportFlags(allFormats,
			stringFlag("change", "apply the delta of the change with this `id`", &change),
			stringFlag("workdir", workdirUsage, &workdir)),
		Action: func(c *cli.Context) error {
			args, err := operands(c, 1, 1)
			if err != nil {
				return err
			}
			report, err := s.open(workdir).Spec(args[0], change)
			if err != nil || s.quiet || s.outputFormat() != render.JSON {
				return s.present(report, err)
			}
			return s.conclude(report, render.WriteJSON(s, render.NewEntry(report, s.detail())))
		},
	}
}
