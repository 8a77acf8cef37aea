// Package stale finds the blocks of a delta that would undo an edit of the baseline, and merges that edit into them.
//
// A MODIFIED block replaces a whole requirement. Say that it was copied from version 1, and that a colleague has since
// written version 2. [Judge] finds version 1, the block's base, and merges the block (ours) with version 2 (theirs).
// A block that this merge would change is stale.
//
// The base is the version that the delta's base comment names. With no comment, it is the oldest for which there is evidence: in the
// block's own text, which survives any squash, or in the commit that first had the block.
//
// The package does no I/O: its caller reads the history.
package stale

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// A Block is a requirement in a delta that takes the place of one in the baseline.
type Block struct {
	mdspec.Entry
	Delta *mdspec.Spec
	// Target is the name of the requirement that it replaces. That is its own, unless its delta renames the requirement.
	Target string
	// Adds reports that it is declared as a new requirement, though the baseline has one of its name.
	// Archive refuses that, so it can undo nothing.
	Adds bool
}

// Blocks returns the blocks of a delta that restate a requirement of a baseline.
func Blocks(delta, baseline *mdspec.Spec) []Block {
	operations := delta.Delta(mdspec.Lenient).Net()
	var blocks []Block
	for _, entry := range operations.Modified {
		b := Block{Entry: entry, Delta: delta, Target: entry.Name}
		for _, renaming := range slices.Backward(operations.Renamed) {
			if renaming.To.Name == b.Target && baseline.Requirement(b.Target) == nil {
				b.Target = renaming.From.Name
			}
		}
		blocks = append(blocks, b)
	}
	for _, entry := range operations.Added {
		if namesake := baseline.Requirement(entry.Name); namesake != nil && namesake.Text != entry.Text {
			blocks = append(blocks, Block{Entry: entry, Delta: delta, Target: entry.Name, Adds: true})
		}
	}
	return blocks
}

// Evidence is what tells which version of its requirement a block was written against.
type Evidence struct {
	// Baseline is the spec that the delta is applied to, and Tracks has the history of its requirements.
	Baseline *mdspec.Spec
	Tracks   []*history.Track
	// Committed is the baseline as this branch has committed it.
	Committed *mdspec.Spec
	// Drafts has the versions of the block, from the first to the present one.
	Drafts []Draft
	// Fingerprints has those in the delta's base comments, and Recorded is the baseline that one of version 1 names, or nil.
	Fingerprints []string
	Recorded     *mdspec.Spec
}

// A Draft is one version of a block, with the baseline that its author had then. That is nil if there was none.
type Draft struct {
	history.Version
	Baseline *mdspec.Spec
}

// A Verdict says whether a block is stale, and what brings it up to date.
type Verdict struct {
	Block
	// Current is the requirement that the block replaces, under any name, or nil if the baseline lacks it.
	Current *mdspec.Part
	// TargetGone reports that the baseline had the requirement when the block was written, and no longer has.
	TargetGone bool
	// RenamedTo is the name that the baseline gave to a requirement which the delta renames too. Current is then nil.
	RenamedTo string
	// Merge is the block merged with the edits that it lacks, or nil if it has them all.
	Merge *merge.Result
	// Commits made those edits, and are oldest first. An edit that is not committed has none.
	Commits []*semantic.Commit
	// ArchivedWith is the change that made them instead, if one commit archives both.
	ArchivedWith string

	// base is the version that the block's author has seen, and current the requirement with all that archive replaces.
	base      history.Version
	current   mdspec.Entry
	committed *mdspec.Spec
}

// Stale reports whether the block lacks an edit of its requirement.
func (v Verdict) Stale() bool { return v.Merge != nil && !v.Adds }

// IsUndoneIn reports whether the block is stale, and its requirement, though edited since archiving, still shows that:
// it has the block's edits, and lacks one that the block lacks. The requirement may be missing.
func (v Verdict) IsUndoneIn(landed mdspec.Entry) bool {
	if !v.Stale() || landed.Part == nil {
		return false
	}
	text, base := landed.Wording(), v.textOf(v.base)
	mended := merge.Requirement(text, base, v.textOf(history.VersionOf(v.current)))
	return includes(text, base, v.Wording()) && differ(text, mended.Text(merge.Markers{Favor: merge.FavorOurs}))
}

