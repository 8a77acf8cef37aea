package stale

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/history"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// findBase returns the newest version of the target whose edits the block's author has seen, if there is any evidence.
func (b Block) findBase(t target, e Evidence) history.Version {
	base := t.recorded(e)
	switch {
	case base.Exists():
	case b.Adds:
		base = t.synced(e.Drafts)
	default:
		base = t.oldest(t.firstSeen(e), t.synced(e.Drafts))
		base = t.oldest(base, t.copiedFrom(b, base))
	}
	if !base.Exists() || t.age(base) == 0 {
		return base
	}
	// An author whose block has had a later edit has seen that, and may then undo it on purpose.
	for i, draft := range e.Drafts {
		known, knownToNext := t.age(t.versionIn(draft.Baseline, e.Baseline)), 0
		if i+1 < len(e.Drafts) {
			knownToNext = t.age(t.versionIn(e.Drafts[i+1].Baseline, e.Baseline))
		}
		for age := min(known, knownToNext); age < t.age(base); age++ {
			version := t.events[age].After
			if sameWords(draft.Text, version.Text) || age >= known && includes(draft.Text, b.textOf(base), b.textOf(version)) {
				base = version
			}
		}
	}
	return base
}

// recorded returns the version that a base comment names.
func (t target) recorded(e Evidence) history.Version {
	for i := 0; i < len(t.events) && len(e.Fingerprints) > 0; i++ {
		if version := t.events[i].After; slices.Contains(e.Fingerprints, mdspec.Fingerprint(version.Text)) {
			return version
		}
	}
	if e.Recorded == nil {
		return history.Version{}
	}
	return cmp.Or(t.versionIn(e.Recorded, e.Baseline), t.firstVersion())
}

// firstSeen returns the version that the baseline had when the block was first written to replace it.
func (t target) firstSeen(e Evidence) history.Version {
	for _, draft := range e.Drafts {
		if seen := t.versionIn(draft.Baseline, e.Baseline); seen.Exists() {
			return seen
		} else if draft.Op == mdspec.Modify { // it was written for a requirement that was still to come
			return t.firstVersion()
		}
	}
	return history.Version{}
}

// copiedFrom returns the version that the block's text comes from, unless that is the current one.
// The oldest evidence counts, so it passes over the versions that are newer than a known base.
func (t target) copiedFrom(b Block, known history.Version) history.Version {
	candidates := t.events
	if known.Exists() && t.age(known) > 1 {
		candidates = slices.Concat(t.events[:1], t.events[t.age(known):])
	}
	var texts []string
	for _, e := range candidates {
		texts = append(texts, b.textOf(e.After))
	}
	if age := copiedFrom(b.Wording(), texts); age > 0 {
		return candidates[age].After
	}
	return history.Version{}
}

// synced returns the newest version that is the text of an ADDED draft, which was copied into the baseline while its change was open.
func (t target) synced(drafts []Draft) history.Version {
	for _, e := range t.events {
		if slices.ContainsFunc(drafts, func(d Draft) bool { return d.Op == mdspec.Add && sameWords(d.Text, e.After.Text) }) {
			return e.After
		}
	}
	return history.Version{}
}

// oldest returns the oldest of those among some versions that exist.
func (t target) oldest(versions ...history.Version) (oldest history.Version) {
	for _, v := range versions {
		if v.Exists() && (!oldest.Exists() || t.age(v) > t.age(oldest)) {
			oldest = v
		}
	}
	return oldest
}

// sameWords reports whether two texts differ in white space at most. It stops at the first word that differs.
func sameWords(a, b string) bool {
	for word := range strings.FieldsSeq(a) {
		rest, found := strings.CutPrefix(strings.TrimLeftFunc(b, unicode.IsSpace), word)
		if b = rest; !found || rest != "" && strings.IndexFunc(rest, unicode.IsSpace) != 0 {
			return false
		}
	}
	return strings.TrimSpace(b) == ""
}

// includes reports whether a block has every edit that leads from one text of its requirement to another.
func includes(block, from, to string) bool {
	merged := merge.Requirement(block, from, to)
	return merged.OursIncludesTheirs() && !differ(block, merged.Text(merge.Markers{Favor: merge.FavorOurs}))
}
