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
	a := newAdviser(p, f)
	for i, found := range f.Findings {
		if found.Repair == nil {
			f.Findings[i] = a.advise(found)
		}
	}
}

// An adviser works on the findings of one file.
type adviser struct {
	Project
	*semantic.File
	// own is the file itself, which is a delta or the baseline.
	own, baseline document
	// layouts has the repair of each file's headings, and once it is known.
	layouts map[string]layout
}

func newAdviser(p Project, f *semantic.File) *adviser {
	return &adviser{Project: p, File: f, layouts: map[string]layout{}}
}

func (a *adviser) open(path string) document { return document{path, a.Read(path)} }

func (a *adviser) advise(f finding.Finding) finding.Finding {
	var advise func(finding.Finding) finding.Finding
	switch f.Rule {
	case finding.InvalidBaseline, finding.UnreadByOpenSpec, finding.UnknownOperation, finding.NoOperations:
		advise = a.mendLayout
	case finding.ScenarioDropped:
		advise = a.restoreScenarios
	case finding.TargetNotFound, finding.NoBaseline, finding.RemovedNotFound:
		advise = a.findTarget
	}
	if advise == nil || a.Misplaced || !a.Kind.IsApplied() && !a.IsListedBaseline() {
		return f
	}
	if a.own, a.baseline = a.open(a.Path), a.open(a.Baseline()); !a.own.editable() {
		return f
	}
	// A stale block is brought up to date first, which may well remove its blocker. To pad it would hide the edit that it undoes.
	stale := slices.IndexFunc(a.Findings, func(x finding.Finding) bool { return x.Rule == finding.StaleDelta && x.Line == f.Line })
	if stale < 0 || f.Subject != a.Findings[stale].Subject || f.Rule == finding.InvalidBaseline {
		return advise(f)
	}
	if f.Repair = a.Findings[stale].Repair; f.Rule == finding.ScenarioDropped {
		return f.WithAdvice("the baseline has changed since, so run git specdiff rebase " + a.Change)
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
	return &finding.Repair{Summary: summary, Edits: edits}
}
