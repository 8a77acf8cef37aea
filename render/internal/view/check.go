package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A Check is what is shown of a check of whole projects, or of a branch.
type Check struct {
	// Total is a sentence such as "2 errors and 1 warning in 30 specs and 4 open changes; 1 cannot be archived".
	Total string
	// FirstTask says where to start. It is "" if there is nothing to do.
	FirstTask string
	// Findings is in the order in which to deal with them. Its only infos are those that fail the gate, and the urgent ones of a branch.
	Findings []Finding
	Verdicts []Verdict
	Notes    []string
	// Proposals has the reason for each change that the branch touches, and Diff the wording. Both are empty without a base.
	Proposals []Proposal
	Diff      *Report
}

// NewCheck returns the view of a check, which fails on the rules of a gate.
func NewCheck(source *semantic.Check, gate []finding.Rule) *Check {
	isGated := func(f Finding) bool { return slices.Contains(gate, f.Rule) }
	findings := slices.DeleteFunc(withoutRepeats(source.Findings, dropEchoes), func(f Finding) bool {
		return f.Severity == finding.Info && !isGated(f) && (source.Base == "" || !isUrgent(f.Rule))
	})
	faults := faultsAmong(source.Findings)
	c := &Check{
		Findings: byPriority(findings), Verdicts: newVerdicts(source.Verdicts, source.Diff.Files, faults), Notes: CheckNotes(source),
		Proposals: appendProposals(nil, source.Diff.Proposals), Diff: New(&source.Diff, Full),
	}
	if len(faults) > 0 {
		c.FirstTask = cmp.Or(repairTask(faults, source), firstTask(c.Findings[0]))
	}
	count := countFaults(faults).join(" and ")
	switch fails := slices.ContainsFunc(source.Findings, func(f finding.Finding) bool { return slices.Contains(gate, f.Rule) }); {
	case source.Base == "":
		c.Total = cmp.Or(count, "No error or warning") + " in " + Plural(source.Baselines, "spec") + " and " + Plural(len(c.Verdicts), "open change")
	case fails:
		c.Total = "This branch fails the check" + strings.TrimSuffix(", with "+count, ", with ")
	case len(source.Diff.Files)+len(findings) == 0:
		c.Total = "This branch changes no spec"
	default:
		c.Total = "This branch passes the check" + strings.TrimSuffix(", with "+count, ", with ")
	}
	if blocked := len(Blocked(c.Verdicts)); blocked > 0 && source.Base == "" {
		c.Total += "; " + strconv.Itoa(blocked) + " cannot be archived"
	}
	return c
}

// countFaults counts faults, with those that are folded into them.
func countFaults(faults []Finding) (counts severityCounts) {
	for _, f := range faults {
		counts[f.Severity] += 1 + f.folded
	}
	return counts
}

// CountOldErrors counts the errors that a branch's base has too.
func CountOldErrors(source *semantic.Check) int {
	return countFaults(faultsAmong(source.Old))[finding.Error]
}

// CheckNotes returns the notes on a check, with a line for each other change that a branch affects,
// for each of its own that an old fault blocks, and for the old errors together.
func CheckNotes(source *semantic.Check) []string {
	notes := Notes(source.Notes, source.Coverage)
	for _, f := range source.InOtherChanges {
		change := mdspec.LocateWithin(f.Path).Change
		note := "this branch makes the open change " + change + " stale, so that will need git specdiff rebase"
		if f.Blocks {
			note = "this branch blocks the open change " + change + ": " + f.Fact
		}
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	for _, v := range source.Verdicts {
		blocksIt := func(f finding.Finding) bool {
			return f.Blocks && (mdspec.LocateWithin(f.Path).Change == v.Change || slices.Contains(blockedChanges(f), v.Change))
		}
		if i := slices.IndexFunc(source.Old, blocksIt); i >= 0 {
			notes = append(notes, "an old fault blocks "+v.Change+": "+source.Old[i].Fact+" ("+place(source.Old[i].Path, source.Old[i].Line)+")")
		}
	}
	if count := (severityCounts{finding.Error: CountOldErrors(source)}).join(""); count != "" {
		notes = append(notes, "not counted: "+count+" that "+source.Base+" has too; --all lists them")
	}
	return notes
}

// byPriority sorts findings by their priority, and within that file by file.
func byPriority(findings []Finding) []Finding {
	type group struct {
		priority priority
		path     string
	}
	blocking, firstSeen := map[string]bool{}, map[group]int{}
	for _, f := range findings {
		blocking[f.Path] = blocking[f.Path] || f.blocksChanges
	}
	groupOf := func(f Finding) group { return group{priorityOf(f, blocking[f.Path]), f.Path} }
	for i, f := range slices.Backward(findings) {
		firstSeen[groupOf(f)] = i
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		x, y := groupOf(a), groupOf(b)
		return cmp.Or(cmp.Compare(x.priority, y.priority), firstSeen[x]-firstSeen[y])
	})
	return findings
}

// A priority ranks the findings of a check. The lowest comes first.
type priority uint8

const (
	resolveConflict priority = iota
	fixBlockingBaseline
	fixChange
	fixBaseline
	preventLoss
	restoreEdit
	readWarning
	readInfo
)

func priorityOf(f Finding, blocksChanges bool) priority {
	switch {
	case f.Rule == finding.ConflictMarker:
		return resolveConflict
	case f.Rule == finding.StaleDelta && mdspec.Locate(f.Path).Archived:
		return restoreEdit
	case f.Rule == finding.StaleDelta, f.Rule == finding.SectionLost:
		return preventLoss
	case f.Severity == finding.Info:
		return readInfo
	case f.Severity == finding.Warning:
		return readWarning
	case !mdspec.IsBaseline(f.Path):
		return fixChange
	case blocksChanges:
		return fixBlockingBaseline
	}
	return fixBaseline
}

// repairTask says how to repair some faults, or is "" if fix can repair none. For
// a branch it names the changes, since a bare fix would rewrite other people's too.
func repairTask(faults []Finding, source *semantic.Check) string {
	faults = slices.DeleteFunc(slices.Clone(faults), func(f Finding) bool { return f.Repair == nil })
	counts := countFaults(faults)
	if len(faults) == 0 {
		return ""
	}
	var changes []string
	for _, f := range faults {
		if change := finding.Argument(mdspec.Locate(f.Path).Change); !slices.Contains(changes, change) {
			changes = append(changes, change)
		}
	}
	task := "run git specdiff fix"
	if !slices.Contains(changes, "") && (source.Base != "" || len(changes) == 1) {
		task += " " + strings.Join(changes, " ")
	}
	if source.BaseIsAhead { // fix sees only the worktree
		task = "merge " + source.Base + " or rebase onto it, and then " + task
	}
	return "First, " + task + ": " + Plural(counts[finding.Error]+counts[finding.Warning], "finding") + " can be repaired."
}

// firstTask says what to do about the first finding of a check.
func firstTask(first Finding) string {
	return "First, " + [...]string{
		resolveConflict:     "resolve the conflict in " + first.Place(),
		fixBlockingBaseline: "fix " + first.Path + ", since no change to it can be archived until then",
		fixChange:           "fix " + first.Path + ", or drop that change if it is abandoned",
		fixBaseline:         "fix " + first.Path + ", which openspec validate fails",
		preventLoss:         "update " + first.Path + ", since archiving it would lose text of the baseline",
		restoreEdit:         "look at " + mdspec.Locate(first.Path).Baseline() + ", since an archive has undone an edit of it",
		readWarning:         "look at " + first.Place() + "; no finding stops an archive",
	}[priorityOf(first, first.blocksChanges)] + "."
}
