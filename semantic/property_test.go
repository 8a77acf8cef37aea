package semantic_test

import (
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render"
	"github.com/git-specdiff/git-specdiff/semantic"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		_ = flag.Set(name, value) // a default that the command line may override
	}
	os.Exit(m.Run())
}

// A draft is a spec as words, so that it can be edited and written out in several styles.
type draft []draftBlock

type draftBlock struct {
	kind  string
	words []string
}

var (
	vocabulary = strings.Fields("the system SHALL MAY not link account token expire lock mail 15 30 `code` **bold** 账户 锁定 café (soon) a_b")
	blockKinds = strings.Fields("requirement requirement scenario scenario section prose prose WHEN THEN THEN item nested code table comment quote")
	anyBlock   = rapid.Custom(func(t *rapid.T) draftBlock {
		return draftBlock{rapid.SampledFrom(blockKinds).Draw(t, "kind"), rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 9).Draw(t, "words")}
	})
	anyDraft = rapid.Custom(func(t *rapid.T) draft { return rapid.SliceOfN(anyBlock, 0, 25).Draw(t, "blocks") })
)

func (d draft) edited(t *rapid.T) draft {
	d = slices.Clone(d)
	for range rapid.IntRange(1, 4).Draw(t, "edits") {
		at := rapid.IntRange(0, len(d)).Draw(t, "at")
		switch how := rapid.IntRange(0, 3).Draw(t, "how"); {
		case how == 0 || at == len(d):
			d = slices.Insert(d, at, anyBlock.Draw(t, "block"))
		case how == 1:
			d = slices.Delete(d, at, at+1)
		default:
			d[at].words = slices.Clone(d[at].words)
			d[at].words[rapid.IntRange(0, len(d[at].words)-1).Draw(t, "word")] = fmt.Sprint("new", at)
		}
	}
	return d
}

type style struct{ bullet, keyword, space, closing, fence, newline string }

var (
	tidy   = style{"- ", "**%s**", " ", "", "```", "\n"}
	untidy = style{"* ", "__%s:__", "\n      ", " ##", "~~~~", "\r\n"}
)

func (d draft) write(s style) string {
	var b strings.Builder
	for _, block := range d {
		line, wrapped := strings.Join(block.words, " "), strings.Join(block.words, s.space)
		b.WriteString(map[string]string{
			"requirement": "### Requirement: " + line + s.closing,
			"scenario":    "#### Scenario: " + line + s.closing,
			"section":     "## About " + line + s.closing,
			"prose":       wrapped,
			"WHEN":        s.bullet + fmt.Sprintf(s.keyword, "WHEN") + " " + wrapped,
			"THEN":        s.bullet + fmt.Sprintf(s.keyword, "THEN") + " " + wrapped,
			"item":        "1. " + wrapped,
			"nested":      s.bullet + "list\n  " + s.bullet + wrapped,
			"code":        s.fence + "\n" + line + "\n" + s.fence,
			"table":       "| a | b |\n|---|---|\n| " + line + " | x |",
			"comment":     "<!-- " + wrapped + " -->",
			"quote":       "> " + wrapped,
		}[block.kind] + "\n\n")
	}
	return strings.ReplaceAll(b.String(), "\n", s.newline)
}

var (
	word       = regexp.MustCompile(`\p{Han}|[a-zé0-9]+`)
	listNumber = regexp.MustCompile(`(?m)^[-+*> \t]*(\d+[.)]([-+*> \t]+|$))+`)
)

// bareHeadings has the words of the headings that a new or deleted file does not list.
const bareHeadings = "added modified removed renamed requirements 新增修改移除重命名需求"

// hiddenWords returns the words that one text has more often than the other and the view lacks.
func hiddenWords(f *semantic.File) []string {
	count := map[string]int{}
	for sign, s := range map[int]*mdspec.Spec{-1: f.Before, 1: f.After} {
		for _, w := range word.FindAllString(listNumber.ReplaceAllString(strings.ToLower(norm.NFC.String(s.Text)), ""), -1) {
			count[w] += sign
		}
	}
	shown := strings.ToLower(norm.NFC.String(view(f)))
	var hidden []string
	for w, n := range count {
		if n != 0 && !strings.Contains(shown, w) && !strings.Contains(bareHeadings, w) {
			hidden = append(hidden, w)
		}
	}
	return hidden
}

func TestEveryChangedWordIsShown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := anyDraft.Draw(t, "before")
		f := compare(before.write(tidy), before.edited(t).write(rapid.SampledFrom([]style{tidy, untidy}).Draw(t, "style")))
		if hidden := hiddenWords(f); hidden != nil {
			t.Fatalf("%q not in\n%s", hidden, view(f))
		}
	})
}

// literalPlaces are texts in which each character put for the "%s" says something else.
var literalPlaces = []struct{ text, characters string }{
	{"It waits 1%s5 days", "0123456789.,:/-+%= "},
	{"It holds a %s b", "<>=!?&|/%$@^~;:.,()+-"},
	{"It prints `a%sb`", "*_~\\<>&#-. \t1"},
	{"```\na\n%sb\n```", "*-#> \t1"},
	{"```gherkin\nWhen a%sb\nThen c\n```", "*-.,: 1"},
	{"<div><pre>\na\n%sb\n</pre></div>", "*-# \t1"},
	{"| a |\n|---|\n| x %s |", "+-*#=:.1"},
	{"| a |\n|---|\n| x | %s |", "+-*#=:.1"},
	{"10. ok\n11. differs\n2%s. trouble", "0123456789"},
	{"%s. first", "0123456789"},
	{"[a](x%sy)", "-_.#/1"},
	{"<!-- a%sb -->", "*_.#: 1"},
	{"##### a%sb", "-.:/ 1"},
}

