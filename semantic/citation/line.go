package citation

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A scannedLine is a line with all that it refers to.
type scannedLine struct {
	Line
	// paths holds those that have no anchor of a requirement or a scenario. The others are references.
	paths      []pathReference
	references []reference
	// labelledSpecs are the baselines that the line names by a path or with a label. mentionedSpecs adds bare names.
	labelledSpecs, mentionedSpecs map[string]bool
	isTitle                       bool
}

// A lineScanner reads a line from left to right.
type lineScanner struct {
	*catalog
	scannedLine
	words     splitText
	title     title
	proseFrom int
	// previousEnd is where the last citation or spec ended, or 0. specs are the baselines that were named last, up to specEnd.
	previousEnd, specEnd int
	specs                []string
}

func (c *catalog) scanLine(line Line, inTestFile bool) scannedLine {
	s := lineScanner{catalog: c, scannedLine: scannedLine{Line: line, labelledSpecs: map[string]bool{}, mentionedSpecs: map[string]bool{}}, words: split(line.Text)}
	if !mdspec.IsMarkdown(line.Path) {
		s.title, s.proseFrom = findTitle(line.Text, inTestFile), commentStart(line.Text)
		s.isTitle = s.title != title{}
	}
	paths := c.pathsIn(line.Path, line.Text)
	for i, w := range s.words.words {
		if len(paths) > 0 && w.start >= paths[0].start {
			s.readPath(paths[0])
			paths = paths[1:]
		}
		if w.start >= s.previousEnd {
			s.readName(i)
		}
	}
	return s.scannedLine
}

func (s *lineScanner) readPath(ref pathReference) {
	s.previousEnd = ref.end
	if ref.baseline != "" {
		s.labelSpecs(ref.end, ref.baseline)
	}
	label, slug, _ := strings.Cut(ref.anchor, "-")
	kind, key := s.labels[strings.ToLower(label)], keyOf(slug)
	if kind == 0 || kind == specName {
		kind, key = 0, keyOf(ref.anchor) // a heading with no label, such as "REQ-009: Tax"
	}
	candidates := slices.DeleteFunc(slices.Clone(s.names[key]), func(n name) bool { return n.kind == specName || kind != 0 && n.kind != kind })
	if ref.baseline == "" || kind == 0 && len(candidates) == 0 {
		s.paths = append(s.paths, ref)
		return
	}
	s.references = append(s.references, reference{start: ref.start, end: ref.end, form: ByAnchor, candidates: candidates, baselines: []string{ref.baseline}})
}

func (s *lineScanner) labelSpecs(end int, baselines ...string) {
	s.previousEnd, s.specEnd, s.specs = end, end, baselines
	for _, baseline := range baselines {
		s.labelledSpecs[baseline], s.mentionedSpecs[baseline] = true, true
	}
}

// readName takes the longest name that starts at a word and is cited there, if any.
func (s *lineScanner) readName(first int) {
	for _, last := range s.endsOfNames(s.words, first) {
		var ref reference
		var specs []string
		var m match
		text := ""
		for _, n := range s.names[s.words.keyOf(first, last)] {
			if n.text != text {
				m, text = s.matchAt(first, last, n.text), n.text
			}
			if n.kind == specName {
				specs = append(specs, s.readSpec(m, n)...)
			} else if form, needsContext := s.formOf(m, n); form != "" {
				ref = reference{start: m.start, end: m.end, form: form, needsContext: needsContext, candidates: append(ref.candidates, n)}
			}
		}
		// A requirement may be named like its spec. In "Spec: cart › Cart", the first is the spec.
		if len(specs) > 0 && (ref.form == "" || len(s.specs) == 0) {
			s.labelSpecs(m.end, specs...)
			return
		}
		if ref.form != "" {
			s.addReference(ref)
			return
		}
	}
}

func (s *lineScanner) matchAt(first, last int, name string) match {
	m := newMatch(s.Text, s.words.words[first].start, s.words.words[last].end, name)
	m.title, m.inProse = s.title, m.start >= s.proseFrom
	m.inTitle = s.words.words[first].start >= s.title.start && s.words.words[last].end <= s.title.end
	if s.previousEnd > 0 && s.previousEnd <= m.start && m.start-s.previousEnd < nearby {
		m.sincePrevious = s.Text[s.previousEnd:m.start]
	}
	return m
}

// readSpec notes a capability's name, and returns its baseline if the name is labelled.
func (s *lineScanner) readSpec(m match, n name) []string {
	isName, labelled := s.namesSpec(m, n.text)
	if isName {
		s.mentionedSpecs[n.baseline] = true
	}
	if labelled {
		return []string{n.baseline}
	}
	return nil
}

// addReference binds a name to the spec that stands just before it, as in "Spec: cart, Requirement: Tax › Rounding".
func (s *lineScanner) addReference(ref reference) {
	const reach = 30 // bytes: room for a label, but not for a clause
	if len(s.specs) > 0 && ref.start-s.specEnd <= reach {
		ref.baselines, s.specEnd = s.specs, ref.end
	}
	s.references, s.previousEnd = append(s.references, ref), ref.end
}
