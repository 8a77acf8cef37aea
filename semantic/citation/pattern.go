package citation

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// fewNames is how many names a pattern may hold. With more, it is quicker to read the titles of all tests.
const fewNames = 40

// pattern returns a regular expression for each line that may be a citation, or name a spec.
//
// A name is a citation only beside a label, in a path, as a number or in the title of a test.
// Each of those can be found without the name, so many names cost no more than fewNames do.
func (c *catalog) pattern() string {
	var names [][]string
	for key, sameKey := range c.names {
		if slices.ContainsFunc(sameKey, func(n *name) bool { return n.kind != specName }) {
			names = append(names, rareEnd(key, 8)[:min(utf8.RuneCountInString(key), 8)])
		}
	}
	patterns := []string{`ges/|[.]md|[]][(]#|›|»`} // "ges/" ends "changes/"
	for _, label := range slices.Sorted(maps.Keys(c.labels)) {
		if c.labels[label] != scenarioName || len(names) > fewNames { // the other labels also tell what a file is about
			patterns = append(patterns, strings.Join(rareEnd(strings.TrimSuffix(label, "s"), 3), "")+"s?(?:[^a-z]|$)")
		}
	}
	if len(names) > fewNames {
		return strings.Join(append(patterns, testTitleHint()), "|") + c.numberHint()
	}
	slices.SortFunc(names, slices.Compare)
	return strings.Join(append(patterns, branches(names)...), "|")
}

// numberHint adds where the first two words of a number meet: "REQ-009" and "FR-2" give "|[qr][-_]*[02]".
func (c *catalog) numberHint() string {
	var ends, starts []byte
	for _, n := range slices.Concat(slices.Collect(maps.Values(c.names))...) {
		if t := split(n.number); len(t.words) > 1 && !unicode.IsDigit(rune(t.key[0])) {
			second := t.words[1].keyStart
			ends, starts = append(ends, t.key[second-1]), append(starts, t.key[second])
		}
	}
	if ends == nil {
		return ""
	}
	slices.Sort(ends)
	slices.Sort(starts)
	return "|[" + string(slices.Compact(ends)) + "][-_]*[" + string(slices.Compact(starts)) + "]"
}

// rareEnd returns patterns for the last letters of a key, at least so many. They start at the
// rarest letter, since a matcher stops wherever a match could start: "requirement" gives "quirement".
func rareEnd(key string, atLeast int) []string {
	const commonFirst = "etarsnoicldupmfhbgywvkxjqz"
	runes, start := []rune(key), 0
	for i := range len(runes) - atLeast + 1 {
		if strings.IndexRune(commonFirst, runes[i]) > strings.IndexRune(commonFirst, runes[start]) {
			start = i
		}
	}
	var letters []string
	for _, r := range runes[start:] {
		if upper := unicode.ToUpper(r); r >= utf8.RuneSelf && upper != r { // the matcher folds only ASCII
			letters = append(letters, "(?:"+string(r)+"|"+string(upper)+")")
		} else {
			letters = append(letters, string(r))
		}
	}
	return letters
}

// branches groups sorted lists of letters by their common beginnings, as "t(ax|ip)" does "tax" and "tip".
// A matcher then tries a few letters at each place in a file, and not every name. Punctuation may stand between letters.
func branches(sorted [][]string) []string {
	var all []string
	for len(sorted) > 0 {
		branch := sorted[0][0]
		var rests [][]string
		for ; len(sorted) > 0 && sorted[0][0] == branch; sorted = sorted[1:] {
			rests = append(rests, sorted[0][1:])
		}
		if len(rests[0]) > 0 { // or else the others only continue this one
			branch += "[^a-z0-9]*(?:" + strings.Join(branches(rests), "|") + ")"
		}
		all = append(all, branch)
	}
	return all
}
