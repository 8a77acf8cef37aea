package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

func (s *session) checkCommand() *cli.Command {
	var request check.Request
	var workdir, reviewFile string
	return &cli.Command{
		Name: "check", Usage: "check the specs and open changes, or what a branch does to them", ArgsUsage: "[<change>...] [-- <paths>]",
		Description: "Reports what openspec validate and archive would refuse, and the later edits that a delta would undo.\n" +
			"It exits with 1 on errors and, given a change or a base, on stale deltas too. With --base it is the gate of\n" +
			"a pull request, and reports only what the branch brings. It covers the nearest openspec folder and all below\n" +
			"this folder, or those that have a file among the paths.",
		Flags: slices.Concat([]cli.Flag{
			stringFlag("base", "judge a merge with this `revision`, and report what the branch brings", &request.Base),
			boolFlag("all", "with --base, report and gate the old faults too", &request.All),
			stringFlag("review", "also write the Markdown report to this `file`; it stays empty if the branch changes no spec", &reviewFile),
			stringFlag("workdir", workdirUsage, &workdir),
		}, s.viewFlags(allFormats), []cli.Flag{boolFlag("quiet", "print nothing", &s.quiet), s.failOnFlag()}),
		Action: func(c *cli.Context) error {
			args, err := git.Syntax{}.Parse(c.Args().Slice())
			if err != nil {
				return err
			}
			request.Paths = args.Paths
			for _, word := range args.Revisions {
				if isPathspec(workdir, word) {
					request.Paths = append(request.Paths, word)
				} else {
					request.Changes = append(request.Changes, word)
				}
			}
			if err := s.readCheckGate(request); err != nil {
				return err
			}
			checked, err := s.open(workdir).Check(request)
			if err == nil && reviewFile != "" {
				err = s.writeReview(reviewFile, checked)
			}
			return s.presentCheck(checked, err)
		},
	}
}

// readCheckGate sets the gate to the default, unless --fail-on starts a list of its own.
func (s *session) readCheckGate(request check.Request) error {
	gate := "error"
	if request.Base != "" || len(request.Changes) > 0 {
		gate = "error,stale-delta"
	}
	if first := strings.Trim(s.failOn.String(), ", "); first == "" || first[0] == '-' {
		s.failOn = slices.Insert(s.failOn, 0, gate)
	}
	return s.readGate("--fail-on")
}

// isPathspec tells a path that stands before "--" from a change, which is named by its id or by its folder.
func isPathspec(workdir, word string) bool {
	if strings.Contains(filepath.ToSlash(word), "openspec/changes/") {
		return false
	}
	_, err := os.Stat(filepath.Join(workdir, word, "openspec"))
	return err == nil || word == "openspec" || word == "." || strings.ContainsAny(word, "/:*")
}

func (s *session) writeReview(file string, checked *semantic.Check) error {
	var review bytes.Buffer
	if checked.Base == "" || len(checked.Diff.Files)+len(checked.Findings) > 0 {
		_ = render.Markdown.WriteCheck(&review, checked, render.Options{Gate: s.gate.Rules()}) // writing to memory cannot fail
	}
	return os.WriteFile(file, review.Bytes(), 0o666)
}

func (s *session) presentCheck(checked *semantic.Check, err error) error {
	if err != nil {
		return err
	}
	j := judgement{shown: true}
	j.addFindings(checked.Findings, checked.Coverage, s.gate)
	return s.judge(j, s.print(&semantic.Report{}, func(f render.Format, look render.Options) error { return f.WriteCheck(s, checked, look) }))
}
