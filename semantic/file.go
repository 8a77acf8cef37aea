package semantic

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Status is what happened to a file as a whole.
type Status string

// The statuses.
const (
	StatusAdded     Status = "added"
	StatusDeleted   Status = "deleted"
	StatusModified  Status = "modified"
	StatusUnchanged Status = "unchanged"
)

// Kind tells what the two versions of a File are.
type Kind uint8

// The kinds of File.
const (
	// BaselineDiff compares two versions of a baseline, or of a spec outside any change.
	BaselineDiff Kind = iota
	// DeltaPreview compares a baseline with what archiving a delta would make of it.
	DeltaPreview
	// DeltaDiff compares two versions of a delta as documents, with no baseline at hand.
	DeltaDiff
	// AppliedDeltaDiff is a DeltaDiff whose new version was also applied to its baseline.
	AppliedDeltaDiff
	// ArchivedDelta is a DeltaDiff of a delta that the diff moved into the archive.
	// It has only what the diff of its baseline does not show.
	ArchivedDelta
)

// ComparesDeltas reports whether both versions are deltas.
func (k Kind) ComparesDeltas() bool {
	return k == DeltaDiff || k == AppliedDeltaDiff || k == ArchivedDelta
}

// IsApplied reports whether a delta was applied to its baseline.
func (k Kind) IsApplied() bool { return k == DeltaPreview || k == AppliedDeltaDiff }

// A File is the comparison of two versions of one spec.
type File struct {
	Kind Kind
	Path string
	// OldPath is set when the file was renamed.
	OldPath string
	mdspec.Location
	Status Status
	// Before and After are the versions compared, nil where there is none. In
	// a preview they are the baseline and what archiving would make of it.
	Before, After *mdspec.Spec
	// Changes has an item for every section and requirement, unchanged ones too, in reading order.
	Changes []PartDiff
	// Reordered reports that the parts which both versions have stand in another order.
	Reordered bool
	// Notes are facts from outside the text, such as a change of file mode.
	Notes []string
	// Findings holds those on the file as a whole. AllFindings adds those of its parts.
	Findings []finding.Finding

	// Merge is the result of applying the delta, for the kinds that have one. The name is OpenSpec's for that step of archive.
	Merge Application
	// ArchivedFrom names the changes whose archiving edited a baseline.
	ArchivedFrom []string
}

// An Application is what came of applying a delta to its baseline.
type Application struct {
	// Applies reports that OpenSpec's archive would accept the delta: it has no Blockers.
	Applies bool
	// Blockers counts all of them, even where the file's findings have only the new ones.
	Blockers int
	// DependsOn names the open changes that must be archived first. The delta was applied on top of them.
	DependsOn []string
	// Retirable reports that the delta empties a spec that archive can delete, and Retires that its change allows this.
	Retirable, Retires bool
	BaselineExists     bool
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
	if f.Kind.IsApplied() {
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
	if f.Kind == DeltaPreview {
		oldPath, newPath = f.Baseline(), f.Baseline()
	}
	hunks := textdiff.Hunks(f.Before.Text, f.After.OrEmpty().Text)
	if hunks == "" {
		return ""
	}
	return "--- before/" + oldPath + "\n+++ after/" + newPath + "\n" + hunks
}

// AllFindings returns the findings on the file and on its parts, in the order of their lines.
func (f *File) AllFindings() []finding.Finding {
	all := slices.Clone(f.Findings)
	for i := range f.Changes {
		all = append(all, f.Changes[i].AllFindings()...)
	}
	for i := range all {
		if all[i].Path == "" {
			all[i].Path = f.Path
		}
	}
	slices.SortStableFunc(all, func(a, b finding.Finding) int { return a.Line - b.Line })
	return all
}
