package mdspec

import "strings"

// atxHeading reads a line such as "### Name ###". The space after the hashes
// may be missing only before a keyword, since "#12" is no heading.
func atxHeading(text string) (Part, bool) {
	rest := strings.TrimLeft(text, "#")
	level := len(text) - len(rest)
	if level == 0 || level > 6 {
		return Part{}, false
	}
	p := Part{Name: withoutClosingHashes(strings.TrimSpace(rest)), Level: uint8(level), headingLines: 1}
	return p, rest == "" || startsWithSpace(rest) || level > 1 && isKeywordHeading(p.Name)
}

func isKeywordHeading(name string) bool {
	kind, _ := sectionKind(name)
	p := Part{Name: name}
	return kind != Section || p.cutLabel(requirementLabels) || p.cutLabel(scenarioLabels)
}

func withoutClosingHashes(name string) string {
	open := strings.TrimRight(name, "#")
	if trimmed := strings.TrimRight(open, " \t"); trimmed != open || open == "" {
		return trimmed
	}
	return name
}

// underlineLevel returns 1 for a line of "=", 2 for a line of "-", and otherwise 0.
func underlineLevel(text string) uint8 {
	switch text = trimEnd(text); {
	case len(text) < 2:
	case strings.TrimLeft(text, "=") == "":
		return 1
	case strings.TrimLeft(text, "-") == "":
		return 2
	}
	return 0
}

// cutLabel moves a leading "Label:" from the part's name to its label.
func (p *Part) cutLabel(labels []string) bool {
	for _, label := range labels {
		if rest, ok := cutPrefixFold(p.Name, label); ok {
			if name, ok := cutColon(strings.TrimLeft(rest, " ")); ok {
				p.Label, p.Name = p.Name[:len(label)], strings.TrimSpace(name)
				return true
			}
		}
	}
	return false
}

func sectionKind(name string) (Kind, Operation) {
	name = Squeeze(name)
	for _, k := range sectionKeywords {
		if rest, ok := cutPrefixFold(name, k.text); ok {
			if rest, _ = cutColon(rest); rest == "" {
				return k.kind, k.op
			}
		}
	}
	return Section, NoOperation
}

func cutColon(s string) (string, bool) {
	if rest, ok := strings.CutPrefix(s, ":"); ok {
		return rest, true
	}
	return strings.CutPrefix(s, "：")
}

func cutPrefixFold(s, prefix string) (string, bool) {
	if len(s) >= len(prefix) && s[0]|0x20 == prefix[0]|0x20 && (s[:len(prefix)] == prefix || strings.EqualFold(s[:len(prefix)], prefix)) {
		return s[len(prefix):], true
	}
	return s, false
}
