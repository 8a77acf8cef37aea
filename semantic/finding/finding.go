// Package finding defines what a report says about a spec besides its edits:
// the rules, the findings that they raise, and the repairs of those.
//
// It decides nothing about any spec.
package finding

import (
	"slices"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Finding is something that deserves a second look. It has its own copy of its rule.
type Finding struct {
	Rule
	// Fact says what was found. Advice says what to do about it, and may be empty.
	Fact, Advice string
	// Message is the fact and the advice as one sentence.
	Message string
	// Brief is the fact in a few words, for a view that shows the part as well. It may be empty.
	Brief string
	// Details are lines of evidence to show below the message.
	Details []string
	// Path is the file. It is empty until a report fills it in, unless it is another file than the one compared.
	Path string
	Line int
	// Subject is the name of the part that the finding is about, if any.
	Subject string
	// Meant is the name that was most likely meant, if the fault is that nothing is called Subject.
	Meant string
	// Related has the other places that the finding concerns, such as the deltas that a faulty baseline blocks.
	Related []Place
	// Repair removes the fault. It is nil if that takes a person.
	Repair *Repair
}

// A Place is a line of a file. Line 0 stands for the whole file.
type Place struct {
	Path string
	Line int
}

// About returns a finding on a named part, with no rule yet.
func About(part mdspec.Mention, fact, advice string) Finding {
	f := Finding{Fact: fact, Advice: advice, Message: fact, Line: part.Line, Subject: part.Name}
	if advice != "" {
		f.Message += "; " + advice
	}
	return f
}

// At returns a finding on a line, with no rule yet.
func At(line int, fact, advice string) Finding {
	return About(mdspec.Mention{Line: line}, fact, advice)
}

// About returns a finding of the rule on a named part.
func (r Rule) About(part mdspec.Mention, fact, advice string) Finding {
	f := About(part, fact, advice)
	f.Rule = r
	return f
}

// At returns a finding on a line.
func (r Rule) At(line int, fact, advice string) Finding {
	return r.About(mdspec.Mention{Line: line}, fact, advice)
}

// WithAdvice returns the finding with other advice.
func (f Finding) WithAdvice(advice string) Finding {
	f.Message = strings.TrimSuffix(f.Message, "; "+f.Advice) + "; " + advice
	f.Advice = advice
	return f
}

// Quote marks a name in a message. Whoever prints the message escapes it.
func Quote(name string) string { return `"` + name + `"` }

// Argument returns a name as one word of a command that a reader may paste into a shell.
func Argument(name string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./@+~^", r)
	}
	if strings.ContainsFunc(name, isSpecial) {
		return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
	}
	return name
}

// AnyBlocks reports whether one of the findings makes archive refuse a delta.
func AnyBlocks(findings []Finding) bool { return CountBlockers(findings) > 0 }

// CountBlockers counts the findings that make archive refuse a change.
func CountBlockers(findings []Finding) int {
	n := 0
	for _, f := range findings {
		if f.Blocks {
			n++
		}
	}
	return n
}

// An Identity is what two findings have in common if they are about the same fault.
type Identity struct {
	Rule, Path, Fact string
	Line             int
}

// Identity returns the identity of the finding.
func (f Finding) Identity() Identity { return Identity{f.ID, f.Path, f.Fact, f.Line} }

// Distinct keeps the first finding on each fault. A fault of a baseline, for one, is reported by each of its deltas too.
func Distinct(findings []Finding) []Finding {
	seen := map[Identity]bool{}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		repeats := seen[f.Identity()]
		seen[f.Identity()] = true
		return repeats
	})
}

// Subtract returns the findings that are not among the known ones.
func Subtract(found, known []Finding, oldNames map[string]string) []Finding {
	fresh, _ := Split(found, known, oldNames)
	return fresh
}

// Split tells the fresh findings from those that an older version had too. Each known
// finding cancels one with the same rule and subject, if possible one with the same fact.
// oldNames gives the earlier name of a subject that has been renamed.
func Split(found, known []Finding, oldNames map[string]string) (fresh, old []Finding) {
	type key struct{ rule, subject, fact string }
	count := map[key]int{} // with and without the fact
	for _, k := range known {
		count[key{k.ID, k.Subject, k.Fact}]++
		count[key{rule: k.ID, subject: k.Subject}]++
	}
	var reworded []Finding
	for _, f := range found {
		if exact := (key{f.ID, f.Subject, f.Fact}); count[exact] > 0 {
			count[exact]--
			count[key{rule: f.ID, subject: f.Subject}]--
			old = append(old, f)
		} else {
			reworded = append(reworded, f)
		}
	}
	for _, f := range reworded {
		loose := key{rule: f.ID, subject: f.Subject}
		if name, ok := oldNames[f.Subject]; ok && count[loose] <= 0 {
			loose.subject = name
		}
		if count[loose]--; count[loose] >= 0 {
			old = append(old, f)
		} else {
			fresh = append(fresh, f)
		}
	}
	return fresh, old
}
