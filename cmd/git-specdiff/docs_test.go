package main

import (
	"os"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/internal/install"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

func TestTheManualIsComplete(t *testing.T) {
	mentions := func(file, text string) {
		if content, err := os.ReadFile("../../" + file); err != nil || !strings.Contains(string(content), text) {
			t.Errorf("%s lacks %q (%v)", file, text, err)
		}
	}
	for _, rule := range finding.Rules() {
		mentions("docs/findings.md", "| `"+rule.ID+"` |")
	}
	for _, command := range new(session).app().Commands {
		mentions("docs/commands.md", command.Name)
	}
	for _, part := range install.PartNames() {
		mentions("docs/setup.md", "| `"+part+"` |")
	}
	mentions("gitattributes.example", install.AttributeLines)
}
