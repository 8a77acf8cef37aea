package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/rewrite"
	"github.com/git-specdiff/git-specdiff/render"
)

func (s *session) resolveCommand() *cli.Command {
	return &cli.Command{
		Name: "resolve", Usage: "merge the specs of a stopped merge by requirement", ArgsUsage: "[<paths>]",
		Description: "It needs no set-up. It stages each spec that comes out clean, and leaves alone one that\n" +
			"someone has begun to resolve. The exit status is 1 if a spec is still in conflict.",
		Action: func(c *cli.Context) error {
			paths, err := anyOperands(c)
			if err != nil {
				return err
			}
			specs, unresolved := 0, 0
			err = rewrite.Resolve(git.In(s.ctx, ""), paths, func(r rewrite.Resolution) {
				specs++
				if !r.Clean {
					unresolved++
				}
				s.describeResolution(r)
			})
			if err != nil {
				return err
			}
			if specs == 0 {
				fmt.Fprintln(s, "No spec is in conflict.")
			}
			return flaggedIf(unresolved > 0)
		},
	}
}

func (s *session) describeResolution(r rewrite.Resolution) {
	describeMerge(s.stderr, r.Path, r.Merged)
	outcome := "still has conflicts"
	if r.LeftAlone != nil {
		outcome = "left alone, since " + r.LeftAlone.Error()
	} else if r.Clean {
		outcome = "resolved and staged"
	}
	fmt.Fprintln(s, render.Escape(r.Path+": "+outcome))
}
