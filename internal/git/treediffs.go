package git

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
)

// TreeDiffs compares any number of commits through one git diff-tree, which it starts when first asked. It is safe for concurrent use.
type TreeDiffs struct {
	git  Git
	args Args

	mu      sync.Mutex
	process *process
	stdin   io.WriteCloser
	answers *bufio.Reader
	err     error // why no more answers will come
}

// TreeDiffs returns a comparer that uses the flags and paths of some arguments. Close it after use.
func (g Git) TreeDiffs(a Args) *TreeDiffs {
	return &TreeDiffs{git: g, args: Args{Flags: a.Flags, Paths: a.Paths}}
}

// Diff lists the files of a commit that differ from all of some other commits, which by default are its parents.
func (t *TreeDiffs) Diff(commit string, others ...string) ([]Record, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.process == nil && t.err == nil {
		t.err = t.start()
	}
	if t.err != nil {
		return nil, t.err
	}
	// Git echoes a line that names no commit, which marks the end of the answer. If git has died, reading says so.
	_, _ = io.WriteString(t.stdin, strings.Join(append([]string{commit}, others...), " ")+"\n.\n")
	records, err := t.readAnswer()
	if err != nil {
		t.err = cmp.Or(t.stop(), err)
	}
	return records, t.err
}

func (t *TreeDiffs) start() error {
	p, err := t.git.command(slices.Concat([]string{"diff-tree", "--stdin", "-r", "-c", "--root", "--no-commit-id"}, rawFormat, t.args.words())...)
	if err != nil {
		return err
	}
	stdin, stdout, err := p.startWithPipes()
	if err == nil {
		t.process, t.stdin, t.answers = p, stdin, bufio.NewReader(stdout)
	}
	return err
}

func (t *TreeDiffs) readAnswer() ([]Record, error) {
	r := fieldReader{in: t.answers}
	var records []Record
	for r.err == nil {
		next, err := t.answers.Peek(1)
		if err != nil {
			return nil, errCutShort
		} else if next[0] == '.' {
			_, err = t.answers.ReadString('\n')
			return records, err
		}
		if header := r.next(); header != "" {
			records = append(records, r.record(header))
		}
	}
	return nil, r.err
}

// stop ends git, and returns its reason if it has failed.
func (t *TreeDiffs) stop() error {
	p := t.process
	if p == nil {
		return nil
	}
	t.process = nil
	_ = t.stdin.Close()
	_, _ = io.Copy(io.Discard, t.answers)
	return p.explain(p.cmd.Wait())
}

// Close ends git.
func (t *TreeDiffs) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	_ = t.stop() // every answer has been given
	t.err = errors.New("git diff-tree has been closed")
}
