package merge_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// The tests in this file edit a spec line by line, as people do, and judge the merge with an
// oracle that uses nothing of the product. Every made-up word is unique, so the oracle
// needs no diff: it looks up where each word stands in each version.

// stockWord is the one word that both sides may add, anywhere.
const stockWord = "audited"

var (
	trackedWord = regexp.MustCompile(madeUpWord.String() + "|" + stockWord + "|<!--|-->|~~")
	listItem    = regexp.MustCompile(`^( *)(-|1\.) `)
)

// A spot is where a word stands. A heading or an item is known by its first word.
type spot struct {
	heading, item string
	hidden        bool
}

func spotsOf(text string) map[string][]spot {
	spots := map[string][]spot{}
	var here spot
	var requirement, lastHeading string
	var items []string // by indentation
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		first := madeUpWord.FindString(line)
		here.heading, here.item = lastHeading, ""
		switch item := listItem.FindStringSubmatch(line); {
		case strings.HasPrefix(line, "### "):
			here.heading, requirement, lastHeading, items = "", first, first, nil
		case strings.HasPrefix(line, "#### "):
			here.heading, lastHeading, items = requirement, first, nil
		case strings.HasPrefix(line, "<!-- Label"):
			here.heading = madeUpWord.FindString(strings.Join(lines[i+1:], " "))
		case line == "---":
			lastHeading = "the footer"
		case item != nil && item[1] == "":
			items = []string{first}
		case item != nil && len(items) > 0:
			here.item = items[0]
		case line != "" && line[0] != ' ':
			items = nil
		}
		for _, word := range trackedWord.FindAllString(line, -1) {
			if isMark := !madeUpWord.MatchString(word) && word != stockWord; isMark {
				here.hidden = word == "<!--" || word == "~~" && !here.hidden
			} else {
				spots[word] = append(spots[word], here)
			}
		}
	}
	return spots
}

// wrongIn returns what is wrong with a clean merge, or "".
func wrongIn(merged, ours, base, theirs string) string {
	got, o, b, t := spotsOf(merged), spotsOf(ours), spotsOf(base), spotsOf(theirs)
	for _, word := range sortedWords(ours + base + theirs) {
		want := slices.Concat(o[word], t[word])
		if len(b[word]) > 0 && (len(o[word]) == 0 || len(t[word]) == 0) {
			want = nil
		}
		if len(got[word]) != min(len(want), 1) {
			return fmt.Sprintf("%s stands %d times", word, len(got[word]))
		}
		if len(want) == 0 {
			continue
		}
		was, is := slices.Concat(b[word], want)[0], got[word][0]
		for _, same := range []func(x, y spot) bool{
			func(x, y spot) bool { return x.heading == y.heading },
			func(x, y spot) bool { return x.item == y.item },
			func(x, y spot) bool { return x.hidden == y.hidden },
		} {
			changed := slices.DeleteFunc(slices.Clone(want), func(s spot) bool { return same(s, was) })
			if len(changed) == 0 && !same(is, was) || len(changed) > 0 && !slices.ContainsFunc(changed, func(s spot) bool { return same(s, is) }) {
				return fmt.Sprintf("%s stands at %v, and in the sides at %v", word, is, want)
			}
		}
	}
	for _, at := range slices.Concat(got[stockWord], o[stockWord], t[stockWord]) {
		count := func(spots map[string][]spot) int {
			return len(slices.DeleteFunc(slices.Clone(spots[stockWord]), func(s spot) bool { return s != at }))
		}
		if count(got) < max(count(o), count(t)) || count(got) > count(o)+count(t) {
			return fmt.Sprintf("%s stands %d times at %v", stockWord, count(got), at)
		}
	}
	return ""
}

func (a *author) sentence() string { return "It SHALL " + a.phrase() + "." }

func (a *author) scenarioLines() []string {
	lines := []string{"#### Scenario: " + a.word(), "- **WHEN** " + a.phrase(), "- **THEN** " + a.phrase()}
	for range a.upTo(2) {
		lines = append(lines, "- **AND** "+a.phrase())
	}
	return append(lines, "")
}

func (a *author) requirementLines() []string {
	lines := []string{"### Requirement: " + a.word(), a.sentence() + " " + a.sentence() + " " + a.sentence(), ""}
	for range a.upTo(2) {
		lines = append(lines, "Role "+a.word()+" can:", "- "+a.phrase(), "  - "+a.phrase(), "  - "+a.phrase(), "- "+a.phrase(), "- "+a.phrase(), "")
	}
	for range 1 + a.upTo(1) {
		lines = append(lines, a.scenarioLines()...)
	}
	return lines
}

