package main

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/render"
)

// choosePager sets the pager that git would use for its own log, show or blame, or else for its diff.
func (s *session) choosePager(look *render.Options) {
	like := "diff"
	if slices.Contains([]string{"log", "show", "blame"}, s.command) {
		like = s.command
	}
	if s.inGitPager {
		s.barred = s.withBar(s.runningPager("specdiff"), look)
		return
	} else if !isTerminal(s.stdout) {
		return
	}
	pager := s.config().Pager("specdiff", like)
	if pager == "" {
		pager, _ = s.reviewer.Git.Pager() // without git, there is no pager
	}
	if pager != "cat" {
		s.pagerCommand = pager
		s.barred = s.withBar(pager, look)
	}
}

// runningPager returns the pager that git has started for a command.
func (s *session) runningPager(command string) string {
	if pager := s.config().Pager(command); pager != "cat" {
		return pager
	}
	return s.config().Pager() // "git --paginate" has overruled pager.<command>
}

// withBar returns a writer to the screen that draws a bar down the left, if the pager may be one
// that highlights patches, as delta and diff-so-fancy do. Those take a line that starts with
// a space, "+" or "-" for part of a patch, and drop its sign and its colours.
func (s *screen) withBar(pager string, look *render.Options) io.Writer {
	const bar, barWidth = "│", 2
	program, _, _ := strings.Cut(strings.TrimSpace(pager), " ")
	plainPagers := []string{"less", "more", "most", "lv", "cat", "pager"} // the last is git's default on Debian
	if pager == "" || slices.Contains(plainPagers, filepath.Base(program)) && !strings.Contains(pager, "|") {
		return writerFunc(s.write)
	}
	look.Width = max(look.Width-barWidth, 0)
	return &lineWriter{out: writerFunc(s.write), rewrite: func(line string) string {
		if line == "\n" {
			return bar + line
		}
		return bar + " " + line
	}}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
