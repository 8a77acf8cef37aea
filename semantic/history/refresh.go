package history

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// A MODIFIED block replaces a whole requirement. If the requirement was edited
// after the block was written, archiving the block undoes that edit. This file
// merges the two: the block is ours, the requirement as its author saw it is the
// base, and the requirement now is theirs. A block that the merge would change is stale.

// An Update is one commit's edit of a baseline.
type Update struct {
	Commit        *semantic.Commit
	Before, After *mdspec.Spec
}

// A Draft is a later version of a block, with the baseline that its author had then.
type Draft struct {
	Block    mdspec.Entry
	Baseline *mdspec.Spec
}

// A Restatement is one MODIFIED block with the history around it.
type Restatement struct {
	Block mdspec.Entry
	// Target is the name of the requirement that it replaces. That is the block's own, unless its delta renames it.
	Target string
	// Seen is the baseline that the block was first written against, or last rebased on. Baseline is the present one.
	Seen, Baseline *mdspec.Spec
	// Drafts holds the versions of the block since then, oldest first, and
	// Updates the edits of the baseline, newest first. See NeedsHistory.
	Drafts  []Draft
	Updates []Update
}

// A Refresh is what it takes to bring a block up to date.
type Refresh struct {
	Block mdspec.Entry
	// Seen and Current are the requirement that it replaces, as its author saw it and as it is now. Each is nil if there is none.
	Seen, Current *mdspec.Part
	// RenamedTo is the name that the baseline gave to a requirement which the delta renames too. Current is then nil.
	RenamedTo string
	// Merge is the block merged with the later edits, or nil if it has them all.
	Merge *merge.Result
	// Commits made those edits, oldest first. There are none if the edits are not committed.
	Commits []*semantic.Commit
}

// NeedsHistory reports whether Refresh has any use for Drafts and Updates, which can be many to read.
func (r Restatement) NeedsHistory() bool {
	r.Drafts, r.Updates = nil, nil
	refresh := r.Refresh()
	return refresh.Merge != nil || (refresh.Seen == nil) != (refresh.Current == nil)
}

// Refresh merges the block with the edits of its requirement that its author has not seen.
func (r Restatement) Refresh() Refresh {
	refresh := Refresh{Block: r.Block}
	seen, current := r.follow()
	if current.part != nil && r.Target != r.Block.Name && r.Baseline.Requirement(r.Target) == nil {
		refresh.RenamedTo, current = current.part.Name, version{}
	}
	refresh.Seen, refresh.Current = seen.part, current.part
	if r.Block.Part == nil || seen.part == nil || current.part == nil || seen.part.Text == current.part.Text {
		return refresh
	}
	names := []string{current.part.Name, seen.part.Name}
	base := r.wording(seen)
	for _, draft := range r.Drafts {
		// An author who has copied the edits in by hand has seen them, and may then undo them on purpose.
		if then := find(draft.Baseline, names); then.part != nil && includes(draft.Block.Wording(), base, r.wording(then)) {
			base = r.wording(then)
		}
	}
	block := r.Block.Wording()
	if merged := merge.Requirement(block, base, r.wording(current)); !merged.Clean() || differ(block, merged.Text(merge.Markers{})) {
		if merge.HandedOver(seen.part, seen.spec, current.spec) {
			merged = merge.WholeConflict("the baseline has moved its text under another name", block, base, r.wording(current))
		}
		refresh.Merge, refresh.Commits = merged, r.commitsUndone(names, base)
	}
	return refresh
}

// A version is a requirement in one version of its spec.
type version struct {
	spec *mdspec.Spec
	part *mdspec.Part
}

// find returns the requirement that has the first of the names.
func find(spec *mdspec.Spec, names []string) version {
	for _, name := range names {
		if p := spec.Requirement(name); p != nil {
			return version{spec, p}
		}
	}
	return version{}
}

// wording returns all of a version that archive would replace. If the delta renames the
// requirement, its name is settled, so every version gets the block's heading.
func (r Restatement) wording(v version) string {
	entries := v.spec.Entries(mdspec.Lenient)
	text := entries[slices.IndexFunc(entries, func(e mdspec.Entry) bool { return e.Part == v.part })].Wording()
	if r.Target == r.Block.Name {
		return text
	}
	heading, _, _ := strings.Cut(r.Block.Whole, "\n")
	_, body, _ := strings.Cut(text, "\n")
	return heading + "\n" + body
}

// follow finds the target in the baseline that the author saw and in the present one, through any renames.
func (r Restatement) follow() (seen, current version) {
	newestFirst := []*mdspec.Spec{r.Baseline}
	for _, u := range r.Updates {
		newestFirst = append(newestFirst, u.After)
	}
	newestFirst = append(newestFirst, r.Seen)
	oldestFirst := slices.Clone(newestFirst)
	slices.Reverse(oldestFirst)
	seen, current = find(r.Seen, []string{r.Target}), find(r.Baseline, []string{r.Target})
	switch {
	case seen.part == nil && current.part != nil:
		seen = atOtherEnd(r.Target, newestFirst)
		for i := 0; seen.part == nil && i < len(oldestFirst)-1; i++ {
			seen = find(oldestFirst[i], []string{r.Target}) // the block was written for a requirement still to come
		}
	case seen.part != nil && current.part == nil:
		current = atOtherEnd(r.Target, oldestFirst)
	}
	return seen, current
}

// atOtherEnd follows a requirement from the first of some versions to the last. It compares
// those two directly and, if the requirement was edited too much to be recognised, each version with the next.
func atOtherEnd(name string, specs []*mdspec.Spec) version {
	last := specs[len(specs)-1]
	for _, path := range [][]*mdspec.Spec{{specs[0], last}, specs} {
		if parts := Versions(name, path...); len(parts) == len(path) {
			return version{last, parts[len(parts)-1]}
		}
	}
	return version{}
}

// includes reports whether a block has every edit that leads from one wording of its requirement to another.
func includes(block, from, to string) bool {
	merged := merge.Requirement(block, from, to)
	lacking := slices.ContainsFunc(merged.Conflicts(), func(c merge.Conflict) bool { return !c.OursIncludesTheirs() })
	return !lacking && !differ(block, merged.Text(merge.Markers{Favor: merge.FavorOurs}))
}

func compareTexts(before, after string) *semantic.File {
	return semantic.Compare("", mdspec.Parse(before), mdspec.Parse(after), semantic.Options{})
}

func differ(a, b string) bool { return a != b && compareTexts(a, b).Differs() }

// commitsUndone returns the commits since the base with an edit of the requirement that the block lacks.
// Of two that lead to the same text, the later one has only merged the other in.
func (r Restatement) commitsUndone(names []string, base string) []*semantic.Commit {
	var commits []*semantic.Commit
	reached := map[string]bool{}
	for _, u := range slices.Backward(r.Updates) {
		before, after := find(u.Before, names), find(u.After, names)
		if before.part == nil || after.part == nil || before.part.Text == after.part.Text || reached[after.part.Text] {
			continue
		}
		reached[after.part.Text] = true
		if wording := r.wording(after); wording == base {
			commits = nil
		} else if !includes(r.Block.Wording(), r.wording(before), wording) {
			commits = append(commits, u.Commit)
		}
	}
	return commits
}
