package mdspec_test

import (
	"fmt"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

func ExampleParse() {
	spec := mdspec.Parse(`# Accounts
## Requirements
### Requirement: Reset link
The system SHALL expire a reset link after 15 minutes.
#### Scenario: Late click
- **WHEN** an old link
  is opened
* then: a new one is offered
`)
	for _, requirement := range spec.Requirements {
		fmt.Println(requirement.Line, requirement.Name)
		for _, scenario := range requirement.Children {
			steps, _ := scenario.Steps()
			for _, step := range steps {
				fmt.Println(step.Line, step.Type, step.Text)
			}
		}
	}
	// Output:
	// 3 Reset link
	// 6 WHEN an old link is opened
	// 8 THEN a new one is offered
}

func ExampleSpec_Delta() {
	delta := mdspec.Parse("## RENAMED Requirements\n- FROM: `### Requirement: Login`\n- TO: `### Requirement: Sign-in`\n")
	for _, r := range delta.Delta(mdspec.Strict).Renamed {
		fmt.Println(r.From.Name, "→", r.To.Name)
	}
	// Output: Login → Sign-in
}
