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
	isSuffix := slices.Contains([]string{"test", "tests"}, stem.keyOfWords(last, last)) || last > 0 && slices.Contains([]string{"spec", "cy"}, stem.keyOfWords(last, last))
	return stem.keyOfWords(0, 0) == "test" || isSuffix || path.Ext(base) == ".feature"
}

// A testTitle is the part of a line that names a test.
type testTitle struct {
	start, end int
	// isIdentifier tells the name of a function from a string.
	isIdentifier bool
}

// These lead up to a title. They mean the same in Go's syntax, in Perl's and in POSIX extended syntax.
const (
	callOptions  = `([.][A-Za-z0-9_]+)*[ (]` // the ".only(" of "it.only("
	openingQuote = "[ \t]*[\"'`]"
	testCalls    = `it|test|describe|context|specify|Run|DisplayName|SECTION|SCENARIO|TEST_CASE|fun`
	caseFields   = `name|title|desc|description`
	functions    = `func|def|fn|fun|function|void|Task`

	// testTitleHint matches, in any letter case, each line in which findTestTitle can find a title.
	testTitleHint = `(` + testCalls + `)` + callOptions + openingQuote + `|(` + caseFields + `) ?[:=]` + openingQuote +
		`|(` + functions + `) |TEST(_[FP])?[(]`
)

// Each pattern ends in the quote that opens a title, or has the identifier that is one as its last group.
var (
	// titleAnywhere is for any file, since some languages keep their tests beside the code.
	titleAnywhere = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:(?:it|test|describe|t\.Run|@DisplayName|TEST_CASE)` + callOptions + openingQuote +
			`|(?:async )?(?:func Test|def test_|fn test_)([\pL\d_]+))`)
	})
	// titleInTests adds any function, and the names in a table of cases.
	titleInTests = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:(?:[xf]it|` + testCalls + `)` + callOptions + `|(?i:DisplayName|` + caseFields + `) ?[:=])` + openingQuote +
			`|\b(?:func \([^)]*\) |(?:` + functions + `) |TEST(?:_[FP])?\(\w+, *)(?:[Tt]est_?)?([\pL\d_]+)`)
	})
)

// findTestTitle returns the title of the test that a line declares, or the zero title.
func findTestTitle(l Line, inTestFile bool) testTitle {
	const reach = 120 // a declaration starts early in its line
	if mdspec.IsMarkdown(l.Path) {
		return testTitle{}
	}
	line, pattern := l.Text, titleAnywhere()
	if inTestFile {
		pattern = titleInTests()
	}
	at := pattern.FindStringSubmatchIndex(line[:min(len(line), reach)])
	if at == nil {
		return testTitle{}
	}
	if start := at[len(at)-2]; start >= 0 {
		rest := strings.TrimLeftFunc(line[start:], func(r rune) bool { return r == '_' || isWordRune(r) })
		return testTitle{start: start, end: len(line) - len(rest), isIdentifier: true}
	}
	start := at[1]
	quote := line[start-1 : start]
	text, _, _ := strings.Cut(strings.ReplaceAll(line[start:], `\`+quote, "  "), quote)
	return testTitle{start: start, end: start + len(text)}
}
