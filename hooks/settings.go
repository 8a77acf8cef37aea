package hooks

import (
	"strings"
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
	if at.top != "" {
		// Git's own "markdown" only picks hunk headings. Any other value is somebody's choice, such as git-crypt's.
		switch driver, err := at.git.Attribute("diff", at.top+"/openspec/specs/any/spec.md"); driver {
		case "unspecified", "set", "markdown", "openspec":
		default:
			return outcome{remark: "left alone: specs have the attribute diff=" + driver + ". To replace it, add:\n" + strings.TrimSpace(AttributeLines)}, err
		}
	}
	return outcome{edit: &edit{File: at.attributesFile, Text: AttributeLines, offset: atEnd, mode: 0o666, summary: "mark specs with diff=openspec in"}}, nil
}
