package semantic

import (
	"fmt"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/suggest"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// NarrowToRequirement cuts a report down to the requirements that have a name on either side, changed or not, and the findings about them.
func (r *Report) NarrowToRequirement(name string) {
	r.Files = slices.DeleteFunc(r.Files, func(f *File) bool {
		f.keepOnly(func(d *PartDiff) bool { return d.HasName(name) }, name)
		return len(f.Changes)+len(f.Findings) == 0
	})
}

// NarrowToEditsOf is NarrowToRequirement for the requirements that changed. If none did, it adds a note that says so.
func (r *Report) NarrowToEditsOf(name string) {
	var changed []string
	r.Files = slices.DeleteFunc(r.Files, func(f *File) bool {
		return !f.Narrow(func(d *PartDiff) bool {
			changed = append(changed, d.Part().Name)
			return d.HasName(name)
		})
	})
	r.OtherFiles, r.Proposals = 0, nil
	if len(r.Files) == 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("no requirement called %q changed", name)+suggest.Question(name, changed))
	}
}

// Narrow cuts a comparison down to the changed requirements that keep accepts, and the findings about them. It reports whether any is left.
func (f *File) Narrow(keep func(*PartDiff) bool) bool {
	f.keepOnly(func(d *PartDiff) bool { return d.Op != Unchanged && keep(d) }, "")
	f.Reordered = false
	return len(f.Changes) > 0
}

// keepOnly keeps the requirements that keep accepts and the findings about them, and also the findings about the subject, if one is given.
func (f *File) keepOnly(keep func(*PartDiff) bool, subject string) {
	var kept []PartDiff
	for i := range f.Changes {
		if d := &f.Changes[i]; (d.IsRequirement() || d.Duplicate) && keep(d) {
			kept = append(kept, *d)
		}
	}
	f.Changes = kept
	f.Findings = slices.DeleteFunc(f.Findings, func(x finding.Finding) bool {
		return !IsAbout(x, subject) && !slices.ContainsFunc(kept, func(d PartDiff) bool { return d.HasName(x.Subject) })
	})
}

// IsAbout reports whether a finding is about the part with a name, whatever its letter case and spacing.
func IsAbout(f finding.Finding, name string) bool {
	return name != "" && mdspec.FoldName(f.Subject) == mdspec.FoldName(name)
}

// HasName reports whether either version of the part has a name, whatever its letter case and spacing.
func (d *PartDiff) HasName(name string) bool {
	name = mdspec.FoldName(name)
	return d.Before != nil && mdspec.FoldName(d.Before.Name) == name || d.After != nil && mdspec.FoldName(d.After.Name) == name
}
