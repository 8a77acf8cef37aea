package semantic

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// FindMoves turns a requirement that one baseline lost and another gained into
// a move. The file that it left names where it went, and the one that it
// entered has its edits. A requirement that leaves the specs that OpenSpec lists stays removed.
func FindMoves(files []*File, opts Options) {
	listed := slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return !mdspec.IsBaseline(f.Path) })
	findMoves(listed, listed, opts)
	if len(listed) < len(files) {
		findMoves(slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return mdspec.IsBaseline(f.Path) }), files, opts)
	}
}

func findMoves(sources, destinations []*File, opts Options) {
	lost, gained := baselineRequirements(sources, Removed), baselineRequirements(destinations, Added)
	if len(lost.parts) == 0 || len(gained.parts) == 0 || len(destinations) < 2 {
		return
	}
	for _, p := range match.Moves(lost.parts, gained.parts, opts.NoRenames) {
		from, to := lost.files[p.Old], gained.files[p.New]
		if from == to {
			continue
		}
		removal, addition := lost.diffs[p.Old], gained.diffs[p.New]
		*addition = ComparePart(removal.Before, addition.After, opts)
		addition.onlyMoved = addition.Op == Unchanged
		addition.Op, addition.MovedFrom = Modified, from.PathBefore()
		if opts.matching().Inferred(removal.Before, addition.After) {
			addition.Findings = append(addition.Findings, renameFinding(removal.Before, addition.After))
		}
		*removal = PartDiff{Op: MovedAway, Before: removal.Before, After: addition.After, Line: removal.Line, MovedTo: to.Path}
	}
}

// requirementList holds some requirements, each with its diff and its file.
type requirementList struct {
	parts []*mdspec.Part
	diffs []*PartDiff
	files []*File
}

// baselineRequirements lists the requirements to which one thing happened, in all baselines.
func baselineRequirements(files []*File, op Op) requirementList {
	var list requirementList
	for _, f := range files {
		if f.Kind != BaselineDiff {
			continue
		}
		for i := range f.Changes {
			if d := &f.Changes[i]; d.Op == op && d.IsRequirement() {
				list.parts, list.diffs, list.files = append(list.parts, d.Part()), append(list.diffs, d), append(list.files, f)
			}
		}
	}
	return list
}
