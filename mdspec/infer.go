package mdspec

import (
	"slices"
	"strings"
)

// This file finds the requirements whose headings have no keyword of ours, by their shape.

// inferRequirements turns a level 3 section into a requirement if it has a number and reads as one,
// or has an obligation and scenarios, or has labels in an unknown language. Such a label is then a keyword throughout the file.
func (s *Spec) inferRequirements() {
	var labels []string
	var unlabelled []*Part
	inList := false
	for i := 0; i < len(s.parts); i += 1 + len(s.parts[i].Children) {
		switch p := &s.parts[i]; {
		case p.Level == 2:
			inList = p.Kind == RequirementList || p.Kind == OperationList
		case p.Level != 3 || p.Kind != Section:
		case slices.ContainsFunc(p.Children, func(child Part) bool { return child.LooksLikeRequirement() }):
		case isNumberedRequirement(p, inList):
			p.becomeRequirement()
		case hasUnknownKeywords(p) || hasQualifiedKeyword(p):
			label, _ := cutAnyLabel(p.Name)
			labels, unlabelled = append(labels, label), append(unlabelled, p)
		case slices.ContainsFunc(p.Children, func(child Part) bool { return child.Kind == Scenario }) && statesObligation(p.Body):
			p.becomeRequirement()
		default:
			unlabelled = append(unlabelled, p)
		}
	}
	for _, p := range unlabelled {
		if label, name := cutAnyLabel(p.Name); label != "" && slices.Contains(labels, label) {
			p.Label, p.Name = label, name
			p.becomeRequirement()
		}
	}
}

// isNumberedRequirement asks more of a mere place in a list, as in "2. Stock", than of an identifier.
func isNumberedRequirement(p *Part, inList bool) bool {
	if number, _ := p.Number(); number != "" {
		_, keyword := cutKeyword(p.Name, requirementLabels)
		return inList || keyword || statesObligation(p.Body) || slices.ContainsFunc(p.Children, hasStepShape)
	}
	return p.Unnumbered() != p.Name && (inList && statesObligation(p.Body) || slices.ContainsFunc(p.Children, hasStepShape))
}

// hasQualifiedKeyword recognises a word before the keyword, as in "### MODIFIED Requirement: name".
func hasQualifiedKeyword(p *Part) bool {
	label, _ := cutAnyLabel(p.Name)
	_, second, _ := strings.Cut(label, " ")
	rest, found := cutKeyword(second, requirementLabels)
	return found && rest == ""
}

// hasUnknownKeywords recognises "### Word: name" over "#### Other: name" over steps, in a language that we do not know.
func hasUnknownKeywords(p *Part) bool {
	label, _ := cutAnyLabel(p.Name)
	return label != "" && slices.ContainsFunc(p.Children, func(child Part) bool {
		childLabel, _ := cutAnyLabel(child.Name)
		return child.Kind != Scenario && childLabel != "" && hasStepShape(child)
	})
}

// hasStepShape reports whether a part has two lines that start with a step's keyword, or with any word in capitals or in bold.
func hasStepShape(p Part) bool {
	p.Kind = Scenario
	steps := 0
	for _, b := range p.Blocks() {
		word, _, _ := strings.Cut(b.Text, " ")
		standsOut := strings.HasPrefix(word, "**") && !startsWithLabel(b.Text) || word != strings.ToLower(word) && word == strings.ToUpper(word)
		if b.Keyword != "" || b.Gherkin || b.Marker != "" && standsOut {
			steps++
		}
	}
	return steps >= 2
}

func (p *Part) becomeRequirement() {
	p.Kind, p.Inferred = Requirement, true
	for i := range p.Children {
		child := &p.Children[i]
		if label, name := cutAnyLabel(child.Name); p.Label != "" && child.Label == "" && label != "" {
			child.Label, child.Name = label, name
		}
		child.Kind = Scenario
	}
}

// cutAnyLabel splits "Label: name", where the label is one or two words with no digit. Otherwise it returns no label.
func cutAnyLabel(heading string) (label, name string) {
	colon := strings.IndexAny(heading, ":：")
	if colon < 0 {
		return "", heading
	}
	label = strings.TrimSpace(heading[:colon])
	name, _ = cutColon(heading[colon:])
	if strings.ContainsAny(label, "0123456789`*[") || strings.Count(label, " ") > 1 {
		return "", heading
	}
	return label, strings.TrimSpace(name)
}
