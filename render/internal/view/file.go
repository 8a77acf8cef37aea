package view

import (
	"iter"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A File is the heading of one compared file. Its methods give what stands
// below the heading, in this order: Findings, Parts, Unchanged, LeftOut.
type File struct {
	Path string
	// ShortName names the file in an index, such as "add-login › accounts".
	ShortName string
	Status    semantic.Status
	// Muted reports that the file says nothing new, as when it was only moved or reformatted.
	Muted  bool
	Counts semantic.Counts
	// Tallies holds the counts of changed requirements that are not zero.
	Tallies []Tally
	// Remarks is the rest of the heading, such as "3 unchanged, reordered".
	Remarks string

	source *semantic.File
	detail Detail
	// inDigest reports that the urgent findings stand above the files already.
	inDigest bool
	// firstPreview is an earlier delta of the report that is shown against the same baseline, or nil.
	firstPreview *File
	// blockers has the file's blockers by the shown part that each is about. The others are under nil.
	blockers map[*semantic.PartDiff][]finding.Finding
}

// A Tally is one figure of a file's heading.
type Tally struct {
	Op semantic.Op
	// Text is the sign and the count, such as "+2".
	Text string
}

// isListed reports whether a file gets a heading. One that is the same on both sides gets
// none, and nor does an archived delta whose edits all show in its baseline.
func isListed(f *semantic.File) bool {
	if f.Kind == semantic.ArchivedDelta {
		return len(f.Changes)+len(f.Findings)+len(f.Notes) > 0
	}
	return !f.Identical() || f.OldPath != "" || len(f.Notes) > 0 || f.Kind.IsApplied() || anyShown(f.Changes)
}

// saysSomethingNew is false for an archived delta whose baseline shows all of it.
func saysSomethingNew(f *semantic.File) bool {
	return f.Differs() && (f.Kind != semantic.ArchivedDelta || len(f.Changes) > 0)
}

func newFile(f *semantic.File, detail Detail) File {
	n := semantic.Count(f)
	return File{
		Path: f.Path, ShortName: shortName(f.Path, f.Location), Status: f.Status, Muted: !saysSomethingNew(f),
		Counts: n, Tallies: tallies(n), Remarks: strings.Join(append(countTags(f, n), fileTags(f)...), ", "),
		source: f, detail: detail, blockers: blockersByPart(f),
	}
}

// FolderAndName splits the path for a narrow list: into the folder of its change or of the baselines, and its capability.
func (f *File) FolderAndName() (folder, name string) {
	folder, found := strings.CutSuffix(f.Path, f.source.Capability+"/spec.md")
	if !found || f.source.Root == "" {
		return path.Split(f.Path)
	}
	if f.source.Change != "" {
		folder = strings.TrimSuffix(folder, "specs/")
	}
	return folder, f.source.Capability
}

// ShortRemarks is Remarks for a row of a table, which names the capability already.
func (f *File) ShortRemarks() string {
	tags := append(countTags(f.source, f.Counts), fileTags(f.source)...)
	return strings.Join(slices.DeleteFunc(tags, func(tag string) bool { return tag == againstTag(f.source) }), ", ")
}

func againstTag(f *semantic.File) string { return "against " + f.Capability }

// At returns the same file at another level of detail.
func (f *File) At(detail Detail) *File {
	other := *f
	other.detail = detail
	return &other
}

// HeadingOnly reports whether the file takes just one line, so that a list of such files needs no blank lines.
func (f *File) HeadingOnly() bool {
	return f.detail == Stat || !f.showsFindings() && !f.source.Kind.IsApplied() && !anyShown(f.source.Changes)
}

func (f *File) showsFindings() bool {
	return f.detail != Stat && !f.inDigest && len(f.source.Findings) > 0
}

// Findings returns the findings on the file as a whole, for a format that does
// not list those of the report in one place. Each part carries its own as briefs.
func (f *File) Findings() []Finding {
	if !f.showsFindings() {
		return nil
	}
	return withoutRepeats(f.source.Findings, keepEchoes)
}

// Parts yields the requirements and sections to show, in reading order.
func (f *File) Parts() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		if f.detail == Stat {
			return
		}
		for i := range f.source.Changes {
			d := &f.source.Changes[i]
			if !IsShown(d) {
				continue
			}
			if !yield(f.topLevelPart(d)) {
				return
			}
		}
	}
}

