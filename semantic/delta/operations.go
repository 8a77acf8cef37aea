package delta

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/internal/words"
)

// An applier applies a delta to a baseline as OpenSpec's archive does: renames,
// removals, modifications and then additions. Where archive would stop, it
// notes the blocker and does what the author most likely meant, so that one
// run finds every blocker and leaves something to show.
type applier struct {
	dialect  mdspec.Dialect
	baseline *mdspec.Spec // nil if there is none
	delta    mdspec.Delta
	replaced []mdspec.Replacement

	slots    []*slot
	byName   map[string]*slot
	byFolded map[string][]*slot

	findings []finding.Finding
	blocked  map[int]bool // lines of the delta that have a blocker
	// idleRemovals holds the removals that found nothing to remove.
	idleRemovals []mdspec.Removal
	renames      renameSearch
	// hints and searches count the calls of hint and of meantBy.
	hints, searches int
}

// A slot is a requirement's place in the new baseline.
type slot struct {
	name, text string
	// original is the baseline's requirement, or nil for an added one.
	original *mdspec.Entry
	// line is where the delta last wrote the slot, or 0.
	line    int
	removal *mdspec.Removal
	// restated keeps a second MODIFIED block of one name from hiding the first.
	restated bool
}

func applyOperations(baseline, delta *mdspec.Spec, dialect mdspec.Dialect, renames renameSearch) *applier {
	a := &applier{
		dialect: dialect, baseline: baseline, delta: delta.Delta(dialect), renames: renames,
		byName: map[string]*slot{}, byFolded: map[string][]*slot{}, blocked: map[int]bool{},
	}
	entries := baseline.Entries(dialect)
	list, _ := baseline.List(dialect)
	for i, e := range entries {
		if dialect == mdspec.Lenient || list != nil && e.Section == list {
			a.insert(&slot{text: e.Whole, original: &entries[i]}, e.Name)
		}
	}
	a.replaced = a.delta.Replaced()
	a.checkConsistency()
	for _, r := range a.delta.Renamed {
		a.rename(r)
	}
	for i := range a.delta.Removed {
		a.remove(&a.delta.Removed[i])
	}
	for _, e := range a.delta.Modified {
		a.modify(e)
	}
	for _, e := range a.delta.Added {
		a.add(e)
	}
	return a
}

// block notes a reason to refuse the delta. Only a line's first is kept, since it causes any others.
func (a *applier) block(r finding.Rule, at mdspec.Mention, fact, advice string) {
	a.refuse(r.About(at, fact, advice))
}

func (a *applier) refuse(blocker finding.Finding) {
	if !a.blocked[blocker.Line] {
		a.blocked[blocker.Line] = true
		a.findings = append(a.findings, blocker)
	}
}

func (a *applier) applied(at mdspec.Mention, what string) {
	a.findings = append(a.findings, finding.AlreadyApplied.About(at, what+", so archive will skip this", ""))
}

func (a *applier) insert(s *slot, name string) {
	a.slots = append(a.slots, s)
	a.name(s, name)
}

func (a *applier) name(s *slot, name string) {
	folded := mdspec.FoldName(name)
	s.name, a.byName[name], a.byFolded[folded] = name, s, append(a.byFolded[folded], s)
}

// near returns a requirement, other than except, whose name differs from name in case or spacing at most.
func (a *applier) near(name string, except *slot) *slot {
	folded := mdspec.FoldName(name)
	for _, s := range a.byFolded[folded] {
		if s != except && s.removal == nil && mdspec.FoldName(s.name) == folded {
			return s
		}
	}
	return nil
}

