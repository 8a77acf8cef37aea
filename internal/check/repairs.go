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
		} else if d.Has(diff.Project) {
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
		found = append(found, repair.RenamedCapability(project, f)...)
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

// keep returns a function that notes an error, and passes on the value that came with it.
func keep[T any](s *surroundings) func(T, error) T {
	return func(value T, err error) T {
		s.err = cmp.Or(s.err, err)
		return value
	}
}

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
	return keep[[]string](s)(source.Baselines(s.New, root))
}

func (s *surroundings) OpenDeltas(at mdspec.Location) []delta.Open {
	return keep[[]delta.Open](s)(s.OpenDeltasFor(at))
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
	return git.Endpoint(keep[string](s)(s.Repo.CommitID(ends.After.Tip())))
}

func (s *surroundings) HasHistory() bool {
	place, _ := s.Repo.Place() // without a repository there is no tip
	return s.tip() != "" && !place.Shallow
}

// history returns the commits that edited a file, or nil.
func (s *surroundings) history(path string) *filehistory.File {
	tip := s.tip()
	if tip == "" {
		return nil
	}
	file, err := s.FileHistory.Read(keep[string](s)(s.Repo.Snapshot(tip).RealPath(path)), tip)
	if s.err = cmp.Or(s.err, err); err != nil {
		return nil
	}
	return file
}

func (s *surroundings) Tracks(baseline string) []*history.Track {
	if s.tracks == nil {
		if file := s.history(baseline); file != nil {
			s.tracks = keep[[]*history.Track](s)(file.Tracks(s.Read(baseline)))
		}
	}
	return s.tracks
}

func (s *surroundings) LastVersion(baseline string) *mdspec.Spec {
	if tip := s.tip(); tip != "" {
		return keep[*mdspec.Spec](s)(s.FileHistory.LastVersion(baseline, tip))
	}
	return nil
}

func (s *surroundings) FirstSeen(delta string) *mdspec.Spec {
	file := s.history(delta)
	if file == nil {
		return nil
	}
	commits, _, err := file.Versions()
	if s.err = cmp.Or(s.err, err); len(commits) == 0 {
		return nil
	}
	return keep[*mdspec.Spec](s)(s.Repo.Snapshot(git.Endpoint(commits[len(commits)-1].ID)).Read(mdspec.Locate(delta).Baseline()))
}
