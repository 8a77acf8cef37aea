package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// The file modes that need care.
const (
	ModeAbsent    = "000000"
	ModeSymlink   = "120000"
	ModeSubmodule = "160000"
)

// A Side is one version of a changed file.
type Side struct {
	Path, Mode string
	// ID names the blob. It is all zeros where the content is that of the worktree.
	ID string
}

// Exists reports whether there is a file on this side.
func (s Side) Exists() bool { return s.Mode != ModeAbsent && s.Mode != "" }

// OnDisk reports whether the content is to be read from the worktree.
func (s Side) OnDisk() bool { return strings.Trim(s.ID, "0") == "" }

// A Change is one record of git's raw diff format.
type Change struct {
	Old, New Side
	// Others holds, for a merge, the file in each parent but the first.
	Others   []Side
	Unmerged bool
}

var errCutShort = errors.New("git's output ends in the middle of a record")

// A fieldReader reads fields that end in NUL, and remembers its first error.
type fieldReader struct {
	in  *bufio.Reader
	err error
}

// first returns the field that opens a record, or false at the end of the input.
func (r *fieldReader) first() (string, bool) {
	if _, err := r.in.Peek(1); r.err != nil || errors.Is(err, io.EOF) {
		return "", false
	}
	return strings.TrimLeft(r.next(), "\n"), r.err == nil
}

func (r *fieldReader) next() string {
	field, err := r.in.ReadString(0)
	if err != nil {
		r.err = errCutShort
	}
	return strings.TrimSuffix(field, "\x00")
}

func (r *fieldReader) reject(field string) {
	if r.err == nil {
		r.err = fmt.Errorf("cannot read git's output at %.60q", field)
	}
}

// change reads the record that starts with header: a colon for each parent,
// then every side's mode, every side's id and the status.
func (r *fieldReader) change(header string) Change {
	words := slices.AppendSeq(make([]string, 0, 8), strings.SplitSeq(strings.TrimLeft(header, ":"), " "))
	sides := len(header) - len(strings.TrimLeft(header, ":")) + 1
	if sides < 2 || len(words) != 2*sides+1 || words[2*sides] == "" {
		r.reject(header)
		return Change{}
	}
	path, status := r.next(), words[2*sides]
	side := func(i int) Side { return Side{Path: path, Mode: words[i], ID: words[sides+i]} }
	c := Change{Old: side(0), New: side(sides - 1), Unmerged: status == "U"}
	if c.Unmerged {
		c.Old.Mode, c.New.Mode = ModeAbsent, ModeAbsent // it has no one version
	}
	for i := 1; i < sides-1; i++ {
		c.Others = append(c.Others, side(i))
	}
	if sides == 2 && (status[0] == 'R' || status[0] == 'C') {
		c.New.Path = r.next()
	}
	if sides == 2 && status[0] == 'C' {
		c.Old = Side{Path: c.New.Path, Mode: ModeAbsent}
	}
	return c
}

// readChanges reads a whole diff. A path in conflict may come twice, and is then listed once.
func readChanges(in *bufio.Reader) ([]Change, error) {
	r := fieldReader{in: in}
	var changes []Change
	for header, ok := r.first(); ok; header, ok = r.first() {
		c := r.change(header)
		if last := len(changes) - 1; last >= 0 && changes[last].Unmerged && changes[last].New.Path == c.New.Path {
			c.Unmerged, changes = true, changes[:last]
		}
		changes = append(changes, c)
	}
	return changes, r.err
}

// rawFormat makes diff and log print complete records and nothing else.
var rawFormat = []string{"--raw", "-z", "--no-abbrev", "--no-relative", "--no-color", "--no-ext-diff"}
