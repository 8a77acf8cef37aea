package finding

// Severity ranks findings.
type Severity uint8

// The severities, mildest first.
const (
	Info Severity = iota
	Warning
	Error
)

// String returns "info", "warning" or "error".
func (s Severity) String() string { return [...]string{"info", "warning", "error"}[min(s, Error)] }

// A Rule is a kind of finding. Its ID never changes.
type Rule struct {
	ID       string
	Severity Severity
	// Blocks marks a reason for which archive refuses a delta.
	Blocks bool
}

func rule(id string, severity Severity) Rule { return Rule{ID: id, Severity: severity} }

func blocker(id string) Rule { return Rule{ID: id, Severity: Error, Blocks: true} }

// The rules that the library raises or refers to by name. The table in internal/check has every rule, with what it needs.
var (
	RequirementRemoved     = rule("requirement-removed", Info)
	ScenarioRemoved        = rule("scenario-removed", Info)
	ObligationWeakened     = rule("obligation-weakened", Info)
	ObligationStrengthened = rule("obligation-strengthened", Info)
	NegationChanged        = rule("negation-changed", Info)
	ValueChanged           = rule("value-changed", Info)
	RenameInferred         = rule("rename-inferred", Info)
	AlreadyApplied         = rule("already-applied", Info)

	NoScenario       = rule("no-scenario", Warning)
	NoObligation     = rule("no-obligation", Warning)
	NoRequirements   = rule("no-requirements", Warning)
	MissingStep      = rule("missing-step", Warning)
	DuplicateNumber  = rule("duplicate-number", Warning)
	UnreadByOpenSpec = rule("unread-by-openspec", Warning)
	CommentedOut     = rule("commented-out", Warning)
	UnclosedFence    = rule("unclosed-fence", Warning)
	NotUTF8          = rule("not-utf8", Warning)
	RemovedNotFound  = rule("removed-not-found", Warning)
	StaleDelta       = rule("stale-delta", Warning)
	DanglingCitation = rule("dangling-citation", Warning)
	SectionLost      = rule("section-lost", Warning)
	DependsOnChange  = rule("depends-on-change", Warning)
	ArchiveMismatch  = rule("archive-mismatch", Warning)

	ConflictMarker       = rule("conflict-marker", Error)
	DuplicateRequirement = rule("duplicate-requirement", Error)
	UnknownOperation     = rule("unknown-operation", Error)

	NoOperations          = blocker("no-operations")
	MisplacedDelta        = blocker("misplaced-delta")
	NoBaseline            = blocker("no-baseline")
	InvalidBaseline       = blocker("invalid-baseline")
	TargetNotFound        = blocker("target-not-found")
	AlreadyExists         = blocker("already-exists")
	ScenarioDropped       = blocker("scenario-dropped")
	UnpairedRename        = blocker("unpaired-rename")
	ConflictingOperations = blocker("conflicting-operations")
	IncompleteRequirement = blocker("incomplete-requirement")
	InvalidChange         = blocker("invalid-change")
	SpecEmptied           = blocker("spec-emptied")
)
