package mdspec

import "strings"

// This file is the one table of keywords: English, and those of OpenSpec's
// Chinese edition. Another language needs rows here and nothing else.

var (
	requirementLabels = []string{"Requirement", "需求"}
	scenarioLabels    = []string{"Scenario", "场景"}
)

var sectionKeywords = []struct {
	text string
	kind Kind
	op   Operation
}{
	{"Purpose", Purpose, NoOperation},
	{"目的", Purpose, NoOperation},
	{"Requirements", RequirementList, NoOperation},
	{"需求", RequirementList, NoOperation},
	{"ADDED Requirements", OperationList, Add},
	{"新增需求", OperationList, Add},
	{"MODIFIED Requirements", OperationList, Modify},
	{"修改需求", OperationList, Modify},
	{"REMOVED Requirements", OperationList, Remove},
	{"移除需求", OperationList, Remove},
	{"RENAMED Requirements", OperationList, Rename},
	{"重命名需求", OperationList, Rename},
}

type stepKeyword struct {
	text, step string
	// common marks a word that also begins ordinary sentences, and so is a
	// keyword only in capitals or in bold.
	common bool
}

var stepKeywords = []stepKeyword{
	{"WHEN", "WHEN", false},
	{"THEN", "THEN", false},
	{"AND", "AND", false},
	{"GIVEN", "GIVEN", false},
	{"BUT", "BUT", false},
	{"IF", "IF", true},
	{"OR", "OR", true},
	{"ELSE", "ELSE", true},
	{"WHILE", "WHILE", true},
	{"WHERE", "WHERE", true},
	{"假设", "GIVEN", false},
	{"假如", "GIVEN", false},
	{"给定", "GIVEN", false},
	{"当", "WHEN", false},
	{"那么", "THEN", false},
	{"则", "THEN", false},
	{"并且", "AND", false},
	{"而且", "AND", false},
	{"且", "AND", false},
	{"但是", "BUT", false},
}

// notSteps are words that merely begin with a step keyword.
var notSteps = []string{"当前", "当然", "当天", "当日", "当地", "当时"}

// Strength ranks how firmly a word obliges.
type Strength uint8

// The strengths, weakest first.
const (
	NoObligation Strength = iota
	Optional              // MAY
	Recommended           // SHOULD
	Mandatory             // SHALL, MUST
)

// A Modal is a word that states an obligation, negates one, or does both.
type Modal struct {
	Word     string
	Strength Strength
	Negative bool
}

var modals = []Modal{
	{"SHALL", Mandatory, false},
	{"MUST", Mandatory, false},
	{"SHOULD", Recommended, false},
	{"MAY", Optional, false},
	{"NOT", NoObligation, true},
	{"NEVER", NoObligation, true},
	{"ALWAYS", NoObligation, false},
	{"必须", Mandatory, false},
	{"禁止", Mandatory, true},
	{"不得", Mandatory, true},
	{"应当", Recommended, false},
	{"应该", Recommended, false},
	{"可以", Optional, false},
	{"不", NoObligation, true},
}

// LeadingModal returns the modal that text begins with, in any letter case.
// The caller decides whether a word ends there.
func LeadingModal(text string) (Modal, bool) {
	for _, m := range modals {
		if _, ok := cutPrefixFold(text, m.Word); ok {
			return m, true
		}
	}
	return Modal{}, false
}

// Obliges reports whether text has a SHALL or a MUST, in capitals as OpenSpec requires.
func Obliges(text string) bool {
	for _, m := range modals {
		if m.Strength == Mandatory && strings.Contains(text, m.Word) {
			return true
		}
	}
	return false
}
