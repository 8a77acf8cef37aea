package main

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkImpact races impact against git grep for the names of the same requirements,
// among 50,000 files of 2 KB, of which one in fifty cites a requirement.
func BenchmarkImpact(b *testing.B) {
	buildProgram(b)
	s, a := newSandbox(b), newAuthor()
	specs := s.generate(shape{specs: 100})
	nameOf := func(requirement string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(requirement, "### Requirement: "), "\n")
		return name
	}
	for i := range 50_000 {
		var text strings.Builder
		if i%50 == 0 {
			text.WriteString("// Requirement: " + nameOf(specs[a.IntN(len(specs))][a.IntN(10)]) + "\n")
		}
		for text.Len() < 2000 {
			text.WriteString("\t" + a.words(8) + "\n")
		}
		s.write(fmt.Sprint("src/", i/100, "/", i, ".go"), text.String())
	}
	s.write("openspec/changes/c/specs/s0/spec.md", "## MODIFIED Requirements\n"+a.reworded(specs[0][0]))
	s.run("git", "config", "gc.auto", "0") // it would run in the background
	s.commit()
	s.run("git", "gc", "-q")
	for _, changed := range []int{1, 200} {
		names := ""
		for i := range changed {
			spec := specs[i%len(specs)]
			spec[i/len(specs)] = a.reworded(spec[i/len(specs)])
			names += nameOf(spec[i/len(specs)]) + "\n"
			s.write(specPath(i%len(specs)), spec.String())
		}
		s.commit()
		s.write(".git/names", names)
		const peer = "git grep -n -F -f .git/names"
		s.race(b, fmt.Sprint(changed, "/worktree"), strings.Fields("git specdiff impact HEAD~"), peer)
		s.race(b, fmt.Sprint(changed, "/revision"), strings.Fields("git specdiff impact HEAD~ HEAD"), peer+" HEAD")
		if changed == 1 {
			s.race(b, "1/change", strings.Fields("git specdiff impact --change c"), peer)
			s.race(b, "1/requirement", []string{"git", "specdiff", "impact", "--requirement", nameOf(specs[0][0])}, peer)
		}
	}
}

// BenchmarkImpactWide races impact against one plain git grep, for 1,000 new requirements in a tree of 128 MB.
func BenchmarkImpactWide(b *testing.B) {
	buildProgram(b)
	s, a := newSandbox(b), newAuthor()
	s.run("git", "config", "gc.auto", "0") // it would run in the background
	for i := range 6400 {
		var text strings.Builder
		for text.Len() < 20_000 {
			fmt.Fprintf(&text, "it(%q, () => {\n%s})\n", a.words(6), strings.Repeat("\t"+a.words(8)+"\n", 9))
		}
		s.write(fmt.Sprint("src/", i/100, "/", i, ".test.js"), text.String())
	}
	s.commit()
	for i := range 50 {
		s.write(specPath(i), a.spec(20).String())
	}
	s.commit()
	s.run("git", "gc", "-q")
	const peer = "git grep -ci requirement"
	s.race(b, "revision", strings.Fields("git specdiff impact HEAD~ HEAD"), peer+" HEAD")
	s.race(b, "index", strings.Fields("git specdiff impact --cached HEAD~"), "git grep --cached -ci requirement")
	s.race(b, "worktree", strings.Fields("git specdiff impact HEAD~"), peer)
}
