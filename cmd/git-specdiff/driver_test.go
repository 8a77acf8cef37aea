//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var oddNames = []string{"with space", "rename to x", "diff --git a", "@@ -1 +1 @@", "tab\there", "new\nline", `quo"te\`, "账户", "-dash"}

// everyKindOfChange commits one tree and stages another.
func everyKindOfChange(s *sandbox) {
	old, fresh := specWith("A", "It SHALL wait 15 minutes."), specWith("A", "It SHALL wait 30 minutes.")
	long := func(name string) string { return specWith(name, strings.Repeat("It SHALL keep "+name+".\n", 20)) }
	var many, manyEdited strings.Builder
	for i := range 900 {
		fmt.Fprintln(&many, "line", i)
		fmt.Fprintln(&manyEdited, "line", i, strings.Repeat("x", i%3/2))
	}
	files := [][3]string{ // name, old content, new content; "-" for no file
		{"added/spec.md", "-", fresh}, {"deleted/spec.md", long("deleted"), "-"},
		{"empty/spec.md", "-", ""}, {"emptied/spec.md", old, ""},
		{"from/spec.md", long("moved"), "-"}, {"moved/spec.md", "-", long("moved")},
		{"from2/spec.md", long("edited"), "-"}, {"moved2/spec.md", "-", long("edited") + "More.\n"},
		{"mode/spec.md", old, old}, {"mode2/spec.md", old, fresh},
		{"crlf/spec.md", strings.ReplaceAll(old, "\n", "\r\n"), strings.ReplaceAll(fresh, "\n", "\r\n")},
		{"eol/spec.md", old, strings.ReplaceAll(old, "\n", "\r\n")},
		{"cut/spec.md", old, strings.TrimSpace(fresh)}, {"uncut/spec.md", strings.TrimSpace(old), old},
		{"patchy/spec.md", old, old + "### Requirement: x\n--- a/x\n+++ b/x\n@@ -1 +1 @@\ndiff --git a/x b/x\n"},
		{"utf16/spec.md", "\xff\xfea\x00", "\xff\xfeb\x00"}, {"latin/spec.md", "caf\xe9\n", "caf\xe8\n"},
		{"many/spec.md", many.String(), manyEdited.String()}, {"link/spec.md", old, "-"},
		{"main.go", "a\n", "b\n"}, {"hook", "a\n", "b\n"}, {"-x", "a\n", "-"}, {"README.md", "a", "b"},
		{"logo.png", "\x00a", "\x00b"}, {"new.png", "-", "\x00c"},
	}
	for _, name := range oddNames {
		files = append(files, [3]string{name + "/spec.md", old, fresh}, [3]string{name + "/a.txt", long(name), "-"}, [3]string{name + "/b.txt", "-", long(name)})
	}
	for side := 1; side <= 2; side++ {
		s.run("git", "rm", "-rqf", "--ignore-unmatch", ".")
		for _, f := range files {
			if f[side] != "-" {
				s.write(f[0], f[side])
			}
		}
		if side == 1 {
			s.commit()
		}
	}
	s.run("sh", "-c", "chmod +x mode/spec.md mode2/spec.md && mkdir -p link && ln -s ../added/spec.md link/spec.md && git add -A")
}

func TestASavedDiffStillApplies(t *testing.T) {
	s := newSandbox(t)
	everyKindOfChange(s)
	attributes, err := filepath.Abs("../../gitattributes.example")
	if err != nil {
		t.Fatal(err)
	}
	want := s.run("git", "write-tree")
	s.run("git", "commit", "-qm", "Second")
	for name, setting := range map[string][]string{
		"git's own":     {"git", "diff", "--no-ext-diff"},
		"attribute":     {"git", "-c", "core.attributesFile=" + attributes, "-c", "diff.openspec.command=git-specdiff", "diff"},
		"diff.external": {"git", "-c", "diff.external=git-specdiff", "diff"},
		"environment":   {"env", "GIT_EXTERNAL_DIFF=git-specdiff", "git", "diff"},
	} {
		for _, revisions := range [][]string{{"HEAD~", "HEAD"}, {"HEAD~"}} {
			patch := s.run(slices.Concat(setting, []string{"--binary"}, revisions)...)
			if summarised := strings.Contains(patch, "! value: 15 → 30"); summarised == (name == "git's own") {
				t.Errorf("%s: summary: %v", name, summarised)
			}
			clone := &sandbox{TB: t, dir: t.TempDir(), env: s.env}
			clone.run("git", "clone", "-q", s.dir, ".")
			clone.run("git", "reset", "-q", "--hard", "HEAD~")
			clone.write(".git/saved.patch", patch)
			clone.run("git", "apply", "--index", ".git/saved.patch")
			if got := clone.run("git", "write-tree"); got != want {
				t.Errorf("%s %v gives another tree:\n%s", name, revisions, clone.run("git", "diff", "--cached", "origin/main"))
			}
		}
	}
}
