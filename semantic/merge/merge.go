// Package merge makes one spec out of three versions: a base, and two sides
// that each edited it, ours and theirs.
//
// It works from the outside in. Take a base with the requirements A and B.
// Ours renames A and appends C, and theirs edits a step of A and appends D.
//
//  1. Each side's parts are matched with the base's, as a diff matches them,
//     which gives four entries: A, B, C and D (entry.go, handover.go).
//  2. Each entry gets its section and its place: A, B, C, D (order.go).
//  3. An entry that one side changed is copied from there. Both changed A, so
//     its heading, its body and its scenarios are merged one by one (part.go).
//  4. A body is cut into units: sentences, steps, table rows, front matter keys
//     and whole code blocks (unit.go). A unit is taken whole from the side that
//     changed it, and is a conflict if both did (body.go), or if edits of
//     different units do not go together (interference.go, context.go).
//     Bullets and list numbers are then made to fit (layout.go).
//  5. A clean result is parsed again and compared with each side (check.go).
//
// A wrong merge is far worse than a conflict, so on any doubt the package gives
// up with an error, and its caller uses a text merge. It does no I/O.
package merge

import (
	"slices"
	"strings"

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
	r := &Result{host: specs[ours]}
	switch source := specs[base].Source; {
	case specs[theirs].Source == source, specs[theirs].Source == specs[ours].Source:
		return r.copyOf(specs[ours]), nil
	case specs[ours].Source == source:
		return r.copyOf(specs[theirs]), nil
	}
	if err := checkReadable(specs); err != nil {
		return nil, err
	}
	if !specs[base].Empty() && mdspec.SavedAlike(specs[ours], specs[base]) && !mdspec.SavedAlike(specs[theirs], specs[base]) {
		r.host = specs[theirs]
	}
	if err := r.mergeDocuments([3]document{newDocument(specs[ours]), newDocument(specs[base]), newDocument(specs[theirs])}); err != nil {
		return nil, err
	}
	if r.Clean() {
		if err := Check(mdspec.Parse(r.Text(Markers{})), specs[ours], specs[base], specs[theirs]); err != nil {
			return nil, err
		}
	}
	return r, nil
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

func (r *Result) mergeDocuments(docs [3]document) error {
	entries, err := matchNodes([3][]*node{docs[ours].nodes, docs[base].nodes, docs[theirs].nodes})
	if err != nil {
		return err
	}
	if err := entries.assignSections(); err != nil {
		return err
	}
	r.keep(chooseText([3]string{docs[ours].head, docs[base].head, docs[theirs].head}))
	if err := r.writeEntries(entries.ordered(), true); err != nil {
		return err
	}
	r.keep(chooseText([3]string{docs[ours].tail, docs[base].tail, docs[theirs].tail}))
	return nil
}
