package semantic_test

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
)

var (
	requirementMacro = regexp.MustCompile(`<([\w ]+)\|(\w)\|([\w ]+)>`)
	operationMacro   = regexp.MustCompile(`<([A-Z]+)>`)
)

// expand spells out the shorthand that testdata/archive.txt explains.
func expand(text string) string {
	text = strings.ReplaceAll(text, "<base>", "<head><A|x|one><Bee Two|x|one>")
	text = operationMacro.ReplaceAllString(strings.ReplaceAll(text, "<head>", head), "## $1 Requirements\n")
	return requirementMacro.ReplaceAllString(text, "### Requirement: $1\nIt SHALL $2.\n\n#### Scenario: $3\n- **WHEN** a\n- **THEN** b\n\n")
}

type archiveCase struct {
	outcome         string
	baseline, delta *mdspec.Spec
}

func archiveCases(t testing.TB) []archiveCase { return readCases(t, "testdata/archive.txt") }

func readCases(t testing.TB, name string) []archiveCase {
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	parse := func(column string) *mdspec.Spec {
		text, err := strconv.Unquote(column)
		if column == "(none)" {
			return nil
		} else if err != nil {
			t.Fatal(column, err)
		}
		return mdspec.Parse(expand(text))
	}
	var cases []archiveCase
	for line := range strings.Lines(string(content)) {
		if columns := strings.Split(strings.TrimSuffix(line, "\n"), "\t"); line[0] != '#' {
			cases = append(cases, archiveCase{columns[0], parse(columns[1]), parse(columns[2])})
		}
	}
	return cases
}

func TestPreviewAgreesWithArchive(t *testing.T) {
	for _, c := range archiveCases(t) {
		f := semantic.Preview(deltaPath, c.baseline, c.delta, semantic.Options{})
		var names []string
		for _, p := range f.After.ReadBy(mdspec.Strict).Requirements {
			names = append(names, p.Name)
		}
		got := "gives " + strings.Join(names, ",")
		if !f.Merge.Applies {
			got = "refused"
		}
		blocked := slices.ContainsFunc(f.Findings, func(x finding.Finding) bool { return x.Blocks })
		if got != c.outcome || blocked == f.Merge.Applies {
			t.Errorf("archive: %s; here: %s, for\n%s\n%s", c.outcome, got, c.delta.Text, view(f))
		}
	}
}

func TestRetirementAgreesWithArchive(t *testing.T) {
	for _, c := range readCases(t, "testdata/retire.txt") {
		f := semantic.Preview(deltaPath, c.baseline, c.delta, semantic.Options{})
		if f.Merge.Applies {
			t.Errorf("an emptied spec applies without retire_capabilities:\n%s", c.baseline.Text)
		}
		f.Retire()
		if f.Merge.Applies != (c.outcome == "retired") {
			t.Errorf("archive: %s; here: %s, for\n%s", c.outcome, rules(f), c.baseline.Text)
		}
	}
}

func preview(delta string) *semantic.File {
	return semantic.Preview(deltaPath, mdspec.Parse(expand("<base>")), mdspec.Parse(expand(delta)), semantic.Options{})
}

func TestPreviewFindings(t *testing.T) {
	const from, to = "- FROM: `### Requirement: ", "- TO: `### Requirement: "
	for delta, want := range map[string]string{
		"<ADDED><A|x|one>":                                         "already-applied@2",
		"<MODIFIED><A|x|one>":                                      "already-applied@2",
		"<RENAMED>" + from + "Q`\n" + to + "A`":                    "already-applied@2",
		"<REMOVED>### Requirement: Q":                              "removed-not-found@2",
		"<REMOVED>\n* `### Requirement: A`":                        "requirement-removed@3",
		"<ADDED><C|x|one>## Notes\n<D|x|one>":                      "unread-by-openspec@10",
		"<ADDED><C|x|one><REMOVED>1. Requirement: A":               "unread-by-openspec@10",
		"<MODIFIED><A|x|two>":                                      "scenario-dropped@2 rename-inferred@5",
		"<ADDED><C|x|one><C|x|one>":                                "conflicting-operations@9",
		"<head><A|x|one><Bee Two|x|one>":                           "no-operations@1",
		"<MODIFIED><Q|x|one><ADDED><a|y|one><RENAMED>" + to + "Z`": "target-not-found@2 already-exists@10 unpaired-rename@18",
	} {
		if got := rules(preview(delta)); got != want {
			t.Errorf("%q: got %q, want %q", delta, got, want)
		}
	}
}

