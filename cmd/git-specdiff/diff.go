package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

func (s *session) diffCommand() *cli.Command {
	var noIndex, cached, mergeBase, reverse, nameOnly bool
	var requirement string
	return &cli.Command{
		Name: "diff", Usage: "compare what git diff would, by requirement", ArgsUsage: "[<revisions>] [-- <paths>]",
		Description: "Takes every form of revision and pathspec that git diff takes, and its options that choose\n" +
			"files, such as --diff-filter and -S. A new delta is shown against its baseline.",
		Flags: s.reportFlags(allFormats,
			boolFlag("cached", "compare the index with HEAD, or with a revision", &cached, "staged"),
			boolFlag("merge-base", "start from the merge base of the revisions", &mergeBase),
			stringFlag("requirement", "show only the requirement with this `name`", &requirement),
			boolFlag("name-only", "list only the paths of the specs that say something new", &nameOnly),
			boolFlag("R", "swap the two sides", &reverse),
			boolFlag("no-index", "compare two files or folders, with no repository", &noIndex)),
		Action: func(c *cli.Context) error {
			args, err := git.DiffSyntax.Parse(c.Args().Slice())
			if err != nil {
				return err
			}
			if nameOnly && !s.isText() {
				return errors.New("--name-only cannot be used with --format=" + s.format)
			}
			report, err := s.diff(args.When(cached, "--cached").When(mergeBase, "--merge-base"), noIndex, reverse)
			if err != nil {
				return err
			}
			if c.IsSet("requirement") {
				report.NarrowToEditsOf(requirement)
			}
			if nameOnly && !s.quiet {
				return s.conclude(report, render.Paths(s, report))
			}
			return s.present(report, nil)
		},
	}
}

// diff compares revisions, or else two files or folders.
func (s *session) diff(args git.Args, noIndex, reverse bool) (*semantic.Report, error) {
	r := s.open("")
	if !noIndex && !r.Git.ImpliesNoIndex(args) {
		args = args.When(reverse, "-R")
		s.diffArgs = &args
		return r.Diff(args)
	}
	names := slices.Concat(args.Revisions, args.Paths)
	if len(args.Flags) > 0 {
		return nil, errors.New("option " + args.Flags[0] + " is not supported with --no-index")
	} else if len(names) != 2 {
		return nil, errors.New("--no-index needs two files or two folders")
	}
	if reverse {
		slices.Reverse(names)
	}
	s.fileNames = names
	return r.Files(names[0], names[1])
}
