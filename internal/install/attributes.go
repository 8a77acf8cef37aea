package install

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// AttributeLines returns the lines that send specs to our driver for an attribute, such as "diff".
func AttributeLines(attribute string) string {
	return "spec.md " + attribute + "=openspec\n**/openspec/**/specs/**/*.md " + attribute + "=openspec\n"
}

func (s *scope) planDiffAttribute() (plan, error) {
	// Git's own "markdown" only picks hunk headings. Any other driver is somebody's choice, such as git-crypt's.
	return s.planAttribute("diff", "set", "markdown")
}

// planAttribute gives specs an attribute, unless one of them has a value for it that is not replaceable.
func (s *scope) planAttribute(attribute string, replaceable ...string) (plan, error) {
	file, err := readFile(s.attributesFile)
	if err != nil || strings.Contains(withoutComments(file.content), attribute+"=openspec") {
		return plan{}, err
	}
	if s.top != "" && isLink(s.attributesFile) {
		return refuseAttribute(attribute, ".gitattributes is a link, which git does not read"), nil
	}
	values, err := s.attributeOfSpecs(attribute)
	if err != nil {
		return plan{}, err
	}
	for _, value := range values {
		if value != "unspecified" && value != "openspec" && !slices.Contains(replaceable, value) {
			return refuseAttribute(attribute, "specs have the attribute "+attributeText(attribute, value)), nil
		}
	}
	e := file.append(AttributeLines(attribute))
	e.summary = "mark specs with " + attribute + "=openspec in"
	return plan{edit: e}, nil
}

func refuseAttribute(attribute, reason string) plan {
	return plan{remark: "left alone: " + reason + ". The lines are:\n" + strings.TrimSpace(AttributeLines(attribute))}
}

// attributeOfSpecs returns an attribute's value for a typical spec, and for each spec in the index.
func (s *scope) attributeOfSpecs(attribute string) ([]string, error) {
	const typicalSpec = "openspec/specs/any/spec.md"
	if s.top == "" {
		return s.git.AttributeFrom(s.attributesFile, attribute, typicalSpec)
	}
	files, err := s.git.Files(git.Index, []string{""})
	if err != nil {
		return nil, err
	}
	paths := []string{s.top + "/" + typicalSpec}
	for _, file := range files {
		if mdspec.IsSpec(file) {
			paths = append(paths, s.top+"/"+file)
		}
	}
	return s.git.Attribute(attribute, paths)
}

// attributeText spells an answer of "git check-attr" as an attributes file does.
func attributeText(attribute, value string) string {
	switch value {
	case "set":
		return attribute
	case "unset":
		return "-" + attribute
	}
	return attribute + "=" + value
}