// A draft is a spec that an author is editing.
type draft struct {
	*author
	lines []string
}

// at calls edit with one of the lines that match a pattern, if there is any.
func (d *draft) at(pattern string, edit func(i int)) {
	var found []int
	matches := regexp.MustCompile(pattern).MatchString
	for i, line := range d.lines {
		if matches(line) {
			found = append(found, i)
		}
	}
	if len(found) > 0 {
		edit(found[d.upTo(len(found)-1)])
	}
}

func (d *draft) insert(i int, lines ...string) { d.lines = slices.Insert(d.lines, i, lines...) }

// start returns the line of a heading's label, or else its own.
func (d *draft) start(i int) int {
	if strings.HasPrefix(d.lines[i-1], "<!-- Label") {
		return i - 1
	}
	return i
}

// cut takes out a part or an item with all that is under it.
func (d *draft) cut(i int) []string {
	ends := regexp.MustCompile(`^(### |---$)`)
	if strings.HasPrefix(d.lines[i], "####") {
		ends = regexp.MustCompile(`^(###|---$)`)
	} else if item := listItem.FindStringSubmatch(d.lines[i]); item != nil {
		ends = regexp.MustCompile(`^ {0,` + fmt.Sprint(len(item[1])) + `}(\S|$)`)
	}
	start, end := d.start(i), d.start(i+1+slices.IndexFunc(d.lines[i+1:], ends.MatchString))
	taken := slices.Clone(d.lines[start:end])
	d.lines = slices.Delete(d.lines, start, end)
	return taken
}

func (d *draft) replace(i int, pattern, with string) {
	d.lines[i] = regexp.MustCompile(pattern).ReplaceAllString(d.lines[i], with)
}

const (
	anyProse       = `^It .*\. It `
	anyItem        = `^ *- \w`
	anyStep        = `^- \*\*(THEN|AND)`
	anyRequirement = `^### `
	anyScenario    = `^#### `
	betweenParts   = `^(### |---$)`
	secondSentence = `^([^.]*\.) (It [^.]*\.)`
)

var peoplesEdits = []struct {
	where string
	edit  func(d *draft, i int)
}{
	{anyProse, func(d *draft, i int) { d.replace(i, `\.$`, " "+d.word()+".") }},
	{anyProse, func(d *draft, i int) { d.replace(i, secondSentence, "$1 "+d.sentence()+" $2") }},
	{anyProse, func(d *draft, i int) { d.replace(i, secondSentence, "$1") }},
	{anyProse, func(d *draft, i int) { d.replace(i, `^([^.]*)\. It SHALL`, "$1 and") }},           // join
	{anyProse, func(d *draft, i int) { d.replace(i, `^(It SHALL \w+) (\w)`, "$1. It SHALL $2") }}, // split
	{anyProse, func(d *draft, i int) { d.replace(i, secondSentence+`(.*)\.`, "$1$3. $2") }},       // move
	{anyProse, func(d *draft, i int) { d.replace(i, secondSentence, "~~$1 $2~~") }},               // strike
	{anyProse, func(d *draft, i int) { d.replace(i, `^([^.]*\.) `, "$1\n\n") }},                   // new paragraph
	{anyProse, func(d *draft, i int) {
		d.replace(i, `^It SHALL ([^.]*)\. It SHALL ([^.]*)\.`, "It SHALL:\n- $1\n- $2\n\n")
	}}, // list
	{anyStep, func(d *draft, i int) { d.lines[i] += " " + d.word() }},
	{anyStep, func(d *draft, i int) { d.insert(i+1, "- **AND** "+d.phrase()) }},
	{anyStep, func(d *draft, i int) { d.insert(i+1, "- **AND** it is "+stockWord) }},
	{`^- \*\*AND`, func(d *draft, i int) { d.cut(i) }},
	{anyItem, func(d *draft, i int) { d.insert(i+1, listItem.FindString(d.lines[i])+d.phrase()) }},
	{`^  - `, func(d *draft, i int) { d.insert(i+1, "  - "+stockWord) }},
	{anyItem, func(d *draft, i int) { d.cut(i) }},
	{`^  - \w+x`, func(d *draft, i int) { d.lines[i] = d.lines[i][2:] }},
	{`^- \w`, func(d *draft, i int) {
		if listItem.MatchString(d.lines[i-1]) {
			d.lines[i] = "  " + d.lines[i]
		}
	}},
	{`^- \w`, func(d *draft, i int) {
		item := d.cut(i)
		d.at(`^Role `, func(j int) { d.insert(j+1, item...) })
	}},
	{`^###`, func(d *draft, i int) { d.lines[i] += " " + d.word() }},
	{betweenParts, func(d *draft, i int) { d.insert(d.start(i), d.requirementLines()...) }},
	{anyScenario, func(d *draft, i int) { d.insert(i, d.scenarioLines()...) }},
	{`^###`, func(d *draft, i int) { d.cut(i) }},
	{anyRequirement, func(d *draft, i int) {
		part := d.cut(i)
		d.at(betweenParts, func(j int) { d.insert(d.start(j), part...) })
	}},
	{anyScenario, func(d *draft, i int) {
		part := d.cut(i)
		d.at(anyScenario, func(j int) { d.insert(j, part...) })
	}},
	{anyRequirement, func(d *draft, i int) {
		if d.start(i) == i {
			d.insert(i, "<!-- Label "+d.word()+" -->")
		}
	}},
	{anyScenario, func(d *draft, i int) { d.insert(i, slices.Concat([]string{"<!--"}, d.cut(i), []string{"-->", ""})...) }},
	{`^Updated`, func(d *draft, i int) { d.lines[i] += " " + d.word() }},
}

