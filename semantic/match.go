package semantic

import (
	"slices"
	"strconv"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A matcher decides which old part became which new one. It takes the surest
// evidence first: a declared rename, equal text in the same place, the name, the name with case
// and spacing folded, and last the content.
type matcher struct {
	// guess allows matching by content.
	guess bool
	// renamed maps a new name to the old one that a delta declares for it.
	renamed map[string]string

	before, after []*mdspec.Part
	// successor and predecessor hold the index of each part's match, or -1.
	successor, predecessor []int
	// old and fresh list the indexes that have no match yet.
	old, fresh []int
}

func (m *matcher) match(before, after []*mdspec.Part) {
	m.before, m.after = before, after
	m.successor, m.old = unmatched(len(before))
	m.predecessor, m.fresh = unmatched(len(after))
	if len(m.renamed) > 0 {
		m.byDeclaration()
	}
	m.byPosition()
	m.byKey(func(p *mdspec.Part) key { return key{p.Kind, p.Name} })
	m.byKey(foldedKey)
	if m.guess && !m.done() {
		m.byContent()
	}
	m.done()
}

func unmatched(n int) (matches, indexes []int) {
	both := make([]int, 2*n)
	for i := range n {
		both[i], both[n+i] = -1, i
	}
	return both[:n], both[n:]
}

func (m *matcher) join(i, j int) { m.successor[i], m.predecessor[j] = j, i }

// done drops the parts that have found a match, and reports whether either side has none left.
func (m *matcher) done() bool {
	m.old, m.fresh = m.free(m.old, m.fresh)
	return len(m.old) == 0 || len(m.fresh) == 0
}

func (m *matcher) free(old, fresh []int) (freeOld, freeFresh []int) {
	return slices.DeleteFunc(old, func(i int) bool { return m.successor[i] >= 0 }),
		slices.DeleteFunc(fresh, func(j int) bool { return m.predecessor[j] >= 0 })
}

func (m *matcher) byDeclaration() {
	byName := map[string]int{}
	for i, p := range slices.Backward(m.before) {
		if p.Kind == mdspec.Requirement {
			byName[p.Name] = i
		}
	}
	for j, p := range m.after {
		from, declared := m.renamed[p.Name]
		if i, ok := byName[from]; ok && declared && p.Kind == mdspec.Requirement && m.successor[i] < 0 {
			m.join(i, j)
		}
	}
}

// byPosition matches the equal parts at both ends, which are most of them, without hashing.
func (m *matcher) byPosition() {
	if m.done() {
		return
	}
	equal := func(i, j int) bool {
		ok := m.before[i].Text == m.after[j].Text && m.before[i].Kind == m.after[j].Kind
		if ok {
			m.join(i, j)
		}
		return ok
	}
	n := min(len(m.old), len(m.fresh))
	head := 0
	for head < n && equal(m.old[head], m.fresh[head]) {
		head++
	}
	for tail := 1; head+tail <= n && equal(m.old[len(m.old)-tail], m.fresh[len(m.fresh)-tail]); {
		tail++
	}
}

type key struct {
	kind mdspec.Kind
	text string
}

// foldedKey also matches the parts of which a file has one, whatever they are called.
func foldedKey(p *mdspec.Part) key {
	switch p.Kind {
	case mdspec.Title, mdspec.Purpose, mdspec.RequirementList:
		return key{p.Kind, ""}
	case mdspec.OperationList:
		return key{p.Kind, strconv.Itoa(int(p.Op))}
	default:
		return key{p.Kind, mdspec.FoldName(p.Name)}
	}
}

// byKey groups the unmatched parts by a key, and matches within each group.
func (m *matcher) byKey(keyOf func(*mdspec.Part) key) {
	if m.done() {
		return
	}
	type group struct{ old, fresh []int }
	groups := make([]group, 0, len(m.old))
	index := make(map[key]int, len(m.old))
	for at, i := range m.old {
		k := keyOf(m.before[i])
		if g, ok := index[k]; ok {
			groups[g].old = append(groups[g].old, i)
		} else {
			index[k] = len(groups)
			groups = append(groups, group{old: m.old[at : at+1 : at+1]})
		}
	}
	for _, j := range m.fresh {
		if g, ok := index[keyOf(m.after[j])]; ok {
			groups[g].fresh = append(groups[g].fresh, j)
		}
	}
	for _, g := range groups {
		m.amongNamesakes(g.old, g.fresh)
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

// amongNamesakes lets the content choose between parts of one name, and their order where it cannot.
func (m *matcher) amongNamesakes(old, fresh []int) {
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
	for _, kind := range []mdspec.Kind{mdspec.Requirement, mdspec.Scenario, mdspec.Section} {
		old := slices.DeleteFunc(slices.Clone(m.old), func(i int) bool { return m.before[i].Kind != kind })
		fresh := slices.DeleteFunc(slices.Clone(m.fresh), func(j int) bool { return m.after[j].Kind != kind })
		if len(old) == 0 || len(fresh) == 0 {
			continue
		}
		var kept []*mdspec.Part
		for j, p := range m.after {
			if m.predecessor[j] >= 0 && p.Kind == kind {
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
