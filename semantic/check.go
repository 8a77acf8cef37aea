package semantic

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// checkRequirement returns what is wrong with a requirement and was not wrong before.
func checkRequirement(before, after *mdspec.Part) []Finding {
	if after.Kind != mdspec.Requirement || after.Op == mdspec.Remove || after.Op == mdspec.Rename {
		return nil
	}
	var found []Finding
	lacks := func(r *Rule, has func(*mdspec.Part) bool, what, advice string) {
		if !has(after) && (before == nil || has(before)) {
			f := about(r, mention(after), "requirement "+quote(after.Name)+" has no "+what+"; "+advice)
			f.Brief = "no " + what
			found = append(found, f)
		}
	}
	lacks(NoObligation, func(p *mdspec.Part) bool { return mdspec.Obliges(p.Body) }, "SHALL or MUST", "state the obligation in its description")
	lacks(NoScenario, func(p *mdspec.Part) bool { return len(p.Children) > 0 }, "scenario", `add a "#### Scenario:"`)
	return found
}

// introduced returns the faults of structure that the after side has and the before side had not.
func (f *File) introduced() []Finding {
	found := checkStructure(f.After, f.Declared)
	if len(found) == 0 {
		return nil
	}
	oldName := map[string]string{}
	for i := range f.Changes {
		if c := &f.Changes[i]; c.Before != nil && c.After != nil {
			oldName[c.After.Name] = c.Before.Name
		}
	}
	return condense(without(found, checkStructure(f.Before, f.Declared), oldName))
}

// without drops the findings that are known already, each once, under the subject's old name if it had one.
func without(found, known []Finding, oldName map[string]string) []Finding {
	type identity struct {
		rule    *Rule
		subject string
	}
	count := map[identity]int{}
	for _, k := range known {
		count[identity{k.Rule, k.Subject}]++
	}
	return slices.DeleteFunc(found, func(f Finding) bool {
		id := identity{f.Rule, f.Subject}
		if name, ok := oldName[f.Subject]; ok && count[id] <= 0 {
			id.subject = name
		}
		count[id]--
		return count[id] >= 0
	})
}

// condense folds each run of warnings with one cause into its first. The cause is the message's advice.
func condense(found []Finding) []Finding {
	cause := func(f Finding) string {
		_, advice := f.Split()
		return advice
	}
	var kept []Finding
	for len(found) > 0 {
		first, n := found[0], 1
		for n < len(found) && first.Severity == Warning && found[n].Rule == first.Rule && cause(found[n]) == cause(first) {
			n++
		}
		if n > 1 {
			first.Message += " (and " + strconv.Itoa(n-1) + " more like it)"
		}
		kept, found = append(kept, first), found[n:]
	}
	return kept
}

// checkStructure returns the faults of one version of a baseline or a delta.
func checkStructure(s *mdspec.Spec, delta bool) []Finding {
	if s == nil {
		return nil
	}
	return slices.Concat(checkText(s), checkHeadings(s, delta), checkPlaces(s, delta), checkDuplicates(s, delta))
}

func checkText(s *mdspec.Spec) []Finding {
	var found []Finding
	at := func(r *Rule, line int, message string) {
		found = append(found, Finding{Rule: r, Line: line, Message: message})
	}
	for _, line := range s.Conflicts {
		at(ConflictMarker, line, "a merge conflict marker is in the text; finish resolving the conflict")
	}
	if s.UnclosedFence > 0 {
		at(UnclosedFence, s.UnclosedFence, "this code fence never ends, so all below it is read as code; close it")
	}
	if s.Binary {
		at(NotUTF8, 1, "the file "+mdspec.BinaryCauses+"; save it as plain UTF-8")
	} else if !utf8.ValidString(s.Text) {
		valid, _, _ := strings.Cut(strings.ToValidUTF8(s.Text, "\x00"), "\x00")
		at(NotUTF8, 1+strings.Count(valid, "\n"), "the text is not valid UTF-8, so some bytes are shown escaped; save it as UTF-8")
	}
	return found
}

// checkHeadings finds the headings that OpenSpec takes otherwise than their author meant.
func checkHeadings(s *mdspec.Spec, delta bool) []Finding {
	var found []Finding
	foreign := false
	parts := s.Parts()
	for i := range parts {
		p := &parts[i]
		unread := func(why string) {
			heading, _, _ := strings.Cut(p.Text, "\n")
			found = append(found, about(UnreadByOpenSpec, mention(p), quote(strings.TrimSpace(heading))+why))
		}
		switch {
		case p.LooksLikeRequirement():
			unread(" is no requirement to OpenSpec; give it three hashes")
		case p.Kind < mdspec.RequirementList:
		case p.Commented:
			found = append(found, about(CommentedOut, mention(p), quote(p.Name)+" is inside an HTML comment, but OpenSpec still reads it; delete it, or drop the comment"))
		case p.Kind == mdspec.OperationList && !delta:
			unread(" is a delta heading in a baseline, and archive refuses to update such a spec; merge its requirements into \"## Requirements\"")
		case mdspec.Strict.Reads(p):
		case !hasForeignKeyword(p):
			unread(" is not read by OpenSpec 1.13.2; write it as " + quote(standardHeading(p)))
		case !foreign:
			unread(" has a Chinese keyword, which OpenSpec 1.13.2 does not read; use the Chinese edition, or English keywords")
			found[len(found)-1].Subject, foreign = "", true
		}
	}
	return found
}

func hasForeignKeyword(p *mdspec.Part) bool {
	keyword := p.Label
	if p.Kind < mdspec.Requirement {
		keyword = p.Name
	}
	return keyword != "" && keyword[0] >= utf8.RuneSelf
}

func standardHeading(p *mdspec.Part) string {
	switch p.Kind {
	case mdspec.Requirement:
		return "### Requirement: <name>"
	case mdspec.Scenario:
		return "#### Scenario: <name>"
	case mdspec.OperationList:
		return "## " + p.Op.String() + " Requirements"
	default:
		return "## Requirements"
	}
}

// checkPlaces finds the requirements that stand where OpenSpec does not look.
func checkPlaces(s *mdspec.Spec, delta bool) []Finding {
	if delta && !s.IsDelta() {
		return nil
	}
	where := ` is outside "## Requirements", so OpenSpec does not read it; move it there`
	if delta {
		where = " is in no ADDED, MODIFIED or REMOVED section, so archive ignores it; move it into one"
	}
	var found []Finding
	list, read := s.Section(mdspec.RequirementList), false
	for _, p := range s.Outline {
		switch {
		case p.Level == 2 && delta:
			read = p.Kind == mdspec.OperationList && p.Op != mdspec.Rename
		case p.Level == 2:
			read = p == list
		case p.Kind == mdspec.Requirement && !read:
			found = append(found, about(UnreadByOpenSpec, mention(p), "requirement "+quote(p.Name)+where))
		}
	}
	return found
}

func checkDuplicates(s *mdspec.Spec, delta bool) []Finding {
	type identity struct {
		op   mdspec.Operation
		name string
	}
	var found []Finding
	first := make(map[identity]int, len(s.Requirements))
	for _, p := range s.Requirements {
		id := identity{name: p.Name}
		if delta {
			id.op = p.Op
		}
		if line, seen := first[id]; seen {
			found = append(found, about(DuplicateRequirement, mention(p),
				"requirement "+quote(p.Name)+" is also on line "+strconv.Itoa(line)+"; merge the two, or rename one"))
		} else {
			first[id] = p.Line
		}
	}
	return found
}
