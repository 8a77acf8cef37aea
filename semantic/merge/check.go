package merge

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// Check returns an error unless a merged spec has each side's edits, no others,
// and no name or number more often than a side has it. It reads only the four
// texts, so it can judge the result of any merge, git's too.
func Check(merged, oursSpec, baseSpec, theirsSpec *mdspec.Spec) error {
	nodes := func(s *mdspec.Spec) []*node { return newDocument(s.OrEmpty()).nodes }
	edits := tallies{{}, {}, {}}
	edits.compare("", nodes(baseSpec), [3][]*node{ours: nodes(oursSpec), theirs: nodes(theirsSpec), result: nodes(merged)})
	var wrong []string
	for _, counts := range edits {
		for f := range counts {
			if !expected(edits[result][f], edits[ours][f], edits[theirs][f]) {
				wrong = append(wrong, f.owner)
			}
		}
	}
	if len(wrong) > 0 {
		return fmt.Errorf("the merged text of %q is not what the two sides wrote", strings.TrimPrefix(slices.Min(wrong), " › "))
	}
	merged, oursSpec, theirsSpec = merged.OrEmpty(), oursSpec.OrEmpty(), theirsSpec.OrEmpty()
	for _, name := range keptAndRemoved(merged) {
		if !slices.Contains(keptAndRemoved(oursSpec), name) && !slices.Contains(keptAndRemoved(theirsSpec), name) {
			return fmt.Errorf("the delta would both remove and restate %q", name)
		}
	}
	return checkLabels(merged, oursSpec, theirsSpec)
}

// keptAndRemoved returns the names that a delta removes, and also adds or modifies.
func keptAndRemoved(s *mdspec.Spec) (names []string) {
	operations := s.Delta(mdspec.Lenient)
	kept := slices.Concat(operations.Added, operations.Modified)
	for _, removed := range operations.Removed {
		if slices.ContainsFunc(kept, func(e mdspec.Entry) bool { return e.Name == removed.Name }) {
			names = append(names, removed.Name)
		}
	}
	return names
}

// expected reports whether a fact's count may change by so much, if the sides
// changed it by o and t. Where both did, that may be one edit or two.
func expected(got, o, t int) bool {
	if o == 0 || t == 0 {
		return got == o+t
	}
	return min(o, t, o+t) <= got && got <= max(o, t, o+t)
}

// A fact is one thing that a spec says: a heading, or a unit of text. Its owner
// is the part that it is in, by the name that the base has for it.
type fact struct{ owner, text string }

// A tally holds how many more of each fact a version has than the base.
type tally map[fact]int

// tallies has one for ours, for theirs and for the result, each of which is compared with the base.
type tallies [3]tally

// result is the index that the base has elsewhere.
const result = base

func (t tallies) compare(parent string, old []*node, versions [3][]*node) {
	successors := matchVersions(old, versions)
	for v, nodes := range versions {
		kept := map[*node]bool{}
		for _, n := range successors[v] {
			kept[n] = true
		}
		for _, n := range nodes {
			if !kept[n] {
				t[v].countAdded(parent, n)
			}
		}
	}
	for i, before := range old {
		t.comparePart(parent, before, [3]*node{successors[0][i], successors[1][i], successors[2][i]})
	}
}

func (t tallies) comparePart(parent string, before *node, versions [3]*node) {
	if !slices.ContainsFunc(versions[:], func(n *node) bool { return n == nil || n.text != before.text }) {
		return
	}
	owner := ownerName(parent, before)
	var children [3][]*node
	for v, n := range versions {
		t[v].countOwnText(owner, before, -1)
		if n == nil {
			t[v].countScenario(before, -1)
			continue
		}
		t[v].countOwnText(owner, n, 1)
		children[v] = n.children()
	}
	t.compare(owner, before.children(), children)
}

// matchVersions returns what became of each old node in each version, or nil.
// The result has only the renames that a side made: a part that one side removed
// may look like one that the other added.
func matchVersions(old []*node, versions [3][]*node) (successors [3][]*node) {
	renamed := map[match.Key]int{}
	for _, v := range []side{ours, theirs, result} {
		successors[v] = make([]*node, len(old))
		m := match.Parts(partsOf(old), partsOf(versions[v]), match.Options{ByContent: v != result})
		for j, i := range m.Predecessor {
			n := versions[v][j]
			if i != match.None {
				successors[v][i] = n
			}
			if i != match.None && v != result && n.part.Name != old[i].part.Name {
				renamed[match.KeyOf(n.part)] = i
			} else if i == match.None && v == result {
				if from, ok := renamed[match.KeyOf(n.part)]; ok && m.Successor[from] == match.None {
					successors[v][from] = n
				}
			}
		}
	}
	return successors
}

func ownerName(parent string, n *node) string { return parent + " › " + mdspec.FoldName(n.part.Name) }

func (t tally) countAdded(parent string, n *node) {
	owner := ownerName(parent, n)
	t.countOwnText(owner, n, 1)
	t.countScenario(n, 1)
	for _, child := range n.children() {
		t.countAdded(owner, child)
	}
}

// countScenario counts a scenario that came or went, whatever its requirement.
// That shows one which a side moved to another requirement, and the other side removed.
func (t tally) countScenario(n *node, sign int) {
	if n.part.Kind == mdspec.Scenario {
		t[fact{n.part.Name, essence(n.part.Body)}] += sign
	}
}

func (t tally) countOwnText(owner string, n *node, sign int) {
	t[fact{owner, "heading " + essence(mdspec.FoldName(n.part.Name))}] += sign
	for _, u := range n.units() {
		t[fact{owner, essence(u.key())}] += sign
	}
}

// essence returns a text without the characters that formatting may change.
func essence(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`*_\-`, r) {
			return -1
		}
		return r
	}, text)
}

// checkLabels finds a name or a number that the merge has doubled.
func checkLabels(merged, oursSpec, theirsSpec *mdspec.Spec) error {
	o, t, got := countLabels(oursSpec), countLabels(theirsSpec), countLabels(merged)
	for _, p := range merged.Outline {
		for _, l := range labelsOf(p) {
			if got[l] > max(o[l], t[l], 1) {
				return fmt.Errorf("%q would share its name or number with another part", p.Name)
			}
		}
		if name := repeatedChild(p); name != "" && repeatedChild(oursSpec.Requirement(p.Name)) == "" && repeatedChild(theirsSpec.Requirement(p.Name)) == "" {
			return fmt.Errorf("%q would have the scenario %q twice", p.Name, name)
		}
	}
	return nil
}

func countLabels(s *mdspec.Spec) map[label]int {
	counts := make(map[label]int, len(s.Outline))
	for _, p := range s.Outline {
		for _, l := range labelsOf(p) {
			counts[l]++
		}
	}
	return counts
}

// repeatedChild returns a name that two scenarios of a requirement have, or "".
func repeatedChild(p *mdspec.Part) string {
	if p == nil || p.Kind != mdspec.Requirement {
		return ""
	}
	seen := make(map[string]bool, len(p.Children))
	for _, child := range p.Children {
		if seen[child.Name] {
			return child.Name
		}
		seen[child.Name] = true
	}
	return ""
}
