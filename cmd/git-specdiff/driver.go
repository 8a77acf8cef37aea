package main

import (
	"errors"
	"io"
	"os/signal"
	"strings"
	"syscall"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// parseDriverCall recognises git's call before any flag is parsed, since a path may be "-x" or "hook".
func parseDriverCall(args []string) (git.FilePair, bool) {
	call, ok := git.ParseDriverArgs(args)
	return call, ok && (git.InDriver() || !call.Unmerged)
}

// drive prints one file of a git diff. A person gets the view. Anything else
// gets the summary and then the true patch, because git apply skips what it
// does not know, and a saved diff would silently lose the file.
//
// An error aborts the whole of git's command, so there is one only where a
// patch is owed and cannot be made or written.
func (s *session) drive(call git.FilePair) error {
	signal.Ignore(syscall.SIGPIPE)
	if call.Unmerged {
		_, err := io.WriteString(s, "* Unmerged path "+render.Escape(call.New.Path)+"\n")
		return err
	}
	r := s.open("")
	var report *semantic.Report
	viewErr := review.Safely(func() (err error) {
		report, err = r.FilePair(call)
		return err
	})
	look, patching := s.look(false), s.wantsPatch()
	if look.NoTotal = true; patching && !s.watched() {
		look.Detail, look.Palette = render.Summary, nil
	}
	if viewErr != nil {
		complain(s, viewErr)
	} else if report != nil {
		if err := render.Text.Write(s, report, look); err != nil || !patching {
			return err
		}
	}
	call.NoPrefix = git.IsTrue(s.config().Get("diff.noprefix"))
	patch, err := r.Git.Patch(call, patching)
	if err != nil && !patching {
		if viewErr == nil || errors.Is(viewErr, review.ErrTooLarge) {
			complain(s, err)
		}
		return nil
	} else if err != nil {
		return err
	}
	if patching && !s.watched() {
		_, err = io.WriteString(s, patch)
		return err
	}
	return render.Patch(s, patch, look)
}

func (s *session) wantsPatch() bool {
	switch setting := strings.ToLower(s.config().Get("specdiff.patch")); {
	case setting == "always" || git.IsTrue(setting):
		return true
	case git.IsFalse(setting):
		return false
	}
	if s.watched() || colorSetting(s.config()) != "always" {
		return !s.watched()
	}
	// Forced colour asks for the view, but "--no-color", which a saved patch then needs, does not reach a driver.
	info, err := s.stdout.Stat()
	return err == nil && info.Mode().IsRegular()
}
