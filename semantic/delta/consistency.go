package delta

import (
	"slices"
	"strconv"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
)

// checkConsistency notes the operations of the delta that contradict each other.
func (a *applier) checkConsistency() {
	var added, modified, removed, from, to []mdspec.Mention
	for _, e := range a.delta.Added {
		added = append(added, e.Mention())
	}
	for _, e := range a.delta.Modified {
		modified = append(modified, e.Mention())
	}
	for _, r := range a.delta.Removed {
		removed = append(removed, r.Mention)
	}
	for _, r := range a.delta.Renamed {
		switch {
		case r.To.Line == 0:
			a.block(finding.UnpairedRename, r.From, "FROM "+finding.Quote(r.From.Name)+" has no TO", "put one on the next line")
		case r.From.Line == 0:
			a.block(finding.UnpairedRename, r.To, "TO "+finding.Quote(r.To.Name)+" has no FROM", "put one on the line before")
		default:
			from, to = append(from, r.From), append(to, r.To)
		}
	}
	if len(a.delta.Mentions()) == 0 {
		a.block(finding.NoOperations, mdspec.Mention{Line: 1}, `archive finds no operation here`, `put requirements under "## ADDED Requirements", or MODIFIED, REMOVED or RENAMED`)
	}
	isAdded, isModified := a.refuseRepeats("ADDED", added), a.refuseRepeats("MODIFIED", modified)
	a.refuseRepeats("REMOVED", removed)
	isRenamed, isTarget := a.refuseRepeats("RENAMED FROM", from), a.refuseRepeats("RENAMED TO", to)
	a.refuseOverlap(added, "ADDED", isModified, "MODIFIED", "keep one")
	a.refuseOverlap(removed, "REMOVED", isModified, "MODIFIED", "keep one")
	a.refuseOverlap(removed, "REMOVED", isAdded, "ADDED", "to replace it, put it under MODIFIED alone")
	a.refuseOverlap(added, "ADDED", isTarget, "RENAMED TO", "to edit it, put it under MODIFIED")
	a.refuseOverlap(modified, "MODIFIED", isRenamed, "RENAMED FROM", "use its new name under MODIFIED")
	a.refuseOverlap(folded(removed), "REMOVED", lineByName(folded(from)), "RENAMED FROM", "keep one")
}

// refuseRepeats blocks each name that one kind of operation repeats, and returns the first line of every name.
func (a *applier) refuseRepeats(op string, names []mdspec.Mention) map[string]int {
	lines := lineByName(names)
	for _, at := range names {
		if first := lines[at.Name]; first != at.Line {
			a.block(finding.ConflictingOperations, at, op+" "+finding.Quote(at.Name)+" is also on line "+strconv.Itoa(first), "keep one")
		}
	}
	return lines
}

// refuseOverlap blocks each name that another kind of operation has as well.
func (a *applier) refuseOverlap(names []mdspec.Mention, op string, others map[string]int, otherOp, advice string) {
	for _, at := range names {
		if line, ok := others[at.Name]; ok {
			a.block(finding.ConflictingOperations, at, op+" "+finding.Quote(at.Name)+" is also "+otherOp+" on line "+strconv.Itoa(line), advice)
		}
	}
}

func lineByName(names []mdspec.Mention) map[string]int {
	lines := make(map[string]int, len(names))
	for _, at := range names {
		if _, seen := lines[at.Name]; !seen {
			lines[at.Name] = at.Line
		}
	}
	return lines
}

func folded(names []mdspec.Mention) []mdspec.Mention {
	all := make([]mdspec.Mention, len(names))
	for i, at := range names {
		all[i] = mdspec.Mention{Name: mdspec.FoldName(at.Name), Line: at.Line}
	}
	return all
}

// checkFiles notes what makes archive refuse the baseline or a block of the delta, before it merges.
func (a *applier) checkFiles() {
	for _, fault := range lint.Unmergeable(a.baseline) {
		a.findings = append(a.findings, inBaseline(fault))
	}
	for _, e := range slices.Concat(a.delta.Added, a.delta.Modified) {
		a.findings = append(a.findings, lint.IncompleteBlock(e)...)
	}
}