func (a *applier) rename(r mdspec.Renaming) {
	if r.From.Line == 0 || r.To.Line == 0 {
		return
	}
	source, target := a.byName[r.From.Name], a.byName[r.To.Name]
	if source == nil && target != nil && a.near(r.From.Name, target) == nil {
		a.applied(r.From, finding.Quote(r.From.Name)+" is already called "+finding.Quote(r.To.Name))
		return
	}
	if source == nil {
		source = a.notFound(mdspec.Rename, r.From)
	}
	if source == nil {
		return
	}
	if target == nil {
		target = a.near(r.To.Name, source)
	}
	if target != nil {
		a.block(finding.AlreadyExists, r.To, "RENAMED TO "+finding.Quote(r.To.Name)+": "+finding.Quote(target.name)+" already exists", "choose another name")
		return
	}
	delete(a.byName, source.name)
	a.name(source, r.To.Name)
	source.text, source.line = retitled(source.text, r.To.Name, source.original.Label), r.To.Line
}

func retitled(text, name, label string) string {
	_, body, _ := strings.Cut(text, "\n")
	if label != "" {
		name = label + ": " + name
	}
	return strings.TrimSuffix("### "+name+"\n"+body, "\n")
}

func (a *applier) remove(r *mdspec.Removal) {
	s := a.byName[r.Name]
	if s == nil && a.near(r.Name, nil) != nil {
		s = a.notFound(mdspec.Remove, r.Mention)
	}
	at, successor := r.Mention, ""
	for _, replaced := range a.replaced {
		if replaced.Removal.Line == r.Line {
			at, successor = replaced.Block.Mention(), replaced.Block.Whole
		}
	}
	if s != nil {
		s.removal = r
		a.checkLostSections(s, at, successor)
		delete(a.byName, s.name)
		return
	}
	a.idleRemovals = append(a.idleRemovals, *r)
	if !a.blocked[r.Line] && successor == "" { // the rename of a replacement has the blocker
		a.findings = append(a.findings, a.hint(finding.RemovedNotFound.About(r.Mention,
			"REMOVED "+finding.Quote(r.Name)+" is not in the baseline, so archive will remove nothing", "drop it if it is gone already")))
	}
}

func (a *applier) modify(e mdspec.Entry) {
	at := e.Mention()
	s := a.byName[e.Name]
	if s == nil && a.near(e.Name, nil) == nil {
		s = a.meantBy(e)
		if s != nil {
			a.refuse(guess(finding.TargetNotFound.About(at, "MODIFIED "+finding.Quote(e.Name)+" is not in the baseline", ""), s.name))
			e.Whole = retitled(e.Whole, s.name, s.original.Label)
		}
	}
	if s == nil {
		s = a.notFound(mdspec.Modify, at)
	}
	if s == nil || s.restated {
		a.insert(&slot{text: e.Whole, line: e.Line}, e.Name)
		return
	}
	s.restated = true
	if dropped := missing(s.original, e.Scenarios); len(dropped) > 0 {
		a.block(finding.ScenarioDropped, at, "MODIFIED "+finding.Quote(e.Name)+" lacks the baseline's "+listed("scenario", dropped),
			"a MODIFIED block must restate each under its exact name")
	} else if s.text == e.Whole && s.line == 0 && !a.blocked[e.Line] {
		a.applied(at, "MODIFIED "+finding.Quote(e.Name)+" is what the baseline says already")
	}
	a.checkLostSections(s, at, e.Whole)
	s.text, s.line = e.Whole, e.Line
}

// checkLostSections warns of each section that follows a requirement in the baseline and
// is not in the block that replaces it. To archive, such a section is part of the requirement.
func (a *applier) checkLostSections(s *slot, at mdspec.Mention, replacement string) {
	if s.original == nil {
		return
	}
	kept := sectionTitles(replacement)
	for _, title := range sectionTitles(s.original.Whole) {
		if !slices.Contains(kept, title) {
			a.findings = append(a.findings, finding.SectionLost.About(mdspec.Mention{Name: title, Line: at.Line},
				"archive will delete the section "+finding.Quote(title)+", which follows "+finding.Quote(at.Name)+" in the baseline",
				`to keep it, move it under a "##" heading there`))
		}
	}
}

