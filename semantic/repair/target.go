package repair

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/git-specdiff/git-specdiff/internal/suggest"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// This file finds the requirement that an operation names and the baseline lacks.

// A search looks for one such requirement, and rewrites its finding.
type search struct {
	*adviser
	finding.Finding
	// operations is the whole delta, and block has a Part if the operation is MODIFIED.
	operations mdspec.Delta
	block      mdspec.Entry
}

// findTarget tries each explanation in turn, the surest first.
func (a *adviser) findTarget(f finding.Finding) finding.Finding {
	s := &search{adviser: a, Finding: f, operations: a.own.Delta(mdspec.Strict)}
	for _, e := range s.operations.Modified {
		if e.Line == f.Line {
			s.block = e
		}
	}
	for _, explains := range []func() bool{s.inRenamedCapability, s.unreadInBaseline, s.awaitsRename, s.inOtherCase, s.renamedSince, s.inOtherCapability, s.removed, s.mistyped, s.isNew} {
		if explains() {
			break
		}
	}
	return s.Finding
}

// conclude gives the finding its advice and its repair, which may be nil. It returns true, to end the search.
func (s *search) conclude(advice string, repair *finding.Repair) bool {
	if s.Finding = s.WithAdvice(advice); repair != nil {
		s.Finding = s.withRepair(s.Finding, repair)
	}
	return true
}

func (s *search) inRenamedCapability() bool {
	successor := s.successor()
	return successor != "" && s.conclude(adviceOnSuccessor(successor), s.moveDelta(successor))
}

// unreadInBaseline finds a requirement that is there, but where OpenSpec does not look or under a heading that it does not read.
func (s *search) unreadInBaseline() bool {
	list, _ := s.baseline.List(mdspec.Strict)
	for _, p := range s.baseline.OrEmpty().Outline {
		name := p.Name
		if p.LooksLikeRequirement() {
			_, name, _ = strings.Cut(name, ":")
		} else if p.Kind != mdspec.Requirement {
			continue
		}
		if mdspec.FoldName(name) != mdspec.FoldName(s.Subject) || list != nil && mdspec.Strict.Reads(p) && s.baseline.Entry(p.Name).Section == list {
			continue
		}
		s.Repair = s.layoutOf(s.baseline).repair
		return s.conclude("it is at "+s.baseline.path+":"+strconv.Itoa(p.Line)+`, but OpenSpec reads only a "### Requirement:" under "## Requirements", so mend the baseline`, nil)
	}
	return false
}

// awaitsRename leaves alone a name that the delta's own RENAMED section has, in any form, since the fault lies there.
func (s *search) awaitsRename() bool {
	for _, renames := range s.own.Chapters() {
		if renames.Op != mdspec.Rename {
			continue
		}
		for line := range mdspec.StrictLines(s.own.Text[renames.Whole.Start:renames.Whole.End]) {
			number := renames.Line + line.Number - 1
			if s.block.Part != nil && strings.HasSuffix(strings.TrimRight(line.Text, "`\" "), s.Subject) {
				return s.conclude("that name is in the rename on line "+strconv.Itoa(number)+", so mend that first", nil)
			}
		}
	}
	return false
}

func (s *search) inOtherCase() bool {
	return s.Meant != "" && mdspec.FoldName(s.Meant) == mdspec.FoldName(s.Subject) && s.conclude(s.Advice, s.useName(s.Meant))
}

// useName returns the repair that gives the operation another target, or nil if the delta has an operation on that already.
func (s *search) useName(name string) *finding.Repair {
	taken := slices.ContainsFunc(s.operations.Mentions(), func(at mdspec.Mention) bool { return at.Name == name })
	// In a replacement, the block's heading would then rename the requirement.
	replaces := slices.ContainsFunc(s.operations.Replaced(), func(r mdspec.Replacement) bool { return r.From.Line == s.Line })
	if taken || replaces {
		return nil
	}
	return newRepair("use the name "+finding.Quote(name), s.own.rename(mdspec.Mention{Name: s.Subject, Line: s.Line}, name))
}

// track returns the history of the requirement that last had the name, or nil.
func (a *adviser) track(name string) *history.Track {
	tracks := a.Tracks(a.baseline.path)
	if i := slices.IndexFunc(tracks, func(t *history.Track) bool { return slices.Contains(t.Names(), name) }); i >= 0 {
		return tracks[i]
	}
	return nil
}

