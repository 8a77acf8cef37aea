package mdspec

import "strings"

// A fence is the opening line of a fenced code block. The zero fence is none.
type fence struct {
	marks string // "```" or "~~~", or a longer run
	info  string
}

// opensFence reads a line whose indentation has been removed. A line such as
// "```a``` b" starts with inline code, but OpenSpec 1.13.2 takes it for a fence.
func (d Dialect) opensFence(text string) fence {
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return fence{}
	}
	info := strings.TrimLeft(text, text[:1])
	if d == Lenient && text[0] == '`' && strings.Contains(info, "`") {
		return fence{}
	}
	return fence{marks: text[:len(text)-len(info)], info: strings.TrimSpace(info)}
}

func (f fence) open() bool { return f.marks != "" }

func (f fence) closedBy(text string) bool {
	return strings.HasPrefix(text, f.marks) && Strict.opensFence(text).info == ""
}
