package merge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// checkLabels finds a name, a number or a key of the front matter that the result has more often than either side.
func (c *checker) checkLabels(lists [4][]*mdspec.Part, places []place) {
	for _, p := range places {
		if p[result] != nil && p[result].Kind == mdspec.FrontMatter && repeatsKey(p[result]) && !repeatsKey(p[ours]) && !repeatsKey(p[theirs]) {
			c.fail(p, "both sides added the same key")
		}
	}
	var counts [4]map[label]int
	count := func(v side, l label) int {
		if counts[v] == nil {
			counts[v] = make(map[label]int, len(lists[v]))
			for _, part := range lists[v] {
				for _, l := range labelsOf(part) {
					counts[v][l]++
				}
			}
		}
		return counts[v][l]
	}
	for _, p := range places {
		if p[result] == nil || p[base] != nil && p[base].Name == p[result].Name {
			continue
		}
		for _, l := range labelsOf(p[result]) {
			if n := count(result, l); n > 1 && n > max(count(ours, l), count(theirs, l)) {
				c.fail(p, "both sides gave the "+l.String()+" to different parts")
			}
		}
	}
}

func repeatsKey(frontMatter *mdspec.Part) bool {
	if frontMatter == nil {
		return false
	}
	seen := map[string]bool{}
	for line := range strings.Lines(frontMatter.Text) {
		if key, _, found := strings.Cut(line, ":"); found && isWord(key) {
			if seen[key] {
				return true
			}
			seen[key] = true
		}
	}
	return false
}

// A use is one thing that a delta does with a name.
type use struct {
	verb string
	line int
}

// modifiesRenamed is the one way in which archive lets a delta use a name twice.
var modifiesRenamed = []use{{verb: "modify"}, {verb: "rename to"}}

func sameVerbs(a, b []use) bool {
	return slices.EqualFunc(a, b, func(x, y use) bool { return x.verb == y.verb })
}

func usesOf(d mdspec.Delta) map[string][]use {
	uses := map[string][]use{}
	add := func(verb string, m mdspec.Mention) { uses[m.Name] = append(uses[m.Name], use{verb, m.Line}) }
	for _, e := range d.Added {
		add("add", e.Mention())
	}
	for _, e := range d.Modified {
		add("modify", e.Mention())
	}
	for _, r := range d.Removed {
		add("remove", r.Mention)
	}
	for _, r := range d.Renamed {
		add("rename", r.From)
		add("rename to", r.To)
	}
	return uses
}

// checkDelta finds a rename that neither side wrote, and a name that the sides use in ways that do not go together.
func (c *checker) checkDelta() {
	if !c.specs[result].IsDelta() {
		return
	}
	var uses [3]map[string][]use
	written := map[[2]string]bool{}
	for _, s := range editedSides {
		d := c.specs[s].Delta(mdspec.Lenient)
		uses[s] = usesOf(d)
		for _, r := range d.Renamed {
			written[[2]string{r.From.Name, r.To.Name}] = true
		}
	}
	fail := func(name, reason string) {
		for _, s := range editedSides {
			for _, u := range uses[s][name] {
				c.failAt(s, u.line, reason)
			}
		}
	}
	merged := c.specs[result].Delta(mdspec.Lenient)
	for _, r := range merged.Renamed {
		if !written[[2]string{r.From.Name, r.To.Name}] {
			fail(r.From.Name, fmt.Sprintf("neither side renames %q to %q", r.From.Name, r.To.Name))
		}
	}
	mergedUses := usesOf(merged)
	for _, m := range merged.Mentions() {
		all, o, t := mergedUses[m.Name], uses[ours][m.Name], uses[theirs][m.Name]
		switch {
		case sameVerbs(all, o), sameVerbs(all, t), sameVerbs(all, modifiesRenamed):
		case len(all) > 1 && all[0].verb == all[1].verb:
			fail(m.Name, fmt.Sprintf("the delta would %s %q twice", all[0].verb, m.Name))
		case len(all) > 1:
			fail(m.Name, fmt.Sprintf("the delta would both %s and %s %q", all[0].verb, all[1].verb, m.Name))
		case all[0].verb == "modify":
			fail(m.Name, fmt.Sprintf("one side modifies %q, and the other no longer renames to it", m.Name))
		}
	}
}
