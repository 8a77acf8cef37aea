package semantic_test

import (
	"fmt"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

func ExampleCompare() {
	before := mdspec.Parse("### Requirement: Reset link\nA link MUST expire after 15 minutes.")
	after := mdspec.Parse("### Requirement: Reset link\nA link MUST expire\nafter 60 minutes.")

	file := semantic.Compare("spec.md", before, after, semantic.Options{})
	for _, change := range file.Changes {
		fmt.Println(change.Op, change.Part().Name)
		for _, span := range change.Lines()[0].Words {
			fmt.Printf("  %s %q\n", span.Op, span.Text)
		}
	}
	fmt.Println(file.AllFindings()[0].ID)
	// Output:
	// modified Reset link
	//   unchanged "A link MUST expire after"
	//   removed " 15"
	//   added " 60"
	//   unchanged " minutes."
	// value-changed
}

func ExamplePreview() {
	baseline := mdspec.Parse("## Purpose\nAccounts.\n## Requirements\n### Requirement: Reset link\nA link MUST expire.\n#### Scenario: Late\nIt fails.")
	delta := mdspec.Parse("## MODIFIED Requirements\n### Requirement: Reset links\nA link MUST expire soon.\n#### Scenario: Late\nIt fails.")

	file := semantic.Preview("openspec/changes/sooner/specs/accounts/spec.md", baseline, delta, semantic.Options{})
	fmt.Println(file.Merge.Applies)
	fmt.Println(file.Findings[0].Message)
	// Output:
	// false
	// MODIFIED "Reset links" is not in the baseline; did you mean "Reset link"?
}