func (s *search) renamedSince() bool {
	track := s.track(s.Subject)
	if track == nil || track.Removed {
		return false
	}
	// A block is checked for staleness next. A removal is not, so it follows only a requirement that still says the same.
	// For a rename, each side has chosen another name.
	_, body, _ := strings.Cut(lastVersion(track, s.Subject), "\n")
	var repair *finding.Repair
	if s.block.Part != nil || s.Rule == finding.RemovedNotFound && strings.HasSuffix(s.baseline.Entry(track.Name).Wording(), body) {
		repair = s.useName(track.Name)
	}
	return s.conclude("it is now called "+finding.Quote(track.Name), repair)
}

// lastVersion returns the last text that a requirement had under a name.
func lastVersion(track *history.Track, name string) string {
	for _, e := range track.Events {
		if e.Before.Name == name {
			return e.Before.Text
		}
	}
	return ""
}

func (s *search) removed() bool {
	track := s.track(s.Subject)
	if track == nil && (s.baseline.Spec != nil || s.LastVersion(s.baseline.path).Requirement(s.Subject) == nil) {
		return false
	}
	fact := "it has been removed"
	if track != nil && track.Events[0].Commit != nil {
		fact = track.Events[0].Commit.Short() + " removed it"
	}
	if s.block.Part == nil {
		return s.conclude(fact+", so drop this", nil)
	}
	return s.conclude(fact+", so drop the block, or put it under ADDED to bring it back", nil)
}

// mistyped repairs a name that is one slip away from a single other. A block must also have that requirement's text.
func (s *search) mistyped() bool {
	if s.Meant == "" {
		return false
	}
	isSlip := func(p *mdspec.Part) bool { return oneSlipApart(p.Name, s.Subject) }
	meant := s.baseline.Requirement(s.Meant)
	sure := meant != nil && isSlip(meant) && !slices.ContainsFunc(s.baseline.Requirements, func(p *mdspec.Part) bool { return p != meant && isSlip(p) })
	if s.block.Part == nil {
		return sure && !differInShortWord(s.Subject, s.Meant) && s.conclude(s.Advice, s.useName(s.Meant))
	}
	if sure && isVersionOf(s.block.Part, meant) {
		return s.conclude(s.Advice, s.useName(s.Meant))
	}
	return s.conclude(s.Advice+" If not, put it under ADDED; to change that name, add it to RENAMED", nil)
}

// differInShortWord reports whether two names differ in a word where one letter is as likely meant as mistyped, as in CSV and TSV.
func differInShortWord(typed, meant string) bool {
	const shortest = 5
	words := func(name string) []string {
		return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	return slices.ContainsFunc(words(meant), func(word string) bool {
		return utf8.RuneCountInString(word) < shortest && !slices.Contains(words(typed), word)
	})
}

// isVersionOf reports whether a block has enough of a requirement's text to be an edit of it, and no mere namesake.
func isVersionOf(block, requirement *mdspec.Part) bool {
	namesake := *block
	namesake.Name = requirement.Name
	return len(match.Moves([]*mdspec.Part{requirement}, []*mdspec.Part{&namesake}, true)) > 0
}

// oneSlipApart reports whether two names differ, apart from case and punctuation, by at most one letter or two that are swapped.
// Another number is no slip, and nor is another letter in a very short name.
func oneSlipApart(typed, meant string) bool {
	letters := func(name string) []rune {
		return slices.DeleteFunc([]rune(strings.ToLower(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	const fewestRight = 3
	a, b, right := suggest.Difference(letters(typed), letters(meant))
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return right >= fewestRight && (swapped || max(len(a), len(b)) <= 1) && !slices.ContainsFunc(slices.Concat(a, b), unicode.IsDigit)
}

// isNew moves a block to ADDED, unless another change has one of its name, or its capability's name looks mistyped.
func (s *search) isNew() bool {
	if s.block.Part == nil {
		return false
	}
	isNamesake := func(p *mdspec.Part) bool {
		return mdspec.FoldName(p.Name) == mdspec.FoldName(s.Subject) || oneSlipApart(p.Name, s.Subject)
	}
	for _, other := range s.OpenDeltas(s.Location) {
		if other.Change != s.Change && slices.ContainsFunc(other.Delta.Requirements, isNamesake) {
			return s.conclude("the open change "+other.Change+" has it too, so put it under ADDED in the one that is archived first", nil)
		}
	}
	if s.baseline.Spec == nil {
		var capabilities []string
		for _, path := range s.Baselines(s.Root) {
			capabilities = append(capabilities, mdspec.Locate(path).Capability)
		}
		if near := suggest.Names(s.Capability, capabilities); len(near) > 0 {
			return s.conclude("did you mean the capability "+near[0]+"? A new one takes only ADDED requirements", nil)
		}
	}
	return s.conclude(s.Advice, newRepair("move the block to ADDED", s.own.remove(s.block.WholeSpan()), s.own.declare(delta.Operations{mdspec.Add: {s.block.Whole}})))
}