func TestPreviewShowsWhatItCan(t *testing.T) {
	for delta, want := range map[string]string{
		"<MODIFIED><bee two|y|one>":                                               "It SHALL [-x-]{+y+}.",
		"<MODIFIED><Bee Too|y|one>":                                               `did you mean "Bee Two"?`,
		"## 修改需求\n### 需求: A\nIt SHALL y.":                                         "It SHALL [-x-]{+y+}.",
		"<REMOVED>### Requirement: A\n**Reason**: old\n**Migration**: go":         "- Requirement: A\n    **Reason**: old\n\n    **Migration**: go\n    ──\n    It SHALL x.",
		"<RENAMED>FROM: ### Requirement: A\nTO: ### Requirement: C\nfor a reason": "for a reason",
		"<MODIFIED><A|y|one><A|z|one>":                                            "{+y+}",
		"## Why\nBecause.\n<ADDED><C|x|one>":                                      "Section: Why  :1  not merged into the spec\n    Because.",
	} {
		if got := view(preview(delta)); !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func TestAHintNeverNamesTheTargetOfAnotherBlock(t *testing.T) {
	got := view(preview("<MODIFIED><Bee Too|y|one><A|z|one><Bee Two|z|one>"))
	if !strings.Contains(got, `"Bee Too" is not in the baseline`) || strings.Contains(got, "did you mean") {
		t.Errorf("got\n%s", got)
	}
}

func FuzzPreview(f *testing.F) {
	for _, c := range archiveCases(f) {
		if c.baseline != nil {
			f.Add(c.baseline.Source, c.delta.Source)
		}
	}
	f.Fuzz(func(t *testing.T, baseline, delta string) {
		base, parsed := mdspec.Parse(baseline), mdspec.Parse(delta)
		file := semantic.Preview(deltaPath, base, parsed, semantic.Options{})
		if blocked := slices.ContainsFunc(file.Findings, func(x finding.Finding) bool { return x.Blocks }); blocked == file.Merge.Applies {
			t.Fatalf("applies is %v with the findings %q", blocked, rules(file))
		}
		archived := semantic.Compare("openspec/changes/archive/c/specs/a/spec.md", nil, parsed, semantic.Options{})
		semantic.ReconcileArchive(base, compare("", baseline), []*semantic.File{archived}, semantic.ArchiveOrder{})
		renderAll(t, file, archived, semantic.CompareDeltas(deltaPath, base, base, parsed, semantic.Options{}))
	})
}

func TestAnExcerptGivesTheSameFindings(t *testing.T) {
	padding, shortened := expand("<P|x|one><Q1|x|one><Q2|x|one>"), 0
	for _, c := range archiveCases(t) {
		baseline := mdspec.Parse(strings.Replace(c.baseline.OrEmpty().Text, "### Requirement: A", padding+"### Requirement: A", 1))
		if len(lint.Validate(baseline))+len(delta.MissingTargets(baseline, c.delta)) > 0 {
			continue
		}
		excerpt := delta.NewExcerpter(baseline).For(c.delta)
		if len(excerpt.Text) < len(baseline.Text) {
			shortened++
		}
		if got, want := delta.Apply(excerpt, c.delta).Findings, delta.Apply(baseline, c.delta).Findings; !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, want %v", c.delta.Text, got, want)
		}
	}
	if shortened == 0 {
		t.Error("no excerpt left anything out")
	}
}
