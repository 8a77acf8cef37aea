package citation

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file tells tests from other code, and finds their titles.

// isTestFile goes by the usual names: tests/cart.py, cart_test.go, cart.spec.ts, CartTest.java, cart.feature.
func isTestFile(file string) bool {
	if mdspec.IsMarkdown(file) || strings.HasPrefix(file, "openspec/") {
		return false
	}
	folder, base := path.Split(file)
	for name := range strings.SplitSeq(strings.ToLower(folder), "/") {
		if slices.Contains([]string{"test", "tests", "__tests__", "e2e"}, name) || strings.HasSuffix(name, ".tests") {
			return true
		}
	}
	stem := split(strings.TrimSuffix(base, path.Ext(base)))
	if len(stem.words) == 0 {
		return false
	}
	last := len(stem.words) - 1
	isSuffix := slices.Contains([]string{"test", "tests"}, stem.keyOf(last, last)) || last > 0 && slices.Contains([]string{"spec", "cy"}, stem.keyOf(last, last))
	return stem.keyOf(0, 0) == "test" || isSuffix || path.Ext(base) == ".feature"
}

// A title is the part of a line that names a test.
type title struct {
	start, end int
	// isIdentifier tells the name of a function from a string.
	isIdentifier bool
}

// Each pattern has two groups: the quote that opens a title, or the identifier that is one.
const (
	quote      = "\\s*([\"'`])"
	identifier = `([\pL\d_]+)`
)

var (
	// titleAnywhere is for any file, since some languages keep their tests beside the code.
	titleAnywhere = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:(?:it|test|describe|t\.Run|@DisplayName|TEST_CASE)(?:\.\w+)*[ (]` + quote +
			`|(?:async )?(?:func Test|def test_|fn test_)` + identifier + `)`)
	})
	// titleInTests adds any function, and the names in a table of cases.
	titleInTests = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:\b(?:[xf]?it|test|describe|context|specify|Run|DisplayName|SECTION|SCENARIO|fun)(?:\.\w+)*[ (]|` +
			`\b(?i:name|title|desc|description|DisplayName) ?[:=])` + quote +
			`|\b(?:func (?:\([^)]*\) )?|def |fn |fun |function |void |Task |TEST(?:_[FP])?\(\w+, *)(?:[Tt]est_?)?` + identifier)
	})
)

// findTitle returns the title of the test that a line declares, or the zero title.
func findTitle(line string, inTestFile bool) title {
	const reach = 120 // a declaration starts early in its line
	pattern := titleAnywhere()
	if inTestFile {
		pattern = titleInTests()
	}
	at := pattern.FindStringSubmatchIndex(line[:min(len(line), reach)])
	switch {
	case at == nil:
		return title{}
	case at[2] >= 0:
		text, _, _ := strings.Cut(strings.ReplaceAll(line[at[3]:], `\`+line[at[2]:at[3]], "  "), line[at[2]:at[3]])
		return title{start: at[3], end: at[3] + len(text)}
	}
	return title{start: at[4], end: len(line) - len(strings.TrimLeftFunc(line[at[4]:], func(r rune) bool { return r == '_' || isWordRune(r) })), isIdentifier: true}
}
