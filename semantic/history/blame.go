package history

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Blame tells, for each requirement of a spec, the commit that last edited its wording.
type Blame struct {
	Path         string
	Spec         *mdspec.Spec
	Requirements []Credit
	Notes        []string
}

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

// A Step is one commit of a history.
type Step struct {
	// Commit is nil for the step from the last commit to the worktree.
	Commit *semantic.Commit
	// Files compares the files that the Walk was asked for.
	Files []*semantic.File
	// Deltas has the commit's deltas for those files.
	Deltas Declarations
	// AllFiles, if set, compares all specs of the commit. It costs more, so it is called only where
	// a baseline seems to gain a requirement, which may have been moved in or declared a rename.
	AllFiles func() ([]*semantic.File, error)
}

// changesBehind returns the changes that made an edit in one of the step's files.
func (s Step) changesBehind(d *semantic.PartDiff) []*semantic.Proposal {
	for _, f := range s.Files {
		if f != nil && f.After.Requirement(d.After.Name) != nil {
			return s.Deltas.Behind(f.Path, d)
		}
	}
	return nil
}

// A Walk calls visit with each commit that edited one of some files, newest first,
// until visit wants no more or fails. It returns visit's error or its own.
type Walk func(paths []string, visit func(Step) (more bool, err error)) error

// BlameSpec finds the commit that last edited each requirement and scenario of the spec at path.
//
// It reads no more history than it needs. It walks again if a requirement turns out to come from
// another file, or to have been edited under an older name on a parallel branch.
func BlameSpec(path string, spec *mdspec.Spec, walk Walk) (*Blame, error) {
	blame := &Blame{Path: path, Spec: spec, Requirements: newCredits(spec.OrEmpty().Requirements)}
	b := blamer{paths: []string{path}}
	for i := range blame.Requirements {
		credit := &blame.Requirements[i]
		b.pending = append(b.pending, pendingCredit{credit, b.tracker.follow(path, credit.Part)})
	}
	if walk == nil {
		return blame, nil
	}
	err := b.search(walk, nil)
	if renames := b.tracker.fileRenames; err == nil && len(b.pending) > 0 && len(renames) > 0 {
		// This comes last, as an old path may since have been given to another spec.
		b.tracker.joinedEvents = nil
		for _, rename := range renames {
			b.addPath(rename.from)
		}
		err = b.search(walk, renames)
	}
	if err != nil {
		return nil, err
	}
	return blame, nil
}

func newCredits(parts []*mdspec.Part) []Credit {
	credits := make([]Credit, len(parts))
	for i, p := range parts {
		credits[i] = Credit{Part: p, names: []string{mdspec.FoldName(p.Name)}, Scenarios: newCredits(p.ChildList())}
	}
	return credits
}

type blamer struct {
	tracker Tracker
	// pending has the requirements for which a commit is still to be found.
	pending []pendingCredit
	// paths lists the files that they are known to have been in.
	paths []string
	// scenarioRenames counts the other names of scenarios that have been found.
	scenarioRenames int
}

type pendingCredit struct {
	*Credit
	track *Track
}

// known counts the facts that can make another walk find more: files, events on parallel branches, and names of scenarios.
func (b *blamer) known() int { return len(b.paths) + len(b.tracker.joinedEvents) + b.scenarioRenames }

// search walks the history until no credit is pending, or a walk teaches it nothing new.
// It looks for each requirement under the old paths of some renamed files from the start.
func (b *blamer) search(walk Walk, renames []fileRename) error {
	for known := 0; len(b.pending) > 0 && known != b.known(); {
		known = b.known()
		b.tracker.rewind()
		b.tracker.expectUnderOldPaths(renames)
		for _, p := range b.pending {
			p.reset()
		}
		paths := slices.Clone(b.paths)
		err := walk(paths, func(step Step) (bool, error) {
			err := b.read(step)
			return len(b.pending) > 0 && len(b.paths) == len(paths), err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *blamer) addPath(path string) {
	if !slices.Contains(b.paths, path) {
		b.paths = append(b.paths, path)
	}
}

// read credits one commit with what it wrote.
func (b *blamer) read(step Step) error {
	files := step.Files
	diffs := b.tracker.diffsByTrack(step.Commit, files)
	if step.AllFiles != nil && b.addsPending(diffs) {
		var err error
		files, err = step.AllFiles()
		if err != nil {
			return err
		}
		diffs = b.tracker.diffsByTrack(step.Commit, files)
	}
	for _, p := range b.pending {
		if d := diffLeadingTo(p.Part, diffs[p.track.afterJoins()]); d != nil {
			b.credit(p.Credit, step, d)
		}
	}
	b.tracker.Read(step.Commit, files)
	b.pending = slices.DeleteFunc(b.pending, pendingCredit.complete)
	for _, p := range b.pending {
		b.addPath(p.track.afterJoins().oldestAddress().Path)
	}
	return nil
}

func (b *blamer) addsPending(diffs map[*Track][]*semantic.PartDiff) bool {
	return slices.ContainsFunc(b.pending, func(p pendingCredit) bool {
		d := diffLeadingTo(p.Part, diffs[p.track.afterJoins()])
		return d != nil && d.Op == semantic.Added
	})
}

// credit records a commit's diff of a requirement, on the requirement and on its scenarios.
func (b *blamer) credit(requirement *Credit, step Step, d *semantic.PartDiff) {
	if d.Op == semantic.Unchanged {
		return
	}
	commit, changes := step.Commit, step.changesBehind(d)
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
