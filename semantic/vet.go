package semantic

import (
	"strconv"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// vet notes the blockers that archive finds before it applies anything.
func (m *merger) vet(entries []mdspec.Entry, list *mdspec.Part) {
	var added, modified, removed, from, to []mdspec.Mention
	for _, e := range m.delta.Added {
		added = append(added, mention(e.Part))
	}
	for _, e := range m.delta.Modified {
		modified = append(modified, mention(e.Part))
	}
	for _, r := range m.delta.Removed {
		removed = append(removed, r.Mention)
	}
	for _, r := range m.delta.Renamed {
		if m.paired(r) {
			from, to = append(from, r.From), append(to, r.To)
		}
	}
	if len(m.delta.Mentions()) == 0 {
		m.block(NoOperations, mdspec.Mention{Line: 1}, `archive finds no operation here; put requirements under "## ADDED Requirements", or MODIFIED, REMOVED or RENAMED`)
	}
	isAdded, isModified := m.once("ADDED", added), m.once("MODIFIED", modified)
	m.once("REMOVED", removed)
	isRenamed, isTarget := m.once("RENAMED FROM", from), m.once("RENAMED TO", to)
	m.exclude(added, "ADDED", isModified, "MODIFIED", "keep one")
	m.exclude(removed, "REMOVED", isModified, "MODIFIED", "keep one")
	m.exclude(removed, "REMOVED", isAdded, "ADDED", "to replace it, put it under MODIFIED alone")
	m.exclude(added, "ADDED", isTarget, "RENAMED TO", "to edit it, put it under MODIFIED")
	m.exclude(modified, "MODIFIED", isRenamed, "RENAMED FROM", "use its new name under MODIFIED")
	m.exclude(folded(removed), "REMOVED", lineByName(folded(from)), "RENAMED FROM", "keep one")
	m.vetBaseline(entries, list)
}

func (m *merger) paired(r mdspec.Renaming) bool {
	if r.To.Line == 0 {
		m.block(UnpairedRename, r.From, "FROM "+quote(r.From.Name)+" has no TO; put one on the next line")
	} else if r.From.Line == 0 {
		m.block(UnpairedRename, r.To, "TO "+quote(r.To.Name)+" has no FROM; put one on the line before")
	}
	return r.From.Line != 0 && r.To.Line != 0
}

// once blocks each name that one kind of operation repeats, and returns the first line of every name.
func (m *merger) once(op string, names []mdspec.Mention) map[string]int {
	lines := lineByName(names)
	for _, at := range names {
		if first := lines[at.Name]; first != at.Line {
			m.block(ConflictingOperations, at, op+" "+quote(at.Name)+" is also on line "+strconv.Itoa(first)+"; keep one")
		}
	}
	return lines
}

// exclude blocks each name that another kind of operation has as well.
func (m *merger) exclude(names []mdspec.Mention, op string, others map[string]int, otherOp, advice string) {
	for _, at := range names {
		if line, ok := others[at.Name]; ok {
			m.block(ConflictingOperations, at, op+" "+quote(at.Name)+" is also "+otherOp+" on line "+strconv.Itoa(line)+"; "+advice)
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

// vetBaseline notes what makes archive refuse to touch the baseline at all.
// The lines of these findings are the baseline's.
func (m *merger) vetBaseline(entries []mdspec.Entry, list *mdspec.Part) {
	refuse := func(p *mdspec.Part, what string) {
		m.findings = append(m.findings, about(InvalidBaseline, mention(p), "the baseline has "+what+", so archive refuses to update it; mend the baseline first"))
	}
	for _, p := range orEmpty(m.baseline).Sections {
		if p.StrayOperation() {
			refuse(p, "the delta heading "+quote(p.Name))
		}
	}
	seen, reported := map[string]bool{}, map[*mdspec.Part]bool{}
	for _, e := range entries {
		switch outside := list == nil || e.Section != list; {
		case !e.Validated:
		case outside && !reported[e.Section] && (e.Section == nil || !e.Section.StrayOperation()):
			reported[e.Section] = true
			refuse(e.Part, quote(e.Name)+` outside "## Requirements"`)
		case !outside && seen[e.Name]:
			refuse(e.Part, quote(e.Name)+" twice")
		case !outside:
			seen[e.Name] = true
		}
	}
}
