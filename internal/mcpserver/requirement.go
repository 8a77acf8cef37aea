package mcpserver

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/review"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/internal/suggest"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render"
)

type requirementQuery struct {
	query
	Requirement string `json:"requirement,omitempty" jsonschema:"its name, to get its text; or some words, to get the names of those that have them all"`
	Spec        string `json:"spec,omitempty" jsonschema:"only this capability; alone, it lists all its names"`
}

func (q requirementQuery) narrowers() []string { return ifUnset(q.Spec, "spec") }

type requirementList struct {
	render.Outcome
	Requirements []requirement `json:"requirements"`
	Notes        []string      `json:"notes"`
}

type requirement struct {
	Spec string `json:"spec"`
	Name string `json:"name"`
	Path string `json:"path"`
	Line int    `json:"line"`
	// Text is all that a MODIFIED block replaces, heading included.
	Text string `json:"text,omitempty"`
}

func findRequirement(r *review.Reviewer, q requirementQuery) ([]form[requirementList], error) {
	name := mdspec.FoldName(q.Requirement)
	if name == "" && q.Spec == "" {
		return nil, errors.New("give requirement, spec or both")
	}
	all, err := readRequirements(r, q.Spec)
	if err != nil {
		return nil, err
	}
	var named, byName, byText []requirement
	var names []string
	hasWords := func(text string) bool {
		text = strings.ToLower(text)
		return !slices.ContainsFunc(strings.Fields(name), func(word string) bool { return !strings.Contains(text, word) })
	}
	for _, found := range all {
		if names = append(names, found.Name); mdspec.FoldName(found.Name) == name {
			named = append(named, found)
		}
	}
	if len(named) > 0 {
		return whole(requirementList{render.NewOutcome(nil), named, []string{}}), nil
	}
	for _, found := range all {
		text := found.Text
		if found.Text = ""; hasWords(found.Name) {
			byName = append(byName, found)
		} else if hasWords(text) {
			byText = append(byText, found)
		}
	}
	if len(byName)+len(byText) == 0 {
		return nil, fmt.Errorf("no requirement of a baseline has the name or the words %q%s", q.Requirement, suggest.Question(q.Requirement, names))
	}
	return whole(requirementList{render.NewOutcome(nil), append(byName, byText...), []string{"these are only the names; ask for one of them to get its text"}}), nil
}

// readRequirements lists the requirements of one capability's baseline on disk, or of all if that is "".
func readRequirements(r *review.Reviewer, capability string) (all []requirement, err error) {
	project, err := r.Repo().Project()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	paths, err := source.Baselines(project, project.Root)
	if err != nil {
		return nil, err
	}
	var capabilities []string
	for _, path := range paths {
		at := mdspec.Locate(path)
		if capabilities = append(capabilities, at.Capability); capability != "" && capability != at.Capability {
			continue
		}
		spec, err := project.Read(path)
		if err != nil {
			return nil, err
		}
		for _, e := range spec.Entries(mdspec.Lenient) {
			all = append(all, requirement{at.Capability, e.Name, path, e.Line, e.Wording()})
		}
	}
	if capability != "" && !slices.Contains(capabilities, capability) {
		return nil, fmt.Errorf("no spec is called %q%s", capability, suggest.Question(capability, capabilities))
	}
	return all, nil
}
