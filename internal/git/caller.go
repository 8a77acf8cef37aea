package git

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	processes "github.com/shirou/gopsutil/v4/process"
)

// A Caller is the git process that started this program. Git passes none of
// its options to a diff or merge driver, so they are read from its command line.
type Caller struct {
	Invocation
	process *processes.Process
	// wrapped reports that a script other than install's runs between git and this program.
	wrapped bool
}

// FindCaller returns the nearest git among this program's ancestors, other than "git specdiff".
func FindCaller() (Caller, error) {
	const mostWrappers = 4
	ownWrappers := 0
	if InDriverScript() {
		ownWrappers = 1
	}
	p := &processes.Process{Pid: int32(os.Getppid())}
	for wrappers := 0; p != nil && wrappers <= mostWrappers; wrappers++ {
		in := ParseInvocation(gitCommandLine(p))
		if in.Command != "" && in.Command != "specdiff" {
			return Caller{Invocation: in, process: p, wrapped: wrappers > ownWrappers}, nil
		}
		p = parentOf(p)
	}
	return Caller{}, errors.New("cannot read git's command line")
}

// parentOf returns a process's parent, or nil. Process.Parent would also read its start time, which is slow.
func parentOf(p *processes.Process) *processes.Process {
	id, err := p.Ppid()
	if err != nil {
		return nil
	}
	return &processes.Process{Pid: id}
}

// gitCommandLine returns the arguments of a process, or nil if it is not git.
func gitCommandLine(p *processes.Process) []string {
	words, err := p.CmdlineSlice()
	if err != nil || len(words) == 0 {
		return nil
	}
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(words[0])), ".exe")
	command, dashed := strings.CutPrefix(name, "git-")
	switch {
	case name == "git":
		return words[1:]
	case dashed && slices.Contains(patchCommands, command):
		return append([]string{command}, words[1:]...)
	}
	return nil
}

// Pages reports whether the pipe that the caller gave this program leads to git's pager.
//
// GIT_PAGER_IN_USE does not prove it, since a script below a paged command
// inherits that and may send its output anywhere. It is the pager's pipe if the
// caller set the variable itself. Under "git -p alias" an outer git set it; then
// no script may run between the two, and standard error must be the same pipe,
// as git arranges for its pager.
func (c Caller) Pages(sharesStderr bool) bool {
	if c.process == nil || !PagerInUse() {
		return false
	}
	if startedPager(c.process) {
		return sharesStderr || !c.wrapped
	}
	for p := parentOf(c.process); sharesStderr && p != nil && gitCommandLine(p) != nil; p = parentOf(p) {
		if startedPager(p) {
			return true
		}
	}
	return false
}

// PagerInUse reports whether some git above this program has started a pager.
func PagerInUse() bool { return IsTrue(os.Getenv("GIT_PAGER_IN_USE")) }

// startedPager reports whether a process began without GIT_PAGER_IN_USE, which its descendants have.
func startedPager(p *processes.Process) bool {
	if runtime.GOOS == "windows" { // which shows a process's variables as they are now
		p = cmp.Or(parentOf(p), p)
	}
	environment, err := p.Environ()
	return err == nil && !slices.ContainsFunc(environment, func(entry string) bool {
		value, found := strings.CutPrefix(entry, "GIT_PAGER_IN_USE=")
		return found && IsTrue(value)
	})
}
