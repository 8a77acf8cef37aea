// Git-specdiff shows which requirements and scenarios of OpenSpec specs have
// changed. It is a git subcommand, a diff driver, a difftool, a commit hook and
// an MCP server; run "git specdiff help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/driver"
	"github.com/git-specdiff/git-specdiff/render"
)

// The exit statuses.
const (
	exitOK      = 0
	exitFlagged = 1 // differences under --exit-code, or a finding under --fail-on
	exitTrouble = 2
)

// errFlagged ends a command with exitFlagged and no further message.
var errFlagged = errors.New("flagged")

func main() {
	status := run(os.Args[1:], os.Stdout, os.Stderr)
	if driver.InScript() {
		status += driver.ScriptStatusOffset
	}
	os.Exit(status)
}

func run(args []string, stdout, stderr *os.File) int {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	s := &session{ctx: ctx, screen: screen{stdout: stdout, stderr: errorOutput{stderr, stderr}, inGitPager: mayBeGitPager(stdout), cancel: cancel}}
	var err error
	if call, ok := driver.ParseCall(args); ok {
		err = s.drive(call)
	} else {
		paceCollector(0)
		go s.endOnSignal()
		err = s.dispatch(args)
	}
	err = s.close(err)
	s.exiting.Lock()
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errFlagged):
		return exitFlagged
	case s.format == string(render.JSON) && !s.wrote && render.WriteJSON(stdout, render.NewOutcome(err)) == nil:
	default:
		complain(s.stderr, err)
	}
	return exitTrouble
}

// complain prints an error. Only a list of candidates takes more than one line.
func complain(w io.Writer, err error) {
	lines := strings.Split(err.Error(), "\n  ")
	for i := range lines {
		lines[i] = render.Escape(lines[i])
	}
	fmt.Fprintln(w, "git-specdiff:", strings.Join(lines, "\n  "))
}
