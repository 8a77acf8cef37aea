package rewrite_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/internal/rewrite"
	"github.com/git-specdiff/git-specdiff/internal/testrepo"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
)

func TestMain(m *testing.M) { testrepo.Main(m, 25) }

// A rule is a requirement with three sentences, one in its description and one in each
// scenario. Each has a word that people edit: "old" at first, "mine" in the delta and "later" in the baseline.
type rule struct {
	name      string
	words     [3]string
	scenarios [2]string
}

func newRule(name, first, second string) rule {
	r := rule{name: name, scenarios: [2]string{first, second}}
	for i := range r.words {
		r.edit("old", i)
	}
	return r
}

func (r *rule) edit(who string, i int) string {
	r.words[i] = fmt.Sprint(who, r.name[:3], i)
	return r.words[i]
}

func (r rule) text() string {
	topic := strings.ToLower(r.name[:3])
	text := fmt.Sprintf("### Requirement: %s\nEach %sbox SHALL fit a %[2]sbag of %s kind.\n\n", r.name, topic, r.words[0])
	for i, name := range r.scenarios {
		if name != "" {
			text += fmt.Sprintf("#### Scenario: %s\n- **WHEN** a %sman%d rings twice at the %[2]sdoor%[3]d\n- **THEN** the %s lamp is lit\n\n", name, topic, i, r.words[i+1])
		}
	}
	return text
}

func baselineOf(rules ...rule) string {
	text := "# Shop\n\n## Purpose\nSells goods.\n\n## Requirements\n\n"
	for _, r := range rules {
		text += r.text()
	}
	return text
}

const (
	cart, gifts, change = "openspec/specs/cart/spec.md", "openspec/specs/gifts/spec.md", "openspec/changes/c/specs/cart/spec.md"
	added, modified     = "## ADDED Requirements\n\n", "## MODIFIED Requirements\n\n"
)

// A scene is a valid change that has been broken, and a baseline that has been edited since.
type scene struct {
	testrepo.Repo
	// wanted has the words that the baselines must have once the change is archived.
	wanted []string
	// conflicts reports that both sides edited one word.
	conflicts bool
}

func newScene(t *testing.T, rt *rapid.T) *scene {
	t.Helper()
	sometimes := func(what string) bool { return rapid.IntRange(0, 3).Draw(rt, what) == 0 }
	saved := rapid.SampledFrom([]func(string) string{
		func(text string) string { return text }, strings.TrimSpace,
		func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	}).Draw(rt, "saved")
	rules := []rule{newRule("Stock hold", "Checkout", "Abandon"), newRule("Sales tax", "Export", "Refund"), newRule("Gift wrap", "Ticked", "Fragile")}
	idle, fresh := newRule("Currency", "Euro", "Pound"), newRule("Loyalty points", "Earn", "Spend")
	s := &scene{Repo: testrepo.New(t, testrepo.Files{cart: saved(baselineOf(rules[0], rules[1], idle)), gifts: saved(baselineOf(rules[2]))})}
	s.wanted = []string{fresh.edit("mine", 0)}

	text := rapid.SampledFrom([]string{modified, modified, "## UPDATED Requirements\n\n", "### Modified requirements\n\n", "## Requirements\n\n"}).Draw(rt, "section")
	for i := range rules { // the last is in the wrong capability
		block, mine, theirs := rules[i], rapid.IntRange(0, 1).Draw(rt, "mine"), rapid.IntRange(-2, 2).Draw(rt, "theirs")
		s.wanted = append(s.wanted, block.edit("mine", mine))
		block.scenarios[1] = rapid.SampledFrom([]string{block.scenarios[1], "", "Other case"}).Draw(rt, "scenario")
		name := rapid.SampledFrom([]string{block.name, block.name, block.name + "s", strings.ToUpper(block.name)}).Draw(rt, "name")
		if i == 2 {
			name, theirs = block.name, -1
		}
		text += strings.Replace(block.text(), block.name, name, 1)
		if i == 0 && name == block.name && sometimes("renamed since") {
			rules[i].name = "Stock reservation"
			s.wanted = append(s.wanted, rules[i].name)
		}
		if theirs >= 0 {
			s.wanted = append(s.wanted, rules[i].edit("later", theirs))
			s.conflicts = s.conflicts || theirs == mine || theirs == 2 && block.scenarios[1] == ""
		}
		s.wanted = append(s.wanted, "Scenario: "+rules[i].scenarios[1])
	}
	if !sometimes("new one under MODIFIED") && strings.Contains(text, modified) {
		text += added
	}
	text += fresh.text()
	if strings.Contains(text, modified) && sometimes("arrow") {
		text, s.wanted = text+"## RENAMED Requirements\n\n### Requirement: Currency → Money\n", append(s.wanted, "Requirement: Money")
	}
	s.Commit(testrepo.Files{change: saved(text)})

	later := baselineOf(rules[0], rules[1], idle)
	broken := rapid.SampledFrom([][2]string{{}, {}, {"## Requirements", "## ADDED Requirements"}, {"## Purpose\n", ""}, {"## Requirements\n", ""},
		{"### Requirement: Cur", "## MODIFIED Requirements\n\n### Requirement: Cur"}, {"### Requirement: Cur", "## Requirement: Cur"},
		{"### Requirement: Sal", "### Notes\nSee mineNote.\n\n### Requirement: Sal"}}).Draw(rt, "baseline")
	s.Write(testrepo.Files{cart: saved(strings.Replace(later, broken[0], broken[1], 1))})
	if !sometimes("uncommitted") {
		s.Commit(nil)
	}
	return s
}

