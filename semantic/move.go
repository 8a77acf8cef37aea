package semantic

import "github.com/git-specdiff/git-specdiff/mdspec"

// FindMoves turns a requirement that one baseline lost and another gained into
// a move. The file that it left names where it went, and the one that it
// entered has its edits.
func FindMoves(files []*File, opts Options) {
	left, entered := requirementsThat(Removed, files), requirementsThat(Added, files)
	if len(left.parts) == 0 || len(entered.parts) == 0 || len(files) < 2 {
		return
	}
	accept := func(e evidence) bool { return e.showsMove() && (e.sameName || !opts.NoRenames) }
	for _, p := range similarPairs(left.parts, entered.parts, nil, accept) {
		from, to := left.files[p.old], entered.files[p.fresh]
		if from == to {
			continue
		}
		gone, come := left.changes[p.old], entered.changes[p.fresh]
		*come = comparer{Options: opts}.pair(gone.Before, come.After)
		come.Op, come.MovedFrom = Modified, from.pathBefore()
		*gone = Change{Op: MovedAway, Before: gone.Before, After: come.After, Line: gone.Line, MovedTo: to.Path}
	}
}

func (f *File) pathBefore() string {
	if f.OldPath != "" {
		return f.OldPath
	}
	return f.Path
}

// placed is a list of requirements, each with its change and its file.
type placed struct {
	parts   []*mdspec.Part
	changes []*Change
	files   []*File
}

func requirementsThat(op Op, files []*File) placed {
	var p placed
	for _, f := range files {
		for i := range f.Changes {
			if c := &f.Changes[i]; c.Op == op && c.IsRequirement() && !f.Declared && f.Merge == nil {
				p.parts, p.changes, p.files = append(p.parts, c.Part()), append(p.changes, c), append(p.files, f)
			}
		}
	}
	return p
}
