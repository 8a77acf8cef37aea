package mdspec

import "strings"

// A fence is the opening line of a fenced code block. The zero fence is none.
type fence struct {
	marks string // "```" or "~~~", or a longer run
	info  string
}

// opensFence reads a line whose indentation has been removed.
func opensFence(text string) fence {
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return fence{}
	}
	info := strings.TrimLeft(text, text[:1])
	return fence{marks: text[:len(text)-len(info)], info: strings.TrimSpace(info)}
}

func (f fence) open() bool { return f.marks != "" }

func (f fence) closedBy(text string) bool {
	return strings.HasPrefix(text, f.marks) && opensFence(text).info == ""
}
