package view

import (
	"slices"
	"sort"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A LineRange is the lines from Start up to but not including End, counted from 1.
type LineRange struct{ Start, End int }

// A Hunk is the lines of the old and the new version that one hunk of a patch shows.
type Hunk struct{ Old, New LineRange }

// A HunkItem is one heading, finding or remark in the summary of a hunk.
type HunkItem struct {
	Text string
	// Op is what happened to the part, for a heading.
	Op        semantic.Op
	IsFinding bool
}

// SummariseHunks shares out the summary of a report's one file among the hunks of its patch, which are in order.
//
// A part is named in each hunk that edits it, and a finding in the hunk that has its line. The first hunk
// also takes what is said of the whole file, and the parts that no hunk edits, as when git ignores white space.
func SummariseHunks(r *semantic.Report, hunks []Hunk) [][]HunkItem {
	report := New(r, Summary)
	if len(hunks) == 0 || len(report.Files) == 0 {
		return nil
	}
	f := &report.Files[0]
	s := hunkSummaries{file: f, hunks: withoutContext(hunks, f.source), items: make([][]HunkItem, len(hunks)+1)}
	if tags := slices.Concat(fileTags(f.source), report.Remarks()); len(tags) > 0 {
		s.add(0, HunkItem{Text: strings.Join(tags, ", ")})
	}
	for _, found := range f.Findings() {
		text := strings.Join([]string{found.Severity.String() + ": " + withDetails(found.Message, found.Details), found.PlaceIn(f), found.ID}, " ")
		s.add(s.hunkAt(found.Line, 0), HunkItem{Text: text, IsFinding: true})
	}
	for part := range f.Parts() {
		s.addPart(part)
	}
	if rest := s.items[s.noHunk()]; len(rest) > 0 {
		s.items[0] = slices.Concat(s.items[0], []HunkItem{{Text: "elsewhere:"}}, rest)
	}
	return s.items[:len(hunks)]
}

type hunkSummaries struct {
	file  *File
	hunks []Hunk
	// items has a list for each hunk, and a last one for the parts that no hunk edits.
	items [][]HunkItem
}

func (s *hunkSummaries) noHunk() int { return len(s.hunks) }

func (s *hunkSummaries) add(hunk int, items ...HunkItem) {
	s.items[hunk] = append(s.items[hunk], items...)
}

// addPart names a top-level part in each hunk that edits it, and its children after it.
func (s *hunkSummaries) addPart(p Part) {
	hunks := s.hunksEditing(p.diff, s.noHunk())
	s.addTo(hunks, p)
	for _, child := range p.Children {
		s.addTo(s.hunksEditing(child.diff, hunks[0]), child)
	}
}

// addTo names a part in some hunks. Each of its findings goes to the one that has its line, or else to the first.
func (s *hunkSummaries) addTo(hunks []int, p Part) {
	findings := map[int][]finding.Finding{}
	for _, found := range p.diff.Findings {
		hunk := s.hunkAt(found.Line, hunks[0])
		if _, editsPart := slices.BinarySearch(hunks, hunk); !editsPart {
			hunk = hunks[0]
		}
		findings[hunk] = append(findings[hunk], found)
	}
	for _, hunk := range hunks {
		s.add(hunk, HunkItem{Text: oneLineHeading(p), Op: p.Op})
		for _, brief := range s.file.briefs(findings[hunk]) {
			s.add(hunk, HunkItem{Text: withDetails(brief.Text, brief.Details), IsFinding: true})
		}
	}
}

// hunksEditing returns in order the hunks that edit either version of a part, or else just the fallback.
func (s *hunkSummaries) hunksEditing(d *semantic.PartDiff, fallback int) []int {
	hunks := slices.Concat(s.overlapping(linesOf(d.Before), oldLines), s.overlapping(linesOf(d.After), newLines))
	if len(hunks) == 0 {
		return []int{fallback}
	}
	slices.Sort(hunks)
	return slices.Compact(hunks)
}

// hunkAt returns the hunk that edits a line of the new version, or else the fallback.
func (s *hunkSummaries) hunkAt(line, fallback int) int {
	return append(s.overlapping(LineRange{line, line + 1}, newLines), fallback)[0]
}

func oldLines(h Hunk) LineRange { return h.Old }
func newLines(h Hunk) LineRange { return h.New }

// overlapping returns the hunks that have any of some lines on one side.
func (s *hunkSummaries) overlapping(lines LineRange, side func(Hunk) LineRange) (hunks []int) {
	first := sort.Search(len(s.hunks), func(i int) bool { return side(s.hunks[i]).End > lines.Start })
	for i := first; i < len(s.hunks) && side(s.hunks[i]).Start < lines.End; i++ {
		if edited := side(s.hunks[i]); edited.Start < edited.End {
			hunks = append(hunks, i)
		}
	}
	return hunks
}

func linesOf(p *mdspec.Part) LineRange {
	if p == nil {
		return LineRange{}
	}
	return LineRange{p.Line, p.Line + strings.Count(p.Text, "\n") + 1}
}

// withoutContext returns the hunks less the unchanged lines that each starts and ends with.
func withoutContext(hunks []Hunk, f *semantic.File) []Hunk {
	before, after := strings.Split(f.Before.OrEmpty().Text, "\n"), strings.Split(f.After.OrEmpty().Text, "\n")
	hunks = slices.Clone(hunks)
	for i := range hunks {
		old, fresh := &hunks[i].Old, &hunks[i].New
		if min(old.Start, fresh.Start) < 1 || old.End > len(before)+1 || fresh.End > len(after)+1 {
			continue // the patch is of another text, such as the output of a textconv
		}
		bothHaveLines := func() bool { return old.Start < old.End && fresh.Start < fresh.End }
		for bothHaveLines() && before[old.Start-1] == after[fresh.Start-1] {
			old.Start, fresh.Start = old.Start+1, fresh.Start+1
		}
		for bothHaveLines() && before[old.End-2] == after[fresh.End-2] {
			old.End, fresh.End = old.End-1, fresh.End-1
		}
	}
	return hunks
}

// oneLineHeading returns a heading such as "~ Requirement: Login → Sign-in (renamed)".
func oneLineHeading(p Part) string {
	text := strings.TrimLeft(Sign(p.Op)+" ", " ") + p.Label
	if p.OldName != "" {
		text += p.OldName + " → "
	}
	if text += p.Name; len(p.Tags) > 0 {
		text += " (" + strings.Join(p.Tags, ", ") + ")"
	}
	return text
}

func withDetails(text string, details []string) string {
	if len(details) == 0 {
		return text
	}
	return text + " (" + strings.Join(details, "; ") + ")"
}
