// Package match decides which old part became which new one, and likewise for
// blocks. Diffs, histories and merges all use it, so they agree on what a rename is.
//
// It does no I/O, and says nothing about how the two versions of a pair differ.
package match

import (
	"slices"
	"strconv"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Options adjust matching. With the zero value, parts match by name alone.
type Options struct {
	// ByContent also pairs parts whose names differ, if their text shows a rename.
	ByContent bool
	// OldNames gives, by its new name, the old name that a delta declares for a requirement.
	OldNames map[string]string
}

// None is the index of the match of a part that has none.
const None = -1

// A Matching relates two lists of parts by their indexes.
type Matching struct {
	// Successor has the new index of each old part, and Predecessor the old index of each new one.
	Successor, Predecessor []int
}

// A Pair is the indexes of one thing in an old list and in a new one.
type Pair struct{ Old, New int }

// Parts matches two lists. It uses the surest evidence first: a declared
// rename, equal text in the same place, the name, the name with case and
// spacing folded, the name without its number, the content, and last the number.
func Parts(before, after []*mdspec.Part, opts Options) Matching {
	m := matcher{before: before, after: after}
	m.Successor, m.old = unmatched(len(before))
	m.Predecessor, m.fresh = unmatched(len(after))
	if len(opts.OldNames) > 0 {
		m.byDeclaration(opts.OldNames)
	}
	m.byPosition()
	m.byKey(func(p *mdspec.Part) Key { return Key{p.Kind, p.Name} })
	m.byKey(KeyOf)
	if opts.ByContent {
		m.byKey(unnumberedKey)
		m.byContent()
		m.byNumber()
	}
	return m.Matching
}

type matcher struct {
	Matching
	before, after []*mdspec.Part
	// old and fresh list the indexes that have no match yet.
	old, fresh []int
}

// unmatched returns n matches that are all None, and the indexes below n.
func unmatched(n int) (matches, indexes []int) {
	matches, indexes = make([]int, n), make([]int, n)
	for i := range n {
		matches[i], indexes[i] = None, i
	}
	return matches, indexes
}

func (m *matcher) join(i, j int) { m.Successor[i], m.Predecessor[j] = j, i }

// dropMatched takes the parts that have found a match off the lists.
func (m *matcher) dropMatched() { m.old, m.fresh = m.free(m.old, m.fresh) }

func (m *matcher) free(old, fresh []int) (freeOld, freeFresh []int) {
	return slices.DeleteFunc(old, func(i int) bool { return m.Successor[i] >= 0 }),
		slices.DeleteFunc(fresh, func(j int) bool { return m.Predecessor[j] >= 0 })
}

func (m *matcher) byDeclaration(oldNames map[string]string) {
	byName := map[string]int{}
	for i, p := range slices.Backward(m.before) {
		if p.Kind == mdspec.Requirement {
			byName[p.Name] = i
		}
	}
	for j, p := range m.after {
		from, declared := oldNames[p.Name]
		if i, ok := byName[from]; ok && declared && p.Kind == mdspec.Requirement && m.Successor[i] < 0 {
			m.join(i, j)
		}
	}
}

// byPosition matches the equal parts at both ends, which are most of them, without hashing.
func (m *matcher) byPosition() {
	m.dropMatched()
	old, fresh := m.old, m.fresh
	equal := func(i, j int) bool { return m.before[i].Text == m.after[j].Text && m.before[i].Kind == m.after[j].Kind }
	for len(old) > 0 && len(fresh) > 0 && equal(old[0], fresh[0]) {
		m.join(old[0], fresh[0])
		old, fresh = old[1:], fresh[1:]
	}
	for i, j := len(old)-1, len(fresh)-1; i >= 0 && j >= 0 && equal(old[i], fresh[j]); i, j = i-1, j-1 {
		m.join(old[i], fresh[j])
	}
}

// A Key is equal for parts that count as having the same name.
type Key struct {
	kind mdspec.Kind
	text string
}

// KeyOf returns a part's key. It ignores case and spacing, and the whole name where a file has only one such part.
func KeyOf(p *mdspec.Part) Key {
	switch p.Kind {
	case mdspec.Title, mdspec.Purpose, mdspec.RequirementList:
		return Key{p.Kind, ""}
	case mdspec.OperationList:
		return Key{p.Kind, strconv.Itoa(int(p.Op))}
	default:
		return Key{p.Kind, mdspec.FoldName(p.Name)}
	}
}

// Inferred reports whether the match of two parts is a guess, which neither their names nor a delta vouch for.
func (o Options) Inferred(before, after *mdspec.Part) bool {
	return o.OldNames[after.Name] != before.Name && KeyOf(before) != KeyOf(after) && unnumberedKey(before) != unnumberedKey(after)
}

// byKey groups the unmatched parts by a key, and matches within each group.
func (m *matcher) byKey(keyOf func(*mdspec.Part) Key) {
	m.dropMatched()
	if len(m.old) == 0 || len(m.fresh) == 0 {
		return
	}
	type group struct{ old, fresh []int }
	groups := make([]group, 0, len(m.old))
	index := make(map[Key]int, len(m.old))
	for _, i := range m.old {
		k := keyOf(m.before[i])
		if g, ok := index[k]; ok {
			groups[g].old = append(groups[g].old, i)
		} else {
			index[k] = len(groups)
			groups = append(groups, group{old: []int{i}})
		}
	}
	for _, j := range m.fresh {
		if g, ok := index[keyOf(m.after[j])]; ok {
			groups[g].fresh = append(groups[g].fresh, j)
		}
	}
	for _, g := range groups {
		m.withinGroup(g.old, g.fresh)
	}
}

// byText matches the parts whose text is equal.
func (m *matcher) byText(old, fresh []int) {
	waiting := map[string][]int{}
	for _, i := range old {
		waiting[m.before[i].Text] = append(waiting[m.before[i].Text], i)
	}
	for _, j := range fresh {
		if equal := waiting[m.after[j].Text]; len(equal) > 0 {
			m.join(equal[0], j)
			waiting[m.after[j].Text] = equal[1:]
		}
	}
}

// withinGroup matches parts that have one name: by their content, and then in order.
func (m *matcher) withinGroup(old, fresh []int) {
	if len(fresh) > 0 && len(old)+len(fresh) > 2 {
		m.byText(old, fresh)
		old, fresh = m.free(slices.Clone(old), fresh)
		m.joinSimilar(old, fresh, nil)
		old, fresh = m.free(old, fresh)
	}
	for n := range min(len(old), len(fresh)) {
		m.join(old[n], fresh[n])
	}
}

func (m *matcher) byContent() {
	m.dropMatched()
	for _, kind := range []mdspec.Kind{mdspec.Requirement, mdspec.Scenario, mdspec.Section} {
		old := slices.DeleteFunc(slices.Clone(m.old), func(i int) bool { return m.before[i].Kind != kind })
		fresh := slices.DeleteFunc(slices.Clone(m.fresh), func(j int) bool { return m.after[j].Kind != kind })
		if len(old) == 0 || len(fresh) == 0 {
			continue
		}
		var kept []*mdspec.Part
		for j, p := range m.after {
			if m.Predecessor[j] >= 0 && p.Kind == kind {
				kept = append(kept, p)
			}
		}
		m.joinSimilar(old, fresh, kept)
	}
}

func (m *matcher) joinSimilar(old, fresh []int, kept []*mdspec.Part) {
	for _, p := range similarPairs(pick(m.before, old), pick(m.after, fresh), kept, evidence.showsRename) {
		m.join(old[p.old], fresh[p.fresh])
	}
}

func pick(parts []*mdspec.Part, indexes []int) []*mdspec.Part {
	picked := make([]*mdspec.Part, len(indexes))
	for n, i := range indexes {
		picked[n] = parts[i]
	}
	return picked
}
