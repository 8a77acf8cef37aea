package merge

import (
	"slices"
	"strings"
)

// writeEntries writes the parts of a document, or the children of one part.
func (r *Result) writeEntries(entries []*entry, isDocument bool) error {
	bothAdded := slices.ContainsFunc(entries, func(e *entry) bool { return e.addedBy(ours) }) &&
		slices.ContainsFunc(entries, func(e *entry) bool { return e.addedBy(theirs) })
	written := map[*entry]bool{}
	var previous *entry
	for _, e := range entries {
		var outcome Outcome
		switch {
		case written[e]:
			continue
		case e.conflict != nil:
			together := e.conflictInSection()
			for _, member := range together {
				written[member] = true
			}
			r.writeWholeConflict(e.conflict.reason, together, previous, isDocument)
			outcome.Conflict = e.conflict.reason
		default:
			r.keep(gapBetween(previous, e, isDocument))
			merged, err := mergePart(e, r.doubted)
			if err != nil {
				return err
			}
			r.pieces, outcome.Conflict = append(r.pieces, merged.pieces...), merged.firstReason()
		}
		if outcome.Conflict != "" || e.editedByBoth() || bothAdded && e.versions[base] == nil && e.rank() == memberRank {
			outcome.Part = e.newest().part
			r.Outcomes = append(r.Outcomes, outcome)
		}
		previous = e
	}
	return nil
}

func (e *entry) addedBy(s side) bool { return e.versions[base] == nil && e.versions[s] != nil }

func (e *entry) editedByBoth() bool {
	o, b, t := e.versions[ours], e.versions[base], e.versions[theirs]
	return o != nil && b != nil && t != nil && o.text != b.text && t.text != b.text && o.text != t.text
}

// gapBetween returns the blank lines between two entries. previous is nil at the start of a list.
func gapBetween(previous, e *entry, isDocument bool) string {
	gaps := map[side]string{} // of the sides on which the two are neighbours
	for _, s := range allSides {
		if n := e.versions[s]; n != nil && (n.previous == nil && previous == nil || n.previous != nil && n.previous.entry == previous) {
			gaps[s] = n.gap
		}
	}
	oursGap, inOurs := gaps[ours]
	theirsGap, inTheirs := gaps[theirs]
	switch own := e.newest(); {
	case inOurs && inTheirs:
		return chooseText([3]string{oursGap, gaps[base], theirsGap})
	case inOurs || inTheirs:
		return oursGap + theirsGap
	case isDocument && previous == nil:
		return ""
	case isDocument && own.previous == nil:
		return "\n"
	default:
		return own.gap
	}
}

// conflictInSection returns the entries of an entry's conflict that are written with it. Those under other
// headings get markers of their own there, or a removal could end up among the MODIFIED blocks of a delta.
func (e *entry) conflictInSection() []*entry {
	headingAbove := func(member *entry) *entry {
		for member != nil && member.conflict == e.conflict {
			member = member.section
		}
		return member
	}
	return slices.DeleteFunc(slices.Clone(e.conflict.entries), func(member *entry) bool { return headingAbove(member) != headingAbove(e) })
}

// writeWholeConflict gives each side its own versions of the parts, in its own order.
func (r *Result) writeWholeConflict(reason string, entries []*entry, previous *entry, isDocument bool) {
	var texts [3]string
	for _, s := range allSides {
		members := slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.versions[s] == nil })
		slices.SortFunc(members, func(a, b *entry) int { return a.versions[s].part.Line - b.versions[s].part.Line })
		var text strings.Builder
		above := previous
		for _, e := range members {
			text.WriteString(gapBetween(above, e, isDocument) + e.versions[s].text)
			above = e
		}
		texts[s] = text.String()
	}
	r.conflict(entries[0], reason, texts)
}

// mergePart merges an entry that is not in conflict as a whole.
func mergePart(e *entry, doubted doubts) (*Result, error) {
	r, v := &Result{doubted: doubted}, e.versions
	if e.inAllVersions() && doubted.within(e) != "" {
		return r, r.mergeInside(e)
	}
	if !e.editedByBoth() {
		changed := e.newest()
		if v[base] != nil && changed.text == v[base].text {
			changed = v[theirs]
		}
		r.keep(changed.text)
		return r, nil
	}
	err := r.mergeInside(e)
	if err == nil && r.Clean() {
		return r, nil
	}
	// One side may have reformatted the part so much that its units are others.
	whole, ok := choose([3]string{v[ours].text, v[base].text, v[theirs].text}, func(a, b side) bool { return v[a].alike(v[b]) })
	if ok {
		r, err = &Result{}, nil
		r.keep(v[whole].text)
	}
	return r, err
}

func (r *Result) mergeInside(e *entry) error {
	v := e.versions
	children, err := matchNodes([3][]*node{v[ours].children(), v[base].children(), v[theirs].children()}, r.doubted)
	if err != nil {
		return err
	}
	r.mergeLines([3]string{v[ours].comment, v[base].comment, v[theirs].comment}, "both sides edited the comment above it")
	headings := [3]string{v[ours].heading(), v[base].heading(), v[theirs].heading()}
	named, _ := choose(headings, func(a, b side) bool { return v[a].sameHeading(v[b]) }) // two renames are a conflict of the whole
	r.keep(headings[named])
	b := mergeBody(v)
	b.doubt(r.doubted.about(e))
	r.writeBody(b, e)
	return r.writeEntries(children.ordered(), false)
}
