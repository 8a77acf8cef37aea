package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// Options adjust a comparison. The zero value is the default.
type Options struct {
	// NoRenames matches parts by name alone.
	NoRenames bool

	// withoutWords leaves out the word diffs, for a caller that asks only whether parts differ.
	withoutWords bool
}

// Compare reports how the spec at path changed. A nil version is one that does not exist.
func Compare(path string, before, after *mdspec.Spec, opts Options) *File {
	f := &File{Kind: BaselineDiff, Path: path, Location: mdspec.Locate(path), Before: before, After: after}
	looksLikeDelta := f.Root == "" && mayBeDelta(before) && mayBeDelta(after) && (!before.Empty() || !after.Empty())
	if f.Change != "" || looksLikeDelta {
		f.Kind = DeltaDiff
	}
	f.compare(opts.matching(), opts)
	if f.Kind == DeltaDiff {
		f.foldReplacements()
	}
	f.Findings = append(f.introducedFaults(), f.unreadableBaseline()...)
	f.showConflictSides(after, func(side *mdspec.Spec) *File { return Compare(path, before, side, opts) })
	return f
}

// ComparePart reports how a part changed, children included. A nil version is one that does not exist.
func ComparePart(before, after *mdspec.Part, opts Options) PartDiff {
	c := comparer{Options: opts}
	switch {
	case before == nil && after == nil:
		return PartDiff{}
	case before == nil:
		return c.added(after)
	case after == nil:
		return c.removed(before, 0)
	}
	return c.pair(before, after)
}

func (o Options) matching() match.Options { return match.Options{ByContent: !o.NoRenames} }

// mayBeDelta judges by content a version whose path does not tell.
func mayBeDelta(s *mdspec.Spec) bool { return s.Empty() || s.IsOnlyDelta() }

func (f *File) compare(how match.Options, opts Options) {
	c := comparer{Options: opts, deltas: f.Kind.ComparesDeltas()}
	if !f.Binary() {
		f.Changes, f.Reordered = c.parts(f.Before.OrEmpty().Outline, f.After.OrEmpty().Outline, 0, how)
	}
	if f.Kind == DeltaPreview {
		f.markTextToArchive()
	}
	f.findMissingSteps()
	if f.Reordered {
		f.findMovesBetweenSections()
	}
	f.setStatus()
	if f.Status == StatusAdded || f.Status == StatusDeleted {
		f.Changes = slices.DeleteFunc(f.Changes, func(c PartDiff) bool { return isBareListHeading(c.Part()) })
	}
}

// isBareListHeading reports whether a part is a bare heading that only announces the requirements below it.
func isBareListHeading(p *mdspec.Part) bool {
	return (p.Kind == mdspec.RequirementList || p.Kind == mdspec.OperationList) && p.Content() == ""
}

// setStatus derives the status from the versions and the diffs.
func (f *File) setStatus() {
	switch {
	case f.Before.Empty() && (!f.After.Empty() || f.Before == nil && f.After != nil):
		f.Status = StatusAdded
	case f.After.Empty() && (!f.Before.Empty() || f.After == nil && f.Before != nil):
		f.Status = StatusDeleted
	case f.Binary() && !f.Identical(), anyChanged(f.Changes):
		f.Status = StatusModified
	default:
		f.Status = StatusUnchanged
	}
}

func anyChanged(diffs []PartDiff) bool {
	for i := range diffs {
		if diffs[i].Op != Unchanged {
			return true
		}
	}
	return false
}

type comparer struct {
	Options
	deltas bool // the parts are those of deltas
}

