package merge

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/git-specdiff/git-specdiff/internal/textdiff"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file decides where each entry stands. A part means something else under
// another heading, such as "## REMOVED Requirements" or "### Deprecated". So each
// entry first gets its section, and is then ordered among the others of that section.

// The ranks of parts. A part stands under the nearest one above it that has a lower rank.
const (
	sectionRank = iota // a heading of level 1 or 2
	groupRank          // a heading of level 3 with no text of its own
	memberRank
)

func (n *node) rank() int {
	switch p := n.part; {
	case p.Level == 1 || p.Level == 2:
		return sectionRank
	case p.Level == 3 && p.Kind == mdspec.Section && n.text == n.comment+n.heading():
		return groupRank
	}
	return memberRank
}

// rank is that of the side that changed it, if one did.
func (e *entry) rank() int {
	if o, b, t := e.versions[ours], e.versions[base], e.versions[theirs]; o != nil && b != nil && t != nil && o.rank() == b.rank() {
		return t.rank()
	}
	return e.newest().rank()
}

// assignSections sets the section of every entry.
func (l *entryList) assignSections() error {
	sections := map[*node]*entry{}
	for _, nodes := range l.nodes {
		var open []*node
		for _, n := range nodes {
			for len(open) > 0 && open[len(open)-1].rank() >= n.rank() {
				open = open[:len(open)-1]
			}
			if len(open) > 0 {
				sections[n] = open[len(open)-1].entry
			}
			open = append(open, n)
		}
	}
	for _, e := range l.entries {
		o, b, t := e.versions[ours], e.versions[base], e.versions[theirs]
		e.section = sections[e.newest()]
		if old := sections[b]; !e.inResult() && e.section != old && old != nil && old.inAllVersions() {
			joinInConflict(movedAndRemoved, e)
		}
		if o == nil || b == nil || t == nil || sections[t] == sections[b] {
			continue
		}
		if sections[o] != sections[b] && sections[o] != sections[t] {
			return fmt.Errorf("the sides moved %q under different headings", b.part.Name)
		}
		e.section = sections[t]
	}
	for _, s := range editedSides {
		l.followNeighbours(s, sections)
	}
	for _, e := range l.entries {
		if e.inResult() && e.section != nil && (!e.section.inResult() || e.section.conflict != nil && e.section.versions[base] != nil && e.versions[base] == nil) {
			joinInConflict("one side removed the section, and the other added to it", e.section, e)
		}
	}
	return nil
}

// followNeighbours keeps the parts that a side added with their neighbours, where
// the other side gave those a new heading: it renamed or dropped the old one, or
// put "## Requirements" above them. A part never gets another delta operation that way.
func (l *entryList) followNeighbours(s side, sections map[*node]*entry) {
	neighboursWentTo := map[*entry]*entry{} // by the section on this side
	for _, n := range l.nodes[s] {
		if e := n.entry; e.versions[base] != nil && e.versions[s.opposite()] != nil {
			neighboursWentTo[sections[n]] = e.section
		}
	}
	for _, n := range l.nodes[s] {
		e := n.entry
		target, known := neighboursWentTo[e.section]
		if e.versions[base] != nil || !known || target == nil || e.rank() == sectionRank {
			continue
		}
		kind, headingGone := target.newest().part.Kind, e.section != nil && !e.section.inResult()
		if kind == mdspec.RequirementList && n.part.Kind == mdspec.Requirement && target.versions[s] == nil || headingGone && kind != mdspec.OperationList {
			e.section = target
		}
	}
}

// ordered returns the entries of the result, each section followed by what stands under it.
func (l *entryList) ordered() []*entry {
	members := map[*entry]*[3][]*entry{} // each side's order, by section
	for _, s := range allSides {
		for _, n := range l.nodes[s] {
			if e := n.entry; e.inResult() {
				if members[e.section] == nil {
					members[e.section] = new([3][]*entry)
				}
				members[e.section][s] = append(members[e.section][s], e)
			}
		}
	}
	var all []*entry
	var visit func(section *entry)
	visit = func(section *entry) {
		if members[section] == nil {
			return
		}
		order := mergeOrder(*members[section])
		slices.SortStableFunc(order, func(a, b *entry) int { return b.rank() - a.rank() }) // or a new heading would capture the parts after it
		for _, e := range order {
			all = append(all, e)
			visit(e)
		}
	}
	visit(nil)
	return all
}

// mergeOrder keeps the order of ours. What theirs added or moved goes after the
// entry that it follows there, and after what ours put at the same place.
func mergeOrder(lists [3][]*entry) []*entry {
	placedByOurs, placedByTheirs := placedAnew(lists[base], lists[ours]), placedAnew(lists[base], lists[theirs])
	// An anchor is an entry whose place the sides agree on.
	isAnchor := func(e *entry) bool {
		oursPlace, byOurs := placedByOurs[e]
		theirsPlace, byTheirs := placedByTheirs[e]
		return byOurs == byTheirs && oursPlace == theirsPlace
	}
	followers := map[*entry][]*entry{}
	follows := map[*entry]bool{}
	var anchor *entry
	for _, e := range lists[theirs] {
		if _, byOurs := placedByOurs[e]; e.versions[ours] == nil || !byOurs && !isAnchor(e) {
			followers[anchor], follows[e] = append(followers[anchor], e), true
		} else if isAnchor(e) {
			anchor = e
		}
	}
	var order []*entry
	waiting := followers[nil]
	for _, e := range lists[ours] {
		if follows[e] {
			continue
		}
		if isAnchor(e) {
			order, waiting = append(order, waiting...), followers[e]
		}
		order = append(order, e)
	}
	return append(order, waiting...)
}

// findMovesOfRemoved finds the parts that one side removed, and the other put in another order.
func (l *entryList) findMovesOfRemoved() {
	for _, s := range editedSides {
		if !slices.ContainsFunc(l.nodes[s], func(n *node) bool { return !n.entry.inResult() }) {
			continue
		}
		var lists [3][]*entry
		for _, v := range []side{base, s} {
			for _, n := range l.nodes[v] {
				if n.entry.versions[base] != nil && n.entry.versions[s] != nil {
					lists[v] = append(lists[v], n.entry)
				}
			}
		}
		moved := placedAnew(lists[base], lists[s])
		for i, e := range lists[s] {
			_, isMoved := moved[e]
			swapped := e != lists[base][i] && (i > 0 && lists[base][i-1] == e && lists[base][i] == lists[s][i-1] ||
				i+1 < len(lists[s]) && lists[base][i+1] == e && lists[base][i] == lists[s][i+1])
			if (isMoved || swapped) && !e.inResult() {
				joinInConflict(movedAndRemoved, e)
			}
		}
	}
}

const movedAndRemoved = "one side removed it, and the other moved it"

// placedAnew returns the entries that a side added or moved, each with the index in the old list at which it was put.
func placedAnew(old, fresh []*entry) map[*entry]int {
	ids := map[*entry]string{}
	idsOf := func(list []*entry) []string {
		all := make([]string, len(list))
		for i, e := range list {
			if ids[e] == "" {
				ids[e] = strconv.Itoa(len(ids))
			}
			all[i] = ids[e]
		}
		return all
	}
	placed := map[*entry]int{}
	for _, edit := range textdiff.Diff(idsOf(old), idsOf(fresh)) {
		for _, e := range fresh[edit.ReplStart:edit.ReplEnd] {
			placed[e] = edit.Start
		}
	}
	return placed
}
