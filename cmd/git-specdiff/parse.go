package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render"
)

func (s *session) parseCommand() *cli.Command {
	return &cli.Command{
		Name: "parse", Usage: "print a spec as JSON", ArgsUsage: "<file>",
		Description: `The file "-" is standard input.`,
		Flags:       []cli.Flag{s.formatFlag([]render.Format{render.JSON})},
		Action: func(c *cli.Context) error {
			args, err := operands(c, 1, 1)
			if err != nil {
				return err
			}
			var spec *mdspec.Spec
			if args[0] == "-" {
				spec, err = source.ReadStandardInput()
			} else {
				spec, err = source.ReadFile(args[0])
			}
			if err != nil {
				return err
			} else if spec.Binary {
				return fmt.Errorf("%s %s", args[0], mdspec.BinaryCauses)
			}
			return render.WriteJSON(s, render.NewSpec(spec))
		},
	}
}
