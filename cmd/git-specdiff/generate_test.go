package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// An author writes specs out of made-up words, the same ones on every run.
type author struct {
	*rand.Rand
	zipf *rand.Zipf
}

func newAuthor() *author {
	r := rand.New(rand.NewPCG(1, 2))
	return &author{r, rand.NewZipf(r, 1.1, 8, 50_000)}
}

// words draws common words often and rare ones seldom, as prose does.
func (a *author) words(n int) string {
	var b strings.Builder
	for i := range n {
		if i > 0 {
			b.WriteByte(' ')
		}
		for w := a.zipf.Uint64() + 60; w > 0; w /= 60 {
			b.WriteByte("bcdfghklmnpr"[w%12])
			b.WriteByte("aeiou"[w/12%5])
		}
	}
	return b.String()
}

func (a *author) body() string {
	body := "The system SHALL " + a.words(20) + ".\n\n"
	for range 3 {
		body += "#### Scenario: " + a.words(4) + "\n- **WHEN** " + a.words(9) + "\n- **THEN** " + a.words(12) + "\n\n"
	}
	return body
}

// A generatedSpec is a list of requirements, each with its heading.
type generatedSpec []string

func (a *author) spec(requirements int) (s generatedSpec) {
	for range requirements {
		s = append(s, "### Requirement: "+a.words(5)+"\n"+a.body())
	}
	return s
}

func (s generatedSpec) String() string { return "## Requirements\n\n" + strings.Join(s, "") }

// reworded puts new words into the description and the steps of a requirement.
func (a *author) reworded(requirement string) string {
	return strings.Replace(strings.Replace(requirement, "SHALL ", "SHALL "+a.words(2)+" ", 1), "**THEN** ", "**THEN** "+a.words(1)+" ", 1)
}

// edited rewords one requirement, and now and then replaces another.
func (a *author) edited(s generatedSpec) generatedSpec {
	s = slices.Clone(s)
	i := a.IntN(len(s))
	if s[i] = a.reworded(s[i]); a.IntN(4) == 0 {
		s[1+a.IntN(len(s)-1)] = a.spec(1)[0]
	}
	return s
}

// A sampleHistory is input for git fast-import.
type sampleHistory struct {
	strings.Builder
	commits int
}

func (h *sampleHistory) commit() {
	h.commits++
	fmt.Fprintf(h, "commit refs/heads/main\ncommitter Author <author@example.com> %d +0000\ndata 4\nEdit\n", 1700000000+60*h.commits)
}

func (h *sampleHistory) file(path, content string) {
	fmt.Fprintf(h, "M 100644 inline %s\ndata %d\n%s\n", path, len(content), content)
}

func specPath(i int) string { return fmt.Sprint("openspec/specs/s", i, "/spec.md") }

// A shape is the size of a generated repository.
type shape struct{ specs, commits, editsPerCommit, otherFiles, changes int }

// generate fills the sandbox. The open changes are in its first commit, so all of the history bears on them.
func (s *sandbox) generate(size shape) (specs []generatedSpec) {
	a, h := newAuthor(), new(sampleHistory)
	h.commit()
	for i := range size.specs {
		specs = append(specs, a.spec(10))
		h.file(specPath(i), specs[i].String())
	}
	for i := range size.otherFiles {
		h.file(fmt.Sprint("src/", i/100, "/", i, ".txt"), fmt.Sprintln(i))
	}
	for i := range size.changes {
		h.file(fmt.Sprint("openspec/changes/c", i, "/specs/s", i%size.specs, "/spec.md"), "## MODIFIED Requirements\n"+a.reworded(specs[i%size.specs][0]))
	}
	for range size.commits {
		h.commit()
		for _, i := range a.Perm(size.specs)[:size.editsPerCommit] {
			specs[i] = a.edited(specs[i])
			h.file(specPath(i), specs[i].String())
		}
	}
	importer := s.command("git", "fast-import", "--quiet")
	importer.Stdin = strings.NewReader(h.String())
	if out, err := importer.CombinedOutput(); err != nil {
		s.Fatal(err, string(out))
	}
	s.run("git", "repack", "-adfq")
	s.run("git", "reset", "-q", "--hard")
	return specs
}
