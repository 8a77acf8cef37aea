package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A branch is what the worktree has done since it left its base.
type branch struct {
	*diff.Differ
	base diff.Branch
	// report is its diff, and records has every file of that.
	report  *semantic.Report
	records []git.Record
	// merged is the worktree after a merge with the base.
	merged diff.Merged
	// edited has the paths of the diff's files, on both sides and after that merge, and changes the open changes that hold one.
	edited  map[string]bool
	changes map[changeID]bool
	// late has the findings on the edits of deltas that came too late for their archive.
	late []finding.Finding
}

func readBranch(differ *diff.Differ, base diff.Branch, projects source.Projects, allRoots bool) (*branch, error) {
	b := &branch{Differ: differ, base: base, edited: map[string]bool{}, changes: map[changeID]bool{}}
	request, err := diff.Since(base, projects, allRoots)
	if err == nil {
		err = differ.List(request, func(listing diff.Listing) (err error) {
			b.records = listing.Records
			b.report, err = Run(listing.Diff)
			return err
		})
	}
	var incoming []git.Record
	if err == nil && base.IsAhead() {
		request.Args.Revisions = []string{string(base.Fork), string(base.Tip)}
		incoming, err = differ.Repo.Git.Diff(request.Args)
	}
	if err != nil {
		return nil, err
	}
	b.merged = diff.Merged{
		Ours:   diff.MergeSide{Files: differ.Repo.Snapshot(git.Worktree), Renames: diff.RenamesIn(b.records)},
		Theirs: diff.MergeSide{Files: differ.Repo.Snapshot(base.Tip), Renames: diff.RenamesIn(incoming)},
		Fork:   differ.Repo.Snapshot(base.Fork),
	}
	for _, record := range b.records {
		b.addEdited(record.Old.Path, record.New.Path)
	}
	for _, f := range b.report.Files { // those behind an edited link too
		b.addEdited(f.PathBefore(), f.Path)
	}
	b.late, err = b.lateEdits()
	return b, err
}

func (b *branch) addEdited(oldPath, path string) {
	for _, path := range []string{oldPath, path, b.merged.PathOf(path)} {
		b.edited[path] = true
		if change, isOpen := changeHolding(path); isOpen {
			b.changes[change] = true
		}
	}
}

// changeHolding returns the open change that a path is in, or is the folder of.
func changeHolding(path string) (change changeID, isOpen bool) {
	at := mdspec.LocateWithin(path)
	return changeOf(at), at.Change != "" && !at.Archived
}

// pathInBase returns where the base has a file of the merge.
func (b *branch) pathInBase(path string) string {
	return b.merged.Theirs.NewPath(b.merged.Ours.OldPath(path))
}

// affects reports whether the branch edits the change that holds a path, or its baseline.
// What is archived is history, and concerns only a branch that writes a delta at or below that very path.
func (b *branch) affects(path string, project *source.Project) bool {
	if strings.HasPrefix(path+"/", project.Root+"/changes/archive/") {
		return slices.ContainsFunc(b.records, func(r git.Record) bool { return source.IsSpec(r.New) && strings.HasPrefix(r.New.Path+"/", path+"/") })
	}
	change, _ := changeHolding(path)
	baseline := mdspec.Locate(path).Baseline()
	target, _ := project.RealPath(baseline) // on disk, that does not fail
	return b.changes[change] || b.edited[path] || b.edited[baseline] || b.edited[target]
}

// mayCause reports whether a blocker of an open delta names what another delta of that capability had before the branch edited it.
func (b *branch) mayCause(blocker finding.Finding) bool {
	baseline := mdspec.Locate(blocker.Path).Baseline()
	return blocker.Blocks && source.IsOpenDelta(blocker.Path) && slices.ContainsFunc(b.report.Files, func(f *semantic.File) bool {
		return f.Before != nil && mdspec.Locate(f.PathBefore()).Baseline() == baseline && strings.Contains(f.Before.Text, blocker.Subject)
	})
}

// lateEdits returns a finding on each edit of a delta that came too late for its archive. Before a merge, one side has
// archived the delta and the other has edited it. The merge takes that edit into the archive.
func (b *branch) lateEdits() (found []finding.Finding, err error) {
	add := func(path string, line int, fact, advice string) {
		f := finding.StaleDelta.At(line, fact+", so the edit would never reach the baseline", advice)
		f.Path = path
		found = append(found, f)
	}
	for _, f := range b.report.Files {
		if !f.Archived || f.Before == nil || !mdspec.Locate(f.PathBefore()).Archived {
			continue
		}
		baseline, err := b.merged.Ours.Files.Read(f.Baseline())
		if err != nil {
			return nil, err
		}
		for _, d := range f.Changes {
			if d.IsRequirement() && d.Op == semantic.Modified {
				if landed := baseline.Requirement(d.Before.Name); semantic.LandedAs(d.Before, landed) && !semantic.LandedAs(d.After, landed) {
					add(f.Path, d.After.Line, "this branch edits "+finding.Quote(d.After.Name)+" in a change that is archived", "make it in a new change")
				}
			}
		}
	}
	if !b.base.IsAhead() {
		return found, nil
	}
	archivedHere, hereErr := b.merged.EditedTooLate(b.merged.Ours)
	for _, path := range archivedHere {
		add(b.merged.PathOf(path), 1, "this branch archives a delta that "+b.base.Name+" has edited since", "merge that, and make the edit in the baseline too")
	}
	archivedThere, thereErr := b.merged.EditedTooLate(b.merged.Theirs)
	for _, path := range archivedThere {
		add(path, 1, "this branch edits a delta that "+b.base.Name+" has archived since", "make it in a new change")
	}
	return found, cmp.Or(hereErr, thereErr)
}

// notesOnMerge says that some files of the diff were judged after a merge, and where that conflicts.
func (b *branch) notesOnMerge(files []*semantic.File) (notes []string) {
	if !b.base.IsAhead() || len(files) == 0 {
		return nil
	}
	notes = []string{b.base.Name + " has commits that this branch lacks, so the specs were judged as a merge would leave them"}
	for _, f := range files {
		if b.merged.Conflicts(f.Path) {
			notes = append(notes, f.Path+" conflicts with "+b.base.Name+", whose text was judged there; merge it, and check again")
		}
	}
	return notes
}
