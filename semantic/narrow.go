package semantic

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Narrow cuts a comparison down to the changed requirements that keep accepts, and the findings
// about them. It reports whether any is left. A nil keep accepts none.
func (f *File) Narrow(keep func(*PartDiff) bool) bool {
	var kept []PartDiff
	for i := range f.Changes {
		if d := &f.Changes[i]; (d.IsRequirement() || d.Duplicate) && d.Op != Unchanged && keep != nil && keep(d) {
			kept = append(kept, *d)
		}
	}
	f.Changes, f.Reordered = kept, false
	f.Findings = slices.DeleteFunc(f.Findings, func(x finding.Finding) bool {
		return !slices.ContainsFunc(kept, func(d PartDiff) bool { return d.HasName(x.Subject) })
	})
	return len(kept) > 0
}

// HasName reports whether either version of the part has a name, whatever its letter case and spacing.
func (d *PartDiff) HasName(name string) bool {
	name = mdspec.FoldName(name)
	return d.Before != nil && mdspec.FoldName(d.Before.Name) == name || d.After != nil && mdspec.FoldName(d.After.Name) == name
}
