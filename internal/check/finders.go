package check

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A finder is the function of a rule. Its type says what it is called with. A finding that it leaves
// without a rule gets that of its entry. If an input turns out to be missing, it returns a [diff.Unavailable].
type finder interface {
	find(d *diff.Diff) ([]result, error)
}

// A result is a finding, with the change that it concerns as a whole, if any.
type result struct {
	finding.Finding
	change changeID
}

type changeID struct{ root, name string }

func changeOf(at mdspec.Location) changeID { return changeID{at.Root, at.Change} }

func results(findings []finding.Finding, change changeID) []result {
	all := make([]result, len(findings))
	for i, f := range findings {
		all[i] = result{f, change}
	}
	return all
}

// byComparing marks a rule whose findings come out of the comparison itself, in package semantic.
var byComparing = wholeDiff(nil)

// A wholeDiff is called once, and may start before the files are compared. Each finding has the path of one of them.
type wholeDiff func(*diff.Diff) ([]finding.Finding, error)

func (find wholeDiff) find(d *diff.Diff) ([]result, error) {
	if find == nil {
		return nil, nil
	}
	found, err := find(d)
	return results(found, changeID{}), err
}

// A wholeArchive is called once. Each finding has the path of a file in an archived change, and is on that change.
type wholeArchive func(*diff.Diff) ([]finding.Finding, error)

func (find wholeArchive) find(d *diff.Diff) ([]result, error) {
	all, err := wholeDiff(find).find(d)
	for i := range all {
		all[i].change = changeOf(mdspec.Locate(all[i].Path))
	}
	return all, err
}

// A file is the comparison of one file.
type file struct {
	*semantic.File
	// inMergeCommit reports that the file has old versions in other parents too.
	inMergeCommit bool
}

// An eachFile is called with each file. Its findings are on that file.
type eachFile func(*diff.Diff, file) []finding.Finding

func (find eachFile) find(d *diff.Diff) ([]result, error) {
	c, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	found := make([][]result, len(c.Files))
	err = parallel.For(len(c.Files), func(i int) error {
		found[i] = results(find(d, file{c.Files[i], len(d.Pairs[i].OtherParents) > 0}), changeID{})
		for j := range found[i] {
			found[i][j].Path = c.Files[i].Path
		}
		return nil
	})
	return slices.Concat(found...), err
}

// An eachChange is called with each open change that the scope judges as a whole, or else that the diff adds a delta to.
// Its findings are on that change, and each has a path.
type eachChange func(changeFolder) ([]finding.Finding, error)

func (find eachChange) find(d *diff.Diff) ([]result, error) {
	changes, err := judgedChanges(d)
	if err != nil {
		return nil, err
	}
	found := make([][]result, len(changes))
	err = parallel.For(len(changes), func(i int) error {
		folder, err := readChangeFolder(d.Scope, changes[i])
		if err != nil {
			return err
		}
		findings, err := find(folder)
		found[i] = results(findings, changes[i])
		return err
	})
	return slices.Concat(found...), err
}

func judgedChanges(d *diff.Diff) (changes []changeID, err error) {
	if d.Has(diff.OldFaults) {
		for _, name := range d.Changes {
			changes = append(changes, changeID{d.Folder.Root, name})
		}
		return changes, nil
	}
	c, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	for _, f := range c.Files {
		if id := changeOf(f.Location); f.Kind == semantic.DeltaPreview && !slices.Contains(changes, id) {
			changes = append(changes, id)
		}
	}
	return changes, nil
}
