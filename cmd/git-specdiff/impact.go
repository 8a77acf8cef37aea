package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

var impactFormats = []render.Format{render.Text, render.JSON, render.Markdown, render.GitHub}

func (s *session) impactCommand() *cli.Command {
	var change, requirement string
	var cached, mergeBase, all bool
	flags := s.reportFlags(impactFormats,
		stringFlag("change", "take the requirements that the open change with this `id` would change", &change),
		stringFlag("requirement", "take the requirement that has or had this `name`", &requirement),
		boolFlag("cached", "compare the index with HEAD, or with a revision, and search the index", &cached, "staged"),
		boolFlag("merge-base", "start from the merge base of the revisions", &mergeBase),
		boolFlag("all", "do not fold long lists", &all))
	isForDiffs := func(flag cli.Flag) bool {
		return slices.Contains([]string{"summary", "stat", "exit-code", "quiet"}, flag.Names()[0])
	}
	return &cli.Command{
		Name: "impact", Usage: "list the tests, code and specs that cite each changed requirement", ArgsUsage: "[<revisions>] [-- <paths>]",
		Description: "Takes the revisions of git diff, and searches the tracked files of the new side for paths,\n" +
			"labelled names, numbers and test titles. The paths choose specs, and do not limit the search.",
		Flags: slices.DeleteFunc(flags, isForDiffs),
		Action: func(c *cli.Context) error {
			args, err := git.DiffSyntax.Parse(c.Args().Slice())
			if err != nil {
				return err
			}
			args = args.When(cached, "--cached").When(mergeBase, "--merge-base")
			namesDiff := len(args.Flags)+len(args.Revisions) > 0
			var impact *citation.Impact
			r := s.open("")
			switch {
			case c.IsSet("change") && (c.IsSet("requirement") || namesDiff || len(args.Paths) > 0), c.IsSet("requirement") && namesDiff:
				err = errors.New("give only one of a diff, --change and --requirement")
			case c.IsSet("change"):
				impact, err = r.Impact.ChangeImpact(change)
			case c.IsSet("requirement"):
				impact, err = r.Impact.RequirementImpact(requirement, args.Paths)
			default:
				impact, err = r.Impact.DiffImpact(args)
			}
			if err != nil {
				return err
			}
			return s.presentImpact(impact, all)
		},
	}
}

func (s *session) presentImpact(impact *citation.Impact, all bool) error {
	err := s.outputFormat().WriteImpact(s, impact, all, s.look(true))
	var j judgement
	j.addFindings(impact.Findings(), semantic.Coverage{Rules: []finding.Rule{finding.DanglingCitation}}, s.gate)
	return s.judge(j, err)
}
