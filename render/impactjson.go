package render

import (
	"encoding/json"
	"slices"

	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
)

// An Impact is the JSON form of the citations of some requirements.
type Impact struct {
	Outcome
	Requirements []CitedRequirement `json:"requirements"`
	// Specs has the lines that cite a whole spec.
	Specs    []CitedSpec `json:"specs"`
	Findings []Finding   `json:"findings"`
	Notes    []string    `json:"notes"`
	// Omitted is set if the answer was cut to a size.
	Omitted *Omitted `json:"omitted,omitempty"`
}

// A CitedRequirement has the citations of a requirement and of its scenarios.
type CitedRequirement struct {
	Spec      string     `json:"spec"`
	Name      string     `json:"name"`
	Status    string     `json:"status"`
	OldNames  []string   `json:"old_names,omitempty"`
	Citations []Citation `json:"citations"`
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

// Omitted counts what an answer leaves out.
type Omitted struct {
	Requirements int `json:"requirements"`
	Citations    int `json:"citations"`
	Findings     int `json:"findings"`
}

// NewImpact returns an impact's JSON form.
func NewImpact(im *citation.Impact) Impact {
	if im == nil {
		im = &citation.Impact{}
	}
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
		Findings: convert(view.DanglingCitations(im), func(f view.Finding) Finding {
			return Finding{Rule: f.ID, Severity: f.Severity.String(), Message: f.Message, Path: f.Path, Line: f.Line}
		}),
	}
}

// Within cuts an impact down until its compact JSON has at most size bytes. It first shortens
// the lists of citations and findings, and then drops requirements: the uncited, then the last.
func (im Impact) Within(size int) Impact {
	cut, perList, requirements := im, 64, len(im.Requirements)
	for {
		encoded, _ := json.Marshal(cut) // it has only plain fields
		if len(encoded) <= size || requirements == 0 && perList == 0 {
			return cut
		}
		if perList > 2 || requirements == 0 {
			perList /= 2
		} else {
			requirements = requirements * 3 / 4
		}
		cut = im.first(requirements, perList)
	}
}

// first keeps some requirements, and the first items of every list.
func (im Impact) first(requirements, perList int) Impact {
	cut, total := im, im.citationCount()
	cut.Requirements = slices.Clone(im.Requirements)
	if requirements < len(im.Requirements) {
		isUncited := func(r CitedRequirement) int { return 1 - min(len(r.Citations), 1) }
		slices.SortStableFunc(cut.Requirements, func(a, b CitedRequirement) int { return isUncited(a) - isUncited(b) })
	}
	cut.Requirements = convert(cut.Requirements[:requirements], func(r CitedRequirement) CitedRequirement {
		r.Citations = firstOf(r.Citations, perList)
		return r
	})
	cut.Specs = convert(firstOf(im.Specs, perList), func(s CitedSpec) CitedSpec { return CitedSpec{s.Spec, firstOf(s.Citations, perList)} })
	cut.Findings, cut.Notes = firstOf(im.Findings, perList), convert(im.Notes, truncate)
	cut.Omitted = &Omitted{len(im.Requirements) - requirements, total - cut.citationCount(), len(im.Findings) - len(cut.Findings)}
	return cut
}

func firstOf[T any](list []T, n int) []T { return list[:min(len(list), n)] }

func (im Impact) citationCount() int {
	n := 0
	for _, r := range im.Requirements {
		n += len(r.Citations)
	}
	for _, s := range im.Specs {
		n += len(s.Citations)
	}
	return n
}
