package git

import (
	"bufio"
	"os"
	"slices"
	"strings"
)

// Diff lists what git diff would compare.
func (g Git) Diff(a Args) (records []Record, err error) {
	err = g.stream(func(in *bufio.Reader) (err error) {
		records, err = readRecords(in)
		return err
	}, slices.Concat([]string{"diff"}, rawFormat, a.words())...)
	return records, err
}

// ImpliesNoIndex reports whether the arguments are two files that git diff would
// compare with each other, because there is no repository or one lies outside it.
func (g Git) ImpliesNoIndex(a Args) bool {
	names := slices.Concat(a.Revisions, a.Paths)
	isMissing := func(name string) bool {
		_, err := os.Lstat(name)
		return err != nil && !IsNullFile(name)
	}
	if len(names) != 2 || !a.Mixed && len(a.Revisions) > 0 || slices.ContainsFunc(names, isMissing) {
		return false
	}
	// This fails in just those two cases, and prints no file.
	_, err := g.output(append([]string{"ls-files", "--unmerged", "--"}, names...)...)
	return err != nil
}

// Prefetch has a partial clone fetch all the blobs of a diff at once. Reading them would fetch one at a time.
func (g Git) Prefetch(a Args) error {
	_, err := g.output(append([]string{"diff", "--shortstat", "--no-ext-diff", "--no-textconv"}, a.words()...)...)
	return err
}

// An Endpoint is one end of a diff: the id of a commit or tree, the index or the worktree.
type Endpoint string

// The endpoints that are no revision.
const (
	Index    Endpoint = ""
	Worktree Endpoint = "worktree"
)

// Tip returns the revision whose history leads to the endpoint.
func (e Endpoint) Tip() Endpoint {
	if e == Index || e == Worktree {
		return "HEAD"
	}
	return e
}

// Endpoints returns what a diff with these separated arguments compares, old side first.
func (g Git) Endpoints(a Args) (old, fresh Endpoint, err error) {
	included, excluded, err := g.Resolve(a.Revisions)
	old, fresh = Index, Worktree
	if a.Has("--cached") {
		old, fresh = "HEAD", Index
	}
	switch {
	case len(included) == 0:
	case len(excluded) > 0:
		old, fresh = Endpoint(excluded[0]), Endpoint(included[0])
	case len(included) == 2:
		old, fresh = Endpoint(included[0]), Endpoint(included[1])
	case len(included) > 2: // a merge, then its parents
		old, fresh = Endpoint(included[1]), Endpoint(included[0])
	default:
		old = Endpoint(included[0])
	}
	if a.Has("--merge-base") && err == nil {
		old, err = g.MergeBase(old, fresh.Tip())
	}
	if a.Has("-R") {
		old, fresh = fresh, old
	}
	return old, fresh, err
}

// Resolve returns the ids that revision arguments include and exclude.
func (g Git) Resolve(revisions []string) (included, excluded []string, err error) {
	if len(revisions) == 0 {
		return nil, nil, nil
	}
	out, err := g.output(slices.Concat([]string{"rev-parse", "--revs-only"}, revisions, []string{"--"})...)
	for id := range strings.FieldsSeq(out) {
		if id[0] == '^' {
			excluded = append(excluded, id[1:])
		} else if id[0] != '-' {
			included = append(included, id)
		}
	}
	return included, excluded, err
}
