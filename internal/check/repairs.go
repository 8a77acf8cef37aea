package check

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/filehistory"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
	"github.com/git-specdiff/git-specdiff/semantic/repair"
)

// advise gives the findings of a report the advice and the repairs that the rest of the project tells. It runs after the rules,
// since the repair of one finding depends on the others: a stale block is merged, and not padded.
func advise(d *diff.Diff, report *semantic.Report, onChanges []result) error {
	return parallel.For(len(report.Files), func(i int) error {
		f, project := report.Files[i], &surroundings{Diff: d}
		if slices.ContainsFunc(onChanges, func(x result) bool { return x.Rule == alreadyArchived && x.change == changeOf(f.Location) }) {
			adviseDeletion(f)
		} else if d.Has(diff.Project) && d.WantsAllOn(f.Path) && (d.Has(diff.Disk) || f.Kind.IsApplied()) { // a baseline gets only repairs
			repair.Advise(project, f)
		}
		for j, found := range f.Findings {
			if !d.Has(diff.Disk) { // fix works on the disk, and a diff does not judge every delta for staleness
				f.Findings[j].Repair = nil
			} else if found.Repair != nil {
				project.fillIn(found.Repair)
			}
		}
		return project.err
	})
}

// renamedCapabilities warns of each delta that would bring back a capability under its old name.
func renamedCapabilities(d *diff.Diff) (found []finding.Finding, _ error) {
	c, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	project := &surroundings{Diff: d}
	for _, f := range c.Files {
		if d.WantsAllOn(f.Path) {
			found = append(found, repair.RenamedCapability(project, f)...)
		}
	}
	return found, project.err
}

// surroundings is the [repair.Project] of a diff's new side. It keeps the first error.
type surroundings struct {
	*diff.Diff
	err error
	// tracks is the history of one baseline, as only the findings of one file ask for that.
	tracks []*history.Track
}

func (s *surroundings) note(err error) { s.err = cmp.Or(s.err, err) }

func (s *surroundings) fillIn(r *finding.Repair) {
	for ; r != nil; r = r.AsWritten {
		for i, edit := range r.Edits {
			r.Edits[i].File = s.Read(edit.Path)
		}
	}
}

func (s *surroundings) Read(path string) *mdspec.Spec {
	spec, _ := s.New.Read(path) // another file that cannot be read is for its own review to report
	return spec
}

func (s *surroundings) Baselines(root string) []string {
	paths, err := source.Baselines(s.New, root)
	s.note(err)
	return paths
}

func (s *surroundings) OpenDeltas(at mdspec.Location) []delta.Open {
	deltas, err := s.OpenDeltasFor(at)
	s.note(err)
	return deltas
}

// tip returns the commit that leads to the new side, or "" if there is none.
func (s *surroundings) tip() git.Endpoint {
	if !s.Has(diff.History) {
		return ""
	}
	ends, err := s.Ends()
	if err != nil { // there is no repository
		return ""
	}
	id, err := s.Repo.CommitID(ends.After.Tip())
	s.note(err)
	return git.Endpoint(id)
}

func (s *surroundings) HasHistory() bool {
	if s.tip() == "" {
		return false
	}
	place, err := s.Repo.Place()
	return err == nil && !place.Shallow
}

// history returns the commits that edited a file, or nil.
func (s *surroundings) history(path string) (file *filehistory.File) {
	if tip := s.tip(); tip != "" {
		path, err := s.Repo.Snapshot(tip).RealPath(path)
		if err == nil {
			file, err = s.FileHistory.Read(path, tip)
		}
		s.note(err)
	}
	return file
}

func (s *surroundings) Tracks(baseline string) []*history.Track {
	if s.tracks != nil {
		return s.tracks
	}
	if file := s.history(baseline); file != nil {
		tracks, err := file.Tracks(s.Read(baseline))
		s.tracks = tracks
		s.note(err)
	}
	return s.tracks
}

func (s *surroundings) LastVersion(baseline string) *mdspec.Spec {
	tip := s.tip()
	if tip == "" {
		return nil
	}
	spec, err := s.FileHistory.LastVersion(baseline, tip)
	s.note(err)
	return spec
}

func (s *surroundings) FirstSeen(delta string) *mdspec.Spec {
	file := s.history(delta)
	if file == nil {
		return nil
	}
	commits, _, err := file.Versions()
	if s.note(err); len(commits) == 0 {
		return nil
	}
	spec, err := s.Repo.Snapshot(git.Endpoint(commits[len(commits)-1].ID)).Read(mdspec.Locate(delta).Baseline())
	s.note(err)
	return spec
}
