package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// foldReplacements makes the diff of a delta show each new replacement as one block that modifies a requirement.
// The lines that only carry its temporary name are left out, and the reason for the removal goes to the block.
func (f *File) foldReplacements() {
	replaced := f.After.OrEmpty().Delta(mdspec.Lenient).Replaced()
	if len(replaced) == 0 {
		return
	}
	old := f.Before.OrEmpty().Delta(mdspec.Lenient).Replaced()
	folded := map[int]bool{} // by line
	for _, r := range replaced {
		i := slices.IndexFunc(f.Changes, func(d PartDiff) bool { return d.After != nil && d.After.Line == r.Block.Line })
		if i < 0 || slices.ContainsFunc(old, func(o mdspec.Replacement) bool { return o.To.Name == r.To.Name }) {
			continue
		}
		d := &f.Changes[i]
		if d.Before == nil || d.Before.Text == d.After.Text {
			*d = ComparePart(nil, r.AsModified().Part, Options{})
		}
		d.Note = r.Removal.Note
		folded[r.From.Line], folded[r.To.Line] = true, true
		for i := range 1 + strings.Count(strings.TrimSpace(d.Note.Text), "\n") {
			folded[r.Removal.Line+i] = true
		}
	}
	f.Changes = slices.DeleteFunc(f.Changes, func(d PartDiff) bool { return d.Op == Added && len(folded) > 0 && hasOnlyLines(d.After, folded) })
}

// hasOnlyLines reports whether all of a part's text, apart from the heading of a delta's section, is on some lines.
func hasOnlyLines(p *mdspec.Part, lines map[int]bool) bool {
	for i, line := range strings.Split(p.Text, "\n") {
		if !lines[p.Line+i] && strings.TrimSpace(line) != "" && (i > 0 || p.Kind != mdspec.OperationList) {
			return false
		}
	}
	return true
}
