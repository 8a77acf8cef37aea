// Package driver is what the program does as git's diff driver, and what it must know as git's merge driver.
//
// Git passes none of its options to a driver, so both read them from the command line of the git
// process that called them. The diff driver then has git make the patch that it would have printed.
package driver

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// The script that install stores as diff.openspec.command sets ScriptVariable,
// and expects ScriptStatusOffset to be added to the exit status.
const (
	ScriptVariable     = "SPECDIFF_DRIVER_SCRIPT"
	ScriptStatusOffset = 100
)

// InScript reports whether that script has run this program.
func InScript() bool { return os.Getenv(ScriptVariable) != "" }

// A commandLine is a subcommand of git, such as "diff", and the words after it.
type commandLine struct {
	command string
	words   []string
}

// globalSyntax has the options with a value that come before the subcommand. Git passes on their effect in the environment.
var globalSyntax = syntax(`-C= -c= --git-dir= --work-tree= --namespace= --config-env= --super-prefix= --attr-source= --shallow-file=`)

func syntax(options string) git.Syntax { return strings.Fields(options) }

// parseCommandLine reads "git <options> merge <words>", or the dashed form "git-merge <words>".
func parseCommandLine(words []string) commandLine {
	if command, dashed := strings.CutPrefix(programName(words[0]), "git-"); dashed {
		return commandLine{command, words[1:]}
	}
	words = words[1:]
	arguments, _ := globalSyntax.Scan(words, git.Exact)
	if i := slices.IndexFunc(arguments, git.Argument.IsOperand); i >= 0 {
		return commandLine{arguments[i].Text, words[arguments[i].Index+1:]}
	}
	return commandLine{}
}

func programName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

// commandLineOf returns the command line of a process, which has no command unless the process is git.
func commandLineOf(p *process.Process) commandLine {
	words, err := p.CmdlineSlice()
	if err != nil || len(words) == 0 {
		return commandLine{}
	}
	if name := programName(words[0]); name != "git" && !strings.HasPrefix(name, "git-") {
		if file, _ := p.Exe(); programName(file) != "git" { // a link to git may have any name
			return commandLine{}
		}
	}
	return parseCommandLine(words)
}

// A caller is the git process that runs this program as a driver.
type caller struct {
	commandLine
	process *process.Process
	// wrapped reports that a script other than install's runs between git and this program.
	wrapped bool
}

// findCaller returns the nearest git among this program's ancestors, other than "git specdiff".
func findCaller() (caller, error) {
	const mostWrappers = 4
	ownWrappers := 0
	if InScript() {
		ownWrappers = 1
	}
	p := &process.Process{Pid: int32(os.Getppid())}
	for wrappers := 0; p != nil && wrappers <= mostWrappers; wrappers++ {
		if line := commandLineOf(p); line.command != "" && line.command != "specdiff" {
			return caller{commandLine: line, process: p, wrapped: wrappers > ownWrappers}, nil
		}
		p = parentOf(p)
	}
	return caller{}, errors.New("cannot read git's command line")
}

// parentOf returns a process's parent, or nil. Process.Parent would also read its start time, which is slow.
func parentOf(p *process.Process) *process.Process {
	id, err := p.Ppid()
	if err != nil {
		return nil
	}
	return &process.Process{Pid: id}
}

// PagerInUse reports whether some git above this program has started a pager.
func PagerInUse() bool { return git.IsTrue(os.Getenv("GIT_PAGER_IN_USE")) }

// pipesToPager reports whether the pipe that the caller gave this program leads to git's pager.
//
// GIT_PAGER_IN_USE does not prove it, since a script below a paged command
// inherits that and may send its output anywhere. It is the pager's pipe if the
// caller set the variable itself. Under "git -p alias" an outer git set it; then
// no script may run between the two, and standard error must be the same pipe,
// as git arranges for its pager.
func (c caller) pipesToPager(sharesStderr bool) bool {
	if c.process == nil || !PagerInUse() {
		return false
	}
	if startedPager(c.process) {
		return sharesStderr || !c.wrapped
	}
	for p := parentOf(c.process); sharesStderr && p != nil && commandLineOf(p).command != ""; p = parentOf(p) {
		if startedPager(p) {
			return true
		}
	}
	return false
}

// startedPager reports whether a process began without GIT_PAGER_IN_USE, and so has set it for this program.
func startedPager(p *process.Process) bool {
	if runtime.GOOS == "windows" { // Windows shows a process's variables as they are now, so ask its parent
		p = cmp.Or(parentOf(p), p)
	}
	environment, err := p.Environ()
	return err == nil && !slices.ContainsFunc(environment, func(entry string) bool {
		value, found := strings.CutPrefix(entry, "GIT_PAGER_IN_USE=")
		return found && git.IsTrue(value)
	})
}
