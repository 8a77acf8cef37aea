package main

import (
	"cmp"
	"io"
	"os/signal"
	"syscall"

	"github.com/git-specdiff/git-specdiff/internal/driver"
	"github.com/git-specdiff/git-specdiff/render"
)

// drive answers git's call of the diff driver.
func (s *session) drive(call driver.Call) error {
	signal.Ignore(syscall.SIGPIPE) // git would abort its whole command if the driver died of it
	r := s.open("")
	d := driver.NewDiff(call, r.Git, r.Config)
	s.color = colorFlag(d.Color())
	s.inGitPager = s.inGitPager && d.InGitPager(s.stdout, s.stderr.file)
	view := func() (io.Writer, render.Options) {
		var w io.Writer = s
		look := s.look(false)
		if s.inGitPager {
			w = s.withBar(s.runningPager(d.Command()), &look)
		}
		return w, look
	}
	flagged, err := d.Run(driver.Output{Writer: s, Stdout: s.stdout, Stderr: s.stderr, Watched: s.watched(), View: view}, r.FilePair)
	if s.ignorable(err) {
		err = nil
	}
	return cmp.Or(err, flaggedIf(flagged))
}
