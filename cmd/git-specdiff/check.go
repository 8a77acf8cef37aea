package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

func (s *session) checkCommand() *cli.Command {
	var base, workdir string
	return &cli.Command{
		Name: "check", Usage: "check every spec and open change, as a gate for CI", ArgsUsage: "[-- <paths>]",
		Description: "Reports what openspec validate and archive would refuse, old faults included, and the later edits\n" +
			"that a delta would undo. It exits with 1 on errors, unless --fail-on names another gate. It covers the\n" +
			"nearest openspec folder and all below this folder, or those that have a file among the paths.",
		Flags: slices.Concat([]cli.Flag{
			stringFlag("base", "also judge the changes as they would stand after a merge with this `revision`", &base),
			stringFlag("workdir", workdirUsage, &workdir),
		}, s.viewFlags(allFormats), []cli.Flag{boolFlag("quiet", "print nothing", &s.quiet), s.failOnFlag()}),
		Action: func(c *cli.Context) error {
			args, err := git.Syntax{}.Parse(c.Args().Slice())
			if err != nil {
				return err
			}
			if len(args.Flags) > 0 {
				return usage(c)
			}
			if first := strings.Trim(s.failOn.String(), ", "); first == "" || first[0] == '-' {
				s.failOn = slices.Insert(s.failOn, 0, "error")
			}
			err = s.readGate("--fail-on")
			if err != nil {
				return err
			}
			return s.presentCheck(s.open(workdir).Check(base, slices.Concat(args.Revisions, args.Paths)))
		},
	}
}

func (s *session) presentCheck(check *semantic.Check, err error) error {
	if err != nil {
		return err
	}
	var j judgement
	j.addFindings(check.Findings, check.Coverage, s.gate)
	j.shown = !slices.ContainsFunc(j.caught, func(f finding.Finding) bool { return f.Severity == finding.Info })
	return s.judge(j, s.print(&semantic.Report{}, func(f render.Format, look render.Options) error { return f.WriteCheck(s, check, look) }))
}
