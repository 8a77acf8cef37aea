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
	ModeFile      = "100644"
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

// A Record is one line of git's raw diff format: what happened to one file.
type Record struct {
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

// record reads the record that starts with header: a colon for each parent,
// then every side's mode, every side's id and the status.
func (r *fieldReader) record(header string) Record {
	words := slices.AppendSeq(make([]string, 0, 8), strings.SplitSeq(strings.TrimLeft(header, ":"), " "))
	sides := len(header) - len(strings.TrimLeft(header, ":")) + 1
	if sides < 2 || len(words) != 2*sides+1 || words[2*sides] == "" {
		r.reject(header)
		return Record{}
	}
	path, status := r.next(), words[2*sides]
	side := func(i int) Side { return Side{Path: path, Mode: words[i], ID: words[sides+i]} }
	c := Record{Old: side(0), New: side(sides - 1), Unmerged: status == "U"}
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

// readRecords reads a whole diff. A path in conflict may come twice, and is then listed once.
func readRecords(in *bufio.Reader) ([]Record, error) {
	r := fieldReader{in: in}
	var records []Record
	for header, ok := r.first(); ok; header, ok = r.first() {
		c := r.record(header)
		if last := len(records) - 1; last >= 0 && records[last].Unmerged && records[last].New.Path == c.New.Path {
			c.Unmerged, records = true, records[:last]
		}
		records = append(records, c)
	}
	return records, r.err
}

// rawFormat makes diff and log print complete records and nothing else.
var rawFormat = []string{"--raw", "-z", "--no-abbrev", "--no-relative", "--no-color", "--no-ext-diff"}
