package git

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Commit is one entry of git log, with the files that it changed.
type Commit struct {
	ID            string
	Author, Email string
	// Date is when it was authored.
	Date    time.Time
	Subject string
	Records []Record
}

// ErrStop ends a Log without an error when its visit returns it.
var ErrStop = errors.New("stop")

const commitMark = "\x01"

var logFormat = []string{
	"--format=%x01%H%x00%aN%x00%aE%x00%aI%x00%s", "--root", "--no-show-signature", "--no-notes", "--encoding=UTF-8",
}

// Log calls visit with each commit as soon as git has printed it. A merge lists
// the files that differ from all its parents or, under --first-parent, from that one.
func (g Git) Log(a Args, visit func(*Commit) error) error {
	merges := "--diff-merges=combined"
	if a.Has("--first-parent") {
		merges = "--diff-merges=first-parent"
	}
	err := g.stream(func(in *bufio.Reader) error { return readLog(in, visit) },
		slices.Concat([]string{"log", merges}, a.following(), rawFormat, logFormat, a.words())...)
	if errors.Is(err, ErrStop) {
		return nil
	}
	return err
}

// following turns the setting log.follow off. It takes one plain path, and would otherwise apply to ours.
func (a Args) following() []string {
	if a.Has("--follow") {
		return nil
	}
	return []string{"--no-follow"}
}

func readLog(in *bufio.Reader, visit func(*Commit) error) error {
	r := fieldReader{in: in}
	var c *Commit
	for field, ok := r.first(); ok; field, ok = r.first() {
		id, starts := strings.CutPrefix(field, commitMark)
		switch {
		case field == "": // a merge's header ends in two NULs
		case starts:
			if c != nil {
				if err := visit(c); err != nil {
					return err
				}
			}
			c = &Commit{ID: id, Author: r.next(), Email: r.next()}
			c.Date, _ = time.Parse(time.RFC3339, r.next()) // a damaged date stays zero
			c.Subject = r.next()
		case c == nil:
			r.reject(field)
		default:
			c.Records = append(c.Records, r.record(field))
		}
	}
	if r.err != nil || c == nil {
		return r.err
	}
	return visit(c)
}

// Paging is the part of git log's options that cuts and orders the list.
type Paging struct {
	Skip, Count int
	Reverse     bool
}

// Cuts reports whether the paging leaves any commit out.
func (p Paging) Cuts() bool { return p.Skip > 0 || p.Count < math.MaxInt }

// WithoutPaging takes the paging out of git log's arguments, for a caller that has a filter of its own to apply first.
func (a Args) WithoutPaging() (rest Args, p Paging, err error) {
	p.Count, p.Reverse = math.MaxInt, a.Has("--reverse")
	number := func(flag, prefix string, into *int) bool {
		digits, ok := strings.CutPrefix(flag, prefix)
		if n, bad := strconv.ParseUint(digits, 10, 31); ok && bad != nil {
			err = fmt.Errorf("%s needs a number", flag)
		} else if ok {
			*into = int(n)
		}
		return ok
	}
	a.Flags = slices.DeleteFunc(slices.Clone(a.Flags), func(flag string) bool {
		return flag == "--reverse" || flag == "--follow" || number(flag, "--skip=", &p.Skip) ||
			number(flag, "--max-count=", &p.Count) || number(flag, "-n", &p.Count) || isCount(flag) && number(flag, "-", &p.Count)
	})
	return a, p, err
}

// WholeHistory returns arguments for all that leads to the tips of a log, with none of its filters and paths.
func (g Git) WholeHistory(a Args) (Args, error) {
	refs := slices.DeleteFunc(slices.Clone(a.Flags), func(flag string) bool {
		name, _, _ := strings.Cut(flag, "=")
		return !slices.Contains([]string{"--all", "--branches", "--tags", "--remotes", "--glob", "--exclude"}, name)
	})
	tips, _, err := g.Resolve(append(refs, a.Revisions...))
	whole := Args{Flags: []string{"--date-order"}, Revisions: tips}
	if a.Has("--first-parent") {
		whole = whole.With("--first-parent")
	}
	return whole, err
}

// FetchBlobs has a partial clone fetch, in one request, those of some blobs that it lacks. Git does that before it packs them.
func (g Git) FetchBlobs(ids []string) error {
	p, err := g.command("pack-objects", "--stdout", "--quiet", "--window=0", "--compression=0")
	if err != nil {
		return err
	}
	p.cmd.Stdin = strings.NewReader(strings.Join(ids, "\n") + "\n")
	return p.explain(p.cmd.Run())
}
