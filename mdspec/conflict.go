package mdspec

import (
	"slices"
	"strings"
)

// A ConflictSide is a spec as it would be if every merge conflict in it were resolved for one side.
type ConflictSide struct {
	// Name is "ours", "base" or "theirs", with the label that the markers give it.
	Name string
	// Spec has the line numbers of the file with the markers.
	Spec *Spec
}

// ConflictSides returns ours, the base if the markers show it, and theirs. It
// returns none unless the spec has conflicts and each has its markers in order.
func (s *Spec) ConflictSides() []ConflictSide {
	const ours, base, theirs, outside = 0, 1, 2, 3
	if len(s.OrEmpty().Conflicts) == 0 {
		return nil
	}
	var texts [3]strings.Builder
	var fileLines [3][]int
	var labels [3]string
	state, number, bases := outside, 0, 0
	for line := range strings.Lines(s.Text) {
		number++
		marker, label, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		_, recorded := slices.BinarySearch(s.Conflicts, number)
		switch {
		case recorded && (state != outside || marker != "<<<<<<<"):
			return nil
		case recorded:
			state, labels[ours] = ours, label
		case state == ours && marker == "|||||||":
			state, labels[base], bases = base, label, bases+1
		case state <= base && marker == "=======" && label == "":
			state = theirs
		case state == theirs && marker == ">>>>>>>":
			state, labels[theirs] = outside, label
		default:
			for side := range texts {
				if state == side || state == outside {
					texts[side].WriteString(line)
					fileLines[side] = append(fileLines[side], number)
				}
			}
		}
	}
	if state != outside {
		return nil
	}
	var sides []ConflictSide
	for side, name := range [...]string{"ours", "base", "theirs"} {
		if labels[side] != "" && labels[side] != name {
			name += " (" + labels[side] + ")"
		}
		fileLine := func(line int) int { return fileLines[side][min(line, len(fileLines[side]))-1] }
		if side != base || bases > 0 {
			fileLines[side] = append(fileLines[side], number)
			sides = append(sides, ConflictSide{name, ParseDerived(texts[side].String(), fileLine)})
		}
	}
	return sides
}
