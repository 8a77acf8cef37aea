package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// An echo is a finding that only says again what an error on its line says.
const keepEchoes, dropEchoes = false, true

// withoutRepeats returns the findings to show. Where one mistake of layout raises several
// in a file, it keeps the first, and counts the rest in its message.
func withoutRepeats(findings []finding.Finding, dropEchoes bool) []Finding {
	type mistake struct{ rule, path, advice string }
	errorsAt := map[finding.Place][]finding.Finding{}
	for _, f := range findings {
		if at := (finding.Place{Path: f.Path, Line: f.Line}); dropEchoes && f.Severity == finding.Error {
			errorsAt[at] = append(errorsAt[at], f)
		}
	}
	kept, first := make([]Finding, 0, len(findings)), map[mistake]int{}
	for _, f := range findings {
		if isEcho(f, errorsAt[finding.Place{Path: f.Path, Line: f.Line}]) {
			continue
		}
		if m := (mistake{f.ID, f.Path, f.Advice}); f.Rule == finding.UnreadByOpenSpec || f.Rule == finding.CommentedOut {
			if i, seen := first[m]; seen {
				kept[i].folded++
				continue
			}
			first[m] = len(kept)
		}
		kept = append(kept, newFinding(f))
	}
	for _, i := range first {
		if f := &kept[i]; f.folded > 0 {
			f.Message += " (and " + strconv.Itoa(f.folded) + " more like it)"
			if f.Severity > finding.Info {
				f.Headline = f.Message
			}
		}
	}
	return kept
}

func isEcho(f finding.Finding, errorsOnItsLine []finding.Finding) bool {
	return slices.ContainsFunc(errorsOnItsLine, func(other finding.Finding) bool {
		switch f.Rule {
		case finding.InvalidBaseline:
			return other.Rule == finding.DuplicateRequirement && other.Fact == f.Fact
		case finding.NoScenario, finding.NoObligation, finding.NoRequirements, finding.UnreadByOpenSpec:
			return other.Rule == finding.InvalidBaseline || other.Rule == finding.IncompleteRequirement
		}
		return f.Severity == finding.Warning && strings.HasSuffix(f.Fact, other.Fact)
	})
}

// faultsAmong returns the warnings and errors, each mistake once.
func faultsAmong(findings []finding.Finding) []Finding {
	return slices.DeleteFunc(withoutRepeats(findings, dropEchoes), func(f Finding) bool { return f.Severity == finding.Info })
}
