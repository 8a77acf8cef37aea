package git

import (
	"bufio"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// A GrepLine is a line that matched. Its path starts at the top of the worktree.
type GrepLine struct {
	Path   string
	Number int
	Text   string
}

// Grep visits, in order, the lines of all tracked text files that match any of some patterns. They match
// bytes, in either case of ASCII, and must mean the same in Perl's syntax and in POSIX extended syntax.
func (g Git) Grep(at Endpoint, patterns []string, visit func(GrepLine)) error {
	err := g.grep("--perl-regexp", at, patterns, visit) // several times faster, but git may be built without it
	var failed *Error
	if errors.As(err, &failed) && strings.Contains(failed.Message, "USE_LIBPCRE") {
		err = g.grep("--extended-regexp", at, patterns, visit)
	}
	if exited(err, 1) { // nothing matched
		return nil
	}
	return err
}

func (g Git) grep(syntax string, at Endpoint, patterns []string, visit func(GrepLine)) error {
	args := []string{"grep", syntax, "-I", "-i", "-z", "-n", "--full-name", "--no-column", "--no-color", "--no-recurse-submodules", "-f", "-"}
	prefix := ""
	if at == Index {
		args = append(args, "--cached")
	} else if at != Worktree {
		args, prefix = append(args, string(at)), string(at)+":"
	}
	p, err := g.withEnv("LC_ALL=C").command(slices.Concat(args, []string{"--"}, Exactly(""))...)
	if err != nil {
		return err
	}
	p.cmd.Stdin = strings.NewReader(strings.Join(patterns, "\n") + "\n")
	return p.stream(func(in *bufio.Reader) error {
		r := fieldReader{in: in}
		for path, ok := r.first(); ok; path, ok = r.first() {
			field := r.next()
			number, err := strconv.Atoi(field)
			if err != nil {
				r.reject(field)
				break
			}
			text, err := in.ReadString('\n')
			if err != nil {
				return errCutShort
			}
			visit(GrepLine{strings.TrimPrefix(path, prefix), number, strings.TrimRight(text, "\r\n")})
		}
		return r.err
	})
}
