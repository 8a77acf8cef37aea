package review

import (
	"maps"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// reconcileArchives relates the deltas that the diff archives to the edits of their baselines.
func (r *reportInProgress) reconcileArchives() error {
	if r.newTree == nil {
		return nil
	}
	byPath := map[string]*semantic.File{}
	archived := map[string][]*semantic.File{} // by baseline
	for _, f := range r.report.Files {
		byPath[f.Path] = f
		if entersArchive(f) {
			archived[f.Baseline()] = append(archived[f.Baseline()], f)
		}
	}
	baselines := slices.Sorted(maps.Keys(archived))
	orders, err := r.readArchiveOrders(baselines)
	if err != nil {
		return err
	}
	for _, path := range baselines {
		baseline, err := r.baselineAfter(path, byPath[path])
		if err != nil {
			return err
		}
		for _, mismatch := range semantic.ReconcileArchive(baseline, byPath[path], archived[path], *orders[path]) {
			f := byPath[mismatch.Path]
			f.Findings = append(f.Findings, mismatch)
		}
	}
	return nil
}

// entersArchive reports whether a file is a delta that the diff adds to the archive, or moves there.
func entersArchive(f *semantic.File) bool {
	arrives := f.Before == nil || f.OldPath != "" && !mdspec.Locate(f.OldPath).Archived
	return f.Archived && !f.Misplaced && !f.After.Empty() && arrives
}

// baselineAfter returns a baseline as the diff leaves it. Its File is nil if the diff does not edit it.
func (r *reportInProgress) baselineAfter(path string, f *semantic.File) (*mdspec.Spec, error) {
	if f != nil {
		return f.After, nil
	}
	return r.readNew(path)
}

// An archiveMove is a commit's move of an open delta into the archive.
type archiveMove struct {
	// parent is the commit before the move, and openPath where the delta was then.
	parent   git.Endpoint
	openPath string
}

// readArchiveOrders reads, from the commits of a range, what happened to some baselines. It fills in archiveMoves too.
func (r *reportInProgress) readArchiveOrders(baselines []string) (map[string]*semantic.ArchiveOrder, error) {
	orders := map[string]*semantic.ArchiveOrder{}
	paths := slices.Clone(baselines)
	for _, path := range baselines {
		orders[path] = new(semantic.ArchiveOrder)
		paths = append(paths, mdspec.Locate(path).Root+"/changes")
	}
	if r.commitsBetween == nil || len(baselines) == 0 {
		return orders, nil
	}
	slices.Sort(paths)
	commits, err := r.commitsBetween(slices.Compact(paths))
	if err != nil {
		return nil, err
	}
	r.archiveMoves = map[string]archiveMove{}
	for i, commit := range commits {
		err := r.addToOrders(orders, i+1, commit)
		if err != nil {
			return nil, err
		}
	}
	return orders, nil
}

// addToOrders records one commit. What a merge commit wrote is no direct edit, since that is where a step gets lost.
func (r *reportInProgress) addToOrders(orders map[string]*semantic.ArchiveOrder, position int, commit *git.Commit) error {
	records, _ := source.SpecRecords(commit.Records)
	archivesFor := map[string]bool{} // by baseline
	for _, record := range records {
		at, wasOpen := mdspec.Locate(record.New.Path), source.IsOpenDelta(record.Old.Path)
		if order := orders[at.Baseline()]; order != nil && at.Archived && record.New.Exists() && (wasOpen || !record.Old.Exists()) {
			order.AddArchive(position, record.New.Path)
			archivesFor[at.Baseline()] = true
			r.archiveMoves[record.New.Path] = archiveMove{git.Endpoint(commit.ID + "^"), record.Old.Path}
		}
	}
	for _, record := range records {
		order := orders[record.New.Path]
		if order == nil || archivesFor[record.New.Path] || len(record.Others) > 0 {
			continue
		}
		versions, err := loadAll([]source.Loader{r.repo.Side(record.Old), r.repo.Side(record.New)})
		if err != nil {
			return err
		}
		order.AddDirectEdit(position, versions[0], versions[1])
	}
	return nil
}
