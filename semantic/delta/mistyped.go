package delta

import (
	"slices"
	"sync"
	"unicode"

	"github.com/git-specdiff/git-specdiff/internal/suggest"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// This file finds the requirement that was meant by a name that the baseline lacks.

// enoughHints limits the searches for one delta, since each reads every requirement.
const enoughHints = 100

// guess makes a finding on a missing name suggest another.
func guess(f finding.Finding, meant string) finding.Finding {
	f.Meant = meant
	return f.WithAdvice("did you mean " + finding.Quote(meant) + "?")
}

// A renameSearch returns the baseline's requirement that a MODIFIED block restates under another name, by that name.
type renameSearch func() map[string]*mdspec.Part

// searchRenames matches, once and only if asked, the blocks that have no requirement with the requirements that
// have no block. They must match as a rename would in a diff.
func searchRenames(baseline, delta *mdspec.Spec) renameSearch {
	return sync.OnceValue(func() map[string]*mdspec.Part {
		operations := delta.Delta(mdspec.Lenient)
		named, exists := blockNames(operations), map[string]bool{}
		for _, removal := range operations.Removed {
			named[mdspec.FoldName(removal.Name)] = true
		}
		for _, renaming := range operations.Renamed {
			exists[mdspec.FoldName(renaming.To.Name)] = true
		}
		var requirements, blocks []*mdspec.Part
		for _, p := range baseline.OrEmpty().Requirements {
			name := mdspec.FoldName(p.Name)
			exists[name] = true
			if !named[name] {
				requirements = append(requirements, p)
			}
		}
		for _, e := range operations.Modified {
			if !exists[mdspec.FoldName(e.Name)] {
				blocks = append(blocks, e.Part)
			}
		}
		meant := map[string]*mdspec.Part{}
		for j, i := range match.Parts(requirements, blocks, match.Options{ByContent: true}).Predecessor {
			if i != match.None {
				meant[blocks[j].Name] = requirements[i]
			}
		}
		return meant
	})
}

// blockNames returns the folded names of a delta's ADDED and MODIFIED blocks.
func blockNames(operations mdspec.Delta) map[string]bool {
	names := map[string]bool{}
	for _, e := range slices.Concat(operations.Modified, operations.Added) {
		names[mdspec.FoldName(e.Name)] = true
	}
	return names
}

// unclaimed returns the baseline's requirements that are still there, and that no block names.
func (a *applier) unclaimed() []*slot {
	named := blockNames(a.delta)
	return slices.DeleteFunc(slices.Clone(a.slots), func(s *slot) bool {
		return s.original == nil || s.removal != nil || s.restated || named[mdspec.FoldName(s.name)]
	})
}

// meantBy returns the requirement that a MODIFIED block restates under a wrong name, or nil.
// The block must look like a rename of it, or their names differ by a typo.
func (a *applier) meantBy(e mdspec.Entry) *slot {
	a.searches++
	if a.searches > enoughHints {
		return nil
	}
	candidates, renamed := a.unclaimed(), a.renames()[e.Name]
	i := slices.IndexFunc(candidates, func(s *slot) bool { return s.original.Part == renamed })
	if i < 0 {
		i = slices.IndexFunc(candidates, func(s *slot) bool { return isTypo(e.Name, s.name) })
	}
	if i < 0 {
		return nil
	}
	return candidates[i]
}

// isTypo reports whether two names differ only in one or two neighbouring letters. Another number is no typo.
func isTypo(typed, meant string) bool {
	const mostWrong, fewestRight = 2, 5
	a, b, right := suggest.Difference([]rune(mdspec.FoldName(typed)), []rune(mdspec.FoldName(meant)))
	return right >= fewestRight && max(len(a), len(b)) <= mostWrong && !slices.ContainsFunc(slices.Concat(a, b), unicode.IsDigit)
}

// hint makes a finding suggest the nearest name of the baseline that no block has, if one is near.
func (a *applier) hint(f finding.Finding) finding.Finding {
	a.hints++
	if a.hints > enoughHints {
		return f
	}
	var names []string
	for _, s := range a.unclaimed() {
		names = append(names, s.name)
	}
	if nearest := suggest.Names(f.Subject, names); len(nearest) > 0 {
		return guess(f, nearest[0])
	}
	return f
}
