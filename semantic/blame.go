package semantic

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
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
	Commit *Commit
	// Own last changed the part's own heading or text, its scenarios aside.
	Own       *Commit
	Scenarios []Credit

	// name is what the part is called at the point that the walk has reached.
	name               string
	settled, ownIsDone bool
}

// A Blamer fills in a Blame from the steps of a history, newest first.
type Blamer struct {
	Blame
	// open holds, by their file at this point of the walk, the requirements that still lack a commit.
	open map[string][]*Credit
}

// NewBlamer starts the blame of a spec.
func NewBlamer(path string, s *mdspec.Spec) *Blamer {
	b := &Blamer{Blame: Blame{Path: path, Spec: s, Requirements: credits(s.Requirements)}, open: map[string][]*Credit{}}
	for i := range b.Requirements {
		b.open[path] = append(b.open[path], &b.Requirements[i])
	}
	return b
}

func credits(parts []*mdspec.Part) []Credit {
	all := make([]Credit, len(parts))
	for i, p := range parts {
		all[i] = Credit{Part: p, name: p.Name, Scenarios: credits(children(p))}
	}
	return all
}

// Follows reports whether a step that changes the file at path can matter.
func (b *Blamer) Follows(path string) bool { return len(b.open[path]) > 0 }

// Done reports whether everything has its commit.
func (b *Blamer) Done() bool { return len(b.open) == 0 }

// Take reads one step of the history. Its commit is nil if it leads to the worktree.
func (b *Blamer) Take(commit *Commit, files []*File) {
	earlier := map[string][]*Credit{}
	for _, f := range files {
		changes := byNewName(f.Changes)
		for _, credit := range b.open[f.Path] {
			path := f.Path
			if c := changes.find(credit); c != nil {
				credit.take(commit, c)
				path = cmp.Or(c.MovedFrom, f.OldPath, path)
			}
			if !credit.ownIsDone || slices.ContainsFunc(credit.Scenarios, func(s Credit) bool { return !s.ownIsDone }) {
				earlier[path] = append(earlier[path], credit)
			}
		}
		delete(b.open, f.Path)
	}
	for path, credits := range earlier {
		b.open[path] = append(b.open[path], credits...)
	}
}

func (credit *Credit) take(commit *Commit, c *Change) {
	// On a branch whose edit a merge threw away, the wording is not the present one.
	if c.Reworded() && !credit.ownIsDone && sameOwnText(c.After, credit.Part) {
		credit.Own, credit.ownIsDone = commit, true
	}
	if !credit.settled && (c.Reworded() || anyChanged(c.Children)) {
		credit.Commit, credit.settled = commit, true
	}
	if c.Before != nil {
		credit.name = c.Before.Name
	}
	changes := byNewName(c.Children)
	for i := range credit.Scenarios {
		if scenario := &credit.Scenarios[i]; changes.find(scenario) != nil {
			scenario.take(commit, changes.find(scenario))
			scenario.Commit = scenario.Own
		}
	}
}

func sameOwnText(a, b *mdspec.Part) bool {
	lines, _ := compareText(a, b)
	return lines == nil
}

type namedChanges map[string][]*Change

func byNewName(changes []Change) namedChanges {
	named := namedChanges{}
	for i := range changes {
		if c := &changes[i]; c.Op != Removed && c.Op != MovedAway && c.After.Kind >= mdspec.Requirement {
			name := mdspec.FoldName(c.After.Name)
			named[name] = append(named[name], c)
		}
	}
	return named
}

// find returns the change that led to a credit's part. Among namesakes its text tells.
func (n namedChanges) find(credit *Credit) *Change {
	namesakes := n[mdspec.FoldName(credit.name)]
	if len(namesakes) == 0 {
		return nil
	}
	return namesakes[max(0, slices.IndexFunc(namesakes, func(c *Change) bool { return len(namesakes) == 1 || sameOwnText(c.After, credit.Part) }))]
}
