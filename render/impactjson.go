package render

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

// An Impact is the JSON form of the citations of some requirements.
type Impact struct {
	Outcome
	Requirements []CitedRequirement `json:"requirements"`
	// Changes has the lines that cite several of the requirements at once.
	Changes []CitedChange `json:"changes"`
	// Specs has the lines that cite a whole spec.
	Specs    []CitedSpec `json:"specs"`
	Findings []Finding   `json:"findings"`
	Notes    []string    `json:"notes"`
}

// A CitedRequirement has the citations of a requirement and of its scenarios.
type CitedRequirement struct {
	Spec      string     `json:"spec"`
	Name      string     `json:"name"`
	Status    string     `json:"status"`
	OldNames  []string   `json:"old_names,omitempty"`
	Citations []Citation `json:"citations"`
}

// A CitedChange has the lines that give the path of a change, and the requirements that they cite by it.
type CitedChange struct {
	Change       string                `json:"change"`
	Requirements []DeclaredRequirement `json:"requirements"`
	Citations    []Citation            `json:"citations"`
}

// A DeclaredRequirement names one of the requirements of an Impact.
type DeclaredRequirement struct {
	Spec string `json:"spec"`
	Name string `json:"name"`
}

// A CitedSpec has the lines that give a spec's path and no more.
type CitedSpec struct {
	Spec      string     `json:"spec"`
	Citations []Citation `json:"citations"`
}

// A Citation is a line that cites a spec, a requirement or a scenario.
type Citation struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Form     string `json:"form"`
	Text     string `json:"text"`
	Scenario string `json:"scenario,omitempty"`
	Role     string `json:"role"`
	Touched  bool   `json:"touched"`
	Dangling bool   `json:"dangling"`
}

// NewImpact returns an impact's JSON form.
func NewImpact(im *citation.Impact) Impact {
	citations := func(all []citation.Citation, scenario string) []Citation {
		return convert(view.ByUrgency(all, im.Touched), func(c citation.Citation) Citation {
			return Citation{c.Path, c.Number, string(c.Form), c.Text, scenario, view.Role(c), im.Touched[c.Path], c.Dangling}
		})
	}
	specs := convert(im.Specs, func(s citation.Spec) CitedSpec { return CitedSpec{s.Capability, citations(s.Citations, "")} })
	return Impact{
		Outcome: NewOutcome(nil), Notes: orEmpty(im.Notes),
		Specs: slices.DeleteFunc(specs, func(s CitedSpec) bool { return len(s.Citations) == 0 }),
		Requirements: convert(im.Requirements, func(r citation.Requirement) CitedRequirement {
			cited := CitedRequirement{r.Capability, r.Part.Name, r.Status.String(), r.OldNames, citations(r.Citations, "")}
			for _, s := range r.Scenarios {
				cited.Citations = append(cited.Citations, citations(s.Citations, s.Part.Name)...)
			}
			return cited
		}),
		Changes: convert(im.Changes, func(c *citation.Change) CitedChange {
			declared := convert(c.Requirements, func(r *citation.Requirement) DeclaredRequirement {
				return DeclaredRequirement{r.Capability, r.Part.Name}
			})
			return CitedChange{c.ID, declared, citations(c.Citations, "")}
		}),
		Findings: convert(view.DanglingCitations(im), func(f view.Finding) Finding {
			return Finding{Rule: f.ID, Severity: f.Severity.String(), Message: f.Message, Path: f.Path, Line: f.Line}
		}),
	}
}
