package delta

import (
	"slices"
	"unicode"

	"github.com/git-specdiff/git-specdiff/internal/suggest"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// This file finds the requirement that was meant by a name that the baseline lacks.

// enoughHints limits the searches for one delta, since each reads every requirement.
const enoughHints = 100

func didYouMean(name string) string { return "did you mean " + finding.Quote(name) + "?" }

// meantBy returns the requirement that a MODIFIED block restates under a wrong name, or nil. The two must match
// as a rename would in a diff, or their names differ by a typo. No other block may name the requirement.
func (a *applier) meantBy(e mdspec.Entry) *slot {
	a.searches++
	if a.searches > enoughHints {
		return nil
	}
	named := map[string]bool{}
	for _, other := range slices.Concat(a.delta.Modified, a.delta.Added) {
		named[mdspec.FoldName(other.Name)] = true
	}
	var candidates []*slot
	var parts []*mdspec.Part
	for _, s := range a.slots {
		if s.original != nil && s.removal == nil && !s.restated && !named[mdspec.FoldName(s.name)] {
			candidates, parts = append(candidates, s), append(parts, s.original.Part)
		}
	}
	i := slices.Index(match.Parts(parts, []*mdspec.Part{e.Part}, match.Options{ByContent: true}).Successor, 0)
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
	a, b := []rune(mdspec.FoldName(typed)), []rune(mdspec.FoldName(meant))
	right := 0
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b, right = a[1:], b[1:], right+1
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b, right = a[:len(a)-1], b[:len(b)-1], right+1
	}
	return right >= fewestRight && max(len(a), len(b)) <= mostWrong && !slices.ContainsFunc(slices.Concat(a, b), unicode.IsDigit)
}

// hint suggests the nearest name of the baseline, or else gives the advice.
func (a *applier) hint(name, advice string) string {
	a.hints++
	if a.hints > enoughHints {
		return advice
	}
	var names []string
	for _, s := range a.slots {
		if s.original != nil && s.removal == nil {
			names = append(names, s.name)
		}
	}
	if nearest := suggest.Names(name, names); len(nearest) > 0 {
		return didYouMean(nearest[0])
	}
	return advice
}
