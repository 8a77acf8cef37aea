package delta

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// An Open is the delta that an open change has for one baseline.
type Open struct {
	Change string
	Delta  *mdspec.Spec
}

// A Dependency is another open change that adds a requirement which a delta names.
type Dependency struct {
	Change string
	// Target is where the delta first names such a requirement.
	Target mdspec.Mention
}

// MissingTargets returns the requirements that a delta renames, removes or modifies, and that the baseline lacks.
func MissingTargets(baseline, delta *mdspec.Spec) []mdspec.Mention {
	operations := delta.Delta(mdspec.Strict).Net()
	if len(operations.Renamed)+len(operations.Removed)+len(operations.Modified) == 0 {
		return nil
	}
	exists := make(map[string]bool, len(baseline.OrEmpty().Requirements))
	for _, p := range baseline.OrEmpty().Requirements {
		exists[p.Name] = true
	}
	var targets []mdspec.Mention
	for _, r := range operations.Renamed {
		if r.From.Line > 0 && !exists[r.From.Name] && !exists[r.To.Name] {
			targets = append(targets, r.From)
		}
		exists[r.To.Name] = true
	}
	for _, r := range operations.Removed {
		targets = append(targets, r.Mention)
	}
	for _, e := range operations.Modified {
		targets = append(targets, e.Mention())
	}
	return slices.DeleteFunc(targets, func(at mdspec.Mention) bool { return exists[at.Name] })
}

// Stack returns the baseline as it will be once the open changes that add a delta's missing
// targets have been archived, and those changes. Without any, it returns the baseline itself.
func Stack(baseline *mdspec.Spec, own Open, others []Open) (*mdspec.Spec, []Dependency) {
	s := stack{baseline: baseline, others: others, entered: map[string]bool{own.Change: true}}
	dependencies := s.applyDependencies(own)
	return s.baseline, dependencies
}

type stack struct {
	baseline *mdspec.Spec
	others   []Open
	// entered holds the changes that have been applied or are about to be, so that a circle ends.
	entered map[string]bool
}

func (s *stack) applyDependencies(own Open) []Dependency {
	var dependencies []Dependency
	for _, target := range MissingTargets(s.baseline, own.Delta) {
		i := slices.IndexFunc(s.others, func(other Open) bool {
			return !s.entered[other.Change] && slices.Contains(NewNames(other.Delta), target.Name)
		})
		if i < 0 || s.baseline.Requirement(target.Name) != nil {
			continue
		}
		provider := s.others[i]
		s.entered[provider.Change] = true
		s.applyDependencies(provider)
		s.baseline = Apply(s.baseline, provider.Delta).Spec
		dependencies = append(dependencies, Dependency{provider.Change, target})
	}
	return dependencies
}

// NewNames lists the requirements that a delta adds, and the new names that it gives.
func NewNames(delta *mdspec.Spec) []string {
	operations := delta.Delta(mdspec.Strict).Net()
	var names []string
	for _, e := range operations.Added {
		names = append(names, e.Name)
	}
	for _, r := range operations.Renamed {
		names = append(names, r.To.Name)
	}
	return names
}
