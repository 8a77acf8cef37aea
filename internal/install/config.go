package install

import (
	"os"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// AttributeLines are the lines that send specs to the diff driver.
const AttributeLines = "spec.md diff=openspec\n**/openspec/**/specs/**/*.md diff=openspec\n"

func (at *site) planDriver() outcome {
	const key = "diff.openspec.command"
	if value := at.config.Get(key, "diff.openspec.textconv"); value != "" {
		return occupied(key, value)
	}
	return at.configure(setting{key, at.program})
}

func (at *site) planDifftool() outcome {
	const key = "difftool.specdiff.cmd"
	if value := at.config.Get(key); value != "" {
		return occupied(key, value)
	}
	command := setting{key, at.program + ` difftool "$LOCAL" "$REMOTE" "$MERGED"`}
	if at.config.Get("diff.tool", "merge.tool") != "" {
		return at.configure(command) // for "git difftool -t specdiff"
	}
	return at.configure(command, setting{"diff.tool", "specdiff"})
}

func occupied(key, value string) outcome {
	if strings.Contains(value, "specdiff") {
		return alreadyThere
	}
	return outcome{remark: "left alone: " + key[:strings.LastIndexByte(key, '.')] + " is set to " + value}
}

// configure plans new sections at the end of the config file. Cutting them out
// restores the file to the byte, which "git config --unset" does not.
func (at *site) configure(settings ...setting) outcome {
	e := &edit{File: at.configFile, Settings: settings, offset: atEnd, mode: 0o666}
	var keys []string
	for _, s := range settings {
		words := strings.Split(s.Key, ".")
		if e.Text += "[" + words[0]; len(words) == 3 {
			e.Text += ` "` + words[1] + `"`
		}
		value := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s.Value)
		if strings.ContainsAny(value, "#;") {
			value = `"` + value + `"`
		}
		e.Text += "]\n\t" + words[len(words)-1] + " = " + value + "\n"
		keys = append(keys, s.Key)
	}
	e.summary = "set " + strings.Join(keys, " and ") + " in"
	return outcome{edit: e}
}

func (at *site) planAttributes() (outcome, error) {
	content, _, err := readFile(at.attributesFile)
	if err != nil {
		return outcome{}, err
	}
	for line := range strings.Lines(content) {
		if strings.Contains(line, "diff=openspec") && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			return alreadyThere, nil
		}
	}
	if obstacle, err := at.attributeObstacle(); obstacle != "" || err != nil {
		return outcome{remark: "left alone: " + obstacle + ". The lines are:\n" + strings.TrimSpace(AttributeLines)}, err
	}
	return outcome{edit: &edit{File: at.attributesFile, Text: AttributeLines, offset: atEnd, mode: 0o666, summary: "mark specs with diff=openspec in"}}, nil
}

// attributeObstacle says why a repository's specs should not be given the attribute, or returns "".
func (at *site) attributeObstacle() (string, error) {
	if at.top == "" {
		return "", nil
	}
	if info, err := os.Lstat(at.attributesFile); err == nil && !info.Mode().IsRegular() {
		return ".gitattributes is a link, which git does not read", nil
	}
	files, err := at.git.Files(git.Index, []string{""})
	if err != nil {
		return "", err
	}
	paths := []string{at.top + "/openspec/specs/any/spec.md"}
	for _, file := range files {
		if mdspec.IsSpec(file) {
			paths = append(paths, at.top+"/"+file)
		}
	}
	drivers, err := at.git.Attribute("diff", paths)
	for _, driver := range drivers {
		// Git's own "markdown" only picks hunk headings. Any other value is somebody's choice, such as git-crypt's.
		if !slices.Contains([]string{"unspecified", "set", "markdown", "openspec"}, driver) {
			return "specs have the attribute diff=" + driver, nil
		}
	}
	return "", err
}
