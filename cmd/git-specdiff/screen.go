package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/git-specdiff/git-specdiff/internal/driver"
)

// A screen is where the output goes: standard output or, from the first write on, a pager.
type screen struct {
	stdout *os.File
	stderr errorOutput
	// inGitPager reports that standard output leads to a pager that git started.
	inGitPager bool
	// barred, if set, takes the output and draws a bar down its left. See withBar.
	barred io.Writer
	// cancel ends the work and its git processes.
	cancel context.CancelFunc
	// pagerCommand is the pager to start, or "".
	pagerCommand string

	// exiting is locked before the program exits. After a signal, that keeps run from reporting the killed git as an error.
	exiting sync.Mutex

	mu       sync.Mutex // for the fields below, which a timer and a signal touch too
	wrote    bool
	pager    io.WriteCloser
	paged    chan struct{} // closed when the pager has ended
	pagerErr error
	progress *time.Timer
	counting bool // the progress line is showing
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// mayBeGitPager reports whether a file could be the pipe to a pager that git has started.
func mayBeGitPager(f *os.File) bool {
	if !driver.PagerInUse() {
		return false
	}
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeNamedPipe != 0
}

// An errorOutput is standard error.
type errorOutput struct {
	file *os.File
	// Writer leads to the file, and escapes what the output format needs escaped there.
	io.Writer
}

// watched reports whether a person reads the output as it comes.
func (s *screen) watched() bool { return isTerminal(s.stdout) || s.inGitPager }

// width returns the column to wrap at, or 0 if the output is piped.
func (s *screen) width() int {
	if columns, _, err := term.GetSize(int(s.stdout.Fd())); err == nil {
		return columns
	} else if s.inGitPager {
		columns, _ = strconv.Atoi(os.Getenv("COLUMNS"))
		return columns
	}
	return 0
}

// height returns how many lines make a screenful. In a pipe that is a fixed number.
func (s *screen) height() int {
	const inPipe = 40
	terminal := s.stdout
	if s.inGitPager {
		terminal = os.Stdin // git gives both outputs to its pager
	}
	if _, lines, err := term.GetSize(int(terminal.Fd())); err == nil && lines > 0 {
		return lines
	}
	return inPipe
}

func (s *screen) Write(p []byte) (int, error) {
	if s.barred != nil {
		return s.barred.Write(p)
	}
	return s.write(p)
}

// write sends output to the pager or to standard output. The first call starts the pager.
func (s *screen) write(p []byte) (int, error) {
	s.mu.Lock()
	if !s.wrote {
		s.wrote = true
		s.endProgress()
		s.startPager()
	}
	pager := s.pager
	s.mu.Unlock()
	if pager != nil {
		return pager.Write(p)
	}
	return s.stdout.Write(p)
}

// startPager runs the pager as git does. If it cannot be started, the output goes to the terminal.
func (s *screen) startPager() {
	if s.pagerCommand == "" {
		return
	}
	cmd := exec.Command("sh", "-c", s.pagerCommand) //nolint:noctx // the reader ends it
	cmd.Stdout, cmd.Stderr = s.stdout, s.stderr.file
	cmd.Env = append([]string{"LESS=FRX", "LV=-c"}, os.Environ()...)
	in, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		return
	}
	s.pager, s.paged = in, make(chan struct{})
	go func() {
		const notFound = 127
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() == notFound {
			s.pagerErr = fmt.Errorf("cannot run the pager %q", s.pagerCommand)
		}
		close(s.paged)
		s.cancel()
	}()
}

// ignorable reports whether an error means only that the reader has quit the pager or closed the pipe.
func (s *screen) ignorable(err error) bool {
	select {
	case <-s.paged:
		return true
	default:
		return errors.Is(err, syscall.EPIPE) || errors.Is(err, os.ErrClosed)
	}
}

// close waits for the reader to leave the pager, and returns the error that is left to report.
func (s *screen) close(err error) error {
	s.mu.Lock()
	s.endProgress()
	pager := s.pager
	s.mu.Unlock()
	if !errors.Is(err, errFlagged) && s.ignorable(err) {
		err = nil
	}
	if pager != nil {
		_ = pager.Close() // it may have ended
		<-s.paged
	}
	return cmp.Or(err, s.pagerErr)
}

// showProgress shows a line about the work under way on the terminal, from the first second until there is output.
func (s *screen) showProgress(line func() string) {
	const patience, pulse = time.Second, 200 * time.Millisecond
	if !isTerminal(s.stderr.file) || s.inGitPager {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.progress = time.AfterFunc(patience, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.progress != nil {
			fmt.Fprint(s.stderr.file, "\r", line(), "\x1b[K")
			s.counting = true
			s.progress.Reset(pulse)
		}
	})
}

func (s *screen) endProgress() {
	if s.counting {
		fmt.Fprint(s.stderr.file, "\r\x1b[K")
	}
	s.progress, s.counting = nil, false
}

// endOnSignal ends git's processes and waits for the pager, which owns the terminal, before it exits.
func (s *screen) endOnSignal() {
	const grace = 50 * time.Millisecond // for the kills to be sent
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	number, _ := (<-signals).(syscall.Signal)
	s.exiting.Lock()
	s.cancel()
	_ = s.close(nil)
	time.Sleep(grace)
	os.Exit(128 + int(number))
}
