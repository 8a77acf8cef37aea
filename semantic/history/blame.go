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

// A CommitDiff is what one commit did to some files.
type CommitDiff struct {
	// Commit is nil for the edits of the worktree.
	Commit *semantic.Commit
	// Files compares the files that the Walk was asked for.
	Files []*semantic.File
	// Deltas has the commit's deltas for those files.
	Deltas Declarations
	// AllFiles, if set, compares all specs of the commit. It costs more, so it is called only where
	// a baseline seems to gain a requirement, which may have been moved in or declared a rename.
	AllFiles func() ([]*semantic.File, error)
}

// changesBehind returns the changes that made an edit in one of the files.
func (c CommitDiff) changesBehind(d *semantic.PartDiff) []*semantic.Proposal {
	for _, f := range c.Files {
		if f.After.Requirement(d.After.Name) != nil {
			return c.Deltas.Behind(f.Path, d)
		}
	}
	return nil
}

// A Walk calls visit with each commit that edited one of some files, newest first,
// until visit wants no more or fails. It returns visit's error or its own.
type Walk func(paths []string, visit func(CommitDiff) (more bool, err error)) error

// BlameSpec finds the commit that last edited each requirement and scenario of the spec at path.
//
// It reads no more history than it needs. It walks again if a requirement turns out to come from
// another file, or to have been edited under an older name on a parallel branch.
func BlameSpec(path string, spec *mdspec.Spec, walk Walk) (*Blame, error) {
	blame := &Blame{Path: path, Spec: spec, Requirements: newCredits(spec.Requirements)}
	b := blamer{paths: []string{path}}
	for i := range blame.Requirements {
		b.pending = append(b.pending, &pendingCredit{Credit: &blame.Requirements[i], at: AddressOf(path, spec.Requirements[i])})
	}
	err := b.search(walk, nil)
	if renames := b.fileRenames; err == nil && len(renames) > 0 {
		// This comes last, as an old path may since have been given to another spec.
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

type blamer struct {
	// pending has the requirements for which a commit is still to be found, and paths the files that they have been in.
	pending []*pendingCredit
	paths   []string
	// owners has the requirement of each event that an earlier walk found, by its address in the blamed spec. A walk
	// learns whose event on a parallel branch it has passed only when it reaches the rename, so the next one must credit it.
	owners map[eventKey]Address
	// scenarioRenames counts the other names of scenarios that have been found.
	scenarioRenames int

	// tracker and fileRenames hold what the present walk has read, newest first.
	tracker     Tracker
	fileRenames []fileRename
}

type pendingCredit struct {
	*Credit
	// at is its address in the blamed spec.
	at    Address
	track *Track
}

type fileRename struct{ from, to string }

// factsKnown counts the facts that can make another walk find more: files, events, and names of scenarios.
func (b *blamer) factsKnown() int { return len(b.paths) + len(b.owners) + b.scenarioRenames }

// search walks the history until no credit is pending, or a walk teaches it nothing new.
// It looks for each requirement under the old paths of some renamed files from the start.
func (b *blamer) search(walk Walk, renames []fileRename) error {
	b.owners = map[eventKey]Address{}
	for known := 0; len(b.pending) > 0 && known != b.factsKnown(); {
		known = b.factsKnown()
		b.startWalk(renames)
		paths := slices.Clone(b.paths)
		err := walk(paths, func(c CommitDiff) (bool, error) {
			err := b.read(c)
			return len(b.pending) > 0 && len(b.paths) == len(paths), err
		})
		if err != nil {
			return err
		}
		for _, p := range b.pending {
			for _, e := range p.track.afterJoins().Events {
				b.owners[keyOf(e.Commit, e.At())] = p.at
			}
		}
	}
	return nil
}

// startWalk gives each pending requirement a new track, which also answers to the paths that its file had before some
// renames. The tracker alone cannot connect a requirement that one branch added with a file that another branch renamed.
func (b *blamer) startWalk(renames []fileRename) {
	b.tracker, b.fileRenames = Tracker{}, nil
	for _, p := range b.pending {
		p.reset()
		p.track = b.tracker.trackFor(p.at, p.Part.Name, false)
		for _, rename := range renames {
			if b.tracker.trackAt(Address{rename.to, p.at.Name}) == p.track {
				b.tracker.byAddress[Address{rename.from, p.at.Name}] = p.track
			}
		}
	}
}

func (b *blamer) addPath(path string) {
	if !slices.Contains(b.paths, path) {
		b.paths = append(b.paths, path)
	}
}

// read credits one commit with what it wrote.
func (b *blamer) read(c CommitDiff) (err error) {
	files := c.Files
	diffs := b.pendingDiffs(c.Commit, files)
	if c.AllFiles != nil && slices.ContainsFunc(diffs, func(d *semantic.PartDiff) bool { return d != nil && d.Op == semantic.Added }) {
		files, err = c.AllFiles()
		if err != nil {
			return err
		}
		diffs = b.pendingDiffs(c.Commit, files)
	}
	for i, d := range diffs {
		if d != nil && d.Op != semantic.Unchanged {
			b.credit(b.pending[i].Credit, c, d)
		}
	}
	b.tracker.Read(c.Commit, EditsIn(files))
	for _, f := range files {
		if f.OldPath != "" {
			b.fileRenames = append(b.fileRenames, fileRename{f.OldPath, f.Path})
		}
	}
	b.pending = slices.DeleteFunc(b.pending, (*pendingCredit).complete)
	for _, p := range b.pending {
		b.addPath(p.track.afterJoins().oldestAddress().Path)
	}
	return nil
}

// pendingDiffs returns, for each pending requirement, what the commit that is to be read next did to it, or nil.
func (b *blamer) pendingDiffs(commit *semantic.Commit, files []*semantic.File) []*semantic.PartDiff {
	byTrack, byOwner := map[*Track][]*semantic.PartDiff{}, map[Address][]*semantic.PartDiff{} // several may have one name
	for _, f := range files {
		for _, d := range requirementDiffs(f) {
			if d.Op == semantic.Removed {
				continue
			}
			at := AddressOf(f.Path, d.After)
			if owner, known := b.owners[keyOf(commit, at)]; known {
				byOwner[owner] = append(byOwner[owner], d)
			} else if track := b.tracker.trackAt(at); track != nil {
				byTrack[track] = append(byTrack[track], d)
			}
		}
	}
	diffs := make([]*semantic.PartDiff, len(b.pending))
	for i, p := range b.pending {
		diffs[i] = diffLeadingTo(p.Part, append(byOwner[p.at], byTrack[p.track.afterJoins()]...))
	}
	return diffs
}

// diffLeadingTo picks, among the diffs of parts with one name, the first that ends in a part's text.
// Failing that it returns the first, or nil if there is none.
func diffLeadingTo(part *mdspec.Part, diffs []*semantic.PartDiff) *semantic.PartDiff {
	if len(diffs) == 0 {
		return nil
	}
	for _, d := range diffs {
		if len(diffs) == 1 || semantic.SameBody(d.After, part) {
			return d
		}
	}
	return diffs[0]
}
