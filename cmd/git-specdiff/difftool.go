package main

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/render"
)

func (s *session) difftoolCommand() *cli.Command {
	return &cli.Command{
		Name: "difftool", Usage: "compare two files or folders for git difftool", ArgsUsage: "<local> <remote> [<merged>]",
		Description: "A file that is not a spec is shown as an ordinary patch.",
		Flags:       s.reportFlags(allFormats),
		Action: func(c *cli.Context) error {
			args := c.Args().Slice() // a path may start with a dash
			if len(args) > 0 && args[0] == "--" {
				args = args[1:]
			}
			if len(args) < 2 || len(args) > 3 {
				return usage(c)
			}
			return s.difftool(args[0], args[1], append(args, "")[2])
		},
	}
}

func (s *session) difftool(local, remote, merged string) error {
	r := s.open("")
	if source.IsFolder(local) {
		return s.present(r.Folders(local, remote, ""))
	}
	pair := git.PairOfFiles(local, remote, filepath.ToSlash(cmp.Or(merged, os.Getenv("BASE"), remote)))
	report, err := r.FilePair(pair)
	if err != nil || report != nil && (!s.isText() || s.quiet) {
		return s.present(report, err)
	}
	look := s.look(false) // no pager: git runs a difftool once for each file
	look.NoTotal = true
	if report != nil {
		if f := report.Files[0]; f.Identical() {
			f.Notes = append(f.Notes, "same text") // git tells a difftool nothing of a rename or a mode
		}
		return s.conclude(report, render.Text.Write(s, report, look))
	}
	patch, err := r.Git.FilesPatch(pair)
	if err != nil || !s.isText() || s.quiet {
		return err
	}
	return render.Patch(s, patch, look)
}
