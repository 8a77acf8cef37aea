package semantic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Severity ranks findings.
type Severity uint8

// The severities, mildest first.
const (
	Info Severity = iota
	Warning
	Error
)

// String returns "info", "warning" or "error".
func (s Severity) String() string { return [...]string{"info", "warning", "error"}[s] }

// A Rule is a kind of finding. Its ID never changes.
type Rule struct {
	ID       string
	Severity Severity
	// Blocks marks a reason for which archive refuses a delta.
	Blocks bool
}

var rules []*Rule

func rule(id string, severity Severity) *Rule {
	rules = append(rules, &Rule{ID: id, Severity: severity})
	return rules[len(rules)-1]
}

func blocker(id string) *Rule {
	r := rule(id, Error)
	r.Blocks = true
	return r
}

// Rules lists every rule.
func Rules() []*Rule { return slices.Clone(rules) }

// The rules. docs/findings.md explains each.
var (
	RequirementRemoved     = rule("requirement-removed", Info)
	ScenarioRemoved        = rule("scenario-removed", Info)
	ObligationWeakened     = rule("obligation-weakened", Info)
	ObligationStrengthened = rule("obligation-strengthened", Info)
	NegationChanged        = rule("negation-changed", Info)
	ValueChanged           = rule("value-changed", Info)
	AlreadyApplied         = rule("already-applied", Info)

	NoScenario        = rule("no-scenario", Warning)
	NoObligation      = rule("no-obligation", Warning)
	UnreadByOpenSpec  = rule("unread-by-openspec", Warning)
	CommentedOut      = rule("commented-out", Warning)
	UnclosedFence     = rule("unclosed-fence", Warning)
	NotUTF8           = rule("not-utf8", Warning)
	RemovedNotFound   = rule("removed-not-found", Warning)
	StaleDelta        = rule("stale-delta", Warning)
	OverlappingChange = rule("overlapping-change", Warning)
	ArchiveMismatch   = rule("archive-mismatch", Warning)

	ConflictMarker       = rule("conflict-marker", Error)
	DuplicateRequirement = rule("duplicate-requirement", Error)

	NoOperations          = blocker("no-operations")
	MisplacedDelta        = blocker("misplaced-delta")
	NoBaseline            = blocker("no-baseline")
	InvalidBaseline       = blocker("invalid-baseline")
	TargetNotFound        = blocker("target-not-found")
	AlreadyExists         = blocker("already-exists")
	ScenarioDropped       = blocker("scenario-dropped")
	UnpairedRename        = blocker("unpaired-rename")
	ConflictingOperations = blocker("conflicting-operations")
)

// A Finding is something that deserves a second look.
type Finding struct {
	*Rule
	// Message stands on its own. If it says what to do, that comes last, after a semicolon.
	Message string
	// Brief says the same in a few words, for a view that shows the part as well. It may be empty.
	Brief string
	// Path is the file, which File.AllFindings fills in where it is the file's own.
	Path string
	Line int
	// Subject is the name of the part that the finding is about, if any.
	Subject string
}

// Split returns the message's fact and its advice.
func (f Finding) Split() (fact, advice string) {
	if i := strings.LastIndex(f.Message, "; "); i >= 0 && f.Rule != AlreadyApplied {
		return f.Message[:i], f.Message[i+len("; "):]
	}
	return f.Message, ""
}

// quote marks a name in a message. Escaping is for whoever prints it.
func quote(name string) string { return `"` + name + `"` }

func about(r *Rule, m mdspec.Mention, message string) Finding {
	return Finding{Rule: r, Line: m.Line, Subject: m.Name, Message: message}
}

func mention(p *mdspec.Part) mdspec.Mention { return mdspec.Mention{Name: p.Name, Line: p.Line} }

func removal(p *mdspec.Part, line int) Finding {
	r, noun := RequirementRemoved, "requirement "
	if p.Kind == mdspec.Scenario {
		r, noun = ScenarioRemoved, "scenario "
	}
	return about(r, mdspec.Mention{Name: p.Name, Line: line}, noun+quote(p.Name)+" is removed; check that nothing relies on it")
}

// A Gate picks the findings that should fail a command. The zero Gate picks none.
type Gate map[*Rule]bool

// ParseGate reads a list of rule ids and severities, parted by commas. A
// severity takes in the graver ones, and "none" stands for nothing.
func ParseGate(list string) (Gate, error) {
	gate := Gate{}
	for name := range strings.FieldsFuncSeq(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' }) {
		least := slices.IndexFunc([]Severity{Info, Warning, Error}, func(s Severity) bool { return s.String() == name })
		known := name == "none"
		for _, r := range rules {
			if r.ID == name || least >= 0 && int(r.Severity) >= least {
				gate[r], known = true, true
			}
		}
		if !known {
			return nil, fmt.Errorf("%q is no rule or severity (info, warning, error)", name)
		}
	}
	return gate, nil
}

// Caught returns the report's findings that the gate picks.
func (g Gate) Caught(r *Report) []Finding {
	if len(g) == 0 {
		return nil
	}
	return slices.DeleteFunc(r.Findings(), func(f Finding) bool { return !g[f.Rule] })
}
