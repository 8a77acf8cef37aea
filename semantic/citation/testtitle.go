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

// These lead up to a title.
const (
	testCalls  = `it|test|describe|context|specify|Run|DisplayName|SECTION|SCENARIO|TEST_CASE|fun`
	caseFields = `name|title|desc|description`
	quote      = "[\"'`]"
	callsWith  = `(?:\.\w+)*(?: |\(\s*)` + quote // as in `it.only("`
)

// testTitleHint returns a pattern for git that matches each line in which findTestTitle can find a title.
// Each branch starts at punctuation or a rare letter and looks back from there, which is four times as fast as starting at the keyword.
func testTitleHint() string {
	after := func(words, gap string) string { return strings.ReplaceAll(words, "|", gap+".|") + gap + "." }
	return `[.(](?<=` + after(testCalls, "") + `)[a-z0-9_.]*[ (]?[[:space:]]*` + quote + `|` + quote + `(?<=` + after(testCalls, " ") + `)` +
		`|[:=](?<=` + after(caseFields, "") + `|` + after(caseFields, " ") + `)[[:space:]]*` + quote +
		`|f(?:unc?|unction|n) |f(?<=def) |void |k(?<=task) |[(](?<=test.|test_[fp].)`
}

// Each pattern ends in the quote that opens a title, or has the identifier that is one as its last group.
var (
	// titleAnywhere is for any file, since some languages keep their tests beside the code.
	titleAnywhere = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:(?:it|test|describe|t\.Run|@DisplayName|TEST_CASE)` + callsWith +
			`|(?:async )?(?:func Test|def test_|fn test_)([\pL\d_]+))`)
	})
	// titleInTests adds any function, and the names in a table of cases.
	titleInTests = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:(?:[xf]it|` + testCalls + `)` + callsWith + `|(?i:DisplayName|` + caseFields + `) ?[:=]\s*` + quote + `)` +
			`|\b(?:func \([^)]*\) |(?:func|def|fn|fun|function|void|Task) |TEST(?:_[FP])?\(\w+, *)(?:[Tt]est_?)?([\pL\d_]+)`)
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
	mark := line[start-1 : start]
	text, _, _ := strings.Cut(strings.ReplaceAll(line[start:], `\`+mark, "  "), mark)
	return testTitle{start: start, end: start + len(text)}
}
