package delta

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// leftOut returns the parts of the delta whose text does not reach the baseline.
func (a *applier) leftOut(delta *mdspec.Spec) []*mdspec.Part {
	used := a.usedLines()
	return slices.DeleteFunc(slices.Clone(delta.Outline), func(p *mdspec.Part) bool {
		if p.Kind != mdspec.OperationList {
			return used[p.Line] || p.Kind == mdspec.Purpose && a.baseline == nil
		}
		for i, line := range strings.Split(p.Text, "\n")[1:] {
			if !used[p.Line+1+i] && strings.Trim(line, "-=* \t") != "" {
				return false
			}
		}
		return true
	})
}

// usedLines returns the lines of the delta that belong to an operation that does something.
func (a *applier) usedLines() map[int]bool {
	used := map[int]bool{}
	use := func(first int, text string) {
		for i := range 1 + lineBreaks(text) {
			used[first+i] = true
		}
	}
	for _, e := range slices.Concat(a.delta.Added, a.delta.Modified) {
		use(e.Line, e.Whole)
	}
	for _, r := range a.delta.Removed {
		use(r.Line, r.Note.Text)
	}
	for _, r := range a.idleRemovals {
		used[r.Line] = false
	}
	for _, r := range a.delta.Renamed {
		used[r.From.Line], used[r.To.Line] = true, true
	}
	return used
}

func lineBreaks(text string) int { return strings.Count(text, "\n") }
