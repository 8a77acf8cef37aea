package git

import (
	"bufio"
	"cmp"
	"errors"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/parallel"
)

// A GrepLine is a line of a file. Its path starts at the top of the worktree.
type GrepLine struct {
	Path   string
	Number int
	Text   string
}

// A Grep is a search of all tracked text files.
type Grep struct {
	// Pattern matches bytes, in either case of ASCII. It is in POSIX extended syntax, but may have Perl's "(?:" groups,
	// and lookbehinds with no parentheses in them. A git without PCRE goes without those.
	Pattern string
	// Except is a glob, from the top of the worktree, for the files to leave out.
	Except string
	// Visit gets the matching lines of each file that has any. It may get other lines too.
	Visit func([]GrepLine)
}

// Grep searches a revision, the index or the worktree.
// Unlike git grep, it also searches what a sparse checkout leaves out, and text that an attribute calls binary.
func (g Git) Grep(at Endpoint, search Grep) error {
	if at != Worktree {
		return g.grepFiles(at, search, func(string) bool { return true })
	}
	listSkipped := parallel.Start(func() ([]string, error) { return g.SkippedFiles(search.pathspecs()) })
	err := g.grepFiles(Worktree, search, func(string) bool { return true })
	skipped, skippedErr := listSkipped()
	if err != nil || skippedErr != nil || len(skipped) == 0 {
		return errors.Join(err, skippedErr)
	}
	return g.grepFiles(Index, search, func(path string) bool { return isAmong(path, skipped) })
}

func isAmong(path string, sorted []string) bool {
	_, found := slices.BinarySearch(sorted, path)
	return found
}

func (s Grep) pathspecs() []string { return append(Exactly(""), ":(top,exclude,glob)"+s.Except) }

func (g Git) grepFiles(at Endpoint, search Grep, wanted func(path string) bool) error {
	perl := search
	perl.Pattern += `|\x00` // git leaves a binary file at its first match, and a NUL comes early
	// Perl's syntax is several times faster, but git may be built without it.
	binary, err := g.runGrep("--perl-regexp", at, perl, wanted)
	var failed *Error
	if errors.As(err, &failed) && strings.Contains(failed.Message, "USE_LIBPCRE") {
		search.Pattern = regexp.MustCompile(`\(\?<=[^)]*\)|(\()\?:`).ReplaceAllString(search.Pattern, "$1")
		binary, err = g.runGrep("--extended-regexp", at, search, wanted)
	}
	if err != nil || len(binary) == 0 {
		return err
	}
	return g.visitTextAmong(at, binary, search.Visit)
}

// runGrep visits the matching lines, and returns the matching files that git takes for binary.
func (g Git) runGrep(syntax string, at Endpoint, search Grep, wanted func(path string) bool) (binary []string, err error) {
	args := []string{"grep", syntax, "-i", "-z", "-n", "--full-name", "--no-column", "--no-color", "--no-recurse-submodules", "-e", search.Pattern}
	prefix := ""
	if at == Index {
		args = append(args, "--cached")
	} else if at != Worktree {
		args, prefix = append(args, string(at)), string(at)+":"
	}
	p, err := g.withEnv("LC_ALL=C").command(slices.Concat(args, []string{"--"}, search.pathspecs())...)
	if err != nil {
		return nil, err
	}
	err = p.stream(func(in *bufio.Reader) error {
		var file []GrepLine
		for {
			line, err := readGrepLine(in)
			line.Path = strings.TrimPrefix(line.Path, prefix)
			if len(file) > 0 && line.Path != file[0].Path {
				search.Visit(file)
				file = nil
			}
			switch {
			case err != nil || line.Path == "":
				return err
			case !wanted(line.Path):
			case line.Number == 0:
				binary = append(binary, line.Path)
			default:
				file = append(file, line)
			}
		}
	})
	// Git goes on after a file that it cannot read, and its status only says whether anything matched.
	if _, reason, unreadable := strings.Cut("\n"+p.stderr.String(), "\nerror: "); unreadable {
		reason, _, _ = strings.Cut(reason, "\n")
		return nil, &Error{Command: "grep", Message: reason}
	}
	if exited(err, 1) {
		return nil, nil
	}
	return binary, err
}

// readGrepLine reads "path NUL number NUL text", or "Binary file path matches", for which it returns the number 0.
// At the end of the output it returns no path.
func readGrepLine(in *bufio.Reader) (GrepLine, error) {
	for record := ""; ; { // a path may have line breaks
		more, err := in.ReadString('\n')
		if record += more; record == "" {
			return GrepLine{}, nil
		} else if err != nil {
			return GrepLine{}, errCutShort
		}
		if path, rest, isText := strings.Cut(record, "\x00"); isText {
			digits, text, _ := strings.Cut(rest, "\x00")
			number, err := strconv.Atoi(digits)
			return GrepLine{path, number, strings.TrimRight(text, "\r\n")}, err
		}
		if rest, isBinary := strings.CutSuffix(record, " matches\n"); isBinary {
			return GrepLine{Path: strings.TrimPrefix(rest, "Binary file ")}, nil
		}
	}
}

// visitTextAmong visits all lines of the files that are binary only by an attribute, such as -diff.
func (g Git) visitTextAmong(at Endpoint, binary []string, visit func([]GrepLine)) error {
	const sniffed = 8000 // git calls a file binary if it has a NUL in so many bytes
	// Without the attribute diff, git went by the content.
	byContent, err := g.names("ls-files", "-z", "--full-name", "--", ":(top,attr:!diff)")
	binary = slices.DeleteFunc(binary, func(path string) bool { return isAmong(path, byContent) })
	if err != nil || len(binary) == 0 {
		return err
	}
	place, err := g.Place()
	if err != nil {
		return err
	}
	objects, err := g.Objects(math.MaxInt)
	if err != nil {
		return err
	}
	defer objects.Close()
	read := func(path string) (string, error) {
		if at == Worktree {
			content, err := os.ReadFile(cmp.Or(g.dir, ".") + "/" + place.Up + path)
			return string(content), err
		}
		object := objects.Request(cmp.Or(string(at), ":0") + ":" + path)
		err := object.Wait()
		return object.Content, err
	}
	for _, path := range binary {
		content, err := read(path)
		if err != nil {
			return err
		}
		if content != "" && !strings.Contains(content[:min(len(content), sniffed)], "\x00") {
			var lines []GrepLine
			for text := range strings.Lines(content) {
				lines = append(lines, GrepLine{path, len(lines) + 1, strings.TrimRight(text, "\r\n")})
			}
			visit(lines)
		}
	}
	return nil
}
