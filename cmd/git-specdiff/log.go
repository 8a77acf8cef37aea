package main

import (
	"cmp"
	"errors"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/history"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

func (s *session) logCommand() *cli.Command {
	var patch, oneline bool
	var requirement string
	return &cli.Command{
		Name: "log", Usage: "list the commits that changed specs, or one requirement", ArgsUsage: "[<revisions>] [-- <paths>]",
		Description: "Takes the revisions and filters of git log, such as -n, --since, --author and --first-parent.\n" +
			"A merge shows only what it wrote itself or discarded. With --requirement, the paths tell which one is meant.",
		Flags: s.reportFlags(historyFormats,
			boolFlag("patch", "show the wording, and not only the headings", &patch, "p"),
			boolFlag("oneline", "show one line for each commit", &oneline),
			stringFlag("requirement", "follow the requirement with this `name` through renames and moves", &requirement)),
		Action: func(c *cli.Context) error {
			args, err := git.LogSyntax.Parse(c.Args().Slice())
			if err != nil {
				return err
			}
			if oneline && (patch || s.stat || !s.isText()) {
				return errors.New("--oneline cannot be used with -p, --stat or --format=json")
			}
			s.summary = s.summary || !patch && s.isText()
			r := s.open("")
			if c.IsSet("requirement") {
				return s.log(oneline, func(visit visitor) error { return r.History.RequirementLog(requirement, args, visit) })
			}
			return s.log(oneline, func(visit visitor) error { return r.History.Log(args, visit) })
		},
	}
}

type visitor = func(*semantic.Report) error

// log prints each report that walk yields, and judges them together.
func (s *session) log(oneline bool, walk func(visitor) error) error {
	log := sync.OnceValue(func() render.Log {
		if oneline {
			return render.NewOnelineLog(s, s.look(true))
		}
		return render.NewLog(s, s.outputFormat(), s.look(true))
	})
	j := judgement{coverage: semantic.Coverage{Rules: check.RulesFor(history.LogInputs)}}
	err := walk(func(r *semantic.Report) error {
		j.add(r, s.gate)
		if s.quiet {
			return nil
		}
		return log().Add(r)
	})
	if err == nil && !s.quiet || s.wrote {
		err = cmp.Or(err, log().Close(err))
	}
	return s.judge(j, err)
}
