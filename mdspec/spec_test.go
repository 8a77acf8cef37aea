package mdspec_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// outline writes a spec's parts as "kind:name@line".
func outline(s *mdspec.Spec) string {
	kinds := []string{"section", "preamble", "front", "title", "purpose", "list", "operations", "requirement", "scenario"}
	var parts []string
	for _, p := range s.Parts() {
		if p.Text != "" {
			parts = append(parts, fmt.Sprintf("%s:%s@%d", kinds[p.Kind], p.Name, p.Line))
		}
	}
	return strings.Join(parts, " ")
}

var outlines = []struct{ name, text, want string }{
	{"empty", "", ""},
	{"blank", " \n\n", ""},
	{"no structure", "just words", "preamble:@1"},
	{"any case", "## PURPOSE\n## requirements\n### REQUIREMENT: A\n#### scenario: S", "purpose:PURPOSE@1 list:requirements@2 requirement:A@3 scenario:S@4"},
	{"closing hashes", "### Requirement: A ###\n#### Scenario: C# ####", "requirement:A@1 scenario:C#@2"},
	{"no space", "###Requirement:A\n####Scenario:S\n#12 is no heading", "requirement:A@1 scenario:S@2"},
	{"full-width colon", "### Requirement： A", "requirement:A@1"},
	{"Chinese", "## 目的\n## 新增需求\n### 需求：登录\n#### 场景: 成功", "purpose:目的@1 operations:新增需求@2 requirement:登录@3 scenario:成功@4"},
	{"other headings", "### Requirement: A\n#### Edge case\n##### Deep\n### Notes\n#### More", "requirement:A@1 scenario:Edge case@2 section:Notes@4 section:More@5"},
	{"heading in a fence", "### Requirement: A\n````md\n```\n### Requirement: B\n````\n### Requirement: C", "requirement:A@1 requirement:C@6"},
	{"heading in a comment", "<!--\n### Requirement: A\n-->", "preamble:@1 requirement:A@2"},
	{"indented code", "text\n\n    ### Requirement: A", "preamble:@1"},
	{"duplicates", "### Requirement: A\n### Requirement: A", "requirement:A@1 requirement:A@2"},
	{"front matter", "---\n# not a title\na: b\n---\n# T", "front:@1 title:T@5"},
	{"rules around a delta", "---\n## ADDED Requirements\n---", "preamble:@1 operations:ADDED Requirements@2"},
	{"setext", "T\n===\n\nPurpose\n---\nP", "title:T@1 purpose:Purpose@4"},
	{"rule in a requirement", "### Requirement: A\ntext\n---\n#### Scenario: S", "requirement:A@1 scenario:S@4"},
	{"conflict", "# T\n<<<<<<< ours\n\na\n=======\nb\n>>>>>>> theirs", "title:T@1"},
	{"BOM and CRLF", "\ufeff# T\r\n\r\n### Requirement: A\r\n", "title:T@1 requirement:A@3"},
}

