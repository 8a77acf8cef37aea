package diff

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// This file is the rule archive-mismatch. A requirement may rightly differ from its archived block: a merge has
// combined the block with other edits, or an open change was synced too. So for each difference the rule redoes
// that work, and reports only a requirement that is not the result.

// An archiving is what a diff archives into one baseline.
type archiving struct {
	*Diff
	path string
	// edit is the diff's comparison of the baseline, or nil.
	edit  *semantic.File
	after *mdspec.Spec
	// deltas is in the order in which they were archived.
	deltas     []*semantic.File
	order      *semantic.ArchiveOrder
	mismatches []semantic.Mismatch
}

// ArchiveMismatches returns the differences between the deltas that a diff archives and their baselines that nothing explains.
func ArchiveMismatches(d *Diff) (found []finding.Finding, err error) {
	c, err := d.Comparison()
	if err != nil {
		return nil, err
	}
	for _, a := range c.archivings {
		if len(a.mismatches) == 0 {
			continue
		}
		before, tracks, err := a.past()
		if err != nil {
			return nil, err
		}
		for _, m := range a.mismatches {
			explained, err := a.explains(m, before, tracks)
			if err != nil {
				return nil, err
			}
			if !explained {
				found = append(found, m.Finding)
			}
		}
	}
	return found, nil
}

// past returns the baseline on the old side, and its history.
func (a archiving) past() (before *mdspec.Spec, tracks []*history.Track, err error) {
	path := a.path
	if before = a.after; a.edit != nil {
		before, path = a.edit.Before, a.edit.PathBefore()
	}
	if before == nil {
		return before, nil, nil
	}
	ends, endsErr := a.Ends()
	path, err = a.Old.RealPath(path)
	if err := cmp.Or(endsErr, err); err != nil {
		return nil, nil, err
	}
	file, err := a.FileHistory.Read(path, ends.Before.Tip())
	if err == nil {
		tracks, err = file.Tracks(before)
	}
	return before, tracks, err
}

// explains reports whether a requirement is what its old version, the archived blocks and at most one open delta make together.
func (a archiving) explains(m semantic.Mismatch, before *mdspec.Spec, tracks []*history.Track) (bool, error) {
	if m.Requirement == "" {
		return false, nil
	}
	track := &history.Track{Name: m.Requirement}
	edit := a.editOf(track.Name)
	if edit != nil && edit.Before != nil {
		track.Name = edit.Before.Name
	}
	if i := slices.IndexFunc(tracks, func(t *history.Track) bool { return !t.Removed && slices.Contains(t.Names(), track.Name) }); i >= 0 {
		track = cmp.Or(history.TrackOf(tracks, track.Name), tracks[i]) // another branch may have renamed it
	}
	name := track.Name
	if edit = a.editOf(name); edit != nil {
		name = edit.Part().Name
	}
	r := replay{
		repo: a.Repo, names: append(track.Names(), name), events: track.Events,
		old: before.Requirement(track.Name), landed: a.after.Requirement(name), edited: edit != nil,
	}
	r.add(r.old)
	r.add(a.order.EditedDirectly(track.Name))
	for _, f := range a.deltas {
		r.apply(f.Path, f.After)
	}
	switch undeclared := m.Path == a.path; {
	case edit == nil:
		return r.matches(), nil
	case r.matches() && (!undeclared || !edit.Renamed):
		return true, nil
	}
	return a.syncsOpenDelta(edit, r)
}

// syncsOpenDelta reports whether an open delta declares an edit of the baseline, and with that completes a replay.
func (a archiving) syncsOpenDelta(edit *semantic.PartDiff, r replay) (bool, error) {
	open, err := source.OpenDeltas(a.New, mdspec.Locate(a.path).Root)
	for _, path := range open {
		if mdspec.Locate(path).Baseline() != a.path {
			continue
		}
		delta, err := a.New.Read(path)
		if err != nil {
			return false, err
		}
		declares := history.Declarations{history.Declare(semantic.ProposalOf(path), a.path, delta.OrEmpty(), true)}.Behind(a.path, edit) != nil
		if synced := r; declares {
			synced.apply(path, delta)
			if r.landed == nil || synced.matches() || r.lastBlock == nil && semantic.LandedAs(synced.lastBlock, r.landed) {
				return true, nil
			}
		}
	}
	return false, err
}

// editOf returns what the diff did to a requirement of the baseline, or nil.
func (a archiving) editOf(name string) *semantic.PartDiff {
	if a.edit == nil {
		return nil
	}
	for i := range a.edit.Changes {
		if d := &a.edit.Changes[i]; d.IsRequirement() && d.Op != semantic.Unchanged && d.HasName(name) {
			return d
		}
	}
	return nil
}
