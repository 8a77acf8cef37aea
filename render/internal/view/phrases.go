package view

import (
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// Plural returns a count with its noun, such as "1 spec" or "2 specs".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

var signs = [...]string{semantic.Unchanged: " ", semantic.Added: "+", semantic.Removed: "-", semantic.Modified: "~", semantic.MovedAway: "→"}

// Sign returns the character that marks an operation.
func Sign(op semantic.Op) string { return signs[op] }

// Title returns a part's label and name, such as "Requirement: Login".
func Title(p *mdspec.Part) string { return labelBefore(p) + p.Name }

// labelBefore returns what stands before a part's name, such as "Requirement: ".
func labelBefore(p *mdspec.Part) string {
	text := label(p)
	if text == "" || p.Name == "" {
		return text
	}
	return text + ": "
}

func label(p *mdspec.Part) string {
	switch {
	case p.Label != "":
		return p.Label
	case p.Kind == mdspec.Title:
		return "Title"
	case p.Kind == mdspec.Section:
		return "Section"
	case p.Kind == mdspec.FrontMatter:
		return "Front matter"
	case p.Kind == mdspec.Preamble:
		return "Opening text"
	}
	return ""
}

// QuotePath quotes a path that has a space, as git status does. In a saved
// patch, such a path could otherwise pass for a line of the patch's own.
func QuotePath(path string) string {
	if strings.ContainsAny(path, " \t") {
		return strconv.Quote(path)
	}
	return path
}

// shortName names a file by its capability, after its change if it is in one.
func shortName(path string, at mdspec.Location) string {
	switch {
	case at.Root != "openspec" || !strings.HasSuffix(path, "/spec.md"):
		return path
	case at.Change != "":
		return at.Change + " › " + at.Capability
	}
	return at.Capability
}
