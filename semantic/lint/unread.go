package lint

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file finds the text that OpenSpec skips, or reads otherwise than its author meant.

func misreadHeadings(s *mdspec.Spec, delta bool) []finding.Finding {
	found := falseFence(s)
	reportedForm := false
	parts := s.Parts()
	for i := range parts {
		p := &parts[i]
		unread := func(why, advice string) {
			heading, _, _ := strings.Cut(p.Text, "\n")
			found = append(found, finding.UnreadByOpenSpec.About(p.Mention(), finding.Quote(strings.TrimSpace(heading))+why, advice))
		}
		switch {
		case p.LooksLikeRequirement():
			unread(" is no requirement to OpenSpec", "give it three hashes")
		case p.Kind < mdspec.RequirementList, p.Swallowed:
		case p.Commented:
			found = append(found, finding.CommentedOut.About(p.Mention(),
				finding.Quote(p.Name)+" is inside an HTML comment, but OpenSpec still reads it", "delete it, or drop the comment"))
		case p.Kind == mdspec.OperationList && !delta:
			unread(" is a delta heading in a baseline, and archive refuses to update such a spec", `merge its requirements into "## Requirements"`)
		case mdspec.Strict.Reads(p):
		case p.Kind == mdspec.OperationList && differsByClosingHashes(p):
			unread(" is read by OpenSpec only since 1.16.1", "write it as "+finding.Quote(standardHeading(p)))
		case hasEnglishKeyword(p):
			unread(" is not read by OpenSpec 1.13.2", "write it as "+finding.Quote(standardHeading(p)))
		case !reportedForm:
			// A language or a numbering is one choice for the whole file.
			unread(" and the headings like it lack the English keyword that OpenSpec 1.13.2 needs", "to use OpenSpec on this file, write "+finding.Quote(standardHeading(p)))
			found[len(found)-1].Subject, reportedForm = "", true
		}
	}
	return found
}

// falseFence reports a line of inline code that OpenSpec takes for a fence, if that hides a heading from it.
func falseFence(s *mdspec.Spec) []finding.Finding {
	if s.FalseFence == 0 || !slices.ContainsFunc(s.Parts(), func(p mdspec.Part) bool { return p.Swallowed }) {
		return nil
	}
	f := finding.UnreadByOpenSpec.At(s.FalseFence, "OpenSpec 1.13.2 takes this line for a code fence, and misses headings below it (fixed since 1.16.0)", "put the inline code in single backticks")
	f.Subject = "```"
	return []finding.Finding{f}
}

// differsByClosingHashes reports whether a heading is the standard one with hashes after it, as in "## ADDED Requirements ##".
func differsByClosingHashes(p *mdspec.Part) bool {
	heading, _, _ := strings.Cut(p.Text, "\n")
	return strings.EqualFold(strings.TrimRight(heading, "# \t"), standardHeading(p))
}

func hasEnglishKeyword(p *mdspec.Part) bool {
	if p.Kind >= mdspec.Requirement {
		return strings.EqualFold(p.Label, "Requirement") || strings.EqualFold(p.Label, "Scenario") || p.Kind == mdspec.Scenario && p.Label == ""
	}
	return strings.Contains(strings.ToLower(p.Name), "requirements")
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

// misplacedRequirements finds the requirements that stand where OpenSpec does not look.
func misplacedRequirements(s *mdspec.Spec, delta bool) []finding.Finding {
	if delta && !s.IsDelta() {
		return nil
	}
	var found []finding.Finding
	list, read := s.Section(mdspec.RequirementList), false
	section := new(mdspec.Part)
	for _, p := range s.Outline {
		switch {
		case p.Level == 2 && delta:
			section, read = p, p.Kind == mdspec.OperationList && p.Op != mdspec.Rename
		case p.Level == 2:
			read = p == list
		case p.Kind == mdspec.Requirement && !read && hasEnglishKeyword(p):
			rule, where, advice := finding.UnreadByOpenSpec, ` is outside "## Requirements", so OpenSpec does not read it`, "move it there"
			if section.Kind != mdspec.OperationList && strings.HasSuffix(strings.ToLower(section.Name), "requirements") {
				rule, advice = finding.UnknownOperation, "put it under ADDED, MODIFIED or REMOVED"
				where = " is under " + finding.Quote("## "+section.Name) + ", so OpenSpec 1.13.2 drops it, and 1.16.1 refuses the change"
			} else if delta && section.Op == mdspec.Rename {
				where, advice = " is a heading under RENAMED, so archive ignores it", "write \"- FROM: `### Requirement: <old name>`\", and a line with TO: below it"
			} else if delta {
				where, advice = " is in no ADDED, MODIFIED or REMOVED section, so archive ignores it", "move it into one"
			}
			found = append(found, rule.About(p.Mention(), "requirement "+finding.Quote(p.Name)+where, advice))
		}
	}
	return found
}

// skippedOperations finds the removals and renames that are written in a form that archive skips.
func skippedOperations(delta *mdspec.Spec) []finding.Finding {
	read := map[int]bool{} // by line
	for _, at := range delta.Delta(mdspec.Strict).Mentions() {
		read[at.Line] = true
	}
	for _, p := range delta.Requirements {
		read[p.Line] = true // misreadHeadings reports these
	}
	var found []finding.Finding
	for _, at := range delta.Delta(mdspec.Lenient).Mentions() {
		if !read[at.Line] {
			found = append(found, finding.UnreadByOpenSpec.About(at, "OpenSpec 1.13.2 does not read the line that names "+finding.Quote(at.Name),
				"write \"- `### Requirement: <name>`\", with FROM: or TO: after the dash for a rename"))
		}
	}
	return found
}
