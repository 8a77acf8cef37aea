// Package history follows requirements through the versions of their specs.
//
// It does no I/O: its caller hands it the versions.
package history

import (
	"cmp"
	"maps"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Blame tells, for each requirement of a spec, the commit that last changed its wording.
type Blame struct {
	Path         string
	Spec         *mdspec.Spec
	Requirements []Credit
	Notes        []string
}

// A Credit is the blame for a requirement or a scenario. A nil commit means wording that is not committed yet.
type Credit struct {
	Part *mdspec.Part
	// Commit last changed anything in the part.
	Commit *semantic.Commit
	// Own last changed the part's own heading or text, its scenarios aside.
	Own       *semantic.Commit
	Scenarios []Credit

	// names holds, folded, all that the part is known to have been called.
	names              []string
	settled, ownIsDone bool
}

// A Blamer fills in a Blame from the steps of a history, newest first.
type Blamer struct {
	Blame
	// homes holds, by every file that they are known to have been in, the credits of the requirements.
	homes map[string][]*Credit
	open  int // requirements that still lack a commit
	// learnt reports that this pass has found a new name or file.
	learnt bool
}

// NewBlamer starts the blame of a spec.
func NewBlamer(path string, s *mdspec.Spec) *Blamer {
	b := &Blamer{Blame: Blame{Path: path, Spec: s, Requirements: credits(s.Requirements)}, homes: map[string][]*Credit{}, open: len(s.Requirements)}
	for i := range b.Requirements {
		b.homes[path] = append(b.homes[path], &b.Requirements[i])
	}
	return b
}

func credits(parts []*mdspec.Part) []Credit {
	all := make([]Credit, len(parts))
	for i, p := range parts {
		all[i] = Credit{Part: p, names: []string{mdspec.FoldName(p.Name)}, Scenarios: credits(p.ChildList())}
	}
	return all
}

func (credit *Credit) done() bool {
	return credit.ownIsDone && !slices.ContainsFunc(credit.Scenarios, func(s Credit) bool { return !s.ownIsDone })
}

// Homes lists the files that the requirements are known to have been in.
func (b *Blamer) Homes() []string { return slices.Sorted(maps.Keys(b.homes)) }

// Gains reports whether a step adds a requirement that still lacks a commit.
func (b *Blamer) Gains(files []*semantic.File) bool {
	return slices.ContainsFunc(files, func(f *semantic.File) bool {
		changes := byNewName(f.Changes)
		return slices.ContainsFunc(b.homes[f.Path], func(credit *Credit) bool {
			c := changes.find(credit)
			return c != nil && c.Op == semantic.Added && !credit.done()
		})
	})
}

// Done reports whether everything has its commit.
func (b *Blamer) Done() bool { return b.open == 0 }

// Again reports whether to go through the history once more, and prepares for
// it: if a pass has learnt of another file or name, it may have passed over
// commits that changed a requirement there, such as those of a parallel branch.
func (b *Blamer) Again() bool {
	again := b.learnt && !b.Done()
	for i := range b.Requirements {
		if c := &b.Requirements[i]; again && !c.done() {
			c.settled, c.ownIsDone = false, false
			for j := range c.Scenarios {
				c.Scenarios[j].ownIsDone = false
			}
		}
	}
	b.learnt = false
	return again
}

// Take reads one step of the history. Its commit is nil if it leads to the worktree.
func (b *Blamer) Take(commit *semantic.Commit, files []*semantic.File) {
	for _, f := range files {
		changes := byNewName(f.Changes)
		for _, credit := range b.homes[f.Path] {
			c := changes.find(credit)
			if c == nil || credit.done() {
				continue
			}
			if b.take(credit, commit, c); credit.done() {
				b.open--
			} else if home := cmp.Or(c.MovedFrom, f.OldPath); home != "" && !slices.Contains(b.homes[home], credit) {
				b.homes[home], b.learnt = append(b.homes[home], credit), true
			}
		}
	}
}

func (b *Blamer) take(credit *Credit, commit *semantic.Commit, c *semantic.PartDiff) {
	// On a branch whose edit a merge threw away, the wording is not the present one.
	if c.Reworded() && !credit.ownIsDone && semantic.SameBody(c.After, credit.Part) {
		credit.Own, credit.ownIsDone = commit, true
	}
	if !credit.settled && (c.Reworded() || slices.ContainsFunc(c.Children, func(s semantic.PartDiff) bool { return s.Op != semantic.Unchanged })) {
		credit.Commit, credit.settled = commit, true
	}
	if c.Renamed && !slices.Contains(credit.names, mdspec.FoldName(c.Before.Name)) {
		credit.names, b.learnt = append(credit.names, mdspec.FoldName(c.Before.Name)), true
	}
	changes := byNewName(c.Children)
	for i := range credit.Scenarios {
		if scenario := &credit.Scenarios[i]; changes.find(scenario) != nil {
			b.take(scenario, commit, changes.find(scenario))
			scenario.Commit = scenario.Own
		}
	}
}

type namedChanges map[string][]*semantic.PartDiff

func byNewName(changes []semantic.PartDiff) namedChanges {
	named := namedChanges{}
	for i := range changes {
		if c := &changes[i]; c.Op != semantic.Removed && c.Op != semantic.MovedAway && c.After.Kind >= mdspec.Requirement {
			name := mdspec.FoldName(c.After.Name)
			named[name] = append(named[name], c)
		}
	}
	return named
}

// find returns the change that led to a credit's part. Among namesakes its text tells.
func (n namedChanges) find(credit *Credit) *semantic.PartDiff {
	var namesakes []*semantic.PartDiff
	for _, name := range slices.Backward(credit.names) {
		namesakes = append(namesakes, n[name]...)
	}
	if len(namesakes) == 0 {
		return nil
	}
	return namesakes[max(0, slices.IndexFunc(namesakes, func(c *semantic.PartDiff) bool { return len(namesakes) == 1 || semantic.SameBody(c.After, credit.Part) }))]
}
