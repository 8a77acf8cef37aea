// Package semantic compares OpenSpec specs by what they say.
//
// [Compare] takes two versions of a spec and [Preview] a baseline and a delta.
// Both give a [File]: a tree of changes to requirements, scenarios, lines and
// words, with the findings that deserve a second look. [FindMoves] relates the
// files of one diff to each other.
//
// The package does no I/O and knows nothing of git.
package semantic

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Report is all that one command compared. Every output format reads it.
type Report struct {
	Files []*File
	// Verdicts says, for a preview of open changes, whether each would merge.
	Verdicts []Verdict
	// Commit is set when the report is that of one commit.
	Commit *Commit
	// OtherFiles counts the changed files that are not specs.
	OtherFiles int
	// Untracked lists specs that git does not know, and so were not compared.
	Untracked []string
	// Notes are remarks on the report as a whole, such as a check that could not run.
	Notes []string
}

// A Verdict tells whether archive's merge step would accept a whole change.
type Verdict struct {
	Change           string
	Applies          bool
	Deltas, Blockers int
}

// Status is what happened to a file as a whole.
type Status string

// The statuses.
const (
	StatusAdded     Status = "added"
	StatusDeleted   Status = "deleted"
	StatusModified  Status = "modified"
	StatusUnchanged Status = "unchanged"
)

// A File is the comparison of two versions of one spec.
type File struct {
	Path string
	// OldPath is set when the file was renamed.
	OldPath string
	mdspec.Location
	Status Status
	// Before and After are the versions compared, nil where there is none. In
	// a preview they are the baseline and what archiving would make of it.
	Before, After *mdspec.Spec
	// Changes has an item for every section and requirement, unchanged ones too, in reading order.
	Changes []Change
	// Reordered reports that the parts which both versions have stand in another order.
	Reordered bool
	// Notes are facts from outside the text, such as a change of file mode.
	Notes []string
	// Findings holds those on the file as a whole. AllFindings adds those of its changes.
	Findings []Finding

	// Declared reports that the versions are deltas, compared as documents.
	Declared bool
	// Merge is set for a delta that was tried against its baseline.
	Merge *Merge
	// ArchivedFrom names the changes whose archiving edited this baseline.
	ArchivedFrom []string
	// Landed reports that this delta was archived here, and that what it shares with its baseline is shown there.
	Landed bool
}

// A Merge is the outcome of trying a delta against its baseline.
type Merge struct {
	// Applies reports that the merge step of OpenSpec's archive would accept the delta.
	Applies        bool
	BaselineExists bool
	// LeftOut holds the text of the delta that would not reach the baseline.
	LeftOut []*mdspec.Part
}

// PathBefore returns the path of the old version.
func (f *File) PathBefore() string { return cmp.Or(f.OldPath, f.Path) }

// Differs reports whether the file says anything new, as opposed to being moved or reformatted.
func (f *File) Differs() bool { return f.Status != StatusUnchanged }

// Binary reports whether either version is not text.
func (f *File) Binary() bool {
	return f.Before != nil && f.Before.Binary || f.After != nil && f.After.Binary
}

// Identical reports whether the versions are the same bytes.
func (f *File) Identical() bool {
	return f.Before != nil && f.After != nil && f.Before.Source == f.After.Source
}

// BaselineExists reports whether there was anything to compare with.
func (f *File) BaselineExists() bool {
	if f.Merge != nil {
		return f.Merge.BaselineExists
	}
	return f.Before != nil
}

// LineDiff returns a unified diff of the two texts, or "" where there is no baseline.
func (f *File) LineDiff() string {
	if f.Before == nil || f.Binary() {
		return ""
	}
	oldPath, newPath := f.PathBefore(), f.Path
	if f.Merge != nil && !f.Declared {
		oldPath, newPath = f.Baseline(), f.Baseline()
	}
	hunks := textdiff.Hunks(f.Before.Text, orEmpty(f.After).Text)
	if hunks == "" {
		return ""
	}
	return "--- before/" + oldPath + "\n+++ after/" + newPath + "\n" + hunks
}

// AllFindings returns the findings on the file and on its changes, in the order of their lines.
func (f *File) AllFindings() []Finding {
	all := slices.Clone(f.Findings)
	for i := range f.Changes {
		all = append(all, f.Changes[i].AllFindings()...)
	}
	for i := range all {
		if all[i].Path == "" {
			all[i].Path = f.Path
		}
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return a.Line - b.Line })
	return all
}

// Findings returns the findings of every file.
func (r *Report) Findings() []Finding {
	var all []Finding
	for _, f := range r.Files {
		all = append(all, f.AllFindings()...)
	}
	return all
}

// Differs reports whether any file says anything new.
func (r *Report) Differs() bool { return slices.ContainsFunc(r.Files, (*File).Differs) }

func orEmpty(s *mdspec.Spec) *mdspec.Spec {
	if s == nil {
		return &mdspec.Spec{}
	}
	return s
}
