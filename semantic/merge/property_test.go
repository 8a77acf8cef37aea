package merge_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		_ = flag.Set(name, value) // a default that the command line may override
	}
	os.Exit(m.Run())
}

var plainWord = regexp.MustCompile(`[A-Za-z]{2,}`)

// A model is a spec, a requirement or a scenario as data, so that it can be edited and written in several styles.
type model struct {
	name     string
	units    []string
	children []*model
}

func (m *model) clone() *model {
	c := &model{name: m.name, units: slices.Clone(m.units)}
	for _, child := range m.children {
		c.children = append(c.children, child.clone())
	}
	return c
}

// An author makes up text. No word that one makes up occurs twice, and a tag keeps authors apart.
type author struct {
	*rand.Rand
	tag   string
	count int
}

// newAuthor draws only a seed, since rapid's own numbers favour the first of any choices.
func newAuthor(t *rapid.T, tag string) *author {
	seed := rapid.Uint64().Draw(t, "seed")
	return &author{Rand: rand.New(rand.NewPCG(seed, uint64(len(tag)))), tag: tag}
}

func (a *author) word() string {
	a.count++
	return fmt.Sprint(a.tag, a.count, "x")
}

func (a *author) phrase() string { return a.word() + " " + a.word() + " " + a.word() }

func (a *author) upTo(n int) int { return a.IntN(n + 1) }

// part makes a spec at depth 0, a requirement at 1 and a scenario at 2.
func (a *author) part(depth int) *model {
	m := &model{name: a.word()}
	for range 1 + a.upTo(3) {
		m.units = append(m.units, a.phrase())
	}
	for i := 0; depth < 2 && (i == 0 || i < 4 && a.upTo(2) > 0); i++ {
		m.children = append(m.children, a.part(depth+1))
	}
	return m
}

// anyPart picks a part of the spec, and returns its depth.
func (a *author) anyPart(m *model) (*model, int) {
	depth := a.upTo(2)
	for range depth {
		m = m.children[a.upTo(len(m.children)-1)]
	}
	return m, depth
}

func (a *author) edited(spec *model) *model {
	spec = spec.clone()
	for range 1 + a.upTo(3) {
		m, depth := a.anyPart(spec)
		unit, child := a.upTo(len(m.units)-1), a.upTo(max(len(m.children)-1, 0))
		switch how := a.upTo(7); {
		case how == 0:
			m.units = slices.Insert(m.units, a.upTo(len(m.units)), a.phrase())
		case how == 1 && len(m.units) > 1:
			m.units = slices.Delete(m.units, unit, unit+1)
		case how == 2 && depth < 2:
			m.children = slices.Insert(m.children, a.upTo(len(m.children)), a.part(depth+1))
		case how == 3 && len(m.children) > 1:
			m.children = slices.Delete(m.children, child, child+1)
		case how == 4 && len(m.children) > 1:
			m.children[0], m.children[child] = m.children[child], m.children[0]
		case how == 5:
			m.name = a.word()
		default:
			m.units[unit] += " " + a.word()
		}
	}
	return spec
}

type style struct{ bullet, betweenSentences, underHeading, aboveRequirement, lineEnding string }

var styles = []style{{"- ", " ", "\n", "\n\n", "\n"}, {"* ", "\n", "\n\n", "\n\n---\n\n", "\r\n"}, {"- ", "  ", "\n\n", "\n", "\n"}}

func (m *model) write(s style) string {
	sentences := func(m *model) string {
		return "It SHALL " + strings.Join(m.units, "."+s.betweenSentences+"It SHALL ") + "."
	}
	text := "# " + m.name + "\n\n## Purpose" + s.underHeading + sentences(m) + "\n\n## Requirements"
	for _, requirement := range m.children {
		text += s.aboveRequirement + "### Requirement: " + requirement.name + s.underHeading + sentences(requirement)
		for _, scenario := range requirement.children {
			text += "\n\n#### Scenario: " + scenario.name + s.underHeading + s.bullet + "**AND** " + strings.Join(scenario.units, "\n"+s.bullet+"**AND** ")
		}
	}
	return strings.ReplaceAll(text+"\n", "\n", s.lineEnding)
}

func anyStyle(t *rapid.T) style { return rapid.SampledFrom(styles).Draw(t, "style") }

func threeVersions(t *rapid.T) (ours, base, theirs string) {
	spec := newAuthor(t, "base").part(0)
	usual := anyStyle(t)
	write := func(tag string) string {
		return newAuthor(t, tag).edited(spec).write(rapid.SampledFrom([]style{usual, usual, anyStyle(t)}).Draw(t, "style"))
	}
	return write("our"), spec.write(usual), write("their")
}

func mustMerge(t *rapid.T, ours, base, theirs string) *merge.Result {
	r, err := specs(ours, base, theirs)
	if err != nil {
		t.Fatalf("%v\nours:\n%s\nbase:\n%s\ntheirs:\n%s", err, ours, base, theirs)
	}
	return r
}

