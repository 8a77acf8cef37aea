package semantic_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// These tests put a case just inside and just outside each limit of what counts as a rename or a move.
// Their words are made up, and none is in more than two parts, so all weigh the same
// and the similarity of two texts is the share of words that both have.

type namedText struct{ name, text string }

func (p namedText) asRequirement() string { return "### Requirement: " + p.name + "\n" + p.text + "\n" }

func (p namedText) asScenario() string {
	return "### Requirement: R\nIt SHALL be.\n#### Scenario: " + p.name + "\n" + p.text + "\n"
}

func madeUpWords(prefix string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, " %s%d", prefix, i)
	}
	return b.String()
}

// sharing returns two parts that share a percentage of their text and of their name.
func sharing(text, name int) [2]namedText {
	version := func(side string) namedText {
		return namedText{
			name: "The system" + madeUpWords("name", name) + madeUpWords(side, 100-name),
			text: madeUpWords("text", 4*text) + madeUpWords(side+"text", 4*(100-text)),
		}
	}
	return [2]namedText{version("old"), version("new")}
}

// covering is like sharing, but each word of the new name is in the old part's name or text.
func covering(text, name int) [2]namedText {
	pair := sharing(text, name)
	pair[0].text = madeUpWords("text", 4*text) + madeUpWords("new", 100-name) + madeUpWords("oldtext", 4*(100-text)-(100-name))
	return pair
}

// extending is like sharing, but the new name only adds words to the old one.
func extending(text, name int) [2]namedText {
	pair := sharing(text, name)
	pair[0].name = "The system" + madeUpWords("name", name)
	return pair
}

func withTexts(before, after string) [2]namedText {
	return [2]namedText{{"The system cache", before}, {"The system queue", after}}
}

func TestLimitsOfARename(t *testing.T) {
	alone := func(pair [2]namedText) bool {
		return compare(pair[0].asRequirement(), pair[1].asRequirement()).Changes[0].Renamed
	}
	amongOthers := func(pair [2]namedText) bool {
		other := namedText{"Backups", "Copies are made nightly."}
		return compare(pair[0].asRequirement(), pair[1].asRequirement()+other.asRequirement()).Changes[0].Renamed
	}
	scenario := func(pair [2]namedText) bool {
		return compare(pair[0].asScenario(), pair[1].asScenario()).Changes[0].Children[0].Renamed
	}
	for _, c := range []struct {
		about    string
		isRename func([2]namedText) bool
		yes, no  [2]namedText
	}{
		{"most of the text is kept", alone, sharing(60, 0), sharing(58, 0)},
		{"equal texts need a key word", alone, withTexts("It SHALL expire.", "It SHALL expire."), withTexts("It SHALL be.", "It SHALL be.")},
		{"other texts need two", alone, withTexts("Links SHALL expire.", "Links MUST expire."), withTexts("It SHALL expire.", "It MUST expire.")},
		{"a rewrite keeps the words of its name", amongOthers, covering(40, 40), sharing(40, 40)},
		{"a rewrite keeps some text", amongOthers, covering(19, 70), covering(17, 70)},
		{"a rewrite keeps some of its name", amongOthers, covering(44, 16), covering(44, 14)},
		{"a rewrite keeps enough of both", amongOthers, covering(30, 38), covering(30, 34)},
		{"a lone rewrite keeps more text", alone, covering(46, 50), covering(44, 50)},
		{"unless its name only grew", alone, extending(30, 64), covering(30, 80)},
		{"or it is a scenario", scenario, covering(30, 40), sharing(30, 40)},
		{"a scenario keeps some steps", scenario, sharing(21, 70), sharing(19, 70)},
		{"a scenario keeps enough of its steps and name", scenario, sharing(40, 46), sharing(40, 44)},
		{"a requirement needs more than a scenario", alone, sharing(60, 46), sharing(40, 46)},
	} {
		if !c.isRename(c.yes) {
			t.Errorf("%s: missed the rename inside the limit", c.about)
		}
		if c.isRename(c.no) {
			t.Errorf("%s: found a rename outside the limit", c.about)
		}
	}
}

func TestLimitsOfAMove(t *testing.T) {
	isMove := func(pair [2]namedText) bool {
		files := []*semantic.File{
			semantic.Compare("openspec/specs/from/spec.md", mdspec.Parse(pair[0].asRequirement()), nil, semantic.Options{}),
			semantic.Compare("openspec/specs/to/spec.md", nil, mdspec.Parse(pair[1].asRequirement()), semantic.Options{}),
		}
		semantic.FindMoves(files, semantic.Options{})
		return files[0].Changes[0].Op == semantic.MovedAway
	}
	noKeyWord := namedText{"Cache", "It SHALL be."}
	for _, c := range []struct {
		about   string
		yes, no [2]namedText
	}{
		{"it keeps its name and some text", sharing(31, 100), sharing(29, 100)},
		{"it keeps its name and all its text", [2]namedText{noKeyWord, noKeyWord}, [2]namedText{noKeyWord, {"Cache", "It MUST be."}}},
		{"it keeps most of its text", sharing(71, 0), sharing(69, 0)},
		{"it keeps half of its text", sharing(51, 51), sharing(49, 51)},
		{"and half of its name", sharing(51, 51), sharing(51, 49)},
		{"under a new name it keeps four key words", withTexts("Old reset links expire.", "Old reset links expire."), withTexts("Reset links expire.", "Reset links expire.")},
	} {
		if !isMove(c.yes) {
			t.Errorf("%s: missed the move inside the limit", c.about)
		}
		if isMove(c.no) {
			t.Errorf("%s: found a move outside the limit", c.about)
		}
	}
}
