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
	// Unsaid holds the rest of the edit: how the edited baseline differs from what archiving the delta would give.
	Unsaid []PartDiff
	// Blockers holds the reasons for which archive would refuse the delta.
	Blockers []finding.Finding
}

// DeriveDelta writes the delta that makes one version of a baseline into another, and tries it.
func DeriveDelta(before, after *mdspec.Spec, opts Options) DerivedDelta {
	derived := DerivedDelta{Text: operationsBetween(before, after, opts).Text()}
	archived := before
	if derived.Text != "" {
		result := delta.Apply(before, mdspec.Parse(derived.Text))
		archived = result.Spec
		derived.Blockers = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return !f.Blocks })
	}
	rest := &File{Before: withoutRules(archived), After: withoutRules(after)}
	rest.compare(opts.matching(), opts)
	derived.Unsaid = slices.DeleteFunc(rest.Changes, func(d PartDiff) bool {
		// Archive makes up the title of a new spec, and it deletes the prose of a retired one.
		return d.Op == Unchanged || before == nil && d.Part().Kind == mdspec.Title || after == nil && !d.IsRequirement()
	})
	return derived
}

func operationsBetween(before, after *mdspec.Spec, opts Options) delta.Operations {
	var ops delta.Operations
	if purpose := after.Section(mdspec.Purpose); before == nil && purpose != nil {
		ops.Purpose = mdspec.WithoutRule(purpose.Text)
	}
	old, fresh := entriesByPart(before), entriesByPart(after)
	for _, d := range Compare("", before, after, opts).Changes {
		was, existed := old[d.Before]
		is, exists := fresh[d.After]
		switch {
		case !existed && exists:
			ops.Added = append(ops.Added, is.Wording())
		case existed && !exists:
			ops.Removed = append(ops.Removed, was.Name)
		case existed && exists && !keepsScenarios(was, is):
			ops.Replace(was.Name, is.Name, is.Wording())
		case existed && exists:
			if was.Name != is.Name {
				ops.Renamed = append(ops.Renamed, mdspec.Renaming{From: was.Mention(), To: is.Mention()})
			}
			if saysMoreThanANewName(was.Wording(), is.Wording()) {
				ops.Modified = append(ops.Modified, is.Wording())
			}
		}
	}
	return ops
}

func entriesByPart(s *mdspec.Spec) map[*mdspec.Part]mdspec.Entry {
	entries := map[*mdspec.Part]mdspec.Entry{}
	for _, e := range s.Entries(mdspec.Strict) {
		entries[e.Part] = e
	}
	return entries
}

// keepsScenarios reports whether a requirement still has every scenario under its old name, as a MODIFIED block must.
func keepsScenarios(was, is mdspec.Entry) bool {
	count := map[string]int{}
	for _, name := range is.Scenarios {
		count[name]++
	}
	return !slices.ContainsFunc(was.Scenarios, func(name string) bool {
		count[name]--
		return count[name] < 0
	})
}

func saysMoreThanANewName(old, fresh string) bool {
	heading, _, _ := strings.Cut(fresh, "\n")
	_, body, _ := strings.Cut(old, "\n")
	return Compare("", mdspec.Parse(heading+"\n"+body), mdspec.Parse(fresh), Options{NoRenames: true}).Differs()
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
