package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A merger applies a delta to a baseline as OpenSpec's archive does: renames,
// removals, modifications and then additions. Where archive would stop, it
// notes the blocker and does what the author most likely meant, so that one
// run finds every blocker and leaves something to show.
type merger struct {
	dialect  mdspec.Dialect
	baseline *mdspec.Spec // nil if there is none
	delta    mdspec.Delta

	slots    []*slot
	byName   map[string]*slot
	byFolded map[string][]*slot

	findings []Finding
	blocked  map[int]bool // lines of the delta that have a blocker
	// unused holds the notes of removals that removed nothing.
	unused []mdspec.Removal
	hints  int
}

// A slot is a requirement's place in the merged spec.
type slot struct {
	name, text string
	// origin is the baseline's requirement, or nil for an added one.
	origin *mdspec.Entry
	// line is where the delta last wrote the slot, or 0.
	line    int
	removal *mdspec.Removal
	// restated keeps a second MODIFIED block of one name from hiding the first.
	restated bool
}

func merge(baseline, delta *mdspec.Spec, dialect mdspec.Dialect) *merger {
	m := &merger{
		dialect: dialect, baseline: baseline, delta: delta.Delta(dialect),
		byName: map[string]*slot{}, byFolded: map[string][]*slot{}, blocked: map[int]bool{},
	}
	entries := orEmpty(baseline).Entries(dialect)
	list, _ := orEmpty(baseline).List(dialect)
	for i, e := range entries {
		if dialect == mdspec.Lenient || list != nil && e.Section == list {
			m.insert(&slot{text: e.Whole, origin: &entries[i]}, e.Name)
		}
	}
	m.vet(entries, list)
	for _, r := range m.delta.Renamed {
		m.rename(r)
	}
	for i := range m.delta.Removed {
		m.remove(&m.delta.Removed[i])
	}
	for _, e := range m.delta.Modified {
		m.modify(e)
	}
	for _, e := range m.delta.Added {
		m.add(e)
	}
	return m
}

func (m *merger) applies() bool {
	return !slices.ContainsFunc(m.findings, func(f Finding) bool { return f.Blocks })
}

// block notes a reason to refuse the delta. A line's first reason is the cause of any others.
func (m *merger) block(r *Rule, at mdspec.Mention, message string) {
	if !m.blocked[at.Line] {
		m.blocked[at.Line] = true
		m.findings = append(m.findings, about(r, at, message))
	}
}

func (m *merger) applied(at mdspec.Mention, what string) {
	m.findings = append(m.findings, about(AlreadyApplied, at, what+", so archive will skip this"))
}

func (m *merger) insert(s *slot, name string) {
	m.slots = append(m.slots, s)
	m.name(s, name)
}

func (m *merger) name(s *slot, name string) {
	folded := mdspec.FoldName(name)
	s.name, m.byName[name], m.byFolded[folded] = name, s, append(m.byFolded[folded], s)
}

// near returns a requirement, other than except, whose name differs from name in case or spacing at most.
func (m *merger) near(name string, except *slot) *slot {
	folded := mdspec.FoldName(name)
	for _, s := range m.byFolded[folded] {
		if s != except && s.removal == nil && mdspec.FoldName(s.name) == folded {
			return s
		}
	}
	return nil
}

func (m *merger) rename(r mdspec.Renaming) {
	if r.From.Line == 0 || r.To.Line == 0 {
		return
	}
	source, target := m.byName[r.From.Name], m.byName[r.To.Name]
	if source == nil && target != nil && m.near(r.From.Name, target) == nil {
		m.applied(r.From, quote(r.From.Name)+" is already called "+quote(r.To.Name))
		return
	}
	if source == nil {
		if source = m.notFound(mdspec.Rename, r.From); source == nil {
			return
		}
	}
	if target == nil {
		target = m.near(r.To.Name, source)
	}
	if target != nil {
		m.block(AlreadyExists, r.To, "RENAMED TO "+quote(r.To.Name)+": "+quote(target.name)+" already exists; choose another name")
		return
	}
	delete(m.byName, source.name)
	m.name(source, r.To.Name)
	source.text, source.line = retitled(source.text, r.To.Name, source.origin.Label), r.To.Line
}

func retitled(text, name, label string) string {
	_, body, _ := strings.Cut(text, "\n")
	return strings.TrimSuffix("### "+label+": "+name+"\n"+body, "\n")
}

