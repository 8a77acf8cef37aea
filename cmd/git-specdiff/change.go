package main

import (
	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

const workdirUsage = "look for the project in this `folder`"

func (s *session) changeCommand() *cli.Command {
	var workdir string
	return &cli.Command{
		Name: "change", Usage: "show what archiving an open change, or each of them, would do", ArgsUsage: "[<id>]",
		Description: "Applies the deltas to their baselines and gives a verdict with every blocker. It needs\n" +
			"neither git nor OpenSpec; with git it also finds the later edits that a delta would undo.\n" +
			"Given the id of an archived change, it shows what that did.",
		Flags: s.reportFlags(allFormats, stringFlag("workdir", workdirUsage, &workdir)),
		Action: func(c *cli.Context) error {
			args, err := operands(c, 0, 1)
			if err != nil {
				return err
			}
			return s.presentChanges(s.open(workdir).Change(args[0]))
		},
	}
}

func (s *session) presentChanges(report *semantic.ChangeReport, err error) error {
	if err != nil {
		return err
	}
	j := judgement{differs: report.Differs()}
	j.addFindings(report.Findings(), report.Coverage, s.gate)
	return s.judge(j, s.print(&report.Report, func(f render.Format, look render.Options) error { return f.WriteChanges(s, report, look) }))
}
