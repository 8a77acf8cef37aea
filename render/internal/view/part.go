package view

import (
	"cmp"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A Part is what is shown of one requirement, scenario or section. Its fields
// are in the order of display, and those that the level of detail leaves out are empty.
type Part struct {
	// Op is what the edit does to the baseline.
	Op semantic.Op
	// The heading reads Label, then OldName and an arrow if there is an old name, then Name.
	Label, OldName, Name string
	// Line is the line of a top-level part that is still in its file, or 0.
	Line int
	// Tags say what happened besides edits of the text, such as "renamed".
	Tags   []string
	Briefs []Brief
	// Blockers are the reasons for which archive refuses this part. The file's findings include them.
	Blockers []Finding
	// Note is the reason and migration that a delta gives for a removal.
	Note Text
	// Text is the part's own text, without its children.
	Text Text
	// Context replaces Text in a modified part whose own text is the same. A format may leave it out.
	Context   Text
	Children  []Part
	Unchanged Unchanged

	diff *semantic.PartDiff
}

// IsShown reports whether a part has anything to show.
func IsShown(d *semantic.PartDiff) bool {
	return d.Op != semantic.Unchanged || d.Reordered || inConflict(d)
}

func anyShown(diffs []semantic.PartDiff) bool {
	for i := range diffs {
		if IsShown(&diffs[i]) {
			return true
		}
	}
	return false
}

// inConflict reports whether a part, or one of its children, is one side of a merge conflict.
func inConflict(d *semantic.PartDiff) bool {
	for i := range d.Children {
		if d.Children[i].Side != "" {
			return true
		}
	}
	return d.Side != ""
}

func (f *File) topLevelPart(d *semantic.PartDiff) Part {
	p := f.part(d)
	if blockers := f.blockers[d]; blockers != nil {
		p.Blockers, p.Tags = NewFindings(blockers), append(p.Tags, "blocked")
	}
	if d.Op != semantic.Removed && d.Op != semantic.MovedAway {
		p.Line = d.Line
	}
	return p
}

func (f *File) part(d *semantic.PartDiff) Part {
	reasons := ReasonsFor(d)
	p := Part{Op: f.source.Effect(d), Tags: partTags(f.source, d, reasons), Briefs: f.briefs(d.Findings), diff: d}
	p.Label, p.OldName, p.Name = heading(d, reasons)
	switch {
	case f.detail == Summary:
		p.Children = f.children(d, func(child *semantic.PartDiff) bool { return inSummary(d, child) })
	case f.detail == Full && d.Op == semantic.Unchanged && d.Side != "":
		p.Text, p.Children = keptText(d.Part()), f.allChildren(d)
	case f.detail == Full:
		p.Note, p.Text, p.Context = partTexts(d)
		p.Children = f.children(d, IsShown)
		p.Unchanged = newUnchanged(childDiffs(d), childNoun(d), func(child *semantic.PartDiff) bool { return !IsShown(child) })
	}
	return p
}

// inSummary reports whether a summary lists a child. Those of an added or removed part are not, since they are added or removed with it.
func inSummary(parent, child *semantic.PartDiff) bool {
	return parent.Op == semantic.Modified && IsShown(child) || inConflict(child)
}

// DroppedTag is the tag on a scenario that the baseline has and a blocked requirement lacks.
const DroppedTag = "dropped by the delta"

func (f *File) children(d *semantic.PartDiff, wanted func(*semantic.PartDiff) bool) []Part {
	parts := make([]Part, 0, count(d.Children, wanted))
	for i := range d.Children {
		if wanted(&d.Children[i]) {
			parts = append(parts, f.part(&d.Children[i]))
		}
	}
	return parts
}

// allChildren returns the children of an unchanged part with their text. Such a
// part is shown whole as one side of a conflict, so that it can be read against the other.
func (f *File) allChildren(d *semantic.PartDiff) []Part {
	diffs := childDiffs(d)
	parts := make([]Part, len(diffs))
	for i := range diffs {
		parts[i] = f.part(&diffs[i])
		parts[i].Text = keptText(diffs[i].Part())
	}
	return parts
}

// childDiffs returns the diffs of a part's children. The model has none where the text is the same, as in an unedited move.
func childDiffs(d *semantic.PartDiff) []semantic.PartDiff {
	if len(d.Children) > 0 || d.Op != semantic.Unchanged && d.MovedFrom == "" {
		return d.Children
	}
	var diffs []semantic.PartDiff
	for _, child := range d.Part().ChildList() {
		diffs = append(diffs, semantic.PartDiff{Before: child, After: child})
	}
	return diffs
}

func count(diffs []semantic.PartDiff, wanted func(*semantic.PartDiff) bool) int {
	n := 0
	for i := range diffs {
		if wanted(&diffs[i]) {
			n++
		}
	}
	return n
}

func childNoun(d *semantic.PartDiff) string {
	if d.IsRequirement() {
		return "scenario"
	}
	return "subsection"
}

func heading(d *semantic.PartDiff, reasons Reasons) (label, oldName, name string) {
	switch p := d.Part(); {
	case reasons.LabelBefore != reasons.LabelAfter:
		return "", Title(d.Before), Title(p)
	case d.Renamed:
		return labelBefore(p), cmp.Or(d.Before.Name, "(no name)"), p.Name
	case d.Duplicate:
		return "Copy of ", "", Title(p)
	default:
		return labelBefore(p), "", p.Name
	}
}

// Unchanged stands for some parts that are not shown because they did not change.
type Unchanged struct {
	// Phrase counts them, as in "2 scenarios unchanged". It is empty if there are none.
	Phrase string

	diffs    []semantic.PartDiff
	includes func(*semantic.PartDiff) bool
}

func newUnchanged(diffs []semantic.PartDiff, noun string, includes func(*semantic.PartDiff) bool) Unchanged {
	n := count(diffs, includes)
	if n == 0 {
		return Unchanged{}
	}
	return Unchanged{Plural(n, noun) + " unchanged", diffs, includes}
}

// Excerpts returns the parts, for a format that can fold them away.
func (u Unchanged) Excerpts() []Excerpt {
	var all []Excerpt
	for i := range u.diffs {
		if u.includes(&u.diffs[i]) {
			e := newExcerpt(u.diffs[i].Part())
			e.diff = &u.diffs[i]
			all = append(all, e)
		}
	}
	return all
}

// An Excerpt is a part that is shown as it is, with no edits marked.
type Excerpt struct {
	Title    string
	Line     int
	Text     Text
	Children []Excerpt

	part *mdspec.Part
	diff *semantic.PartDiff // nil unless it is one of Unchanged
}

func newExcerpt(p *mdspec.Part) Excerpt {
	e := Excerpt{Title: Title(p), Line: p.Line, Text: keptText(p), Children: make([]Excerpt, len(p.Children)), part: p}
	for i := range p.Children {
		e.Children[i] = newExcerpt(&p.Children[i])
	}
	return e
}