// sectionTitles lists the headings in a requirement's text, below its own, that are too high to be its scenarios.
func sectionTitles(text string) []string {
	var titles []string
	for line := range mdspec.StrictLines(text) {
		if line.Number > 1 && line.Level > 0 && line.Level < 4 {
			titles = append(titles, line.Title())
		}
	}
	return titles
}

// missing returns the scenarios of a baseline's requirement that are not among names, counting repeats.
func missing(original *mdspec.Entry, names []string) []string {
	if original == nil {
		return nil
	}
	count := map[string]int{}
	for _, name := range names {
		count[name]++
	}
	return slices.DeleteFunc(slices.Clone(original.Scenarios), func(name string) bool {
		count[name]--
		return count[name] >= 0
	})
}

func listed(noun string, names []string) string {
	if len(names) > 1 {
		noun += "s"
	}
	return noun + " " + finding.Quote(strings.Join(names, `", "`))
}

func (a *applier) add(e mdspec.Entry) {
	at := e.Mention()
	s := a.byName[e.Name]
	if s != nil && s.text == e.Whole {
		if !a.blocked[e.Line] {
			a.applied(at, "ADDED "+finding.Quote(e.Name)+" is in the baseline already")
		}
		return
	}
	if s == nil {
		s = a.near(e.Name, nil)
	}
	if s != nil {
		a.refuse(alreadyExists(e, s))
	}
	if s != nil && s.line == 0 {
		s.text, s.line = e.Whole, e.Line
	} else {
		a.insert(&slot{text: e.Whole, line: e.Line}, e.Name)
	}
}

// alreadyExists is the blocker of an ADDED block whose name is taken. If the name is the very same, it shows how the texts differ.
func alreadyExists(e mdspec.Entry, taken *slot) finding.Finding {
	const advice = "put it under MODIFIED with that name, or choose another"
	subject := "ADDED " + finding.Quote(e.Name)
	switch {
	case taken.name != e.Name:
		return finding.AlreadyExists.About(e.Mention(), subject+": "+finding.Quote(taken.name)+" already exists", advice)
	case slices.Equal(strings.Fields(taken.text), strings.Fields(e.Whole)):
		return finding.AlreadyExists.About(e.Mention(), subject+" already exists, and only its line wrapping or spacing differs", "put it under MODIFIED, or take it out of the delta")
	}
	found := finding.AlreadyExists.About(e.Mention(), subject+" already exists, with other text", advice)
	found.Details = []string{"the delta has " + firstEdits(words.MarkEdits(taken.text, e.Whole))}
	return found
}

// firstEdits cuts a text with marked edits after the last edit that ends within a few lines, or else after the first.
func firstEdits(marked string) string {
	const enough = 300 // bytes
	end := 0
	for i := 2; i <= len(marked); i++ {
		if mark := marked[i-2 : i]; mark == "+}" || mark == "-]" && !strings.HasPrefix(marked[i:], "{+") {
			if i > enough && end > 0 {
				return marked[:end] + " …"
			}
			end = i
		}
	}
	return marked
}

// notFound blocks an operation whose target is missing, and returns the requirement that it plainly meant, if any.
func (a *applier) notFound(op mdspec.Operation, at mdspec.Mention) *slot {
	subject := op.String() + " " + finding.Quote(at.Name)
	near := a.near(at.Name, nil)
	switch {
	case a.baseline == nil:
		a.block(finding.NoBaseline, at, subject+": this capability has no baseline yet", "a new spec takes only ADDED requirements")
	case near != nil:
		blocker := finding.TargetNotFound.About(at, subject+" differs from "+finding.Quote(near.name)+" in case or spacing", "copy the name exactly")
		blocker.Meant = near.name
		a.refuse(blocker)
	case op == mdspec.Modify:
		a.refuse(a.hint(finding.TargetNotFound.About(at, subject+" is not in the baseline", "put it under ADDED if it is new")))
	default:
		a.refuse(a.hint(finding.TargetNotFound.About(at, subject+" is not in the baseline", "copy the name from there")))
	}
	return near
}
