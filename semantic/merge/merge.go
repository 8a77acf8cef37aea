// Package merge makes one spec out of three versions: a base, and two sides
// that each edited it, ours and theirs.
//
// It first merges by lines, as git does. If that is clean and passes the check
// (check.go), it is the result. Otherwise it merges by parts, from the outside in.
// Take a base with the requirements A and B. Ours renames A and appends C, and
// theirs edits a step of A and appends D.
//
//  1. Each side's parts are matched with the base's, as a diff matches them,
//     which gives four entries: A, B, C and D (entry.go, handover.go).
//  2. Each entry gets its section and its place: A, B, C, D (order.go).
//  3. An entry that one side changed is copied from there. Both changed A, so
//     its heading, its body and its scenarios are merged one by one (part.go).
//  4. A body is cut into units: sentences, steps, table rows, front matter keys
//     and whole code blocks (unit.go). A unit is taken whole from the side that
//     changed it. It is a conflict if both changed the same lines of it (body.go),
//     or if edits of neighbouring units do not go together (interference.go).
//     Bullets and list numbers are then made to fit (layout.go).
//  5. The check judges this result too, and the parts that it doubts become conflicts.
//
// A wrong merge is far worse than a conflict, so any doubt ends in a conflict,
// or in an error on which the caller uses git's merge. The package does no I/O.
package merge

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Unstructured is the error for a text that cannot be read as parts at all. Check cannot judge it either.
type Unstructured string

func (u Unstructured) Error() string { return string(u) }

// A side is one of the three versions.
type side int

const (
	ours side = iota
	base
	theirs
)

var (
	allSides    = [...]side{ours, base, theirs}
	editedSides = [...]side{ours, theirs}
)

// opposite returns theirs for ours, and ours for theirs.
func (s side) opposite() side { return theirs - s }

// choose returns the side whose version of something belongs in the result, or
// false if both changed it in different ways. alike tells whether two versions
// mean the same. Where neither side changed the meaning, the one that
// reformatted the text wins.
func choose(text [3]string, alike func(a, b side) bool) (side, bool) {
	oursKept, theirsKept := alike(base, ours), alike(base, theirs)
	switch {
	case !oursKept && !theirsKept:
		return ours, alike(ours, theirs)
	case !theirsKept, oursKept && text[ours] == text[base]:
		return theirs, true
	}
	return ours, true
}

// chooseText is choose for text that has no meaning, such as blank lines.
func chooseText(text [3]string) string {
	if text[ours] == text[base] {
		return text[theirs]
	}
	return text[ours]
}

// An Outcome says what became of a part that needed merging.
type Outcome struct {
	Part *mdspec.Part
	// Conflict is the reason for which the part is in conflict, or "" if it was merged.
	Conflict string
}

// Specs merges three versions of a baseline or a delta. A nil version is an
// empty one. An error is the reason for which a text merge should be used instead.
func Specs(oursSpec, baseSpec, theirsSpec *mdspec.Spec) (*Result, error) {
	specs := [3]*mdspec.Spec{oursSpec.OrEmpty(), baseSpec.OrEmpty(), theirsSpec.OrEmpty()}
	switch source := specs[base].Source; {
	case specs[theirs].Source == source, specs[theirs].Source == specs[ours].Source:
		return cleanResult(specs[ours], specs[ours].Text), nil
	case specs[ours].Source == source:
		return cleanResult(specs[theirs], specs[theirs].Text), nil
	}
	if err := checkReadable(specs); err != nil {
		return nil, err
	}
	specs[ours], specs[base], specs[theirs] = mdspec.MergeBaseComments(specs[ours], specs[base], specs[theirs])
	if text, clean := textdiff.Merge(specs[ours].Text, specs[base].Text, specs[theirs].Text); clean {
		if Check(mdspec.Parse(text), specs[ours], specs[base], specs[theirs]) == nil {
			return cleanResult(hostOf(specs), text), nil
		}
	}
	r, err := byCheckedParts(specs)
	if err == nil {
		r.host = hostOf(specs)
	}
	return r, err
}

// Requirement merges three versions of one requirement, each a heading with all
// that follows it. Git's merge does not stand behind this one, so in place of an
// error the result is one conflict of the whole texts.
func Requirement(oursText, baseText, theirsText string) *Result {
	r, doubt := Specs(mdspec.Parse(oursText), mdspec.Parse(baseText), mdspec.Parse(theirsText))
	if doubt != nil {
		return WholeConflict(doubt.Error(), oursText, baseText, theirsText)
	}
	return r
}

// byCheckedParts merges by parts. If the check doubts some, it merges again with those in conflict.
func byCheckedParts(specs [3]*mdspec.Spec) (*Result, error) {
	docs := [3]document{newDocument(specs[ours]), newDocument(specs[base]), newDocument(specs[theirs])}
	r, err := byParts(docs, nil)
	if err != nil {
		return nil, err
	}
	c := check(mdspec.Parse(r.Text(Markers{Favor: FavorOurs})), specs, r.partsInConflict())
	if c.fault == nil || r.Clean() && c.passesAsWhole() {
		return r, nil
	}
	r, err = byParts(docs, c.doubts)
	if err == nil && r.Clean() {
		return nil, c.fault
	}
	return r, err
}

// HasMarkers reports whether a text has a line that opens or closes a conflict, even in a code block.
func HasMarkers(text string) bool {
	return strings.HasPrefix(text, "<<<<<<<") || strings.Contains(text, "\n<<<<<<<") || strings.Contains(text, "\n>>>>>>>")
}

func checkReadable(specs [3]*mdspec.Spec) error {
	for _, side := range allSides {
		switch s := specs[side]; {
		case s.Binary || strings.Contains(s.Text, "\x00"):
			return Unstructured("it is not text")
		case HasMarkers(s.Text):
			return Unstructured("it already has conflict markers")
		case s.UnclosedFence > 0:
			return Unstructured("a code fence never ends")
		case side != base && !slices.ContainsFunc(s.Outline, func(p *mdspec.Part) bool { return p.Level > 1 }):
			return Unstructured("it has no sections")
		}
	}
	return nil
}

func byParts(docs [3]document, doubted doubts) (*Result, error) {
	entries, err := matchNodes([3][]*node{docs[ours].nodes, docs[base].nodes, docs[theirs].nodes}, doubted)
	if err != nil {
		return nil, err
	}
	if err := entries.assignSections(); err != nil {
		return nil, err
	}
	r := &Result{doubted: doubted}
	r.keep(chooseText([3]string{docs[ours].head, docs[base].head, docs[theirs].head}))
	if err := r.writeEntries(entries.ordered(), true); err != nil {
		return nil, err
	}
	var footers, ends [3]string
	for s, doc := range docs {
		footers[s] = strings.TrimRight(doc.tail, " \t\n")
		ends[s] = doc.tail[len(footers[s]):]
	}
	const reason = "both sides edited the same lines"
	if !r.mergeLines(footers, reason) {
		r.Outcomes = append(r.Outcomes, Outcome{footer, reason})
	}
	r.keep(chooseText(ends))
	return r, nil
}
