package citation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file follows the path of a change, open or archived, to the requirements that it declared.

type changeKey struct {
	root, id string
	archived bool
}

// addDelta takes the deltas in order. Of two archived changes with one id, the later delta of a baseline counts.
func (s *search) addDelta(path string, at mdspec.Location) {
	key, baseline := changeKey{at.Root, at.Change, at.Archived}, at.Baseline()
	s.deltas[key] = append(filter(s.deltas[key], func(earlier string) bool { return baselineOf(earlier) != baseline }), path)
	if at.Archived {
		s.archive[baseline] = append(s.archive[baseline], path)
	}
}

// deltasOf returns the deltas that a path means: one of a change, or all. The path of an open change still leads to it once it is archived.
func (s *search) deltasOf(ref pathReference) []string {
	deltas := s.deltas[changeKey{ref.Root, ref.Change, ref.Archived}]
	if deltas == nil {
		deltas = s.deltas[changeKey{ref.Root, ref.Change, true}]
	}
	return filter(deltas, func(path string) bool { return ref.baseline == "" || ref.baseline == baselineOf(path) })
}

// changeOf returns the change that some deltas belong to, with the wanted requirements that they declare.
func (s *search) changeOf(deltas []string) *Change {
	key := strings.Join(deltas, "\x00")
	if s.changes[key] == nil {
		change := &Change{ID: mdspec.Locate(deltas[0]).Change}
		for _, delta := range deltas {
			change.Requirements = append(change.Requirements, s.declaredBy(delta)...)
		}
		slices.SortStableFunc(change.Requirements, func(a, b *Requirement) int { return cmp.Compare(a.Status, b.Status) })
		s.changes[key] = change
	}
	return s.changes[key]
}

// declaredBy returns the wanted requirements that a delta names, whatever later changes renamed them to.
func (s *search) declaredBy(path string) (found []*Requirement) {
	baseline := baselineOf(path)
	if s.wantedSpecs[baseline] == nil {
		return nil
	}
	var renamings []mdspec.Renaming
	if archived := s.archive[baseline]; slices.Contains(archived, path) {
		for _, later := range archived[slices.Index(archived, path)+1:] {
			renamings = append(renamings, s.readDelta(later).Renamed...)
		}
	}
	for _, mention := range s.readDelta(path).Mentions() {
		key := keyOf(mention.Name)
		for _, renaming := range renamings {
			if s.wanted[address{baseline, key}] == nil && keyOf(renaming.From.Name) == key {
				key = keyOf(renaming.To.Name)
			}
		}
		if r := s.wanted[address{baseline, key}]; r != nil && !slices.Contains(found, r) {
			found = append(found, r)
		}
	}
	return found
}

func (s *search) readDelta(path string) mdspec.Delta {
	spec, err := s.tree.Read(path)
	s.err = cmp.Or(s.err, err)
	return spec.OrEmpty().Delta(mdspec.Lenient).Net()
}
