package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/rewrite"
	"github.com/git-specdiff/git-specdiff/render"
)

func (s *session) fixCommand() *cli.Command {
	var fix rewrite.Fix
	return &cli.Command{
		Name: "fix", Usage: "repair what blocks open changes and baselines", ArgsUsage: "[<change>...]",
		Description: "Makes the repairs that check offers, and shows them as a diff. Where two readings are likely, it leaves\n" +
			"the fault and says why. The exit status is 1 if an error or a stale block is left.",
		Flags: append([]cli.Flag{
			boolFlag("as-written", "where a block drops or renames a scenario, keep it so", &fix.AsWritten),
			boolFlag("dry-run", "show what would be done, and write nothing", &fix.DryRun, "n"),
			boolFlag("summary", "show only headings and findings", &s.summary),
		}, s.viewFlags(allFormats)...),
		Action: func(c *cli.Context) (err error) {
			fix.Changes, err = anyOperands(c)
			if err != nil {
				return err
			}
			fix.Differ = s.open("").Differ()
			report, err := fix.Run()
			if err != nil {
				return err
			}
			printErr := s.print(&report.Report, func(f render.Format, look render.Options) error { return f.WriteChanges(s, report, look) })
			return cmp.Or(s.judge(judgement{}, printErr), flaggedIf(len(report.Faults) > 0))
		},
	}
}