func (s *scene) files(rt *rapid.T) testrepo.Files {
	files, dir := testrepo.Files{}, os.DirFS(s.Dir)
	err := fs.WalkDir(dir, "openspec", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var content []byte
			content, err = fs.ReadFile(dir, path)
			files[path] = string(content)
		}
		return err
	})
	if err != nil {
		rt.Fatal(err)
	}
	return files
}

func (s *scene) fix(rt *rapid.T) *semantic.ChangeReport {
	reviewer := review.Open(rt.Context(), s.Dir, semantic.Options{})
	defer reviewer.Close()
	report, err := rewrite.Fix{Differ: reviewer.Differ()}.Run()
	if err != nil {
		rt.Fatal(err)
	}
	return report
}

// prose returns the words of the files below a folder, less headings and the words that a merge may replace.
func prose(files testrepo.Files, folder string) (words []string) {
	for path, text := range files {
		if strings.HasPrefix(path, folder) {
			words = append(words, strings.Fields(regexp.MustCompile(`(?m)^#.*|old\w+`).ReplaceAllString(mdspec.Parse(text).Text, ""))...)
		}
	}
	return words
}

func TestFixLosesNoWordAndUndoesNoEdit(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := newScene(t, rt)
		before, report, after := s.files(rt), s.fix(rt), s.files(rt)
		for _, folder := range []string{"openspec/specs", "openspec/changes"} {
			kept := prose(after, folder)
			for _, word := range prose(before, folder) {
				i := slices.Index(kept, word)
				if i < 0 {
					rt.Fatalf("%s has lost %q:\n%s", folder, word, after)
				}
				kept = slices.Delete(kept, i, i+1)
			}
		}
		for path, text := range after {
			bareLF := strings.Contains(text, "\r") && strings.Count(text, "\r\n") != strings.Count(text, "\n")
			if spec := mdspec.Parse(text); bareLF || len(spec.Conflicts) > 0 || !mdspec.SavedAlike(spec, mdspec.Parse(before[change])) {
				rt.Fatalf("%s has markers, or is saved in another way: %q", path, text)
			}
		}
		if s.fix(rt); !maps.Equal(s.files(rt), after) {
			rt.Fatalf("a second run writes:\n%s\n%s", after, s.files(rt))
		}
		if len(report.Faults) > 0 {
			if !s.conflicts {
				rt.Fatalf("a fault is left: %s\n%s", report.Faults[0].Message, after[report.Faults[0].Path])
			}
			return
		}
		archived := ""
		for _, path := range []string{cart, gifts} {
			result := delta.Apply(mdspec.Parse(after[path]), mdspec.Parse(after[strings.Replace(path, "specs", "changes/c/specs", 1)]))
			if archived += result.Spec.Text; !result.Applies() {
				rt.Fatalf("archive refuses the repaired change: %v\n%s", result.Findings, after)
			}
		}
		for _, word := range s.wanted {
			if !strings.Contains(archived, word) {
				rt.Fatalf("after the archive, %q is gone:\n%s\n%s", word, before[change], after[change])
			}
		}
	})
}
