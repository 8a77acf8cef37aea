package driver

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/panics"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Diff prints one file of a git diff. A person gets the view. A pipe or a file gets git's own
// patch with a summary, because git apply skips what it does not know, and a saved diff would silently lose the file.
//
// An error aborts the whole of git's command, so there is one only where git
// would otherwise give a wrong patch or a wrong exit status.
type Diff struct {
	call   Call
	git    git.Git
	config func() (git.Config, error)

	caller  caller
	options diffOptions
	// callerErr says why the caller and its options are unknown.
	callerErr error
	// patch returns what git would have printed. It is made once.
	patch func() (git.Patch, error)
}

// An Output is where a Diff prints.
type Output struct {
	// Writer leads to the file Stdout.
	io.Writer
	Stdout *os.File
	Stderr io.Writer
	// Watched reports that a person reads the output, on a terminal or in git's pager.
	Watched bool
	// View returns the writer and the options for drawing a report.
	View func() (io.Writer, render.Options)
}

// NewDiff reads the options of the git that made a call. config returns git's settings, and is called as late as possible.
func NewDiff(call Call, g git.Git, config func() (git.Config, error)) *Diff {
	d := &Diff{call: call, git: g, config: config}
	if CalledByGit() {
		d.caller, d.callerErr = findCaller()
	}
	d.options = readDiffOptions(d.caller.commandLine)
	d.patch = sync.OnceValues(func() (git.Patch, error) { return d.makePatch(d.options) })
	return d
}

// Command returns the subcommand of the calling git, such as "log".
func (d *Diff) Command() string { return d.options.command }

// Color returns "always", "never" or "auto" if one of git's options says so, or else "".
func (d *Diff) Color() string { return d.options.color }

// InGitPager reports whether standard output leads to a pager that git has started.
func (d *Diff) InGitPager(stdout, stderr *os.File) bool {
	return !d.options.has("--output") && d.caller.pipesToPager(isSameFile(stdout, stderr.Stat))
}

// Run prints the file. compare returns its report, or nil if it is no spec.
// flagged asks for the exit status 1, and holds also if the output could not be written.
func (d *Diff) Run(out Output, compare func(git.FilePair) (*semantic.Report, error)) (flagged bool, err error) {
	prints := !d.options.printsNoPatch()
	if name := d.options.last("--output").Value; prints && name != "" &&
		!isSameFile(out.Stdout, func() (os.FileInfo, error) { return os.Stat(fromStartFolder(name)) }) {
		return false, d.refuse(errors.New("this git does not send a diff driver's output to the file that --output names"))
	}
	p := printer{Diff: d, out: out}
	if prints && !d.call.Unmerged {
		if !out.Watched {
			go func() { _, _ = d.patch() }()
			defer func() { _, _ = d.patch() }() // wait until it has removed its temporary files
		}
		p.reportErr = panics.AsError(func() (err error) {
			p.report, err = compare(d.labelledPair())
			return err
		})
	}
	flagged, err = d.reportsDifference()
	if err != nil {
		return false, d.refuse(err)
	} else if !prints {
		return flagged, nil
	}
	return flagged, p.print()
}

// refuse words the error that stops git.
func (d *Diff) refuse(reason error) error {
	return fmt.Errorf("%s: %w; run git again with --no-ext-diff", d.call.New.Path, reason)
}

// setting returns one of git's settings, or "" if git cannot be asked.
func (d *Diff) setting(key string) string {
	config, _ := d.config()
	return config.Get(key)
}

func (d *Diff) isSet(key string) bool { return git.IsTrue(d.setting(key)) }

// labelledPair returns the files with the paths to show. Under --submodule=diff, git
// runs another git in the submodule, and tells it the submodule's path as a prefix.
func (d *Diff) labelledPair() git.FilePair {
	pair := d.call.FilePair
	if d.options.last("--submodule").Value == "diff" {
		_, submodule, _ := strings.Cut(d.options.last("--dst-prefix").Value, "/")
		pair.Old.Path, pair.New.Path = submodule+pair.Old.Path, submodule+pair.New.Path
	}
	return pair
}

func isSameFile(file *os.File, statOther func() (os.FileInfo, error)) bool {
	info, err := file.Stat()
	other, otherErr := statOther()
	return err == nil && otherErr == nil && os.SameFile(info, other)
}
