package merge

import (
	"cmp"
	"fmt"
	"sort"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// The check judges a merged text, whoever made it. It knows nothing of the merger's
// nodes, units and cells, so that it does not repeat the merger's mistakes. The two
// share only the matcher of parts, and what counts as a name, a comment above a heading or a footer.
//
// This file finds each place, which is one heading with its own text, in all four
// versions. checktext.go reads a place as words, checkwords.go follows each word into
// the result, and checkmoves.go looks for removed text elsewhere. checkposition.go
// looks at what stands above each part, and checknames.go at what must be unique.

// result is the index of the merged version, after those of the three sides.
const result = theirs + 1

// A place is one part in the three sides and the result. It is nil in a version that lacks it.
type place [4]*mdspec.Part

// doubts holds the sides' parts that did not come through a merge as they were written, each with the reason.
type doubts map[*mdspec.Part]string

type checker struct {
	specs        [4]*mdspec.Spec
	footerStarts [4]int
	// sections has the heading that each requirement or section stands under.
	sections [4]map[*mdspec.Part]*mdspec.Part
	// edited lists the places that a side touched, and removedByBoth what both took out of a sentence.
	edited        []place
	removedByBoth []removal

	doubts doubts
	// fault is the first one found, or nil. misplacedPart reports one that is about a whole part, and not its words.
	fault         error
	misplacedPart bool
}

// Check returns an error unless a merged spec has each side's edits where that side made
// them, and no others. It reads only the four texts, so it can judge git's merge too.
func Check(merged, oursSpec, baseSpec, theirsSpec *mdspec.Spec) error {
	c := check(merged, [3]*mdspec.Spec{oursSpec, baseSpec.OrEmpty(), theirsSpec}, doubts{})
	if c.fault == nil || c.passesAsWhole() {
		return nil
	}
	return c.fault
}

// check finds the faults of a merge, but passes over the text of the parts that are known to be in conflict.
func check(merged *mdspec.Spec, sides [3]*mdspec.Spec, inConflict doubts) *checker {
	c := &checker{specs: [4]*mdspec.Spec{sides[ours], sides[base], sides[theirs], merged}, doubts: inConflict}
	var outlines [4][]*mdspec.Part
	for v, s := range c.specs {
		outlines[v], c.sections[v], c.footerStarts[v] = s.Outline, sectionsOf(s.Outline), footerStart(s)
	}
	c.checkParts(outlines)
	c.edited = append(c.edited, place{result: footer})
	c.checkWords(place{result: footer})
	c.checkDelta()
	for _, p := range c.movedTo(c.removedByBoth, c.edited, c.wordings) {
		c.doubt(p, "one side moved text that the other removed or moved elsewhere")
	}
	return c
}

// passesAsWhole follows the words again, with the whole file as one place. That passes an edit
// of text which stayed where it was while a heading above it came or went, as when a requirement is split.
func (c *checker) passesAsWhole() bool {
	if c.misplacedPart {
		return false
	}
	var whole [4]*wording
	for v, s := range c.specs {
		whole[v] = readWording(s.Parts()...)
	}
	reason, removed := followWords(whole)
	return reason == "" && len(c.movedTo(removed, []place{{}}, func(place) [4]*wording { return whole })) == 0
}

// fail records that a part has the wrong name or stands in the wrong place.
func (c *checker) fail(p place, reason string) {
	c.misplacedPart = true
	c.doubt(p, reason)
}

// doubt records that the text of a place is not as the sides wrote it.
func (c *checker) doubt(p place, reason string) {
	if c.fault == nil {
		c.fault = fmt.Errorf("in %q, %s", cmp.Or(p[:]...).Name, reason)
	}
	for _, part := range p[:result] {
		if part != nil && c.doubts[part] == "" {
			c.doubts[part] = reason
		}
	}
}

// failAt fails the part that holds a line of one side.
func (c *checker) failAt(v side, line int, reason string) {
	parts := c.specs[v].Parts()
	if after := sort.Search(len(parts), func(i int) bool { return parts[i].Line > line }); after > 0 {
		var p place
		p[v] = &parts[after-1]
		c.fail(p, reason)
	}
}

// checkParts checks the outlines, or the children of one part.
func (c *checker) checkParts(lists [4][]*mdspec.Part) {
	places := findPlaces(lists)
	c.checkLabels(lists, places)
	for _, p := range places {
		c.checkSection(p)
		c.checkCommentAbove(p)
		if c.same(p, base, ours) && c.same(p, base, theirs) && c.same(p, base, result) {
			continue
		}
		c.edited = append(c.edited, p)
		children := p.children()
		takenWhole := c.same(p, base, ours) && c.same(p, result, theirs) || c.same(p, base, theirs) && c.same(p, result, ours)
		if !takenWhole && c.doubts[cmp.Or(p[:]...)] == "" {
			c.checkWords(p)
		}
		if p[result] != nil && len(children[result]) == 0 && len(children[ours]) > 0 && len(children[theirs]) > 0 {
			for _, child := range findPlaces(children) {
				c.fail(child, leavesNothing)
			}
		}
		c.checkParts(children)
	}
}

func (c *checker) checkWords(p place) {
	reason, removed := followWords(c.wordings(p))
	c.removedByBoth = append(c.removedByBoth, removed...)
	if reason == leavesNothing {
		c.fail(p, reason)
	} else if reason != "" {
		c.doubt(p, reason)
	}
}

// wordings reads each version of a place, with the comment above its heading.
func (c *checker) wordings(p place) (all [4]*wording) {
	for v, part := range p {
		switch text := c.specs[v].Text; {
		case p[result] == footer:
			all[v] = readWording(mdspec.Part{Body: text[c.footerStarts[v]:]})
		case part == nil:
			all[v] = readWording()
		default:
			own, start := *part, part.Span().Start
			own.Body = text[commentStart(text, start):start] + "\n" + c.ownText(side(v), part.BodySpan())
			all[v] = readWording(own)
		}
	}
	return all
}

// ownText returns a stretch of a version, less the file's footer and a comment at its end that belongs to the next part.
func (c *checker) ownText(v side, s mdspec.Span) string {
	text := c.specs[v].Text
	end := min(s.End, c.footerStarts[v], commentStart(text, min(s.End+1, len(text))))
	return text[s.Start:max(s.Start, end)]
}

func (p place) children() (lists [4][]*mdspec.Part) {
	for v, part := range p {
		if part != nil {
			lists[v] = part.ChildList()
		}
	}
	return lists
}

// same reports whether two versions of a place have the same text, children included.
func (c *checker) same(p place, a, b side) bool {
	text := func(v side) string {
		span := p[v].Span()
		return c.ownText(v, mdspec.Span{Start: commentStart(c.specs[v].Text, span.Start), End: span.End})
	}
	return p[a] == p[b] || p[a] != nil && p[b] != nil && text(a) == text(b) && p[a].Commented == p[b].Commented
}

// findPlaces makes a place of each part of the base, and of each that a side or the result added.
func findPlaces(lists [4][]*mdspec.Part) []place {
	places := make([]place, len(lists[base]))
	for i, part := range lists[base] {
		places[i][base] = part
	}
	added := map[match.Key]int{}
	for _, s := range editedSides {
		m := match.Parts(lists[base], lists[s], match.Options{ByContent: true})
		for j, i := range m.Predecessor {
			if i == match.None {
				key, known := match.KeyOf(lists[s][j]), false
				if i, known = added[key]; !known || places[i][s] != nil {
					i, added[key], places = len(places), len(places), append(places, place{})
				}
			}
			places[i][s] = lists[s][j]
		}
	}
	// The result is matched by name alone: a part that one side removed may look like one that the other added.
	var expected []*mdspec.Part
	var kept []int
	for i, p := range places {
		if p[base] == nil || p[ours] != nil && p[theirs] != nil {
			named := cmp.Or(p[ours], p[theirs])
			if p[base] != nil && named.Name == p[base].Name && named.Kind == p[base].Kind {
				named = p[theirs]
			}
			expected, kept = append(expected, named), append(kept, i)
		}
	}
	for j, i := range match.Parts(expected, lists[result], match.Options{}).Predecessor {
		if i == match.None {
			places = append(places, place{result: lists[result][j]})
		} else {
			places[kept[i]][result] = lists[result][j]
		}
	}
	return places
}
