package mdspec_test

import (
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

func TestOtherFormsOfHeadings(t *testing.T) {
	const steps = "\n- **KUN** a\n- **NIIN** b\n"
	for _, c := range [][2]string{
		{"## Propósito\n## Requisitos\n### Requisito: A\n#### Escenario: S", "purpose:Propósito@1 list:Requisitos@2 requirement:A@3 scenario:S@4"},
		{"## Exigences\n### Exigence\u00a0: A\n#### Scénario : S", "list:Exigences@1 requirement:A@2 scenario:S@3"},
		{"### требование: A\n#### сценарий: S", "requirement:A@1 scenario:S@2"},
		{"## 要件\n### 要件：A\n### 요구사항: B\n### Anforderung: C", "list:要件@1 requirement:A@2 requirement:B@3 requirement:C@4"},
		{"## Requisitos AÑADIDOS\n## REMOVED Requisitos\n## Requisitos antiguos", "operations:Requisitos AÑADIDOS@1 operations:REMOVED Requisitos@2 section:Requisitos antiguos@3"},
		{"### Vaatimus: A\n#### Skenaario: S" + steps + "### Vaatimus: B\n### Huom: C", "requirement:A@1 scenario:S@2 requirement:B@5 section:Huom: C@6"},
		{"### MODIFIED Requirement: A\n### Functional Requirements: B", "requirement:A@1 section:Functional Requirements: B@2"},
		{"### Login: basics\nIt MAY.\n#### Scenario: S\n### Errors\n#### Scenario: T", "requirement:Login: basics@1 scenario:S@3 section:Errors@4 scenario:T@5"},
		{"## Requirements\n### FR-2: A\n#### Edge\n### UTF-8 input", "list:Requirements@1 requirement:FR-2: A@2 scenario:Edge@3 section:UTF-8 input@4"},
		{"## Requirements\n### 1. Overview\ntext\n### 2. Stock\nIt SHALL.", "list:Requirements@1 section:1. Overview@2 requirement:2. Stock@4"},
		{"## Decisions\n### ADR-001: A\ntext\n### Option: B\n#### Pros: C\n- fast\n- small", "section:Decisions@1 section:ADR-001: A@2 section:Option: B@4 section:Pros: C@5"},
		{"### Requirement: A\n```a``` b\n### Requirement: B\n~~~ `\n### Requirement: C", "requirement:A@1 requirement:B@3"},
	} {
		if got := outline(mdspec.Parse(c[0])); got != c[1] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[1])
		}
	}
}

func TestStrictReadsOnlyWhatOpenSpecDoes(t *testing.T) {
	for text, want := range map[string][2]string{
		"### Requisito: A\n### FR-1: B\nIt SHALL.\n### Requirement: C":                    {"A, FR-1: B, C", "C"},
		"### Requirement: A\n```a``` b\n### Requirement: B":                               {"A, B", "A"},
		"### Requirement: A\n```a``` b\n### Requirement: B\n```\n### Requirement: C\n```": {"A, B", "A, C"},
	} {
		for _, dialect := range []mdspec.Dialect{mdspec.Lenient, mdspec.Strict} {
			var names []string
			for _, e := range mdspec.Parse("## ADDED Requirements\n" + text).Delta(dialect).Added {
				names = append(names, e.Name)
			}
			if got := strings.Join(names, ", "); got != want[dialect] {
				t.Errorf("%q in dialect %d: got %q, want %q", text, dialect, got, want[dialect])
			}
		}
	}
}

func TestNumbers(t *testing.T) {
	for name, want := range map[string]string{
		"REQ-CART-001: Stock":   "REQ-CART-001|Stock|REQ-CART-001",
		"[FR-2.1] Stock":        "FR-2.1|Stock|FR-2.1",
		"R7 Stock":              "R7|Stock|R7",
		"CART-2a — Stock":       "CART-2a|Stock|CART-2a",
		"Requirement 3: Tax":    "3|Tax|3",
		"REQ-DOC-README: Stock": "REQ-DOC-README|Stock|",
		"2.1 Stock":             "|Stock|2.1",
		"Stock (REQ-7)":         "|Stock (REQ-7)|REQ-7",
		"UTF-8 input":           "|UTF-8 input|UTF-8",
		"[P1] Stock":            "|[P1] Stock|P1",
		"404 page":              "|404 page|",
	} {
		p := mdspec.Part{Name: name, Level: 3}
		number, _ := p.Number()
		if got := number + "|" + p.Unnumbered() + "|" + strings.Join(p.PossibleNumbers(), " "); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestStepsInOtherForms(t *testing.T) {
	const all = "GIVEN a|WHEN b|THEN c|AND d|"
	for text, want := range map[string]string{
		"- **DADO QUE** a\n- CUANDO b\n- **Entonces** c\n- Y d":           all,
		"- Dado a\n- Quando b\n- Então c\n- E d":                          all,
		"- **ÉTANT DONNÉ** a\n- **QUAND :** b\n- Alors c\n- Et d":         all,
		"GEGEBEN a\nWENN b\nDANN c\nUND d":                                all,
		"- **ДАНО** a\n- Когда b\n- тогда c\n- И d":                       all,
		"- **前提** a\n- **もし** b\n- ならば c\n- かつ d":                         all,
		"- **조건** a\n- 만약 b\n- 그러면 c\n- **그리고** d":                        all,
		"```gherkin\n  Given a\n\n  When b\n  Then c\n  And d\n```":       all,
		"```\nDado a\nCuando b\nEntonces c\nY d\n```":                     all,
		"```gherkin\n@slow\nWhen b\n\"\"\"\nThen x\n\"\"\"\nThen c\n```":  "WHEN b\n\"\"\"\nThen x\n\"\"\"|THEN c|@slow",
		"- THEN it prints\n```gherkin\nWhen b\n```":                       "THEN it prints\n```gherkin\nWhen b\n```|",
		"- WHEN a\n- Y axis\n- E major\n- et cetera\n- 結果を示す\n- 조건을 확인한다": "WHEN a|- Y axis\n- E major\n- et cetera\n- 結果を示す\n- 조건을 확인한다",
	} {
		steps, notes := mdspec.Parse("### Requirement: R\n#### Scenario: S\n" + text).Requirements[0].Children[0].Steps()
		got := ""
		for _, s := range steps {
			got += s.Type + " " + s.Text + "|"
		}
		if got += notes; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestObliges(t *testing.T) {
	for text, want := range map[string]bool{
		"It **SHALL** a": true, "It _MUST_ a": true, "系统SHALL记录": true, "NO DEBE a": true, "Er DARF a NICHT": true,
		"Система ДОЛЖНА": true, "記録しなければならない": true, "기록해야 한다": true, "It UNMARSHALLS, and SHALL": true,
		"It UNMARSHALLS a": false, "MUSTARD": false, "`MUST_HAVE`": false, "It shall a": false, "DEBERÍA a": false, "DEVELOPER": false,
	} {
		if mdspec.Obliges(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
