package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// foldReplacements makes the diff of a delta show each new or withdrawn replacement as one block that modifies a requirement.
// The lines that only carry its temporary name are left out, and the reason for the removal goes to the block.
func (f *File) foldReplacements() {
	old, fresh := f.Before.OrEmpty().Delta(mdspec.Lenient).Replaced(), f.After.OrEmpty().Delta(mdspec.Lenient).Replaced()
	f.fold(Added, fresh, old)
	f.fold(Removed, old, fresh)
}

// fold handles the replacements of one version that the other lacks. The diff has their lines as op.
func (f *File) fold(op Op, replaced, others []mdspec.Replacement) {
	folded := map[int]bool{} // by line
	for _, r := range replaced {
		i := slices.IndexFunc(f.Changes, func(d PartDiff) bool { return d.After == r.Block.Part || d.Before == r.Block.Part })
		if i < 0 || slices.ContainsFunc(others, func(other mdspec.Replacement) bool { return other.To.Name == r.To.Name }) {
			continue
		}
		switch d := &f.Changes[i]; {
		case op == Added && (d.Before == nil || d.Before.Text == d.After.Text):
			*d = ComparePart(nil, r.AsModified().Part, Options{})
		case d.After == nil:
			d.Before = r.AsModified().Part
		case op == Removed:
			continue // the block stays, so only those lines show what changed
		}
		f.Changes[i].Note = r.Removal.Note
		folded[r.From.Line], folded[r.To.Line] = true, true
		for i := range 1 + strings.Count(strings.TrimSpace(r.Removal.Note.Text), "\n") {
			folded[r.Removal.Line+i] = true
		}
	}
	if len(folded) > 0 {
		f.Changes = slices.DeleteFunc(f.Changes, func(d PartDiff) bool { return d.Op == op && hasOnlyLines(d.Part(), folded) })
	}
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
