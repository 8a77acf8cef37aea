package lint

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file finds the faults for which "openspec validate" fails a spec.
// Archive refuses a change if a spec that it would write has one.

// Validate returns the faults for which OpenSpec fails a baseline.
func Validate(s *mdspec.Spec) []finding.Finding {
	if s == nil || !s.IsUTF8Text() {
		return Unmergeable(s)
	}
	return slices.Concat(Unmergeable(s), MissingPurpose(s), IncompleteRequirements(s))
}

// Unmergeable returns the faults for which archive refuses to touch a baseline, even with a delta that would fix them.
func Unmergeable(s *mdspec.Spec) []finding.Finding {
	s = s.OrEmpty()
	if !s.IsUTF8Text() {
		return []finding.Finding{finding.InvalidBaseline.At(1, "the file is not UTF-8 text, so OpenSpec finds nothing in it", "save it as UTF-8")}
	}
	var found []finding.Finding
	for _, p := range s.ReadBy(mdspec.Strict).Sections {
		if p.StrayOperation() {
			found = append(found, finding.InvalidBaseline.About(p.Mention(), finding.Quote("## "+p.Name)+" is a delta heading", `put its requirements under "## Requirements"`))
		}
	}
	list, _ := s.List(mdspec.Strict)
	firstLine, reported := map[string]int{}, map[*mdspec.Part]bool{}
	for _, e := range s.Entries(mdspec.Strict) {
		switch outside := list == nil || e.Section != list; {
		case !e.Validated:
		case outside && !reported[e.Section] && (e.Section == nil || !e.Section.StrayOperation()):
			reported[e.Section] = true
			found = append(found, finding.InvalidBaseline.About(e.Mention(), "requirement "+finding.Quote(e.Name)+` is outside "## Requirements"`, "move it there"))
		case !outside && firstLine[e.Name] > 0:
			found = append(found, finding.InvalidBaseline.About(e.Mention(),
				"requirement "+finding.Quote(e.Name)+" is also on line "+strconv.Itoa(firstLine[e.Name]), "merge the two, or rename one"))
		case !outside:
			firstLine[e.Name] = e.Line
		}
	}
	return found
}

// MissingPurpose returns a finding unless the first heading that is called Purpose has something under it.
func MissingPurpose(s *mdspec.Spec) []finding.Finding {
	switch purpose := firstSection(s, "Purpose"); {
	case purpose == nil:
		return []finding.Finding{finding.InvalidBaseline.At(1, "the spec has no Purpose", `add a "## Purpose" that says what the capability is for`)}
	case !purpose.hasContent:
		return []finding.Finding{finding.InvalidBaseline.At(purpose.Line, "the spec's Purpose is empty", "say what the capability is for")}
	}
	return nil
}

// IncompleteRequirements finds the requirements of a baseline that lack a description or a scenario.
// OpenSpec takes every heading directly under the first one called Requirements for a requirement, and wants at least one.
func IncompleteRequirements(s *mdspec.Spec) []finding.Finding {
	var found []finding.Finding
	isRequirement := map[int]mdspec.Mention{} // by line
	list, _ := s.List(mdspec.Strict)
	for _, e := range s.Entries(mdspec.Strict) {
		isRequirement[e.Line] = e.Mention()
		if list != nil && e.Section == list && !hasDescription(e) {
			found = append(found, noDescription(finding.InvalidBaseline, e.Mention()))
		}
	}
	requirements := firstSection(s, "Requirements")
	if requirements == nil {
		return append(found, finding.InvalidBaseline.At(1, `the spec has no "## Requirements"`, "add that heading above its requirements"))
	} else if len(requirements.children) == 0 {
		return append(found, finding.InvalidBaseline.At(requirements.Line, `the spec's first "Requirements" heading has no requirement under it`, "add one, or remove the spec"))
	}
	for _, child := range requirements.children {
		if slices.ContainsFunc(child.children, func(scenario *section) bool { return scenario.hasContent }) {
			continue
		}
		if at, ok := isRequirement[child.Line]; ok {
			found = append(found, noScenario(finding.InvalidBaseline, at))
		} else {
			found = append(found, finding.InvalidBaseline.About(child.Mention,
				"OpenSpec takes the heading "+finding.Quote(child.Name)+" for a requirement with no scenario", `move that section out of the requirements, under a "##" heading`))
		}
	}
	return found
}

// IncompleteBlock returns what archive misses in an ADDED or MODIFIED block.
func IncompleteBlock(e mdspec.Entry) []finding.Finding {
	var found []finding.Finding
	if !hasDescription(e) {
		found = append(found, noDescription(finding.IncompleteRequirement, e.Mention()))
	}
	if !hasScenario(e) {
		found = append(found, noScenario(finding.IncompleteRequirement, e.Mention()))
	}
	return found
}

func noDescription(r finding.Rule, at mdspec.Mention) finding.Finding {
	return r.About(at, "requirement "+finding.Quote(at.Name)+" has no description", "state the obligation on the line below its heading")
}

func noScenario(r finding.Rule, at mdspec.Mention) finding.Finding {
	return r.About(at, "requirement "+finding.Quote(at.Name)+" has no scenario with text", `add a "#### Scenario:" with its steps`)
}

// hasDescription reports whether there is text, other than code, between a requirement's heading and the next one.
func hasDescription(e mdspec.Entry) bool {
	for line := range mdspec.StrictLines(e.Whole) {
		if line.Number > 1 && !line.Fenced && !line.Blank() {
			return line.Level == 0
		}
	}
	return false
}

// hasScenario reports whether a level 4 heading in a block has anything under it.
func hasScenario(e mdspec.Entry) bool {
	inScenario := false
	for line := range mdspec.StrictLines(e.Whole) {
		if line.Level > 0 && line.Level <= 4 {
			inScenario = line.Level == 4
		} else if inScenario && !line.Blank() {
			return true
		}
	}
	return false
}

// A section is a heading with all that follows it, up to the next one of its level or a higher one.
type section struct {
	mdspec.Mention
	level    int
	children []*section
	// hasContent reports that there is text or another heading under it.
	hasContent bool
}

// firstSection returns the first section with a title, at any level and in any letter case, or nil.
func firstSection(s *mdspec.Spec, title string) *section {
	var open []*section // the wanted section, and those in it that have not ended
	for line := range mdspec.StrictLines(s.OrEmpty().Text) {
		isHeading := line.Level > 0 && len(line.Text) > line.Level+len(" ")
		switch {
		case open == nil:
			if isHeading && strings.EqualFold(line.Title(), title) {
				open = []*section{newSection(line)}
			}
		case isHeading && line.Level <= open[0].level:
			return open[0]
		case isHeading:
			open = slices.DeleteFunc(open, func(ended *section) bool { return ended.level >= line.Level })
			parent, child := open[len(open)-1], newSection(line)
			parent.children, parent.hasContent = append(parent.children, child), true
			open = append(open, child)
		case !line.Blank():
			open[len(open)-1].hasContent = true
		}
	}
	if open == nil {
		return nil
	}
	return open[0]
}

func newSection(heading mdspec.StrictLine) *section {
	return &section{Mention: mdspec.Mention{Name: heading.Title(), Line: heading.Number}, level: heading.Level}
}
