package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Options adjust a comparison. The zero value is the default.
type Options struct {
	// NoRenames matches parts by name alone.
	NoRenames bool
}

// Compare reports how the spec at path changed. A nil version is one that does not exist.
func Compare(path string, before, after *mdspec.Spec, opts Options) *File {
	f := &File{Path: path, Location: mdspec.Locate(path), Before: before, After: after}
	f.Declared = f.Change != "" || f.Root == "" && mayBeDelta(before) && mayBeDelta(after) && (!before.Empty() || !after.Empty())
	f.compare(matcher{guess: !opts.NoRenames}, opts)
	f.Findings = f.introduced()
	return f
}

// mayBeDelta judges by content a version whose path does not tell.
func mayBeDelta(s *mdspec.Spec) bool {
	return s.Empty() || s.IsDelta() && s.Section(mdspec.RequirementList) == nil
}

func (f *File) compare(m matcher, opts Options) {
	c := comparer{Options: opts, declared: f.Declared}
	if !f.Binary() {
		f.Changes, f.Reordered = c.parts(orEmpty(f.Before).Outline, orEmpty(f.After).Outline, m)
	}
	f.excuseCopies()
	if f.Reordered && !f.Declared {
		f.findRehoused()
	}
	f.settle()
	if f.Status == StatusAdded || f.Status == StatusDeleted {
		f.Changes = slices.DeleteFunc(f.Changes, func(c Change) bool { return isScaffolding(c.Part()) })
	}
}

// isScaffolding reports whether a part is a bare heading that only announces the requirements below it.
func isScaffolding(p *mdspec.Part) bool {
	return (p.Kind == mdspec.RequirementList || p.Kind == mdspec.OperationList) && p.Content() == ""
}

// settle derives the status from the versions and the changes.
func (f *File) settle() {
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

func anyChanged(changes []Change) bool {
	for i := range changes {
		if changes[i].Op != Unchanged {
			return true
		}
	}
	return false
}

type comparer struct {
	Options
	declared bool // the parts are those of deltas
}

// parts matches two lists of parts and returns their changes in the order of
// the new list, with each removal after the part that it used to follow.
func (c comparer) parts(before, after []*mdspec.Part, m matcher) (changes []Change, reordered bool) {
	m.match(before, after)
	changes = make([]Change, 0, len(after)+len(m.old))
	removals := func(from, line int) {
		for i := from; i < len(before) && m.successor[i] < 0; i++ {
			changes = append(changes, c.removed(before[i], line))
		}
	}
	lineAt := func(j int) int {
		if len(after) == 0 {
			return 0
		}
		return after[min(j, len(after)-1)].Line
	}
	removals(0, lineAt(0))
	last := -1
	for j, p := range after {
		i := m.predecessor[j]
		if i < 0 {
			changes = append(changes, c.added(p))
			continue
		}
		changes = append(changes, c.pair(before[i], p))
		removals(i+1, lineAt(j+1))
		reordered, last = reordered || i < last, i
	}
	return changes, reordered
}

func (c comparer) added(p *mdspec.Part) Change {
	change := whole(p, Added)
	change.Findings = checkRequirement(nil, p)
	if c.declared && p.Op == mdspec.Remove && p.Kind == mdspec.Requirement {
		change.Findings = []Finding{removal(p, p.Line)}
	}
	return change
}

func (c comparer) removed(p *mdspec.Part, line int) Change {
	change := whole(p, Removed)
	if line > 0 {
		change.Line = line
	}
	if p.Kind == mdspec.Scenario || p.Kind == mdspec.Requirement && !c.declared {
		change.Findings = []Finding{removal(p, change.Line)}
	}
	return change
}

// whole returns the change that adds or removes a part with all its children.
func whole(p *mdspec.Part, op Op) Change {
	change := Change{Op: op, After: p, Line: p.Line, Children: make([]Change, len(p.Children))}
	if op == Removed {
		change.Before, change.After = p, nil
	}
	for i := range p.Children {
		change.Children[i] = whole(&p.Children[i], op)
	}
	return change
}

// pair compares two versions of one part.
func (c comparer) pair(before, after *mdspec.Part) Change {
	change := Change{Before: before, After: after, Line: after.Line}
	redeclared := c.declared && before.Op != after.Op && after.Kind == mdspec.Requirement
	if before.Text == after.Text && !redeclared {
		return change
	}
	change.Renamed = !sameName(before, after)
	change.lines, change.Findings = compareText(before, after)
	if len(before.Children)+len(after.Children) > 0 {
		change.Children, change.Reordered = c.parts(children(before), children(after), matcher{guess: !c.NoRenames})
	}
	restyled := !strings.EqualFold(before.Label, after.Label) || before.Level != after.Level
	if change.Renamed || restyled || redeclared || change.lines != nil || anyChanged(change.Children) {
		change.Op = Modified
		change.Findings = append(change.Findings, checkRequirement(before, after)...)
	}
	return change
}

func sameName(before, after *mdspec.Part) bool {
	if keyword := after.Kind == mdspec.Purpose || after.Kind == mdspec.RequirementList || after.Kind == mdspec.OperationList; keyword {
		return strings.TrimRight(mdspec.FoldName(before.Name), ":：") == strings.TrimRight(mdspec.FoldName(after.Name), ":：")
	}
	return mdspec.InlinesAlike(before.Name, after.Name)
}

func children(p *mdspec.Part) []*mdspec.Part {
	all := make([]*mdspec.Part, len(p.Children))
	for i := range all {
		all[i] = &p.Children[i]
	}
	return all
}

// Alike reports whether two versions of a part say the same, children included.
func Alike(a, b *mdspec.Part) bool {
	return comparer{Options: Options{NoRenames: true}}.pair(a, b).Op == Unchanged
}
