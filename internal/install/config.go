package install

import (
	"regexp"
	"strings"
)

// A setting is a key and a value in git's config.
type setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

func (s *scope) planDifftool() (plan, error) {
	const args = ` difftool "$LOCAL" "$REMOTE" "$MERGED"`
	tool := setting{"difftool.specdiff.cmd", s.program.command(args)}
	if s.config.Get(tool.Key, "diff.tool", "merge.tool") == "" {
		return s.planNewSettings(tool, setting{"diff.tool", "specdiff"})
	}
	return s.planCommand(tool, commandPattern(args)) // for "git difftool -t specdiff"
}

// planCommand sets a command, or updates it if install wrote the current one, which then matches the pattern generated.
func (s *scope) planCommand(command setting, generated string) (plan, error) {
	current := s.config.Get(command.Key)
	switch {
	case current == "" || regexp.MustCompile(generated).MatchString(current) && strings.Contains(current, "specdiff"):
		return s.planSetting(command)
	case strings.Contains(current, "specdiff"):
		return plan{}, nil // the user's own way to call this program
	}
	return leftAlone(command.Key, current), nil
}

func leftAlone(key, value string) plan {
	section := key[:strings.LastIndexByte(key, '.')]
	return plan{remark: "left alone: " + section + " is set to " + value}
}

// planSetting gives a key a value. It replaces the key's line if the config file has one.
func (s *scope) planSetting(want setting) (plan, error) {
	current := setting{want.Key, s.config.Get(want.Key)}
	if current == want {
		return plan{}, nil
	}
	file, err := readFile(s.configFile)
	if err != nil || want.offsetIn(file) >= 0 {
		return plan{}, err // if the line is there, a setting of higher precedence hides it
	}
	offset := current.offsetIn(file)
	if offset < 0 {
		return s.planNewSettings(want)
	}
	e := file.replace(offset, file.withLineEnds(current.line()), file.withLineEnds(want.line()))
	e.Settings, e.summary = []setting{want}, "update "+want.Key+" in"
	return plan{edit: e}, nil
}

// planNewSettings appends sections to the config file. Cutting them out
// restores the file to the byte, which "git config --unset" does not.
func (s *scope) planNewSettings(settings ...setting) (plan, error) {
	var text, header string
	var keys []string
	for _, next := range settings {
		if next.header() != header {
			header = next.header()
			text += header + "\n"
		}
		text += next.line()
		keys = append(keys, next.Key)
	}
	file, err := readFile(s.configFile)
	e := file.append(text)
	e.Settings, e.summary = settings, "set "+strings.Join(keys, " and ")+" in"
	return plan{edit: e}, err
}

// header returns the setting's section header, such as [diff "openspec"].
func (s setting) header() string {
	words := strings.Split(s.Key, ".")
	if len(words) == 3 {
		return "[" + words[0] + ` "` + words[1] + `"]`
	}
	return "[" + words[0] + "]"
}

// line returns the setting's line as "git config" writes it.
func (s setting) line() string {
	value := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`).Replace(s.Value)
	if strings.ContainsAny(value, "#;") {
		value = `"` + value + `"`
	}
	return "\t" + s.Key[strings.LastIndexByte(s.Key, '.')+1:] + " = " + value + "\n"
}

// offsetIn returns where a config file has the setting's line, in the right section, or -1.
func (s setting) offsetIn(file snapshot) int {
	wanted := file.withLineEnds(s.line())
	found, offset, header := -1, 0, ""
	for line := range strings.Lines(file.content) {
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "[") {
			header = trimmed
		} else if line == wanted && header == s.header() {
			found = offset
		}
		offset += len(line)
	}
	return found
}
