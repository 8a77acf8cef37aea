// Package git is the only code that runs git. It asks the user's own git, which
// knows their config, worktrees and object format, and it words each call so
// that no setting can bend the answer.
package git

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
)

// errMissing means that there is no git to run.
var errMissing = errors.New("git is not installed, or not on PATH")

// waitDelay bounds the wait for pipes that a child of git, such as a file monitor, has kept open.
const waitDelay = time.Second

var program = sync.OnceValues(func() (string, error) { return exec.LookPath("git") })

// Git runs git in one folder, with this process's environment. A hook depends
// on that: GIT_INDEX_FILE names what is being committed.
type Git struct {
	ctx context.Context //nolint:containedctx // a Git lives as long as one command or one request
	dir string
	// env holds variables to set for git.
	env []string
}

// In returns a Git for a folder, or for the current one if dir is "". Its processes end with ctx.
func In(ctx context.Context, dir string) Git { return Git{ctx: ctx, dir: dir} }

func (g Git) withEnv(variables ...string) Git {
	g.env = slices.Concat(g.env, variables)
	return g
}

// A process is a running git.
type process struct {
	cmd    *exec.Cmd
	name   string
	stderr bytes.Buffer
}

// command builds every git command.
func (g Git) command(args ...string) (*process, error) {
	path, err := program()
	if err != nil {
		return nil, errMissing
	}
	p := &process{cmd: exec.CommandContext(g.ctx, path, args...), name: args[0]}
	p.cmd.Dir, p.cmd.Stderr, p.cmd.WaitDelay = g.dir, &p.stderr, waitDelay
	if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, ":(top,") }) {
		// Our own pathspecs must mean what they say under "git --literal-pathspecs" too, which editors use.
		g = g.withEnv("GIT_LITERAL_PATHSPECS=0", "GIT_ICASE_PATHSPECS=0", "GIT_NOGLOB_PATHSPECS=0", "GIT_GLOB_PATHSPECS=0")
	}
	// GIT_CONFIG makes "git config" read one file alone, while every other command ignores it.
	inherited := slices.DeleteFunc(p.cmd.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_CONFIG=") })
	p.cmd.Env = slices.Concat(inherited, g.env)
	return p, nil
}

// An Error is a git command that failed.
type Error struct {
	Command string
	// Status is the exit status, or -1 if a signal ended git.
	Status  int
	Message string
	// complained reports that git printed an error, and did not only give a status.
	complained bool
}

func (e *Error) Error() string { return "git " + e.Command + ": " + e.Message }

// explain turns the outcome of a process into an error that has git's own reason on one line.
func (p *process) explain(err error) error {
	var exit *exec.ExitError
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return nil
	} else if !errors.As(err, &exit) {
		return fmt.Errorf("running git %s: %w", p.name, err)
	}
	e := &Error{Command: p.name, Status: exit.ExitCode(), Message: exit.Error()}
	for line := range strings.Lines(p.stderr.String()) {
		if kind, reason, _ := strings.Cut(strings.TrimSpace(line), ": "); kind == "fatal" || kind == "error" {
			e.Message, e.complained = reason, true
			return e
		}
	}
	if first, _, _ := strings.Cut(strings.TrimSpace(p.stderr.String()), "\n"); first != "" {
		e.Message = first
	}
	return e
}

// exited reports whether err is that of a git which exited with the given status.
func exited(err error, status int) bool {
	var e *Error
	return errors.As(err, &e) && e.Status == status
}

// output runs git and returns all that it prints, even if it fails.
func (g Git) output(args ...string) (string, error) {
	p, err := g.command(args...)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	p.cmd.Stdout = &out
	err = p.explain(p.cmd.Run())
	return out.String(), err
}

// line runs git for an answer of one line.
func (g Git) line(args ...string) (string, error) {
	out, err := g.output(args...)
	return strings.TrimSuffix(out, "\n"), err
}

// names runs git for a list whose items end in NUL.
func (g Git) names(args ...string) ([]string, error) {
	out, err := g.output(args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

// stream runs git and hands its output to read. If read stops early, git is ended.
func (g Git) stream(read func(*bufio.Reader) error, args ...string) error {
	p, err := g.command(args...)
	if err != nil {
		return err
	}
	return p.stream(read)
}

// startWithPipes starts a process that answers requests for as long as its input is open.
func (p *process) startWithPipes() (stdin io.WriteCloser, stdout io.Reader, err error) {
	stdin, inErr := p.cmd.StdinPipe()
	stdout, outErr := p.cmd.StdoutPipe()
	err = errors.Join(inErr, outErr)
	if err == nil {
		err = p.cmd.Start()
	}
	return stdin, stdout, p.explain(err)
}

func (p *process) stream(read func(*bufio.Reader) error) error {
	out, err := p.cmd.StdoutPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return p.explain(err)
	}
	readErr := read(bufio.NewReader(out))
	if readErr != nil && !errors.Is(readErr, errCutShort) {
		_ = p.cmd.Process.Kill() // it may have ended already
		_ = p.cmd.Wait()
		return readErr
	}
	if err := p.explain(p.cmd.Wait()); err != nil {
		return err
	}
	return readErr
}
