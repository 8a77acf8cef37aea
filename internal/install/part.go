package install

import (
	"fmt"
	"slices"
	"strings"
)

// A Part is something that can be installed on its own.
type Part string

// The parts. Their names are stored in the record.
const (
	Driver     Part = "driver"
	Difftool   Part = "difftool"
	Attributes Part = "attributes"
	Merge      Part = "merge"
	Hook       Part = "hook"
	Message    Part = "message"
	Alias      Part = "alias"
	Man        Part = "man"
)

// allParts lists the parts in the order in which they are installed.
var allParts = []Part{Driver, Difftool, Attributes, Merge, Hook, Message, Alias, Man}

// PartNames lists the names of all parts.
func PartNames() []string {
	names := make([]string, len(allParts))
	for i, part := range allParts {
		names[i] = string(part)
	}
	return names
}

// ParseParts reads a comma-separated list of parts.
func ParseParts(list string) ([]Part, error) {
	var parts []Part
	for name := range strings.SplitSeq(list, ",") {
		if !slices.Contains(allParts, Part(name)) {
			return nil, fmt.Errorf("unknown part %q; use %s", name, strings.Join(PartNames(), ", "))
		}
		parts = append(parts, Part(name))
	}
	return parts, nil
}

func (p Part) isHook() bool { return p == Hook || p == Message }

// isDefaultFor reports whether a part is installed when none is named.
func (p Part) isDefaultFor(program program) bool {
	switch p {
	case Message:
		return false
	case Alias:
		return !program.onPath
	case Man:
		return program.onPath
	default:
		return true
	}
}

// A step reads the current state and plans at most one edit. It writes nothing.
type step func() (plan, error)

// A plan is an edit to make, or a remark that says why there is none. The zero
// plan means that nothing needs doing.
type plan struct {
	edit   *edit
	remark string
}

// steps returns what it takes to install a part.
func (s *scope) steps(part Part, manPage string) []step {
	switch part {
	case Driver:
		return []step{s.planDiffDriver, s.planTrustExitCode}
	case Difftool:
		return []step{s.planDifftool}
	case Attributes:
		return []step{s.planDiffAttribute}
	case Merge:
		return []step{s.planMergeDriver, s.planMergeAttribute}
	case Hook, Message:
		return s.hookSteps(hookOf[part])
	case Alias:
		return []step{s.planAlias}
	default:
		return []step{func() (plan, error) { return s.planManPage(manPage) }}
	}
}
