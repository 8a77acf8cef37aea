package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/install"
)

func readProjectFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile("../../" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

func expectMention(t *testing.T, file, text string) {
	t.Helper()
	if !strings.Contains(readProjectFile(t, file), text) {
		t.Errorf("%s lacks %q", file, text)
	}
}

func TestTheManualListsEveryRule(t *testing.T) {
	for _, rule := range check.AllRules() {
		expectMention(t, "docs/findings.md", "| `"+rule.ID+"` |")
	}
}

// A name counts only as a command in the table's first column, since "spec",
// "diff" and "man" are also parts of "specdiff" and "command".
func TestTheManualListsEveryCommand(t *testing.T) {
	firstColumn := regexp.MustCompile("(?m)^\\| (`git specdiff .*?) \\| ")
	commandName := regexp.MustCompile("(?:`git specdiff \\[?|, `)([a-z][a-z-]*)")
	listed := map[string]bool{}
	for _, cell := range firstColumn.FindAllStringSubmatch(readProjectFile(t, "docs/commands.md"), -1) {
		for _, name := range commandName.FindAllStringSubmatch(cell[1], -1) {
			listed[name[1]] = true
		}
	}
	for _, command := range new(session).app().Commands {
		if !listed[command.Name] {
			t.Errorf("the table in docs/commands.md lacks the command %q", command.Name)
		}
	}
}

func TestTheManualListsWhatInstallWrites(t *testing.T) {
	for _, part := range install.PartNames() {
		expectMention(t, "docs/setup.md", "| `"+part+"` |")
	}
	expectMention(t, "gitattributes.example", install.AttributeLines("diff")+install.AttributeLines("merge"))
}
