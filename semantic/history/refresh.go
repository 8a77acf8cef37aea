package history

import (
	"cmp"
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

// A Draft is a later version of a block, with the baseline that its author had then.
type Draft struct {
	Block    mdspec.Entry
	Baseline *mdspec.Spec
}

// A Restatement is one MODIFIED block with the baselines around it.
type Restatement struct {
	Block mdspec.Entry
	// Target is the name of the requirement that it replaces. That is the block's own, unless its delta renames it.
	Target string
	// Seen is the baseline that the block was first written against, or last rebased on. Baseline is the present one.
	Seen, Baseline *mdspec.Spec

	// since is the zero value until it is needed.
	since Since
}

// Since is what has happened since a block was first written, or last rebased.
type Since struct {
	// Drafts holds the later versions of the block, oldest first.
	Drafts []Draft
	// Timeline has the edits of the baseline, and Unseen tells for each of its steps whether it came later.
	Timeline Timeline
	Unseen   []bool
}

func (s Since) unseen(step int) bool { return step < len(s.Unseen) && s.Unseen[step] }

// A Refresh is what it takes to bring a block up to date.
type Refresh struct {
	Block mdspec.Entry
	// Seen and Current are the requirement that it replaces, as its author saw it and as it is now. Each is nil if there is none.
	Seen, Current *mdspec.Part
	// RenamedTo is the name that the baseline gave to a requirement which the delta renames too. Current is then nil.
	RenamedTo string
	// Merge is the block merged with the later edits, or nil if it has them all.
	Merge *merge.Result
	// Commits holds the newest few that made those edits, oldest first. There are none if the edits are not committed.
	Commits []*semantic.Commit
	// EarlierCommits reports that there are more.
	EarlierCommits bool
}

// mergeIfStale merges the block with the edits between two wordings. It returns nil if that changes nothing.
func (r Restatement) mergeIfStale(base, current string) *merge.Result {
	block := r.Block.Wording()
	merged := merge.Requirement(block, base, current)
	if merged.Clean() && !differ(block, merged.Text(merge.Markers{})) {
		return nil
	}
	return merged
}

// Refresh merges the block with the edits of its requirement that its author has not seen.
// Most blocks are up to date, so it calls readSince only for one that seems stale, or whose target is missing.
func (r Restatement) Refresh(readSince func() (Since, error)) (refresh Refresh, err error) {
	seen, current := r.findTarget()
	refresh = r.compare(seen, current)
	if readSince == nil || refresh.Merge == nil && (seen.part == nil) == (current.part == nil) {
		return refresh, nil
	}
	r.since, err = readSince()
	if err == nil && refresh.Merge == nil {
		seen, current = r.findTarget()
		refresh = r.compare(seen, current)
	}
	if err != nil || refresh.Merge == nil {
		return refresh, err
	}
	base, now := r.lastSeenWording(seen, current), r.wording(current)
	if base != r.wording(seen) {
		refresh.Merge = r.mergeIfStale(base, now)
	}
	if refresh.Merge == nil {
		return refresh, nil
	}
	if seen.spec == r.Seen && merge.HandedOver(seen.part, seen.spec, current.spec) {
		refresh.Merge = merge.WholeConflict("the baseline has moved its text under another name", r.Block.Wording(), base, now)
	}
	refresh.Commits, refresh.EarlierCommits = r.commitsUndone(current.part.Name, base)
	return refresh, nil
}

// compare returns the refresh that follows from two versions of the target alone.
func (r Restatement) compare(seen, current version) Refresh {
	refresh := Refresh{Block: r.Block, Seen: seen.part, Current: current.part}
	switch {
	case current.part == nil:
	case r.Target != r.Block.Name && r.Baseline.Requirement(r.Target) == nil:
		refresh.RenamedTo, refresh.Current = current.part.Name, nil
	case r.Block.Part != nil && seen.part != nil && seen.part.Text != current.part.Text:
		refresh.Merge = r.mergeIfStale(r.wording(seen), r.wording(current))
	}
	return refresh
}

// lastSeenWording returns the newest wording of the target whose edits a draft has.
// An author who has copied those in by hand has seen them, and may then undo them on purpose.
func (r Restatement) lastSeenWording(seen, current version) string {
	wording := r.wording(seen)
	for _, draft := range r.since.Drafts {
		then := firstNamed(draft.Baseline, current.part.Name, seen.part.Name)
		if then.part != nil && includes(draft.Block.Wording(), wording, r.wording(then)) {
			wording = r.wording(then)
		}
	}
	return wording
}

// A version is a requirement in one version of its spec.
type version struct {
	spec *mdspec.Spec
	part *mdspec.Part
}

// firstNamed returns the requirement that has the first of the names.
func firstNamed(spec *mdspec.Spec, names ...string) version {
	for _, name := range names {
		if p := spec.Requirement(name); p != nil {
			return version{spec, p}
		}
	}
	return version{}
}

// wording returns all of a version that archive would replace.
func (r Restatement) wording(v version) string {
	entries := v.spec.Entries(mdspec.Lenient)
	return r.underSettledName(entries[slices.IndexFunc(entries, func(e mdspec.Entry) bool { return e.Part == v.part })].Wording())
}

// underSettledName gives a wording the block's heading if the delta renames the requirement, since that settles its name.
func (r Restatement) underSettledName(wording string) string {
	if r.Target == r.Block.Name {
		return wording
	}
	heading, _, _ := strings.Cut(r.Block.Whole, "\n")
	_, body, _ := strings.Cut(wording, "\n")
	return heading + "\n" + body
}

// findTarget finds the target in the baseline that the author saw and in the present one, through any
// renames. It compares those two directly and, if that fails to recognise it, goes by the timeline.
func (r Restatement) findTarget() (seen, current version) {
	seen, current = firstNamed(r.Seen, r.Target), firstNamed(r.Baseline, r.Target)
	switch {
	case seen.part == nil && current.part != nil:
		seen = cmp.Or(renamedIn(r.Seen, current), r.earliest())
	case seen.part != nil && current.part == nil:
		current = cmp.Or(renamedIn(r.Baseline, seen), firstNamed(r.Baseline, r.since.Timeline.lastName(r.Target, r.since.unseen)))
	}
	return seen, current
}

// renamedIn finds a requirement in another version of its spec, where it has another name.
func renamedIn(other *mdspec.Spec, v version) version {
	if parts := Versions(v.part.Name, v.spec, other); len(parts) == 2 {
		return version{other, parts[1]}
	}
	return version{}
}

// earliest returns the target under the name that it had for the author or, if the block
// was written for a requirement still to come, as it first came into the baseline.
func (r Restatement) earliest() (found version) {
	for e := range r.since.Timeline.leadingTo(r.Target) {
		if !r.since.unseen(e.step) {
			continue
		}
		if renamed := firstNamed(r.Seen, e.oldName); renamed.part != nil && e.oldName != "" {
			return renamed
		}
		if e.name == r.Target {
			found = firstNamed(mdspec.Parse(e.after), e.name)
		}
	}
	return found
}

// includes reports whether a block has every edit that leads from one wording of its requirement to another.
func includes(block, from, to string) bool {
	merged := merge.Requirement(block, from, to)
	return oursIncludesTheirs(merged) && !differ(block, merged.Text(merge.Markers{Favor: merge.FavorOurs}))
}

// oursIncludesTheirs reports whether, in every conflict, ours has the words of theirs and only goes further.
func oursIncludesTheirs(merged *merge.Result) bool {
	return !slices.ContainsFunc(merged.Conflicts(), func(c merge.Conflict) bool { return !c.OursIncludesTheirs() })
}

func compareTexts(before, after string) *semantic.File {
	return semantic.Compare("", mdspec.Parse(before), mdspec.Parse(after), semantic.Options{})
}

func differ(a, b string) bool { return a != b && compareTexts(a, b).Differs() }

// commitsUndone returns the newest few commits since the base with an edit of the requirement that makes the block stale, and whether there are more.
func (r Restatement) commitsUndone(name, base string) (commits []*semantic.Commit, more bool) {
	const mostNamed = 3
	var undone []requirementEdit // newest first
	for e := range r.since.Timeline.leadingTo(name) {
		after := r.underSettledName(e.after)
		if after == base {
			break
		}
		before := base // for a commit that brought the requirement back
		if e.before != "" {
			before = r.underSettledName(e.before)
		}
		if !r.since.unseen(e.step) || r.mergeIfStale(before, after) == nil {
			continue
		}
		// Of two commits that lead to the same text, the later one has only merged the other in.
		undone = slices.DeleteFunc(undone, func(later requirementEdit) bool { return later.after == e.after })
		if len(undone) == mostNamed {
			more = true
			break
		}
		undone = append(undone, e)
	}
	for _, e := range slices.Backward(undone) {
		commits = append(commits, e.commit)
	}
	return commits, more
}
