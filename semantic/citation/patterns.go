package citation

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Patterns returns regular expressions that, between them, match each line that Find needs.
// They are to be matched against bytes, ignoring the case of ASCII, and mean the same in POSIX
// extended syntax and in Perl's. Besides the names, they match paths and labels: those tell
// which spec a file is about, and make every spec one of the files found.
func (im *Impact) Patterns() []string {
	c := newCatalog(im)
	// A matcher stops at each letter that may start a match, so "requirement" is searched for from its rare q.
	marks := []string{`spec(s/|[.]md|s?[*]*:)`, `c(hanges/|apability[*]*:)`, "quirement"}
	for _, label := range slices.Sorted(maps.Keys(c.labels)) {
		if c.labels[label] == requirementName && label != "requirement" {
			marks = append(marks, strings.Join(atoms(label), ""))
		}
	}
	var names [][]string
	for _, sameKey := range c.names {
		for _, n := range sameKey {
			names = append(names, atoms(n.text))
		}
	}
	slices.SortFunc(names, slices.Compare)
	return patternsFor(strings.Join(marks, "|"), names)
}

// patternsFor returns as few patterns as PCRE's limit on their size allows. Each has all the marks, since after
// every matching line git grep runs each pattern on to its next match: one that seldom matches takes quadratic time.
func patternsFor(marks string, sortedNames [][]string) []string {
	const longest = 16_000
	if len(sortedNames) == 0 {
		return []string{marks}
	}
	pattern := marks + "|" + alternatives(sortedNames)
	if half := len(sortedNames) / 2; len(pattern) > longest && half > 0 {
		return append(patternsFor(marks, sortedNames[:half]), patternsFor(marks, sortedNames[half:])...)
	}
	return []string{pattern}
}

// atoms returns the pieces of a pattern for the start of a name, however its words are joined.
func atoms(name string) []string {
	const enough, separator = 16, ".{0,8}"
	t := split(name)
	var all []string
	for i := 0; i < len(t.words) && len(all) < enough; i++ {
		if i > 0 {
			all = append(all, separator)
		}
		for _, r := range t.keyOf(i, i) {
			if upper := unicode.ToUpper(r); r >= utf8.RuneSelf && upper != r {
				all = append(all, "("+string(r)+"|"+string(upper)+")")
			} else {
				all = append(all, string(r))
			}
		}
	}
	return all[:min(len(all), enough)]
}

// alternatives joins sorted patterns by their common beginnings: "tax" and "tip" give "t(ax|ip)".
// A matcher then tries a few letters at each place in a file, and not every name.
func alternatives(sorted [][]string) string {
	if len(sorted[0]) == 0 {
		return "" // the others only continue this one
	}
	var branches []string
	for len(sorted) > 0 {
		first := sorted[0][0]
		var rests [][]string
		for ; len(sorted) > 0 && sorted[0][0] == first; sorted = sorted[1:] {
			rests = append(rests, sorted[0][1:])
		}
		branches = append(branches, first+alternatives(rests))
	}
	if len(branches) == 1 {
		return branches[0]
	}
	return "(" + strings.Join(branches, "|") + ")"
}
