// Package repair says how to mend the faults that keep a change from being archived, or a baseline from being valid.
//
// [Project.Advise] takes a finding, and returns it with better advice and, where only one reading is likely,
// with a repair. A repair mends one fault, and may uncover the next: a block that gets its right name may
// then lack a scenario. [Apply] makes the edits of some repairs.
//
// The package does no I/O: its caller reads the files and their history.
package repair

import (
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A Project is what is known around a faulty file. It is asked only for what a fault calls for.
type Project interface {
	// Read returns the spec at a path, or nil.
	Read(path string) *mdspec.Spec
	// Baselines lists the baselines of an openspec folder.
	Baselines(root string) []string
	// OpenDeltas returns the deltas that the open changes have for a capability.
	OpenDeltas(at mdspec.Location) []delta.Open
	// Tracks returns the history of each requirement that a baseline has had.
	Tracks(baseline string) []*history.Track
	// LastVersion returns what a baseline held before it was deleted, or nil if it never existed.
	LastVersion(baseline string) *mdspec.Spec
	// FirstSeen returns a delta's baseline as the first commit of that delta has it, or nil.
	FirstSeen(delta string) *mdspec.Spec
	// HasHistory reports whether the history is whole. If not, nothing tells whether a block would undo an edit.
	HasHistory() bool
}

// Advise improves the findings of a file, once every rule has added its own.
func Advise(p Project, f *semantic.File) {
	if f.Misplaced || !f.Kind.IsApplied() && !f.IsListedBaseline() {
		return
	}
	a := sync.OnceValue(func() *adviser { return newAdviser(p, f) })
	for i, found := range f.Findings {
		if remedy := remedies[found.Rule]; remedy != nil && found.Repair == nil && a().own.editable() {
			f.Findings[i] = a().afterStaleBlock(found, remedy)
		}
	}
}

// A remedy returns a finding with better advice or a repair, or else as it is.
type remedy func(*adviser, finding.Finding) finding.Finding

// remedies has the remedy of each rule. The rule stale-delta brings its own repairs.
var remedies = map[finding.Rule]remedy{
	finding.InvalidBaseline:  (*adviser).mendLayout,
	finding.UnreadByOpenSpec: (*adviser).mendLayout,
	finding.UnknownOperation: (*adviser).mendLayout,
	finding.NoOperations:     (*adviser).mendLayout,
	finding.ScenarioDropped:  (*adviser).restoreScenarios,
	finding.TargetNotFound:   (*adviser).findTarget,
	finding.NoBaseline:       (*adviser).findTarget,
	finding.RemovedNotFound:  (*adviser).findTarget,
}

// An adviser works on the findings of one file.
type adviser struct {
	Project
	*semantic.File
	// own is the file itself, which may be the baseline.
	own, baseline document
	// layouts has the repair of each one's headings, once that is known.
	layouts map[string]layout
}

func newAdviser(p Project, f *semantic.File) *adviser {
	return &adviser{p, f, open(p, f.Path), open(p, f.Baseline()), map[string]layout{}}
}

func open(p Project, path string) document { return document{path, p.Read(path)} }

// afterStaleBlock uses a remedy, unless the finding is on a stale block. That is merged first,
// which may well remove its blocker. To pad it instead would let archive undo the edit that it lacks.
func (a *adviser) afterStaleBlock(f finding.Finding, use remedy) finding.Finding {
	stale := slices.IndexFunc(a.Findings, func(x finding.Finding) bool { return x.Rule == finding.StaleDelta && x.Line == f.Line })
	if stale < 0 || f.Rule == finding.InvalidBaseline {
		return use(a, f)
	}
	if f.Repair = a.Findings[stale].Repair; f.Rule == finding.ScenarioDropped && !strings.Contains(f.Advice, "rebase") {
		return f.WithAdvice("the block is stale too, so bring it up to date first")
	}
	return f
}

// withRepair returns a finding with the repair of a block. Without history, that could let a stale block through unnoticed.
func (a *adviser) withRepair(f finding.Finding, repair *finding.Repair) finding.Finding {
	if a.HasHistory() {
		f.Repair = repair
	}
	return f
}

func newRepair(summary string, edits ...finding.Edit) *finding.Repair {
	return &finding.Repair{Steps: []string{summary}, Edits: edits}
}
