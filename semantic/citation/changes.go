package citation

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file follows the path of a change, open or archived, to the requirements that it declared.

// deltasOf returns the deltas that a path means: one of a change, or all.
// Where an id was used twice, the open change counts, or else the last one archived.
func (f *finder) deltasOf(ref pathReference) []string {
	deltas := f.deltasByChange[changeID{ref.Root, ref.Change}]
	isOpen := func(path string) bool { return !mdspec.Locate(path).Archived }
	wantsOpen := !ref.Archived && slices.ContainsFunc(deltas, isOpen)
	byBaseline := map[string]string{}
	for _, path := range deltas {
		if baseline := baselineOf(path); isOpen(path) == wantsOpen && (ref.baseline == "" || ref.baseline == baseline) {
			byBaseline[baseline] = path
		}
	}
	return slices.DeleteFunc(slices.Clone(deltas), func(path string) bool { return byBaseline[baselineOf(path)] != path })
}

// declaredBy returns the requirements that a delta names and that are looked for, whatever later changes renamed them to.
func (f *finder) declaredBy(path string) []*Requirement {
	baseline := baselineOf(path)
	found, known := f.declared[path]
	if known || f.specsWanted[baseline] == nil {
		return found
	}
	var renamings []mdspec.Renaming
	if archived := f.archiveByBaseline[baseline]; slices.Contains(archived, path) {
		for _, later := range archived[slices.Index(archived, path)+1:] {
			renamings = append(renamings, f.delta(later).Renamed...)
		}
	}
	for _, mention := range f.delta(path).Mentions() {
		key := keyOf(mention.Name)
		for _, renaming := range renamings {
			if f.wanted[address{baseline, key}] == nil && keyOf(renaming.From.Name) == key {
				key = keyOf(renaming.To.Name)
			}
		}
		if r := f.wanted[address{baseline, key}]; r != nil {
			found = append(found, r)
		}
	}
	f.declared[path] = found
	return found
}

// delta returns the operations in a file. A failure to read it is kept for Find to return.
func (f *finder) delta(path string) mdspec.Delta {
	spec, err := f.read(path)
	if err != nil {
		f.err = err
	}
	return spec.Delta(mdspec.Lenient)
}