var madeUpWord = regexp.MustCompile(`(base|our|their)\d+x`)

func sortedWords(text string) []string {
	return slices.Sorted(slices.Values(madeUpWord.FindAllString(text, -1)))
}

func TestAnUnchangedSideGivesTheOtherSidesBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		edited, base, _ := threeVersions(t)
		for _, r := range []*merge.Result{mustMerge(t, edited, base, base), mustMerge(t, base, base, edited)} {
			if got := r.Text(merge.Markers{}); got != edited {
				t.Fatalf("got\n%s\nwant\n%s", got, edited)
			}
		}
		// With one more blank line, the side is unchanged only in meaning, and the whole merge has to run.
		got := mustMerge(t, base+base[len(strings.TrimSpace(base)):], base, edited).Text(merge.Markers{})
		if strings.TrimSpace(got) != strings.TrimSpace(edited) {
			t.Fatalf("got\n%q\nwant\n%q", got, edited)
		}
	})
}

func TestSwappingTheSidesChangesOnlyTheOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ours, base, theirs := threeVersions(t)
		there, back := mustMerge(t, ours, base, theirs), mustMerge(t, theirs, base, ours)
		a, b := there.Text(merge.Markers{Favor: merge.FavorOurs}), back.Text(merge.Markers{Favor: merge.FavorTheirs})
		if there.Clean() != back.Clean() || !slices.Equal(sortedWords(a), sortedWords(b)) {
			t.Fatalf("%s\nbut swapped\n%s", a, b)
		}
	})
}

func TestNoNewWordIsLostAndNoRemovedWordReturns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ours, base, theirs := threeVersions(t)
		r := mustMerge(t, ours, base, theirs)
		got := r.Text(merge.Markers{})
		for _, word := range sortedWords(ours + base + theirs) {
			wanted := !strings.HasPrefix(word, "base") || strings.Contains(ours, word) && strings.Contains(theirs, word)
			if n := strings.Count(got, word); wanted && n == 0 || r.Clean() && (n > 1 || n == 1 && !wanted) {
				t.Fatalf("%s stands %d times in\n%s", word, n, got)
			}
		}
	})
}

func TestIndependentEditsAllArrive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := newAuthor(t, "base")
		base := a.part(0)
		ours, theirs, want := base.clone(), base.clone(), base.clone()
		var visit func(versions [3]*model)
		visit = func(v [3]*model) { // ours, theirs and the wanted result
			for i := range v[2].units {
				if side := a.upTo(3); side < 2 {
					v[2].units[i] += " " + a.word()
					v[side].units[i] = v[2].units[i]
				}
			}
			for i := range v[2].children {
				visit([3]*model{v[0].children[i], v[1].children[i], v[2].children[i]})
			}
		}
		visit([3]*model{ours, theirs, want})
		for _, side := range []*model{ours, theirs} {
			added := a.part(1)
			side.children, want.children = append(side.children, added), append(want.children, added)
		}
		s := anyStyle(t)
		if got := mustMerge(t, ours.write(s), base.write(s), theirs.write(s)).Text(merge.Markers{}); got != want.write(s) {
			t.Fatalf("got\n%s\nwant\n%s", got, want.write(s))
		}
	})
}

var conflict = regexp.MustCompile(`(?ms)^<{7}\r?\n(.*?)^={7}\r?\n(.*?)^>{7}\r?\n`)

func TestKeepingEitherSideOrBothIsWellFormed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ours, base, theirs := threeVersions(t)
		r := mustMerge(t, ours, base, theirs)
		for kept, favor := range map[string]merge.Favor{"$1": merge.FavorOurs, "$2": merge.FavorTheirs, "$1$2": merge.FavorBoth} {
			spec := mdspec.Parse(conflict.ReplaceAllString(r.Text(merge.Markers{}), kept))
			faults := lint.Baseline(spec)
			for _, requirement := range spec.Requirements {
				faults = append(faults, lint.Requirement(requirement)...)
			}
			// The side that is kept may have removed the last scenario that the other side's clean removals left.
			faults = slices.DeleteFunc(faults, func(f finding.Finding) bool { return !r.Clean() && bothRemoved(f.Subject, ours, base, theirs) })
			if len(faults) > 0 || semantic.Compare("spec.md", spec, mdspec.Parse(r.Text(merge.Markers{Favor: favor})), semantic.Options{}).Differs() {
				t.Fatalf("keeping %s: %v in\n%s", kept, faults, r.Text(merge.Markers{}))
			}
		}
	})
}

// bothRemoved reports whether each side lacks a word that the base's requirement of that name has.
func bothRemoved(name, ours, base, theirs string) bool {
	old := mdspec.Parse(base).Requirement(name)
	lacksOne := func(side string) bool {
		return slices.ContainsFunc(sortedWords(old.Text), func(word string) bool { return !strings.Contains(side, word) })
	}
	return old != nil && lacksOne(ours) && lacksOne(theirs)
}
