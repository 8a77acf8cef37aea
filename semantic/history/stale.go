package history

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// An Update is one commit's edit of a baseline.
type Update struct {
	Commit        *semantic.Commit
	Before, After *mdspec.Spec
}

// A Restatement is one MODIFIED block with the history around it.
type Restatement struct {
	// Drafts holds the versions of the block, from the first to the present one.
	Drafts []*mdspec.Part
	// Seen is the baseline that the first draft was written against, and Baseline the present one.
	Seen, Baseline *mdspec.Spec
	// Name is the requirement's name in Baseline.
	Name string
	// Updates holds the edits between the two, newest first. What none of them made is uncommitted.
	Updates []Update
}

// seenRequirement returns the requirement as the author of the first draft saw it, or nil if it did not exist yet.
func (r Restatement) seenRequirement() *mdspec.Part {
	if versions := Versions(r.Name, r.Baseline, r.Seen); len(versions) == 2 {
		return versions[1]
	}
	return nil
}

// NeedsUpdates reports whether Stale has any use for Updates, which can be many to read.
func (r Restatement) NeedsUpdates() bool {
	r.Updates = nil
	return r.seenRequirement() == nil || len(r.Stale()) > 0
}

// Stale returns a finding for each commit with edits that the block would undo.
func (r Restatement) Stale() []finding.Finding {
	then, now := r.seenRequirement(), r.Baseline.Requirement(r.Name)
	for i := len(r.Updates) - 1; i >= 0 && then == nil; i-- {
		then = r.Updates[i].After.Requirement(r.Name) // the block was written for a requirement still to come
	}
	if then == nil || now == nil || len(r.Drafts) == 0 {
		return nil
	}
	var commits []*semantic.Commit
	undone := map[*semantic.Commit][]string{}
	for _, e := range laterEdits(then, now) {
		if e.undoneBy(r.Drafts) {
			commit := r.author(e, then.Name)
			if undone[commit] == nil {
				commits = append(commits, commit)
			}
			undone[commit] = append(undone[commit], e.summary)
		}
	}
	found := make([]finding.Finding, len(commits))
	for i, commit := range commits {
		found[i] = staleFinding(r.Drafts[len(r.Drafts)-1], commit, undone[commit])
	}
	return found
}

// author returns the first commit that made an edit. A merge that brings it in comes later.
func (r Restatement) author(e laterEdit, oldName string) *semantic.Commit {
	holds := func(s *mdspec.Spec) bool {
		p := cmp.Or(s.Requirement(r.Name), s.Requirement(oldName))
		return p != nil && e.standing(p) == holdsEdit
	}
	for _, u := range slices.Backward(r.Updates) {
		if holds(u.After) && !holds(u.Before) {
			return u.Commit
		}
	}
	return nil
}

func staleFinding(block *mdspec.Part, commit *semantic.Commit, edits []string) finding.Finding {
	const mostNamed = 3
	source := "an uncommitted edit"
	if commit != nil {
		source = commit.Short() + " (" + commit.Subject + ")"
	}
	if len(edits) > mostNamed {
		edits = append(edits[:mostNamed:mostNamed], "and "+strconv.Itoa(len(edits)-mostNamed)+" more")
	}
	return finding.StaleDelta.About(block.Mention(), finding.Quote(block.Name)+" was written before "+source+" and would undo it: "+
		strings.Join(edits, ", "), "copy that into the delta")
}
