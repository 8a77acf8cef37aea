package main

import (
	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/mcpserver"
)

func (s *session) mcpCommand() *cli.Command {
	return &cli.Command{
		Name: "mcp", Usage: "serve the Model Context Protocol on standard input and output",
		Description: "Its tools compare specs, preview changes and rebases, check a project, and give a requirement's\ntext, history and citations. All only read.",
		Action: func(c *cli.Context) error {
			_, err := operands(c, 0, 0)
			if err != nil {
				return err
			}
			return mcpserver.Serve(s.ctx, versionName())
		},
	}
}
