package repair

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
)

// placeholder has the form of the Purpose that archive gives a new capability.
const placeholder = "TBD - created by git specdiff fix. Update Purpose after archive."

// notInForce matches the heading of a section whose requirements may have been set aside on purpose.
var notInForce = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(deprecated|obsolete|retired|superseded|future|planned|proposed|deferred|draft|examples?|non-goals|out of scope)\b`)
})

// arrangeBaseline gives a baseline a Purpose, and one Requirements heading with every requirement under it and nothing else.
func (d document) arrangeBaseline(capability string) layout {
	requirements := d.Entries(mdspec.Strict)
	if len(requirements) == 0 || slices.ContainsFunc(d.Sections, func(p *mdspec.Part) bool { return p.Kind >= mdspec.Purpose && !mdspec.Strict.Reads(p) }) {
		return layout{}
	}
	// The list is the section that is to hold the requirements. It has no Part if its heading is missing.
	sections, first := d.Chapters(), requirements[0]
	list := mdspec.Chapter{Whole: mdspec.Span{Start: first.Start, End: len(d.Text)}}
	if i := slices.IndexFunc(sections, func(s mdspec.Chapter) bool { return s.Kind == mdspec.RequirementList }); i >= 0 {
		list = sections[i]
	} else if i := slices.IndexFunc(sections, func(s mdspec.Chapter) bool { return s.Whole.End > first.Start }); i >= 0 {
		if list.Whole.End = sections[i].Whole.End; sections[i].Part != first.Section {
			list.Whole.End = sections[i].Whole.Start
		} else if sections[i].Kind == mdspec.OperationList {
			list = sections[i]
		}
	}
	var steps []string
	edits := d.addPurpose(capability, list.Whole.Start)
	if len(edits) > 0 {
		steps = append(steps, "add a placeholder Purpose")
	}
	moves, obstacle := d.gather(list, sections, requirements)
	if len(moves) > 0 {
		edits, steps = append(edits, moves...), append(steps, `gather the requirements under "## Requirements"`)
	}
	if len(edits) == 0 {
		return layout{obstacle: obstacle}
	}
	return layout{repair: &finding.Repair{Steps: steps, Edits: edits}, obstacle: obstacle}
}

// addPurpose fills in a Purpose that is missing or empty. A new one goes above the first section.
func (d document) addPurpose(capability string, listStart int) []finding.Edit {
	if len(lint.MissingPurpose(d.Spec)) == 0 {
		return nil
	}
	if purpose := d.Section(mdspec.Purpose); purpose != nil {
		end := purpose.HeadingSpan().End
		return []finding.Edit{d.replace(mdspec.Span{Start: end, End: end}, "\n"+placeholder)}
	}
	at, text := listStart, "## Purpose\n"+placeholder
	if sections := d.Chapters(); len(sections) > 0 {
		at = min(at, sections[0].Whole.Start)
	}
	if d.TextEnd(at) == 0 {
		text = "# " + capability + " Specification\n\n" + text
	}
	return []finding.Edit{d.insert(at, text)}
}

// gather returns the edits that leave the list with its heading and all requirements, and with no section of prose.
func (d document) gather(list mdspec.Chapter, sections []mdspec.Chapter, requirements []mdspec.Entry) (edits []finding.Edit, obstacle string) {
	for _, e := range requirements {
		if e.Section != nil && notInForce().MatchString(e.Section.Name) {
			return nil, "a requirement under " + finding.Quote(e.Section.Name) + " may not be in force"
		}
	}
	if list.Part == nil {
		edits = append(edits, d.insert(list.Whole.Start, "## Requirements"))
	} else if list.Kind != mdspec.RequirementList {
		edits = append(edits, d.replace(list.HeadingSpan(), "## Requirements"))
	}
	for _, s := range sections {
		switch {
		case s.Op >= mdspec.Remove && s.Below != "":
			return nil, "what stands under " + finding.Quote(s.Name) + " may or may not have been carried out"
		case s.Part == list.Part || s.Kind != mdspec.OperationList && s.Kind != mdspec.RequirementList:
		case s.Below != "" && !slices.ContainsFunc(requirements, func(e mdspec.Entry) bool { return strings.HasPrefix(s.Below, e.Whole) }):
			return nil, "the text under " + finding.Quote(s.Name) + " would be left with no heading"
		default:
			edits = append(edits, d.remove(s.HeadingSpan()))
		}
	}
	inList := func(offset int) bool { return offset >= list.Whole.Start && offset < list.Whole.End }
	for _, e := range requirements {
		switch twin := d.Requirement(e.Name); {
		case inList(e.Start) && inList(twin.Span().Start):
		case twin != e.Part:
			return nil, "there are two versions of " + finding.Quote(e.Name)
		case !inList(e.Start):
			edits = append(edits, d.remove(e.WholeSpan()), d.insert(cmp.Or(topOf(list, requirements, e), list.Whole.End), e.Whole))
		}
	}
	for _, p := range d.Sections {
		if inList(p.Span().Start) && isProse(p) {
			edits = append(edits, d.remove(p.Span()), d.insert(list.Whole.End, p.Text[1:]))
		}
	}
	return edits, ""
}

// topOf returns where the list's first requirement starts, if another requirement stands above the list, and otherwise 0.
func topOf(list mdspec.Chapter, requirements []mdspec.Entry, e mdspec.Entry) int {
	if i := slices.IndexFunc(requirements, func(other mdspec.Entry) bool { return other.Start >= list.Whole.Start }); i >= 0 && e.Start < list.Whole.Start {
		return min(requirements[i].Start, list.Whole.End)
	}
	return 0
}

// isProse reports whether a level 3 part is a section that OpenSpec would take for a requirement with no scenario.
// One that obliges may be a requirement that lacks its keyword, and one with no text may head a group of them.
func isProse(p *mdspec.Part) bool {
	return p.Kind == mdspec.Section && strings.HasPrefix(p.Text, "### ") && len(p.Children) == 0 && p.Description() != "" && !mdspec.Obliges(p.Body)
}
