package semantic

import (
	"slices"
	"time"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Commit says who made a change, when and why.
type Commit struct {
	ID            string
	Author, Email string
	Date          time.Time
	Subject       string
}

// Short returns the start of the commit's id.
func (c *Commit) Short() string { return c.ID[:min(len(c.ID), 8)] }

// Reworded reports whether the part's own heading or text changed, as opposed to its children or its file.
func (c *Change) Reworded() bool {
	return c.Op == Added || c.Op == Modified && (c.Renamed || c.lines != nil)
}

// Inherit narrows the comparison of a merge with its first parent to what the
// merge itself wrote, by dropping each change that the other parent has too.
func (f *File) Inherit(other *mdspec.Spec) {
	f.Changes = inherit(f.Changes, orEmpty(other).Outline)
	if f.Findings = without(f.Findings, checkStructure(other, f.Declared), nil); !anyChanged(f.Changes) && !f.Binary() {
		f.Status = StatusUnchanged
	}
}

func inherit(changes []Change, others []*mdspec.Part) []Change {
	byName := map[key]*mdspec.Part{}
	for _, p := range others {
		byName[foldedKey(p)] = p
	}
	for i := range changes {
		c := &changes[i]
		if other := byName[foldedKey(c.Part())]; c.Op == Removed && other == nil {
			c.Before = nil
		} else if other != nil && c.Op != Removed && c.Op != Unchanged {
			c.inheritFrom(other)
		}
	}
	return slices.DeleteFunc(changes, func(c Change) bool { return c.Part() == nil })
}

func (c *Change) inheritFrom(other *mdspec.Part) {
	if c.Op == Added {
		*c = comparer{}.pair(other, c.After)
		return
	}
	if lines, _ := compareText(other, c.After); lines == nil {
		c.lines, c.Findings = nil, nil
	}
	c.Renamed = c.Renamed && !sameName(other, c.After)
	if c.Children = inherit(c.Children, children(other)); !c.Reworded() && !anyChanged(c.Children) {
		c.Op = Unchanged
	}
}
