package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/rewrite"
)

func (s *session) rebaseCommand() *cli.Command {
	var rebase rewrite.Rebase
	return &cli.Command{
		Name: "rebase", Usage: "bring open deltas up to date with their baselines", ArgsUsage: "[<change>...]",
		Description: "Merges each MODIFIED block with the edits that its requirement has had since the block was\n" +
			"written, or with --keep records that it is meant to undo them.\n" +
			"It writes only delta files. The exit status is 1 if one has conflict markers.",
		Flags: append([]cli.Flag{
			stringFlag("onto", "take the baselines from this `revision`, and not from the worktree", &rebase.Onto),
			boolFlag("keep", "record that the blocks are right as they are, and change none", &rebase.Keep),
			boolFlag("dry-run", "show what would be done, and write nothing", &rebase.DryRun, "n"),
			boolFlag("summary", "show only headings and findings", &s.summary),
		}, s.viewFlags(allFormats)...),
		Action: func(c *cli.Context) (err error) {
			rebase.Changes, err = anyOperands(c)
			if err != nil {
				return err
			}
			rebase.Differ = s.open("").Differ()
			report, conflicted, err := rebase.Run()
			return cmp.Or(s.present(report, err), flaggedIf(conflicted))
		},
	}
}
