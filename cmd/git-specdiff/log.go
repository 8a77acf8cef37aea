package main

import (
	"cmp"
	"io"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

func (s *session) logCommand() *cli.Command {
	var patch bool
	var requirement string
	return &cli.Command{
		Name: "log", Usage: "list the commits that changed specs, or one requirement", ArgsUsage: "[<revisions>] [-- <paths>]",
		Description: "Takes the revisions and filters of git log, such as -n, --since, --author and --first-parent.\n" +
			"A merge shows only what it wrote itself. With --requirement, the paths tell which one is meant.",
		Flags: s.reportFlags(historyFormats,
			boolFlag("patch", "show the wording, and not only the headings", &patch, "p"),
			stringFlag("requirement", "follow the requirement with this `name` through renames and moves", &requirement)),
		Action: func(c *cli.Context) error {
			args, err := git.LogSyntax.Parse(c.Args().Slice())
			if err != nil {
				return err
			}
			s.summary = s.summary || !patch && s.isText()
			r := s.open("")
			if c.IsSet("requirement") {
				return s.log(func(visit visitor) error { return r.RequirementLog(requirement, args, visit) })
			}
			return s.log(func(visit visitor) error { return r.Log(args, visit) })
		},
	}
}

type visitor = func(*semantic.Report) error

// log prints each report that walk yields, and judges them together.
func (s *session) log(walk func(visitor) error) error {
	log := sync.OnceValue(func() render.Log {
		if s.quiet {
			return render.NewLog(io.Discard, s.outputFormat(), render.Options{})
		}
		return render.NewLog(s, s.outputFormat(), s.look(true))
	})
	var j judgement
	err := walk(func(r *semantic.Report) error {
		j.add(r, s.gate)
		return log().Add(r)
	})
	if err == nil || s.wrote {
		err = cmp.Or(err, log().Close(err))
	}
	if err != nil && !s.ignorable(err) {
		return err
	}
	return s.judge(j)
}