// parts matches two lists of parts and returns their diffs in the order of
// the new list, with each removal after the part that it used to follow. If the new list
// is empty, the removals stand on parentLine, or on their old lines if that is 0.
func (c comparer) parts(before, after []*mdspec.Part, parentLine int, how match.Options) (diffs []PartDiff, reordered bool) {
	m := match.Parts(before, after, how)
	diffs = make([]PartDiff, 0, max(len(before), len(after)))
	removals := func(from, line int) {
		for i := from; i < len(before) && m.Successor[i] == match.None; i++ {
			diffs = append(diffs, c.removed(before[i], line))
		}
	}
	lineAt := func(j int) int {
		if len(after) == 0 {
			return parentLine
		}
		return after[min(j, len(after)-1)].Line
	}
	removals(0, lineAt(0))
	last := -1
	for j, p := range after {
		i := m.Predecessor[j]
		if i == match.None {
			diffs = append(diffs, c.added(p))
			continue
		}
		diff := c.pair(before[i], p)
		if diff.Renamed && p.Kind >= mdspec.Requirement && how.Inferred(before[i], p) {
			diff.Findings = append(diff.Findings, renameFinding(before[i], p))
		}
		diffs = append(diffs, diff)
		removals(i+1, lineAt(j+1))
		reordered, last = reordered || i < last, i
	}
	markDroppedDuplicates(diffs)
	return diffs, reordered
}

func (c comparer) added(p *mdspec.Part) PartDiff {
	diff := whole(p, Added)
	diff.Findings = newRequirementFaults(nil, p)
	if c.deltas && p.Op == mdspec.Remove && p.Kind == mdspec.Requirement {
		diff.Findings = []finding.Finding{removalFinding(p, p.Line)}
	}
	return diff
}

func (c comparer) removed(p *mdspec.Part, line int) PartDiff {
	diff := whole(p, Removed)
	if line > 0 {
		diff.Line = line
	}
	if p.Kind == mdspec.Scenario || p.Kind == mdspec.Requirement && !c.deltas {
		diff.Findings = []finding.Finding{removalFinding(p, diff.Line)}
	}
	return diff
}

// whole returns the diff that adds or removes a part with all its children.
func whole(p *mdspec.Part, op Op) PartDiff {
	diff := PartDiff{Op: op, After: p, Line: p.Line, Children: make([]PartDiff, len(p.Children))}
	if op == Removed {
		diff.Before, diff.After = p, nil
	}
	for i := range p.Children {
		diff.Children[i] = whole(&p.Children[i], op)
	}
	return diff
}

// pair compares two versions of one part.
func (c comparer) pair(before, after *mdspec.Part) PartDiff {
	diff := PartDiff{Before: before, After: after, Line: after.Line}
	redeclared := c.deltas && before.Op != after.Op && after.Kind == mdspec.Requirement
	if before.Text == after.Text && !redeclared {
		return diff
	}
	diff.Renamed = !sameName(before, after)
	diff.lines, diff.Findings = c.compareText(before, after)
	if len(before.Children)+len(after.Children) > 0 {
		diff.Children, diff.Reordered = c.parts(before.ChildList(), after.ChildList(), after.Line, c.matching())
	}
	restyled := !strings.EqualFold(before.Label, after.Label) || before.Level != after.Level
	if diff.Renamed || restyled || redeclared || diff.lines != nil || anyChanged(diff.Children) {
		diff.Op = Modified
		diff.Findings = append(diff.Findings, newRequirementFaults(before, after)...)
	}
	return diff
}

func sameName(before, after *mdspec.Part) bool {
	if keyword := after.Kind == mdspec.Purpose || after.Kind == mdspec.RequirementList || after.Kind == mdspec.OperationList; keyword {
		return strings.TrimRight(mdspec.FoldName(before.Name), ":：") == strings.TrimRight(mdspec.FoldName(after.Name), ":：")
	}
	return mdspec.InlinesAlike(before.Name, after.Name)
}

// onlyWhether has the options that tell most quickly whether two texts differ.
var onlyWhether = Options{NoRenames: true, withoutWords: true}

// Alike reports whether two versions of a part say the same, children included.
func Alike(a, b *mdspec.Part) bool {
	return ComparePart(a, b, onlyWhether).Op == Unchanged
}

// SameBody reports whether two parts say the same in their own text, whatever their headings and children.
func SameBody(a, b *mdspec.Part) bool {
	lines, _ := onlyWhether.compareText(a, b)
	return lines == nil
}