// TestEveryChangedMarkIsShown has each format tell one edit of a mark, a digit or a space from another.
func TestEveryChangedMarkIsShown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		around := anyDraft.Draw(t, "spec").write(tidy) + rapid.SampledFrom([]string{"## Notes\n\n", requirement("R", "It SHALL.") + "End.\n\n"}).Draw(t, "part")
		place := rapid.SampledFrom(literalPlaces).Draw(t, "place")
		marks := rapid.Permutation(strings.Split(place.characters, "")).Draw(t, "marks")
		edit := func(to string) *semantic.File {
			return compare(around+fmt.Sprintf(place.text, marks[0]), around+fmt.Sprintf(place.text, to))
		}
		one, other := edit(marks[1]), edit(marks[2])
		if one.Status != semantic.StatusModified {
			t.Fatalf("%q → %q in %q is %s", marks[0], marks[1], place.text, one.Status)
		}
		for _, format := range []render.Format{render.Text, render.JSON, render.Markdown, render.HTML} {
			if shown := rendered(t, format, one); shown == rendered(t, format, other) {
				t.Fatalf("%q and %q in %q look the same:\n%s", marks[1], marks[2], place.text, shown)
			}
		}
	})
}

func rendered(t *rapid.T, format render.Format, f *semantic.File) string {
	var b strings.Builder
	if err := format.Write(&b, &semantic.Report{Files: []*semantic.File{f}}, render.Options{}); err != nil {
		t.Fatal(err)
	}
	shown, _, _ := strings.Cut(b.String(), `"line_diff"`) // which would show any edit
	return shown
}

func TestReformattingIsUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := anyDraft.Draw(t, "spec")
		if f := compare(d.write(tidy), "\ufeff"+d.write(untidy)); f.Status != semantic.StatusUnchanged {
			t.Fatal(view(f))
		}
	})
}

func TestSwappingSidesSwapsAddedAndRemoved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := anyDraft.Draw(t, "before")
		before, after := d.write(tidy), d.edited(t).write(tidy)
		there, back := semantic.Count(compare(before, after)), semantic.Count(compare(after, before))
		if there.Added != back.Removed || there.Removed != back.Added {
			t.Fatalf("%+v, but back %+v", there, back)
		}
	})
}

func TestOutputIsDeterministic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := anyDraft.Draw(t, "a").write(tidy), anyDraft.Draw(t, "b").write(tidy)
		report := func() string {
			files := []*semantic.File{compare(a, b), compare(b, a)}
			semantic.FindMoves(files, semantic.Options{})
			return view(files...)
		}
		if first, second := report(), report(); first != second {
			t.Fatalf("%s\nand then\n%s", first, second)
		}
	})
}

func TestDeltaLeavesOtherRequirementsAlone(t *testing.T) {
	body := rapid.Custom(func(t *rapid.T) string {
		return slices.DeleteFunc(anyDraft.Draw(t, "body"), func(b draftBlock) bool { return b.kind == "requirement" || b.kind == "section" }).write(tidy)
	})
	rapid.Check(t, func(t *rapid.T) {
		baseline, delta, untouched := head, "## ADDED Requirements\n"+requirement("New", "It SHALL be."), []string{}
		for _, name := range strings.Fields("A B C D E") {
			heading := "### Requirement: " + name + "\n"
			baseline += heading + body.Draw(t, name)
			switch rapid.IntRange(0, 4).Draw(t, "operation") {
			case 0:
				delta += "## MODIFIED Requirements\n" + heading + body.Draw(t, "restated")
			case 1:
				delta += "## REMOVED Requirements\n" + heading
			case 2:
				delta += "## RENAMED Requirements\nFROM: " + heading + "TO: ### Requirement: New " + name + "\n"
			default:
				untouched = append(untouched, name)
			}
		}
		f := semantic.Preview(deltaPath, mdspec.Parse(baseline), mdspec.Parse(delta), semantic.Options{})
		for _, name := range untouched {
			if !slices.ContainsFunc(f.Changes, func(c semantic.PartDiff) bool { return c.Part().Name == name && c.Op == semantic.Unchanged }) {
				t.Fatalf("%s is touched in\n%s", name, view(f))
			}
		}
	})
}

func renderAll(t *testing.T, files ...*semantic.File) {
	for _, format := range []render.Format{render.Text, render.JSON, render.Markdown, render.HTML, render.GitHub} {
		if err := format.Write(io.Discard, &semantic.Report{Files: files}, render.Options{Width: 30, Palette: render.DefaultPalette()}); err != nil {
			t.Fatal(err)
		}
	}
}

func FuzzCompare(f *testing.F) {
	for _, c := range slices.Concat(formattingOnly, realChanges) {
		f.Add(inScenario(c[0]), inScenario(c[1]))
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		if same := compare(after, after); same.Differs() || len(same.AllFindings()) > 0 {
			t.Fatalf("a text differs from itself:\n%s", view(same))
		}
		file := compare(before, after)
		renderAll(t, file)
		// An entity is markup, and U+212A or U+0130 in lower case is an ASCII letter.
		if plain := !strings.ContainsAny(before+after, "&\u212a\u0130"); plain && !file.Binary() && hiddenWords(file) != nil {
			t.Fatalf("%q not in\n%s", hiddenWords(file), view(file))
		}
	})
}
