package history

import (
	"fmt"
	"slices"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A discardFinder finds the work that the merges of one log threw away. Git shows none of it: a
// merge that keeps one side's file as it is has no diff. It starts git only if there is a merge.
type discardFinder struct {
	repo  *source.Repo
	opts  semantic.Options
	graph func() (*git.Graph, error)
	trees *git.TreeDiffs
}

func newDiscardFinder(differ *diff.Differ, log git.Args) *discardFinder {
	repo := differ.Repo
	graph := sync.OnceValues(func() (*git.Graph, error) {
		whole, err := repo.Git.WholeHistory(log)
		if err != nil {
			return nil, err
		}
		return repo.Git.Graph(whole.Revisions)
	})
	return &discardFinder{repo, differ.Options, graph, repo.Git.TreeDiffs(differ.WithRenameOption(git.Args{Paths: log.Paths}).With("-M"))}
}

func (d *discardFinder) close() { d.trees.Close() }

// mayBeMerge is true of each merge in a log that is limited to paths. Any other commit lists a file, against one parent.
func mayBeMerge(commit *git.Commit) bool {
	return len(commit.Records) == 0 || len(commit.Records[0].Others) > 0
}

// addTo adds to the report of a merge a File for each baseline of which it discarded something.
func (d *discardFinder) addTo(report *semantic.Report) error {
	graph, err := d.graph()
	if err != nil {
		return err
	}
	merge := report.Commit.ID
	for _, parent := range graph.Parents(merge) {
		bases := graph.MergeBases(merge, parent)
		if len(bases) == 0 {
			continue
		}
		// These are the files that the parent's branch edited, and that the merge did not take as they were.
		records, err := d.trees.Diff(parent, append([]string{merge}, bases...)...)
		if err != nil {
			return err
		}
		for _, record := range records {
			f, err := d.discardedIn(record, report.Files)
			if err != nil {
				return err
			} else if f != nil {
				f.Notes = append(f.Notes, fmt.Sprintf("this merge discarded the work of its parent %.8s", parent))
				report.Files = append(report.Files, f)
			}
		}
	}
	return nil
}

// discardedIn returns what a merge discarded of one file, less what is shown already, or nil.
// The record's new side is the parent's, its old side the merge's, and the others are those of the merge bases.
func (d *discardFinder) discardedIn(record git.Record, shown []*semantic.File) (*semantic.File, error) {
	path := record.New.Path
	if !mdspec.IsSpec(path) || mdspec.Locate(path).Change != "" || record.New.Mode == git.ModeSubmodule {
		return nil, nil
	}
	var loaders []source.Loader
	for _, side := range append([]git.Side{record.New, record.Old}, record.Others...) {
		loaders = append(loaders, d.repo.Side(side))
	}
	versions, err := source.LoadAll(loaders...)
	if err != nil {
		return nil, err
	}
	f := semantic.Compare(path, versions[0], versions[1], d.opts)
	if !f.KeepDiscarded(versions[2:]...) || !f.Narrow(func(diff *semantic.PartDiff) bool { return !showsEdit(shown, path, diff.Part().Name) }) {
		return nil, nil
	}
	return f, nil
}

// showsEdit reports whether some files have an edit of a requirement in the baseline at a path.
func showsEdit(files []*semantic.File, path, name string) bool {
	return slices.ContainsFunc(files, func(f *semantic.File) bool {
		return f.Path == path && slices.ContainsFunc(f.Changes, func(d semantic.PartDiff) bool { return d.Op != semantic.Unchanged && d.HasName(name) })
	})
}
