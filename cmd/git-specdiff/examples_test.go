package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Each console block of the manual has a name, in a comment above it. testdata/script/manual.txtar
// sets the scene for each and runs it, so the output in the manual is the program's own.
var consoleBlock = regexp.MustCompile("(?s)(?:<!-- example: ([a-z-]+) -->\n)?```console\n(.*?)```")

func manualPages(root string) []string {
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md")) // the pattern is valid
	return append(pages, filepath.Join(root, "README.md"))
}

func TestEveryExampleInTheManualIsRun(t *testing.T) {
	script := readProjectFile(t, "testdata/script/manual.txtar")
	for _, page := range manualPages("../..") {
		for _, block := range consoleBlock.FindAllStringSubmatch(readProjectFile(t, strings.TrimPrefix(filepath.ToSlash(page), "../../")), -1) {
			if !strings.Contains(script, "\nexample "+block[1]+"\n") {
				t.Errorf("%s has an example that manual.txtar does not run:\n%s", page, block[0])
			}
		}
	}
}

// runExample is "example name": it runs the commands of that block here, and compares what they print.
func runExample(ts *testscript.TestScript, _ bool, args []string) {
	for _, page := range manualPages(ts.Getenv("ROOT")) {
		text := strings.ReplaceAll(ts.ReadFile(page), "\r\n", "\n")
		for _, at := range consoleBlock.FindAllStringSubmatchIndex(text, -1) {
			if at[2] < 0 || text[at[2]:at[3]] != args[0] {
				continue
			}
			shown := text[at[4]:at[5]]
			if got := transcript(ts, shown); got != shown && *update {
				ts.Check(os.WriteFile(page, []byte(text[:at[4]]+got+text[at[5]:]), 0o666))
			} else if got != shown {
				ts.Fatalf("%s shows\n%s\nbut the commands print\n%s", page, shown, got)
			}
			return
		}
	}
	ts.Fatalf("the manual has no example called %s", args[0])
}

func transcript(ts *testscript.TestScript, block string) string {
	var got strings.Builder
	for line := range strings.Lines(block) {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			_ = ts.Exec("sh", "-c", "exec 2>&1\n"+command) // an example may show a failure
			got.WriteString(line + ts.ReadFile("stdout"))
		}
	}
	return got.String()
}