func (m *merger) remove(r *mdspec.Removal) {
	s := m.byName[r.Name]
	if s == nil && m.near(r.Name, nil) != nil {
		s = m.notFound(mdspec.Remove, r.Mention)
	}
	if s != nil {
		s.removal = r
		delete(m.byName, s.name)
		return
	}
	if m.unused = append(m.unused, *r); !m.blocked[r.Line] {
		m.findings = append(m.findings, about(RemovedNotFound, r.Mention,
			"REMOVED "+quote(r.Name)+" is not in the baseline, so archive will remove nothing; "+m.hint(r.Name, "drop it if it is gone already")))
	}
}

func (m *merger) modify(e mdspec.Entry) {
	at := mention(e.Part)
	s := m.byName[e.Name]
	if s == nil {
		s = m.notFound(mdspec.Modify, at)
	}
	if s == nil || s.restated {
		m.insert(&slot{text: e.Whole, line: e.Line}, e.Name)
		return
	}
	s.restated = true
	if dropped := missing(s.origin, e.Scenarios); len(dropped) > 0 {
		m.block(ScenarioDropped, at, "MODIFIED "+quote(e.Name)+" lacks the baseline's "+listed("scenario", dropped)+
			"; archive lets no scenario be dropped or renamed, so restate each under its exact name")
	} else if s.text == e.Whole && s.line == 0 {
		m.applied(at, "MODIFIED "+quote(e.Name)+" is what the baseline says already")
	}
	s.text, s.line = e.Whole, e.Line
}

// missing returns the scenarios of a baseline's requirement that are not among names, counting repeats.
func missing(origin *mdspec.Entry, names []string) []string {
	if origin == nil {
		return nil
	}
	count := map[string]int{}
	for _, name := range names {
		count[name]++
	}
	return slices.DeleteFunc(slices.Clone(origin.Scenarios), func(name string) bool {
		count[name]--
		return count[name] >= 0
	})
}

func listed(noun string, names []string) string {
	if len(names) > 1 {
		noun += "s"
	}
	return noun + " " + quote(strings.Join(names, `", "`))
}

func (m *merger) add(e mdspec.Entry) {
	at := mention(e.Part)
	s := m.byName[e.Name]
	if s != nil && s.text == e.Whole {
		if !m.blocked[e.Line] {
			m.applied(at, "ADDED "+quote(e.Name)+" is in the baseline already")
		}
		return
	}
	if s == nil {
		s = m.near(e.Name, nil)
	}
	if s != nil {
		m.block(AlreadyExists, at, "ADDED "+quote(e.Name)+": "+quote(s.name)+" already exists; put it under MODIFIED with that name, or choose another")
	}
	if s != nil && s.line == 0 {
		s.text, s.line = e.Whole, e.Line
	} else {
		m.insert(&slot{text: e.Whole, line: e.Line}, e.Name)
	}
}

// notFound blocks an operation whose target is missing, and returns the requirement that it plainly meant, if any.
func (m *merger) notFound(op mdspec.Operation, at mdspec.Mention) *slot {
	subject := op.String() + " " + quote(at.Name)
	near := m.near(at.Name, nil)
	switch {
	case m.baseline == nil:
		m.block(NoBaseline, at, subject+": this capability has no baseline yet; a new spec takes only ADDED requirements")
	case near != nil:
		m.block(TargetNotFound, at, subject+" differs from "+quote(near.name)+" in case or spacing; copy the name exactly")
	case op == mdspec.Modify:
		m.block(TargetNotFound, at, subject+" is not in the baseline; "+m.hint(at.Name, "put it under ADDED if it is new"))
	default:
		m.block(TargetNotFound, at, subject+" is not in the baseline; "+m.hint(at.Name, "copy the name from there"))
	}
	return near
}

// hint suggests the nearest name of the baseline, or else gives the advice.
func (m *merger) hint(name, advice string) string {
	const enoughHints = 100 // each reads every name
	if m.hints++; m.hints > enoughHints {
		return advice
	}
	var names []string
	for _, s := range m.slots {
		if s.origin != nil && s.removal == nil {
			names = append(names, s.name)
		}
	}
	if nearest := Nearest(name, names); len(nearest) > 0 {
		return "did you mean " + quote(nearest[0]) + "?"
	}
	return advice
}