func peoplesVersions(t *rapid.T) (ours, base, theirs string) {
	a := newAuthor(t, "base")
	lines := []string{"# Shop", "", "## Requirements", ""}
	for range 2 + a.upTo(1) {
		lines = append(lines, a.requirementLines()...)
	}
	base = strings.Join(append(lines, "---", "", "Updated "+a.word(), ""), "\n")
	edited := func(tag string) string {
		d, text := &draft{author: newAuthor(t, tag)}, base
		for range 1 + d.upTo(2) {
			e := peoplesEdits[d.IntN(len(peoplesEdits))]
			d.lines = strings.Split(text, "\n")
			d.at(e.where, func(i int) { e.edit(d, i) })
			if text = strings.Join(d.lines, "\n"); strings.Contains(text, "<!--\n") {
				break // later edits could cut the comment in two
			}
		}
		return text
	}
	return edited("our"), base, edited("their")
}

func TestACleanMergeHasEachWordWhereItsAuthorPutIt(t *testing.T) {
	clean, all := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		ours, base, theirs := peoplesVersions(t)
		for _, sides := range [][2]string{{ours, theirs}, {theirs, ours}} {
			r, err := specs(sides[0], base, sides[1])
			if all++; err != nil || !r.Clean() {
				continue
			}
			clean++
			merged := r.Text(merge.Markers{})
			if wrong := wrongIn(merged, ours, base, theirs); wrong != "" {
				t.Fatalf("%s\n%s", wrong, showEdits(base, sides[0], sides[1], merged))
			}
		}
	})
	t.Logf("%d of %d are clean", clean, all)
	if 2*clean < all {
		t.Error("most merges should be clean")
	}
}

func TestARightMergeOfGitsIsKept(t *testing.T) {
	folder := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		ours, base, theirs := peoplesVersions(t)
		for name, text := range map[string]string{"ours": ours, "base": base, "theirs": theirs} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		byGit, err := exec.CommandContext(t.Context(), "git", "-C", folder, "merge-file", "-p", "ours", "base", "theirs").Output()
		if err != nil || wrongIn(string(byGit), ours, base, theirs) != "" {
			return
		}
		r, err := specs(ours, base, theirs)
		if err != nil {
			t.Fatalf("%v\n%s", err, showEdits(base, ours, theirs))
		} else if got := r.Text(merge.Markers{}); got != string(byGit) && !strings.Contains(fmt.Sprint(r.Outcomes), "leaves nothing") {
			t.Fatalf("%v\n%s", r.Outcomes, showEdits(base, ours, theirs, string(byGit), got))
		}
	})
}

func showEdits(base string, versions ...string) (shown string) {
	for _, version := range versions {
		shown += "\n" + udiff.Unified("base", "edited", base, version)
	}
	return shown
}
