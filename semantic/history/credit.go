package history

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Credit is the blame for a requirement or a scenario. A nil commit means wording that is not committed yet.
type Credit struct {
	Part *mdspec.Part
	// Commit last edited anything in the part.
	Commit *semantic.Commit
	// Own last edited the part's own heading or text, its scenarios aside.
	Own *semantic.Commit
	// Changes and OwnChanges are the OpenSpec changes behind those two commits' edits of the requirement. A direct edit has none.
	Changes, OwnChanges []*semantic.Proposal
	Scenarios           []Credit

	foundCommit, foundOwn bool
	// names holds, folded, every name that a scenario is known to have had in its requirement.
	names []string
}

func newCredits(parts []*mdspec.Part) []Credit {
	credits := make([]Credit, len(parts))
	for i, p := range parts {
		credits[i] = Credit{Part: p, names: []string{mdspec.FoldName(p.Name)}, Scenarios: newCredits(p.ChildList())}
	}
	return credits
}

// credit records a commit's diff of a requirement, on the requirement and on its scenarios.
func (b *blamer) credit(requirement *Credit, c CommitDiff, d *semantic.PartDiff) {
	commit, changes := c.Commit, c.changesBehind(d)
	requirement.recordOwn(commit, changes, d)
	editsScenario := slices.ContainsFunc(d.Children, func(s semantic.PartDiff) bool { return s.Op != semantic.Unchanged })
	if !requirement.foundCommit && (d.Reworded() || editsScenario) {
		requirement.Commit, requirement.Changes, requirement.foundCommit = commit, changes, true
	}
	if len(d.Children) == 0 {
		return
	}
	byName := map[string][]*semantic.PartDiff{}
	for i := range d.Children {
		if child := &d.Children[i]; child.After != nil {
			name := mdspec.FoldName(child.After.Name)
			byName[name] = append(byName[name], child)
		}
	}
	for i := range requirement.Scenarios {
		scenario := &requirement.Scenarios[i]
		var candidates []*semantic.PartDiff
		for _, name := range slices.Backward(scenario.names) {
			candidates = append(candidates, byName[name]...)
		}
		child := diffLeadingTo(scenario.Part, candidates)
		if child == nil {
			b.followUndoneRename(scenario, d.Children)
			continue
		}
		scenario.recordOwn(commit, changes, child)
		scenario.Commit, scenario.Changes = scenario.Own, scenario.OwnChanges
		if child.Renamed {
			b.addName(scenario, child.Before.Name)
		}
	}
}

// followUndoneRename learns the name that a branch gave to a scenario, where a merge took the branch's text but not that name.
func (b *blamer) followUndoneRename(scenario *Credit, diffs []semantic.PartDiff) {
	for i := 0; i < len(diffs) && !scenario.foundOwn; i++ {
		if d := &diffs[i]; d.Renamed && slices.Contains(scenario.names, mdspec.FoldName(d.Before.Name)) {
			b.addName(scenario, d.After.Name)
		}
	}
}

func (b *blamer) addName(scenario *Credit, name string) {
	if folded := mdspec.FoldName(name); !slices.Contains(scenario.names, folded) {
		scenario.names = append(scenario.names, folded)
		b.scenarioRenames++
	}
}

// recordOwn credits a commit with a part's own wording, if that is what it wrote.
// It may have written something else on a branch whose edit a merge discarded.
func (c *Credit) recordOwn(commit *semantic.Commit, changes []*semantic.Proposal, d *semantic.PartDiff) {
	if !c.foundOwn && d.Reworded() && semantic.SameBody(d.After, c.Part) {
		c.Own, c.OwnChanges, c.foundOwn = commit, changes, true
	}
}

func (c *Credit) complete() bool {
	return c.foundOwn && !slices.ContainsFunc(c.Scenarios, func(s Credit) bool { return !s.foundOwn })
}

// reset has the next walk look for the part's commits again.
func (c *Credit) reset() {
	c.foundCommit, c.foundOwn = false, false
	for i := range c.Scenarios {
		c.Scenarios[i].reset()
	}
}
