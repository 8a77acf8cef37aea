// Package citation finds the lines of tests, code and specs that cite a requirement or a scenario.
//
// [Changed] or [One] says what to look for, and [Impact.Find] decides which lines of
// a [Tree] are citations, and of what. Where that is in doubt, a line cites nothing.
//
// The package does no I/O and knows nothing of git.
package citation

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// An Impact is some requirements, with the lines that cite them.
type Impact struct {
	// Requirements is in the order of Status.
	Requirements []Requirement
	// Specs has the baselines of those requirements, each with the lines that cite it as a whole.
	Specs []Spec
	// Changes has the lines that cite several of the requirements at once, by the path of a change.
	Changes []*Change
	// Touched holds the paths that the diff edited. It is nil where there is no diff.
	Touched map[string]bool
	// Notes are remarks on the search, such as files that it left out.
	Notes []string
}

// A Spec is a baseline.
type Spec struct {
	Capability, Path string
	Citations        []Citation
}

// A Change is an OpenSpec change, or one delta of it.
type Change struct {
	ID string
	// Requirements are those of the impact that it declares, in the order of Status.
	Requirements []*Requirement
	Citations    []Citation
}

// A Requirement is one whose citations are wanted.
type Requirement struct {
	Subject
	// Capability and Path name its baseline. OldPath is the one that it moved from, if any.
	Capability, Path, OldPath string
	// Scenarios holds those that changed, or all if the requirement's own text did.
	Scenarios []Subject

	// editedBy holds the ids of the open changes that make the edit.
	editedBy []string
}

// A Subject is a requirement or a scenario.
type Subject struct {
	// Part is the newest version. It may have no more than a label and a name.
	Part mdspec.Part
	// OldNames holds its earlier names, the newest first.
	OldNames  []string
	Status    Status
	Citations []Citation
}

// Status is what happened to a subject.
type Status uint8

// The statuses, the most urgent first. A subject has the first that is true of it.
const (
	Removed Status = iota
	Renamed
	Moved
	Modified
	Added
	Unchanged
)

// String returns the status in lower case.
func (s Status) String() string {
	return [...]string{"removed", "renamed", "moved", "modified", "added", "unchanged"}[s]
}

// A Form is a way to cite.
type Form string

// The forms.
const (
	ByPath      Form = "path"       // openspec/specs/cart/spec.md
	ByAnchor    Form = "anchor"     // cart/spec.md#requirement-tax
	ByChange    Form = "change"     // openspec/changes/add-tax/, which declares the requirement
	ByLabel     Form = "label"      // Requirement: Tax
	ByNumber    Form = "number"     // REQ-009
	ByTestTitle Form = "test-title" // it("rejects an expired reset link")

)

// A Line is a line of a file. Its path starts at the top of the repository, and its number at 1.
type Line struct {
	Path   string
	Number int
	Text   string
}

// A Citation is a line that cites something. Of a long line, Text has only the words around the citation.
type Citation struct {
	Line
	Form Form
	// InTest reports that the file is a test, or the line a test's title.
	InTest bool
	// Dangling reports that the line uses a name, number or anchor which no longer leads to the subject.
	Dangling bool

	// name is the subject's name that the line uses, if any.
	name string
}

// Narrow keeps what concerns one capability.
func (im *Impact) Narrow(capability string) {
	for _, c := range im.Changes {
		c.Requirements = filter(c.Requirements, func(r *Requirement) bool { return r.Capability == capability })
	}
	im.Changes = filter(im.Changes, func(c *Change) bool { return len(c.Requirements) > 0 })
	im.Requirements = filter(im.Requirements, func(r Requirement) bool { return r.Capability == capability })
	im.Specs = filter(im.Specs, func(s Spec) bool { return s.Capability == capability })
}

// Findings returns a warning for each dangling citation.
func (im *Impact) Findings() []finding.Finding {
	var all []finding.Finding
	for _, r := range im.Requirements {
		all = append(all, r.danglingFindings("requirement ", r.Path)...)
		for _, s := range r.Scenarios {
			all = append(all, s.danglingFindings("scenario ", r.Path)...)
		}
	}
	return all
}

func (s Subject) danglingFindings(noun, baseline string) []finding.Finding {
	var all []finding.Finding
	for _, c := range s.Citations {
		if !c.Dangling {
			continue
		}
		fate, advice := "is now in "+baseline, "update the citation"
		if s.Status == Removed {
			fate, advice = "is removed", "remove the citation, and what only served it"
		} else if c.name != s.Part.Name {
			fate = "is now called " + finding.Quote(s.Part.Name)
		}
		f := finding.DanglingCitation.About(mdspec.Mention{Name: c.name, Line: c.Number}, "this cites "+noun+finding.Quote(c.name)+", which "+fate, advice)
		f.Path = c.Path
		all = append(all, f)
	}
	return all
}

// newImpact puts requirements in order, and lists their baselines.
func newImpact(requirements []Requirement) *Impact {
	im := &Impact{Requirements: requirements}
	slices.SortStableFunc(requirements, func(a, b Requirement) int { return cmp.Compare(a.urgency(), b.urgency()) })
	listed := map[string]bool{"": true}
	for _, r := range requirements {
		slices.SortStableFunc(r.Scenarios, func(a, b Subject) int { return cmp.Compare(a.Status, b.Status) })
		for _, path := range []string{r.Path, r.OldPath} {
			if !listed[path] {
				listed[path] = true
				im.Specs = append(im.Specs, Spec{Capability: mdspec.Locate(path).Capability, Path: path})
			}
		}
	}
	return im
}

// urgency is the status by which a requirement is sorted. One that loses or renames a scenario ranks with the moved ones, or before.
func (r Requirement) urgency() Status {
	if slices.ContainsFunc(r.Scenarios, func(s Subject) bool { return s.Status <= Renamed }) {
		return min(r.Status, Moved)
	}
	return r.Status
}
