package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A session is one run of the program.
type session struct {
	ctx context.Context //nolint:containedctx // it is the program's
	options
	screen
	// command is the name of the subcommand that runs.
	command  string
	reviewer *review.Reviewer
	// diffArgs and fileNames hold what the command diff compares: revisions, or two files or folders.
	diffArgs  *git.Args
	fileNames []string
}

// open returns the reviewer for a folder, and starts reading git's settings meanwhile.
func (s *session) open(dir string) *review.Reviewer {
	s.reviewer = review.Open(s.ctx, dir, semantic.Options{NoRenames: s.noRenames})
	if s.isText() {
		go s.config()
	}
	s.showProgress(s.reviewer.Progress)
	return s.reviewer
}

// config returns git's settings, or none where git cannot be asked: some commands need no git.
func (s *session) config() git.Config {
	config, _ := s.reviewer.Config()
	return config
}

func (s *session) close(err error) error {
	if s.reviewer != nil {
		s.reviewer.Close()
	}
	return s.screen.close(err)
}

func (s *session) isText() bool { return s.outputFormat() == render.Text }

func (s *session) outputFormat() render.Format { return cmp.Or(render.Format(s.format), render.Text) }

// look returns how to show things. With page, a terminal gets them through git's pager.
func (s *session) look(page bool) render.Options {
	o := render.Options{Detail: s.detail(), Gate: s.gate.Rules()}
	if !s.isText() {
		return o
	}
	o.Width = s.width()
	if page {
		s.choosePager(&o)
	}
	if s.wantsColor(s.color, s.config()) {
		o.Palette = palette(s.reviewer.Git, s.config())
	}
	return o
}

// present prints a report, or passes on the error that came instead, and judges it.
func (s *session) present(report *semantic.Report, err error) error {
	if err != nil {
		return err
	}
	return s.conclude(report, s.print(report, func(f render.Format, look render.Options) error { return f.Write(s, report, look) }))
}

// print runs write in the chosen format, unless the output is turned off. A page names what the report compares.
func (s *session) print(compared *semantic.Report, write func(render.Format, render.Options) error) error {
	if s.quiet {
		return nil
	}
	look := s.look(true)
	if slices.Contains([]string{"diff", "show", "change", "fix"}, s.command) { // a check always opens with its total
		look.Height = s.height()
	}
	if s.outputFormat() == render.HTML {
		look.Origin = s.origin(compared)
	}
	return write(s.outputFormat(), look)
}

// conclude judges a report, given the error from printing it.
func (s *session) conclude(report *semantic.Report, printErr error) error {
	var j judgement
	j.add(report, s.gate)
	return s.judge(j, printErr)
}

// A judgement gathers what decides the exit status, from one report or from those of a log.
type judgement struct {
	differs bool
	caught  []finding.Finding
	// coverage says which rules the command ran or skipped.
	coverage semantic.Coverage
	// shown reports that the output has the caught findings in full.
	shown bool
}

func (j *judgement) add(report *semantic.Report, gate check.Gate) {
	j.differs = j.differs || report.Differs()
	if !gate.IsEmpty() { // collecting a report's findings takes time
		j.addFindings(report.Findings(), report.Coverage, gate)
	}
}

func (j *judgement) addFindings(findings []finding.Finding, coverage semantic.Coverage, gate check.Gate) {
	j.caught = append(j.caught, gate.Caught(findings)...)
	j.coverage.Include(coverage)
}

// judge decides the exit status, and says why if a finding decides it. A reader who closed the output early changes nothing.
func (s *session) judge(j judgement, printErr error) error {
	if printErr != nil && !s.ignorable(printErr) {
		return printErr
	}
	if len(j.caught) > 0 && !s.quiet {
		_ = s.screen.close(nil) // the reason belongs below the pager's screen
		reason := "git-specdiff: failed on " + render.Escape(s.failOn.String())
		if j.shown && s.isText() {
			fmt.Fprintln(s.stderr, reason)
		} else {
			fmt.Fprintln(s.stderr, reason+":")
			_ = render.Findings(s.stderr, j.caught, render.Options{}) // the exit status says it too
		}
	}
	if err := s.gate.Unchecked(j.coverage); err != nil {
		return err
	}
	if len(j.caught) > 0 || j.differs && (s.exitCode || s.quiet) {
		return errFlagged
	}
	return nil
}
