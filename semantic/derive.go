package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A DerivedDelta is the delta that comes closest to a direct edit of a baseline.
type DerivedDelta struct {
	// Text is empty if the edit has nothing that a delta can say.
	Text string
	// Edits lists what Text does to each requirement.
	Edits []delta.Edit
	// Unsaid holds the rest of the edit: how the edited baseline differs from what archiving the delta would give.
	Unsaid []PartDiff
	// Reordered reports that the edit also puts the baseline's parts in another order, which archive would not.
	Reordered bool
	// Blockers holds the reasons for which archive would refuse the delta.
	Blockers []finding.Finding
	// Retirable is that of [delta.Result].
	Retirable bool
}

// Whole reports whether the delta says all of the edit.
func (d DerivedDelta) Whole() bool { return len(d.Unsaid) == 0 && !d.Reordered }

// DeriveDelta writes the delta that makes one version of a capability's baseline into another, and tries it.
func DeriveDelta(capability string, before, after *mdspec.Spec, opts Options) DerivedDelta {
	edit := Compare("", before, after, opts)
	derived, archived := DerivedDelta{Edits: requirementEdits(edit)}, before
	if len(derived.Edits) > 0 {
		var operations delta.Operations
		for _, e := range derived.Edits {
			operations.Add(e)
		}
		var opening string
		if before == nil {
			opening = openingOf(capability, after)
		}
		derived.Text = operations.AppendTo(mdspec.Parse(opening))
		result := delta.Apply(before, mdspec.Parse(derived.Text))
		archived, derived.Blockers, derived.Retirable = result.Spec, result.Blockers(), result.Retirable
	}
	rest := &File{Before: withoutRules(archived), After: withoutRules(after)}
	rest.compare(opts.matching(), opts)
	derived.Reordered = edit.Reordered && rest.Reordered
	derived.Unsaid = slices.DeleteFunc(rest.Changes, func(d PartDiff) bool {
		// Archive makes up the title of a new spec, and it deletes the prose of a retired one.
		return d.Op == Unchanged && !d.Reordered || before == nil && isBareTitle(d.Part()) || after == nil && !d.IsRequirement()
	})
	return derived
}

func isBareTitle(p *mdspec.Part) bool { return p != nil && p.Kind == mdspec.Title && p.Content() == "" }

// openingOf returns the top of a new capability's delta: the Purpose, which archive copies, and
// a title of the author's own. Archive ignores that, but it would be lost with the baseline.
func openingOf(capability string, spec *mdspec.Spec) string {
	var parts []string
	if title := spec.Section(mdspec.Title); isBareTitle(title) && !strings.EqualFold(strings.TrimSuffix(title.Name, " Specification"), capability) {
		parts = append(parts, title.Text)
	}
	if purpose := spec.Section(mdspec.Purpose); purpose != nil {
		parts = append(parts, mdspec.WithoutRule(purpose.Text))
	}
	return strings.Join(parts, "\n\n")
}

func requirementEdits(f *File) []delta.Edit {
	var edits []delta.Edit
	old, fresh := entriesByPart(f.Before), entriesByPart(f.After)
	for _, d := range f.Changes {
		was, existed := old[d.Before]
		is, exists := fresh[d.After]
		switch {
		case !existed && exists:
			edits = append(edits, delta.Edit{To: is.Name, Block: is.Wording()})
		case existed && !exists:
			edits = append(edits, delta.Edit{From: was.Name})
		case !existed:
		case !SameText(delta.Retitle(was.Wording(), is.Name), is.Wording()):
			edits = append(edits, delta.Edit{From: was.Name, To: is.Name, Block: is.Wording(), Replaces: len(delta.DroppedScenarios(was, is)) > 0})
		case was.Name != is.Name:
			edits = append(edits, delta.Edit{From: was.Name, To: is.Name})
		}
	}
	return edits
}

func entriesByPart(s *mdspec.Spec) map[*mdspec.Part]mdspec.Entry {
	entries := map[*mdspec.Part]mdspec.Entry{}
	for _, e := range s.Entries(mdspec.Strict) {
		entries[e.Part] = e
	}
	return entries
}

// SameText reports whether two texts differ in formatting at most.
func SameText(a, b string) bool {
	if a == b {
		return true
	}
	f := Compare("", mdspec.Parse(a), mdspec.Parse(b), onlyWhether)
	return !f.Differs() && !f.Reordered && !slices.ContainsFunc(f.Changes, func(d PartDiff) bool { return d.Reordered })
}

// withoutRules takes out the rules ("---") between requirements, which a delta neither adds nor removes on purpose.
func withoutRules(s *mdspec.Spec) *mdspec.Spec {
	editor := s.Edit()
	for _, p := range s.OrEmpty().Outline {
		if span := p.Span(); p.Kind != mdspec.FrontMatter {
			editor.Remove(mdspec.Span{Start: span.Start + len(mdspec.WithoutRule(p.Text)), End: span.End})
		}
	}
	return mdspec.Parse(editor.Apply())
}
