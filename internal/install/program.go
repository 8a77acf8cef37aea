package install

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const programName = "git-specdiff"

// A program is the git-specdiff that git is told to run.
//
// Neither its name nor its path is enough. A GUI client has a short PATH, where
// the name finds nothing. The path goes stale when the program moves, and is
// wrong on another machine that shares the config. So the commands that install
// writes try the name, and then the path.
type program struct {
	// path is absolute. A link found on PATH is not resolved, as it outlives the version that it points to.
	path   string
	onPath bool
}

func findProgram() (program, error) {
	path, err := exec.LookPath(programName)
	if err == nil && filepath.IsAbs(path) {
		return program{path: filepath.ToSlash(path), onPath: true}, nil
	}
	path, err = os.Executable()
	if err != nil {
		return program{}, fmt.Errorf("finding this program: %w", err)
	}
	if strings.Contains(path, "go-build") {
		return program{}, errors.New("this program will be gone after \"go run\"; use \"go install\" first")
	}
	return program{path: filepath.ToSlash(path)}, nil
}

// nameIsEnough reports whether even a GUI client has the program on its PATH.
func (p program) nameIsEnough() bool {
	folder := filepath.Dir(p.path)
	return p.onPath && (folder == "/usr/bin" || folder == "/bin" || runtime.GOOS == "windows")
}

// lookup returns shell code that leaves the program's name or path in $p.
func (p program) lookup() string {
	return lookupStart + "'" + strings.ReplaceAll(p.path, "'", `'\''`) + "'; "
}

const lookupStart = "p=" + programName + "; command -v $p >/dev/null || p="

// command returns a shell command that runs the program, given its arguments
// with a leading space.
func (p program) command(args string) string {
	if p.nameIsEnough() {
		return programName + args
	}
	return p.lookup() + `exec "$p"` + args
}

// quotedPath matches a path as lookup quotes it.
const quotedPath = `'[^']*'(?:\\''[^']*')*`

// lookupPattern matches what lookup returns on any machine.
var lookupPattern = regexp.QuoteMeta(lookupStart) + quotedPath + "; "

// commandPattern matches what command(args) returns on any machine, and what
// the first release wrote: the name, or a quoted path.
func commandPattern(args string) string {
	start := programName + "|" + quotedPath + "|" + lookupPattern + `exec "\$p"`
	return "^(?:" + start + ")" + regexp.QuoteMeta(args) + "$"
}

// scriptPattern matches a script after what lookup returns on any machine.
func scriptPattern(script string) string { return "^" + lookupPattern + regexp.QuoteMeta(script) + "$" }
