package diff

import (
	"maps"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// reconcileArchives relates the deltas that the diff archives to the edits of their baselines.
func (d *Diff) reconcileArchives(c *Comparison) error {
	byPath := map[string]*semantic.File{}
	archived := map[string][]*semantic.File{} // by baseline
	for _, f := range c.Files {
		byPath[f.Path] = f
		if entersArchive(f) {
			archived[f.Baseline()] = append(archived[f.Baseline()], f)
		}
	}
	baselines := slices.Sorted(maps.Keys(archived))
	orders, err := d.readArchiveOrders(c, baselines)
	if err != nil {
		return err
	}
	for _, path := range baselines {
		baseline, err := d.baselineAfter(path, byPath[path])
		if err != nil {
			return err
		}
		a := archiving{Diff: d, path: path, edit: byPath[path], after: baseline, order: orders[path], deltas: orders[path].Sorted(archived[path])}
		a.mismatches = semantic.ReconcileArchive(baseline, a.edit, a.deltas, *a.order)
		c.archivings = append(c.archivings, a)
	}
	return nil
}

// entersArchive reports whether a file is a delta that the diff adds to the archive, or moves there.
func entersArchive(f *semantic.File) bool {
	arrives := f.Before == nil || f.OldPath != "" && !mdspec.Locate(f.OldPath).Archived
	return f.Archived && !f.Misplaced && !f.After.Empty() && arrives
}

// baselineAfter returns a baseline as the diff leaves it. Its File is nil if the diff does not edit it.
func (d *Diff) baselineAfter(path string, f *semantic.File) (*mdspec.Spec, error) {
	if f != nil {
		return f.After, nil
	}
	return d.New.Read(path)
}

// An ArchiveMove is a commit's move of an open delta into the archive.
type ArchiveMove struct {
	// Parent is the commit before the move, and OpenPath where the delta was then.
	Parent   git.Endpoint
	OpenPath string
}

// readArchiveOrders reads, from the commits of a range, what happened to some baselines. It fills in ArchiveMoves too.
func (d *Diff) readArchiveOrders(c *Comparison, baselines []string) (map[string]*semantic.ArchiveOrder, error) {
	orders := map[string]*semantic.ArchiveOrder{}
	paths := slices.Clone(baselines)
	for _, path := range baselines {
		orders[path] = new(semantic.ArchiveOrder)
		paths = append(paths, mdspec.Locate(path).Root+"/changes")
	}
	if !d.Has(History) || d.OneCommit || len(baselines) == 0 {
		return orders, nil
	}
	slices.Sort(paths)
	commits, err := d.commitsBetween(slices.Compact(paths))
	if err != nil {
		return nil, err
	}
	c.ArchiveMoves = map[string]ArchiveMove{}
	for i, commit := range commits {
		err := d.addToOrders(c, orders, i+1, commit)
		if err != nil {
			return nil, err
		}
	}
	return orders, nil
}

// addToOrders records one commit. What a merge commit wrote is no direct edit, since that is where a step gets lost.
func (d *Diff) addToOrders(c *Comparison, orders map[string]*semantic.ArchiveOrder, position int, commit *git.Commit) error {
	records, _ := source.SpecRecords(commit.Records)
	archivesFor := map[string]bool{} // by baseline
	for _, record := range records {
		at, wasOpen := mdspec.Locate(record.New.Path), source.IsOpenDelta(record.Old.Path)
		if order := orders[at.Baseline()]; order != nil && at.Archived && record.New.Exists() && (wasOpen || !record.Old.Exists()) {
			order.AddArchive(position, record.New.Path)
			archivesFor[at.Baseline()] = true
			c.ArchiveMoves[record.New.Path] = ArchiveMove{git.Endpoint(commit.ID + "^"), record.Old.Path}
		}
	}
	for _, record := range records {
		order := orders[record.New.Path]
		if order == nil || archivesFor[record.New.Path] || len(record.Others) > 0 {
			continue
		}
		versions, err := source.LoadAll(d.Repo.Side(record.Old), d.Repo.Side(record.New))
		if err != nil {
			return err
		}
		order.AddDirectEdit(position, versions[0], versions[1])
	}
	return nil
}

// commitsBetween lists the commits between the two ends that edited some paths, oldest first.
func (d *Diff) commitsBetween(paths []string) (commits []*git.Commit, err error) {
	ends, err := d.Ends()
	oldTip, newTip := ends.Before.Tip(), ends.After.Tip()
	if err != nil || oldTip == newTip || d.Repo.Git.HasNoCommit() {
		return nil, err
	}
	args := git.Args{Flags: []string{"-M", "--date-order", "--reverse"}, Revisions: []string{string(newTip), "^" + string(oldTip)}, Paths: git.Exactly(paths...)}
	err = d.Repo.Git.Log(args, func(commit *git.Commit) error {
		commits = append(commits, commit)
		return nil
	})
	return commits, err
}
