package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

func (s *session) diffCommand() *cli.Command {
	var noIndex, cached, mergeBase, reverse bool
	return &cli.Command{
		Name: "diff", Usage: "compare what git diff would, by requirement", ArgsUsage: "[<revisions>] [-- <paths>]",
		Description: "Takes every form of revision and pathspec that git diff takes, and its options that choose\n" +
			"files, such as --diff-filter and -S. A new delta is shown against its baseline.",
		Flags: s.reportFlags(allFormats,
			boolFlag("cached", "compare the index with HEAD, or with a revision", &cached, "staged"),
			boolFlag("merge-base", "start from the merge base of the revisions", &mergeBase),
			boolFlag("R", "swap the two sides", &reverse),
			boolFlag("no-index", "compare two files or folders, with no repository", &noIndex)),
		Action: func(c *cli.Context) error {
			args, err := git.DiffSyntax.Parse(c.Args().Slice())
			if err != nil {
				return err
			}
			args = args.When(cached, "--cached").When(mergeBase, "--merge-base")
			r := s.open("")
			if noIndex || r.Git.ImpliesNoIndex(args) {
				return s.diffFiles(args, reverse)
			}
			return s.present(r.Diff(args.When(reverse, "-R")))
		},
	}
}

func (s *session) diffFiles(args git.Args, reverse bool) error {
	names := slices.Concat(args.Revisions, args.Paths)
	if len(args.Flags) > 0 {
		return errors.New("option " + args.Flags[0] + " is not supported with --no-index")
	} else if len(names) != 2 {
		return errors.New("--no-index needs two files or two folders")
	}
	if reverse {
		slices.Reverse(names)
	}
	return s.present(s.reviewer.Files(names[0], names[1]))
}