// Unchanged returns the requirements that Parts leaves out, for a format that can fold them away.
// Only the first delta of a baseline has them, or a large baseline would stand in a page once for each open change.
func (f *File) Unchanged() Unchanged {
	if f.detail != Full || f.firstPreview != nil {
		return Unchanged{}
	}
	return newUnchanged(f.source.Changes, "requirement", func(d *semantic.PartDiff) bool { return d.IsRequirement() && !IsShown(d) })
}

// UnchangedElsewhere returns the delta under which this one's unchanged requirements stand, and words that lead there. It may return nil.
func (f *File) UnchangedElsewhere() (first *File, phrase string) {
	if f.detail != Full || f.firstPreview == nil || f.Counts.Unchanged == 0 {
		return nil, ""
	}
	return f.firstPreview, Plural(f.Counts.Unchanged, "requirement") + " unchanged: see " + f.firstPreview.ShortName
}

// LeftOutTag is the tag on each part that LeftOut returns.
const LeftOutTag = "not merged into the spec"

// LeftOut returns the text of a delta that archive would not merge.
func (f *File) LeftOut() []Excerpt {
	if f.detail != Full || !f.source.Kind.IsApplied() {
		return nil
	}
	var all []Excerpt
	for _, p := range f.source.Merge.LeftOut {
		all = append(all, newExcerpt(p))
	}
	return all
}

func tallies(n semantic.Counts) []Tally {
	var all []Tally
	add := func(op semantic.Op, count int) {
		if count > 0 {
			all = append(all, Tally{op, Sign(op) + strconv.Itoa(count)})
		}
	}
	add(semantic.Added, n.Added)
	add(semantic.Modified, n.Modified)
	add(semantic.Removed, n.Removed)
	add(semantic.MovedAway, n.MovedAway+n.OnlyMoved)
	return all
}

// countTags words the counts that have no tally.
func countTags(f *semantic.File, n semantic.Counts) []string {
	var tags []string
	if n.Sections > 0 && f.Status == semantic.StatusModified {
		tags = append(tags, Plural(n.Sections, "section"))
	}
	if n.Withdrawn > 0 {
		tags = append(tags, strconv.Itoa(n.Withdrawn)+" withdrawn")
	}
	if n.Duplicates > 0 {
		tags = append(tags, Plural(n.Duplicates, "duplicate")+" dropped")
	}
	if n.Unchanged > 0 && f.Differs() {
		tags = append(tags, strconv.Itoa(n.Unchanged)+" unchanged")
	}
	return tags
}

// fileTags returns what there is to say of a file besides its parts.
func fileTags(f *semantic.File) []string {
	tags := slices.Concat(statusTags(f), f.Notes)
	if f.OldPath != "" && f.Kind != semantic.ArchivedDelta {
		tags = append(tags, "renamed from "+QuotePath(f.OldPath))
	}
	if f.Reordered {
		tags = append(tags, "reordered")
	}
	if len(f.ArchivedFrom) > 0 {
		tags = append(tags, "from change "+strings.Join(f.ArchivedFrom, ", "))
	}
	if len(f.Merge.DependsOn) > 0 {
		tags = append(tags, "on top of "+strings.Join(f.Merge.DependsOn, ", "))
	}
	if isRefused(f) {
		tags = append(tags, "does not apply")
	}
	if len(tags) == 0 && !f.Differs() && !anyShown(f.Changes) {
		tags = append(tags, "formatting only")
	}
	return tags
}

func statusTags(f *semantic.File) []string {
	noun := "spec"
	if f.Kind.ComparesDeltas() {
		noun = "delta"
	}
	switch preview := f.Kind == semantic.DeltaPreview; {
	case f.Binary():
		return []string{"binary, " + string(f.Status)}
	case f.Kind == semantic.ArchivedDelta:
		return []string{"archived"}
	case preview && f.Ignored:
		return []string{"ignored by archive"}
	case preview && f.Before == nil && (f.Merge.BaselineExists || len(f.After.OrEmpty().Requirements) == 0):
		return []string{"changes nothing in " + f.Capability}
	case f.Merge.Retires:
		return []string{"retires " + f.Capability}
	case preview && f.Status == semantic.StatusAdded:
		return []string{"creates " + f.Capability}
	case preview && !f.Differs():
		return []string{"changes nothing in " + f.Capability}
	case preview:
		return []string{againstTag(f)}
	case f.Status == semantic.StatusAdded:
		return []string{"new " + noun}
	case f.Status == semantic.StatusDeleted && f.After != nil:
		return []string{"emptied"}
	case f.Status == semantic.StatusDeleted:
		return []string{"deleted"}
	}
	return nil
}
