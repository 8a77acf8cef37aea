package stale

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/history"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// firstSeen returns the baseline that the block was last rebased on, or else first written against.
func (e Evidence) firstSeen() *mdspec.Spec { return cmp.Or(e.Recorded, e.Drafts[0].Baseline) }

// findBase returns the newest version of the target whose edits the block's author has seen.
func (b Block) findBase(t target, e Evidence) history.Version {
	base := t.versionIn(e.firstSeen(), e.Baseline)
	if !base.Exists() { // the block was written for a requirement that was still to come
		base = t.firstVersion()
	}
	// An author who has copied later edits in by hand has seen them, and may then undo them on purpose.
	for _, draft := range e.Drafts[1:] {
		then := t.versionIn(draft.Baseline, e.Baseline)
		if then.Exists() && t.age(then) < t.age(base) && includes(draft.Text, b.textOf(base), b.textOf(then)) {
			base = then
		}
	}
	return base
}

// includes reports whether a block has every edit that leads from one text of its requirement to another.
func includes(block, from, to string) bool {
	merged := merge.Requirement(block, from, to)
	return oursIncludesTheirs(merged) && !differ(block, merged.Text(merge.Markers{Favor: merge.FavorOurs}))
}

// oursIncludesTheirs reports whether, in every conflict, ours has the words of theirs and only goes further.
func oursIncludesTheirs(merged *merge.Result) bool {
	return !slices.ContainsFunc(merged.Conflicts(), func(c merge.Conflict) bool { return !c.OursIncludesTheirs() })
}