func TestOutline(t *testing.T) {
	for _, c := range outlines {
		if got := outline(mdspec.Parse(c.text)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestUTF16(t *testing.T) {
	const text = "# 账户\n### Requirement: A\n"
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if s := mdspec.Parse(encoded); err != nil || s.Text != text {
			t.Errorf("got %q, %v", s.Text, err)
		}
		if !mdspec.Parse(encoded[2:]).Binary {
			t.Error("UTF-16 with no byte order mark should be binary")
		}
	}
	if !mdspec.Parse("\xff\xfe\x00\xd8a\x00").Binary {
		t.Error("damaged UTF-16 should be binary")
	}
}

func TestSteps(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"- **GIVEN** a\n* WHEN b\n+ **THEN:** c\n1. **and**: d\n2) _But_ e", "GIVEN a|WHEN b|THEN c|AND d|BUT e|"},
		{"GIVEN a\nWhen b\nand more\nTHEN c", "GIVEN a|WHEN b and more|THEN c|"},
		{"- **WHEN** a\n  AND b\nlazy", "WHEN a AND b lazy|"},
		{"- **AND IF** x\n- AND IF y", "AND IF x|AND IF y|"},
		{"- **THEN** these:\n  - one\n    1. two\n  - **AND** three\n- **AND** b", "THEN these:\n- one\n  1. two\n- AND three|AND b|"},
		{"- **THEN** this:\n  ```sh\n   a  b\n  ```", "THEN this:\n```sh\n a  b\n```|"},
		{"Whenever it suits.\n\n- If so\n- **WHEN** a", "WHEN a|Whenever it suits.\n- If so"},
		{"- **当** 用户\n  登录\n- 那么显示首页\n- 当前页面", "WHEN 用户登录|THEN 显示首页|- 当前页面"},
		{"- **WHEN** `a  b`   and\tc", "WHEN `a  b` and c|"},
	} {
		steps, notes := mdspec.Parse("### Requirement: R\n#### Scenario: S\n" + c.text).Requirements[0].Children[0].Steps()
		got := ""
		for _, s := range steps {
			got += s.Type + " " + s.Text + "|"
		}
		if got += notes; got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestLocate(t *testing.T) {
	type at = mdspec.Location
	for path, want := range map[string]at{
		"openspec/specs/billing/refunds/spec.md":                   {Root: "openspec", Capability: "billing/refunds"},
		"app/openspec/changes/x/specs/a/spec.md":                   {Root: "app/openspec", Capability: "a", Change: "x"},
		"openspec/changes/archive/2026-01-02-x/specs/a/spec.md":    {Root: "openspec", Capability: "a", Change: "x", Archived: true},
		"openspec/changes/x/specs/spec.md":                         {Root: "openspec", Capability: "spec", Change: "x", Misplaced: true},
		"openspec/changes/x/specs/a/more.md":                       {Root: "openspec", Capability: "a", Change: "x", Misplaced: true},
		"openspec/specs/openspec/changes/looks/like/delta/spec.md": {Root: "openspec", Capability: "openspec/changes/looks/like/delta"},
		"docs/a/spec.md": {Capability: "a"},
	} {
		if got := mdspec.Locate(path); got != want || !mdspec.IsSpec(path) {
			t.Errorf("%s: got %+v, want %+v", path, got, want)
		}
	}
	for _, path := range []string{"README.md", "specs/a.md", "openspec/project.md", "openspec/specs/a/logo.png", "myopenspec/specs/a.md"} {
		if mdspec.IsSpec(path) {
			t.Errorf("%s is no spec", path)
		}
	}
}

// FuzzParse checks that the parts hold all of the text, and that nothing in them fails to read.
func TestFoldName(t *testing.T) {
	for name, want := range map[string]string{
		"": "", " ": "", "Sign In": "sign in", " Sign In": "sign in", "Sign In ": "sign in", "Sign  In": "sign in",
		"Sign\tIn": "sign in", "Sign\u00a0In": "sign in", "CAFE\u0301": "caf\u00e9",
	} {
		if got := mdspec.FoldName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range outlines {
		f.Add(c.text)
	}
	f.Add("## REMOVED Requirements\n- `### Requirement: A`\n## RENAMED Requirements\n1. **FROM:** A\n- TO: `### Requirement: B`")
	f.Add("### Requirement: A\n#### S\n- > 1. **WHEN** `a`\n\n  a | b\n  -|-\n\t```\n")
	f.Fuzz(func(t *testing.T, text string) {
		s := mdspec.Parse(text)
		var kept []string
		for _, p := range s.Outline {
			kept = append(kept, p.Text)
		}
		if got, want := strings.Fields(strings.Join(kept, "\n")), strings.Fields(s.Text); strings.Join(got, " ") != strings.Join(want, " ") {
			t.Fatalf("the parts have %q of %q", got, want)
		}
		for _, p := range s.Parts() {
			p.Steps()
		}
		for _, dialect := range []mdspec.Dialect{mdspec.Lenient, mdspec.Strict} {
			for _, m := range s.Delta(dialect).Mentions() {
				if line := strings.Split(s.Text, "\n")[m.Line-1]; !strings.Contains(line, m.Name) {
					t.Fatalf("%q is not on line %d, %q", m.Name, m.Line, line)
				}
			}
		}
	})
}
