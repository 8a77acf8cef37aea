// Package check runs the rules. Each rule declares the inputs that it needs, each command says
// which it has, and [Run] runs every rule whose needs are met. A rule returns findings and changes nothing.
//
// On top of that, the package judges whole changes and projects, for the commands change and check.
package check

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/stale"
	"github.com/git-specdiff/git-specdiff/internal/unsynced"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A rule is one way to find one kind of finding. A kind that is found in several ways has several entries.
type rule struct {
	finding.Rule
	needs diff.Inputs
	finder
}

func warning(id string) finding.Rule { return finding.Rule{ID: id, Severity: finding.Warning} }

// rules has every rule. docs/findings.md explains each. A file's findings are listed in the order of this table.
var rules = []rule{
	{finding.RequirementRemoved, diff.Texts, byComparing},
	{finding.ScenarioRemoved, diff.Texts, byComparing},
	{finding.ObligationWeakened, diff.Texts, byComparing},
	{finding.ObligationStrengthened, diff.Texts, byComparing},
	{finding.NegationChanged, diff.Texts, byComparing},
	{finding.ValueChanged, diff.Texts, byComparing},
	{finding.RenameInferred, diff.Texts, byComparing},
	{finding.NoScenario, diff.Texts, byComparing},
	{finding.NoObligation, diff.Texts, byComparing},
	{finding.MissingStep, diff.Texts, byComparing},
	{finding.DuplicateNumber, diff.Texts, byComparing},
	{finding.DuplicateRequirement, diff.Texts, byComparing},
	{finding.UnreadByOpenSpec, diff.Texts, byComparing},
	{finding.UnknownOperation, diff.Texts, byComparing},
	{finding.CommentedOut, diff.Texts, byComparing},
	{finding.UnclosedFence, diff.Texts, byComparing},
	{finding.NotUTF8, diff.Texts, byComparing},
	{finding.ConflictMarker, diff.Texts, byComparing},
	{finding.NoRequirements, diff.Texts, byComparing},
	{finding.RequirementRemoved, diff.OldVersions, eachFile(unreadableRequirements)},

	{finding.AlreadyApplied, diff.Baselines, byComparing},
	{finding.RemovedNotFound, diff.Baselines, byComparing},
	{finding.SectionLost, diff.Baselines, byComparing},
	{finding.DependsOnChange, diff.Baselines, byComparing},
	{finding.NoOperations, diff.Baselines, byComparing},
	{finding.MisplacedDelta, diff.Baselines, byComparing},
	{finding.NoBaseline, diff.Baselines, byComparing},
	{finding.InvalidBaseline, diff.Baselines, byComparing},
	{finding.TargetNotFound, diff.Baselines, byComparing},
	{finding.AlreadyExists, diff.Baselines, byComparing},
	{finding.ScenarioDropped, diff.Baselines, byComparing},
	{finding.UnpairedRename, diff.Baselines, byComparing},
	{finding.ConflictingOperations, diff.Baselines, byComparing},
	{finding.IncompleteRequirement, diff.Baselines, byComparing},
	{finding.SpecEmptied, diff.Baselines, byComparing},

	{warning("fails-validation"), diff.OldVersions | diff.Project, eachFile(failsValidation)},
	{finding.ArchiveMismatch, diff.OldVersions | diff.Baselines | diff.History, wholeDiff(diff.ArchiveMismatches)},
	{warning("overlapping-change"), diff.Project, wholeDiff(overlappingChanges)},
	{finding.InvalidChange, diff.Project, eachChange(refusedChange)},

	{finding.InvalidBaseline, diff.OldFaults, eachFile(invalidBaseline)},
	{finding.InvalidChange, diff.NamedChanges, eachFile(unnamedDependencies)},
	{finding.InvalidChange, diff.Disk, eachChange(refusedFolder)},
	{finding.UnreadByOpenSpec, diff.Disk, eachChange(ignoredLinks)},
	{finding.InvalidBaseline, diff.Disk, eachChange(linkedBaselines)},
	{alreadyArchived, diff.Disk, eachChange(archivedCopy)},
	{finding.Rule{ID: "placeholder-purpose"}, diff.OldFaults, eachFile(placeholderPurpose)},

	{warning("capability-renamed"), diff.Disk | diff.History, wholeDiff(renamedCapabilities)},
	{warning("never-synced"), diff.History | diff.Archive, wholeArchive(unsynced.InProject)},
	{finding.StaleDelta, diff.History | diff.OldVersions, wholeDiff(stale.InArchivedDeltas)},
	{finding.StaleDelta, diff.History | diff.Project, wholeDiff(stale.InOpenDeltas)},

	{finding.DanglingCitation, diff.Citations, byComparing},
}

// AllRules lists every rule once.
func AllRules() []finding.Rule { return RulesFor(^diff.Texts) }

// RulesFor lists, once each, the rules that a command with some inputs runs.
func RulesFor(has diff.Inputs) []finding.Rule {
	var run []finding.Rule
	for _, r := range rules {
		if has.Has(r.needs) && !slices.Contains(run, r.Rule) {
			run = append(run, r.Rule)
		}
	}
	return run
}
