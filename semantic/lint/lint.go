// Package lint finds what is wrong with one text, without comparing it to another.
//
// It does no I/O, and imports only mdspec and finding.
package lint

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Baseline returns the faults in the structure of a baseline. A nil spec has none.
func Baseline(s *mdspec.Spec) []finding.Finding {
	s = s.OrEmpty()
	return slices.Concat(Text(s), misreadHeadings(s, false), misplacedRequirements(s, false), duplicates(s, false))
}

// Delta returns the faults in the structure of a delta that is read on its own.
func Delta(s *mdspec.Spec) []finding.Finding {
	s = s.OrEmpty()
	return slices.Concat(Text(s), misreadHeadings(s, true), misplacedRequirements(s, true), duplicates(s, true))
}

// AppliedDelta is Delta for one that is also applied to its baseline, which
// reports duplicates as blockers. It adds the operations that archive skips.
func AppliedDelta(s *mdspec.Spec) []finding.Finding {
	s = s.OrEmpty()
	return slices.Concat(Text(s), misreadHeadings(s, true), misplacedRequirements(s, true), skippedOperations(s))
}

// NoRequirements returns a warning for a baseline that has text and no requirement, since no gate can guard that text.
func NoRequirements(s *mdspec.Spec) []finding.Finding {
	if s.Empty() || s.Binary || len(s.Requirements) > 0 {
		return nil
	}
	return []finding.Finding{finding.NoRequirements.At(1, "no requirement was found in this spec, so removing one goes unnoticed", `start each with "### Requirement: <name>"`)}
}

// Requirement returns what a requirement lacks. Any other part lacks nothing.
func Requirement(p *mdspec.Part) []finding.Finding {
	if p.Kind != mdspec.Requirement {
		return nil
	}
	var found []finding.Finding
	lacks := func(r finding.Rule, what, advice string) {
		f := r.About(p.Mention(), "requirement "+finding.Quote(p.Name)+" has no "+what, advice)
		f.Brief = "no " + what
		found = append(found, f)
	}
	if !mdspec.Obliges(p.Body) {
		lacks(finding.NoObligation, "SHALL or MUST", "state the obligation in its description")
	}
	if len(p.Children) == 0 {
		lacks(finding.NoScenario, "scenario", `add a "#### Scenario:"`)
	}
	return found
}

// Text returns the faults that keep a file from being read at all as its author meant.
func Text(s *mdspec.Spec) []finding.Finding {
	s = s.OrEmpty()
	var found []finding.Finding
	for _, line := range s.Conflicts {
		found = append(found, finding.ConflictMarker.At(line, "a merge conflict marker is in the text", "keep the right text, and remove the markers"))
	}
	if s.UnclosedFence > 0 {
		found = append(found, finding.UnclosedFence.At(s.UnclosedFence, "this code fence never ends, so all below it is read as code", "close it"))
	}
	if s.Binary {
		found = append(found, finding.NotUTF8.At(1, "the file "+mdspec.BinaryCauses, "save it as plain UTF-8"))
	} else if before, _, hasNUL := strings.Cut(s.Text, "\x00"); hasNUL {
		found = append(found, finding.NotUTF8.At(1+strings.Count(before, "\n"), "the text has a NUL byte, so git takes the file for binary", "remove it"))
	} else if !utf8.ValidString(s.Text) {
		valid, _, _ := strings.Cut(strings.ToValidUTF8(s.Text, "\x00"), "\x00")
		found = append(found, finding.NotUTF8.At(1+strings.Count(valid, "\n"), "the text is not valid UTF-8, so some bytes are shown escaped", "save it as UTF-8"))
	}
	return found
}

// duplicates finds the requirements that repeat a name or a number. In a delta, only a repeat within one operation counts.
func duplicates(s *mdspec.Spec, delta bool) []finding.Finding {
	type identity struct {
		op           mdspec.Operation
		name, number string
	}
	var found []finding.Finding
	firstLine := make(map[identity]int, len(s.Requirements))
	for _, p := range s.Requirements {
		var op mdspec.Operation
		if delta {
			op = p.Op
		}
		number, _ := p.Number()
		byName, byNumber := identity{op: op, name: p.Name}, identity{op: op, number: number}
		if line, seen := firstLine[byName]; seen {
			found = append(found, finding.DuplicateRequirement.About(p.Mention(),
				"requirement "+finding.Quote(p.Name)+" is also on line "+strconv.Itoa(line), "merge the two, or rename one"))
			continue
		}
		firstLine[byName] = p.Line
		if number == "" {
			continue
		}
		if line, seen := firstLine[byNumber]; seen {
			found = append(found, finding.DuplicateNumber.About(mdspec.Mention{Name: number, Line: p.Line},
				"the requirement on line "+strconv.Itoa(line)+" also has the number "+number, "give one of them another"))
		} else {
			firstLine[byNumber] = p.Line
		}
	}
	return found
}
