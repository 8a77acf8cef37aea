package install

import (
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const programName = "git-specdiff"

// A program is the git-specdiff that git is told to run.
type program struct {
	// path is absolute. A link found on PATH is not resolved, as it outlives the version that it points to.
	path   string
	onPath bool
	isCopy bool // see copy.go
	// lookup is shell code that leaves the program's name or path in $p.
	lookup string
}

// findProgram chooses the program for a scope, given the path of the running one.
func (s *scope) findProgram(self string) (program, error) {
	self = filepath.ToSlash(self)
	fromNpm := strings.Contains(self, "/node_modules/") || strings.Contains(self, copyName)
	if copied := s.copyProgram(); fromNpm || exists(copied.path) {
		return copied, nil
	}
	path, err := exec.LookPath(programName)
	if err == nil && filepath.IsAbs(path) {
		return programAt(path, true), nil
	}
	if strings.Contains(self, "go-build") {
		return program{}, errors.New("this program will be gone after \"go run\"; use \"go install\" first")
	}
	return programAt(self, false), nil
}

// programAt returns a program that git looks up by its name, and then by its path.
//
// Neither is enough. A GUI client has a short PATH, where the name finds nothing. The path
// goes stale when the program moves, and is wrong on another machine that shares the config.
func programAt(path string, onPath bool) program {
	path = filepath.ToSlash(path)
	return program{path: path, onPath: onPath, lookup: nameOrPath + quote(path) + "; "}
}

const nameOrPath = "p=" + programName + "; command -v $p >/dev/null || p="

func quote(path string) string { return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'" }

// nameIsEnough reports whether even a GUI client has the program on its PATH.
func (p program) nameIsEnough() bool {
	folder := filepath.Dir(p.path)
	return p.onPath && (folder == "/usr/bin" || folder == "/bin" || runtime.GOOS == "windows")
}

// command returns a shell command that runs the program, given its arguments
// with a leading space.
func (p program) command(args string) string {
	if p.nameIsEnough() {
		return programName + args
	}
	return p.lookup + `exec "$p"` + args
}

// quotedPath matches a path as quote writes it.
const quotedPath = `'[^']*'(?:\\''[^']*')*`

// lookupPattern matches any program's lookup, on any machine.
var lookupPattern = "(?:(?:" + regexp.QuoteMeta(nameOrPath) + "|p=)" + quotedPath + "; |" + regexp.QuoteMeta(copyInGitFolder) + ")"

// commandPattern matches what command(args) returns on any machine, and what
// the first release wrote: the name, or a quoted path.
func commandPattern(args string) string {
	start := programName + "|" + quotedPath + "|" + lookupPattern + `exec "\$p"`
	return "^(?:" + start + ")" + regexp.QuoteMeta(args) + "$"
}

// scriptPattern matches a script after any lookup.
func scriptPattern(script string) string { return "^" + lookupPattern + regexp.QuoteMeta(script) + "$" }
