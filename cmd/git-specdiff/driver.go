package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// parseDriverCall recognises git's call before any flag is parsed, since a path may be "-x" or "hook".
func parseDriverCall(args []string) (git.FilePair, bool) {
	call, ok := git.ParseDriverArgs(args)
	return call, ok && (git.InDriver() || !call.Unmerged)
}

// A driver prints one file of a git diff. A person gets the view. Anything else
// gets a summary and then git's own patch, because git apply skips what it does
// not know, and a saved diff would silently lose the file.
//
// An error aborts the whole of git's command, so there is one only where git
// would otherwise give a wrong patch or a wrong exit status.
type driver struct {
	*session
	pair   git.FilePair
	caller git.Caller
	// callerErr says why the caller's options are unknown.
	callerErr error
	// patch returns what git would have printed. It is made once.
	patch func() (git.Patch, error)
	// report is the view, and viewErr says why there is none. A file that is no spec has neither.
	report  *semantic.Report
	viewErr error
}

func (s *session) drive(pair git.FilePair) error {
	signal.Ignore(syscall.SIGPIPE)
	d := &driver{session: s, pair: pair}
	s.open("")
	if git.InDriver() {
		d.caller, d.callerErr = git.FindCaller()
	}
	s.color = colorFlag(d.caller.Color)
	s.inGitPager = s.inGitPager && d.caller.Output == "" && d.caller.Pages(sameFile(s.stdout, s.stderr.file))
	d.patch = sync.OnceValues(func() (git.Patch, error) { return d.makePatch(d.caller.Invocation) })
	if d.caller.Silent() {
		return d.exitStatus()
	}
	if d.caller.Output != "" && !isFileAt(s.stdout, git.FromStartFolder(d.caller.Output)) {
		return d.refuse(errors.New("this git does not send a diff driver's output to the file that --output names"))
	}
	if pair.Unmerged {
		return d.conclude(d.printUnmerged)
	}
	if !s.watched() {
		go func() { _, _ = d.patch() }()
		defer func() { _, _ = d.patch() }() // it has temporary files to remove
	}
	d.viewErr = panics.AsError(func() (err error) {
		d.report, err = d.reviewer.FilePair(d.labelled())
		return err
	})
	return d.conclude(d.print)
}

// conclude prints, unless git must be stopped, and returns the exit status. A reader who left does not change that.
func (d *driver) conclude(write func() error) error {
	status := d.exitStatus()
	if status != nil && !errors.Is(status, errFlagged) {
		return status
	}
	err := write()
	if d.ignorable(err) {
		return status
	}
	return cmp.Or(err, status)
}

// refuse words the error that stops git.
func (d *driver) refuse(reason error) error {
	return fmt.Errorf("%s: %w; run git again with --no-ext-diff", d.pair.New.Path, reason)
}

func (d *driver) makePatch(in git.Invocation) (git.Patch, error) {
	if d.callerErr != nil {
		return git.Patch{}, d.callerErr
	} else if !git.InDriver() { // the arguments are typed, so their ids may name nothing
		text, err := d.reviewer.Git.FilesPatch(d.pair)
		return git.Patch{Text: text}, err
	}
	return d.reviewer.Git.Patch(git.PatchRequest{FilePair: d.pair, Invocation: in, Config: d.config})
}

// exitStatus returns errFlagged where git takes the driver's status 1 to mean
// that the files differ. Where git guesses instead, and would guess wrong, it refuses.
func (d *driver) exitStatus() error {
	asked := d.caller.ExitsWithDifference(d.pair) || d.callerErr != nil
	ignoresWhitespace := d.caller.IgnoresWhitespace()
	if !asked && !ignoresWhitespace {
		return nil
	}
	config, err := d.reviewer.Config()
	if err != nil {
		return d.refuse(err)
	}
	trusted := d.reviewer.Git.TrustsDriverStatus(d.pair, config)
	if !trusted && (!asked || !ignoresWhitespace) {
		return nil
	}
	differs, err := d.differs()
	switch {
	case err != nil:
		return d.refuse(err)
	case trusted:
		return flaggedIf(differs)
	case differs != d.reviewer.Git.CountsDriverAsDifference():
		return d.refuse(errors.New("this git gives a wrong exit status when a diff driver runs and white space is ignored"))
	}
	return nil
}

// differs returns what --exit-code would say of the pair with no driver.
func (d *driver) differs() (bool, error) {
	if d.pair.Unmerged {
		return true, nil
	}
	patch, err := d.patch()
	if err != nil && !d.caller.IgnoresWhitespace() {
		return true, nil // git found the files to differ before it called the driver
	}
	return patch.Differs, err
}

// labelled returns the pair with the paths to show. Under --submodule=diff, git
// runs another git in the submodule, and tells it the submodule's path as a prefix.
func (d *driver) labelled() git.FilePair {
	pair := d.pair
	if d.caller.Value("--submodule") == "diff" {
		_, submodule, _ := strings.Cut(d.caller.Value("--dst-prefix"), "/")
		pair.Old.Path, pair.New.Path = submodule+pair.Old.Path, submodule+pair.New.Path
	}
	return pair
}

func sameFile(a, b *os.File) bool {
	first, firstErr := a.Stat()
	second, secondErr := b.Stat()
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func isFileAt(file *os.File, name string) bool {
	open, openErr := file.Stat()
	named, namedErr := os.Stat(name)
	return openErr == nil && namedErr == nil && os.SameFile(open, named)
}