// Judge merges a block with the edits of its requirement that its author has not seen.
func Judge(b Block, e Evidence) Verdict {
	t := b.findTarget(e)
	switch {
	case t.current.Part == nil:
		return Verdict{Block: b, TargetGone: b.targetExisted(e)}
	case t.current.Name != b.Target && (b.Target != b.Name || b.Section.Op == mdspec.Add): // a RENAMED section has the old name too
		return Verdict{Block: b, TargetGone: true, RenamedTo: t.current.Name}
	}
	base, current := b.findBase(t, e), t.events[0].After
	v := Verdict{Block: b, Current: t.current.Part, base: cmp.Or(base, current), current: t.current, committed: e.Committed}
	if b.Adds && base.Exists() {
		v.Merge = merge.Requirement(b.Wording(), base.Text, current.Text)
	} else {
		v.Merge = b.mergeIfStale(v.base, current)
	}
	if !v.Stale() {
		return v
	}
	if handedOver(base, v.Current, e.Baseline) {
		v.Merge = merge.WholeConflict("the baseline has moved its text under another name", b.Wording(), b.textOf(base), b.textOf(current))
	}
	v.Commits = b.commitsUndone(t, base)
	return v
}

// After judges a block that is up to date once more, given the verdict on a block of
// another change that the same commit archives first. It is stale if it erases what that one did.
func (v Verdict) After(first Verdict, change string) Verdict {
	if v.Stale() || v.Current == nil || first.Adds || first.Current == nil || first.Current.Name != v.Current.Name {
		return v
	}
	old, fresh := v.textOf(first.base), v.textOf(history.VersionOf(first.Entry))
	// A rewrite has no edits that can be told from the text that it leaves out, and is meant to replace all.
	if !isCopy(old, fresh) || !isCopy(old, v.Wording()) {
		return v
	}
	// If the baseline had those edits before, Judge has looked for them.
	if includes(v.textOf(history.VersionOf(v.current)), old, fresh) || includes(v.Wording(), old, fresh) || buildsOn(v.Wording(), old, fresh) {
		return v
	}
	v.Merge, v.ArchivedWith = merge.Requirement(v.Wording(), old, fresh), change
	return v
}

// handedOver reports whether most of an old version's text has left the current one, and is in another requirement of the baseline.
func handedOver(old history.Version, current *mdspec.Part, baseline *mdspec.Spec) bool {
	_, body, _ := strings.Cut(old.Text, "\n")
	bytesIn := func(p *mdspec.Part) (n int) {
		for line := range strings.Lines(body) {
			if strings.Contains(p.Text, strings.TrimSpace(line)) {
				n += len(line)
			}
		}
		return n
	}
	hasMost := func(p *mdspec.Part) bool { return 2*bytesIn(p) > len(body) }
	return !hasMost(current) && slices.ContainsFunc(baseline.Requirements, hasMost)
}

// textOf returns a version of the block's requirement for a merge. If the delta renames the requirement, that settles the heading.
func (b Block) textOf(v history.Version) string {
	if b.Target == b.Name {
		return v.Text
	}
	heading, _, _ := strings.Cut(b.Whole, "\n")
	_, body, _ := strings.Cut(v.Text, "\n")
	return heading + "\n" + body
}

// mergeIfStale merges the block with the edits between two versions. It returns nil if that changes nothing.
func (b Block) mergeIfStale(base, current history.Version) *merge.Result {
	if base.Text == current.Text {
		return nil
	}
	merged := merge.Requirement(b.Wording(), b.textOf(base), b.textOf(current))
	if merged.Clean() && !differ(b.Wording(), merged.Text(merge.Markers{})) {
		return nil
	}
	return merged
}

// commitsUndone returns the commits after the base that made an edit which the block lacks, oldest first.
// It stops at one more than a finding names, since each costs a merge.
func (b Block) commitsUndone(t target, base history.Version) []*semantic.Commit {
	var undone []history.Event // newest first
	since := t.events[:t.age(base)]
	for _, e := range since {
		before := e.Before
		if !before.Exists() { // the commit brought the requirement back
			before = base
		}
		if e.Commit == nil || len(since) > 1 && b.mergeIfStale(before, e.After) == nil {
			continue
		}
		// Of two commits that lead to the same text, the later one has only merged the other in.
		undone = slices.DeleteFunc(undone, func(later history.Event) bool { return later.After == e.After })
		if undone = append(undone, e); len(undone) > mostCommitsNamed {
			break
		}
	}
	var commits []*semantic.Commit
	for _, e := range slices.Backward(undone) {
		commits = append(commits, e.Commit)
	}
	return commits
}

func compareTexts(before, after string) *semantic.File {
	return semantic.Compare("", mdspec.Parse(before), mdspec.Parse(after), semantic.Options{})
}

func differ(a, b string) bool { return a != b && compareTexts(a, b).Differs() }
