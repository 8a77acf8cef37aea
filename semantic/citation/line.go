package citation

import (
	"iter"
	"slices"
	"strings"
)

// A scannedLine is a line with all that it refers to.
type scannedLine struct {
	Line
	// paths holds those that have no anchor of a requirement or a scenario. The others are references.
	paths      []pathReference
	references []reference
	// namedSpecs are the baselines that the line names, by a path or with a label.
	namedSpecs []string
}

// A reference is a name in a line that cites a requirement or a scenario. The rest of the file decides which candidate.
type reference struct {
	start, end int
	form       Form
	candidates []*name
	// needsContext marks a name too short to count, unless the file also names its spec or its requirement.
	needsContext bool
	inTitle      bool
}

// A lineScanner reads a line from left to right.
type lineScanner struct {
	*catalog
	scannedLine
	text       splitText
	inTestFile bool
	// title is looked for only once a name turns up, as that is slow.
	title      testTitle
	knowsTitle bool
	// previousEnd is where the last path, spec or reference ended, or 0.
	previousEnd int
	// owners are the baselines that were named last, if each name since has followed closely on the one before.
	owners []string
}

// scanLine takes a splitText only to use its memory again.
func (s *search) scanLine(line Line, inTestFile bool, text *splitText) scannedLine {
	text.reset(line.Text)
	scanner := lineScanner{catalog: s.catalog, text: *text, scannedLine: scannedLine{Line: line}, inTestFile: inTestFile}
	paths := s.pathsIn(line.Path, line.Text)
	for i, w := range text.words {
		if len(paths) > 0 && w.start >= paths[0].start {
			scanner.addPath(paths[0])
			paths = paths[1:]
		}
		if w.start >= scanner.previousEnd {
			scanner.readName(i)
		}
	}
	return scanner.scannedLine
}

func (s *lineScanner) addPath(ref pathReference) {
	s.previousEnd = ref.end
	if ref.baseline != "" {
		s.addSpecs(ref.end, ref.baseline)
	}
	label, slug, _ := strings.Cut(ref.anchor, "-")
	kind, key := s.labels[strings.ToLower(label)], keyOf(slug)
	if kind == 0 || kind == specName {
		kind, key = 0, keyOf(ref.anchor) // a heading with no label, such as "REQ-009: Tax"
	}
	candidates := filter(s.names[key], func(n *name) bool { return n.kind != specName && (kind == 0 || n.kind == kind) })
	if ref.baseline == "" || kind == 0 && len(candidates) == 0 {
		s.paths = append(s.paths, ref)
	} else {
		s.addReference(reference{start: ref.start, end: ref.end, form: ByAnchor, candidates: candidates})
	}
}

// addSpecs takes several baselines, since each project may have a spec of one name.
func (s *lineScanner) addSpecs(end int, baselines ...string) {
	s.previousEnd, s.owners, s.namedSpecs = end, baselines, append(s.namedSpecs, baselines...)
}

// readName takes the longest name that starts at a word and is cited there, if any.
func (s *lineScanner) readName(first int) {
	for _, last := range s.endsOfNames(s.text, first) {
		var ref reference
		var specs []string
		var o occurrence
		for alike := range chunkBySpelling(s.names[s.text.keyOfWords(first, last)]) {
			n := alike[0]
			o = s.occurrenceAt(first, last, n.text)
			if n.kind != specName {
				if form, needsContext := s.formOf(o, n); form != "" {
					ref = reference{o.start, o.end, form, append(ref.candidates, alike...), needsContext, o.inTitle}
				}
			} else if s.isLabelledSpec(o, n.text) {
				specs = append(specs, n.baseline)
			}
		}
		// A requirement may be named like its spec. In "Spec: cart › Cart", the first is the spec.
		if len(specs) > 0 && (ref.form == "" || len(s.namedSpecs) == 0) {
			s.addSpecs(o.end, specs...)
			return
		}
		if ref.form != "" {
			s.addReference(ref)
			return
		}
	}
}

// chunkBySpelling yields runs of names that a line cites alike, such as many scenarios called "Success". Each spec stands alone.
func chunkBySpelling(names []*name) iter.Seq[[]*name] {
	return func(yield func([]*name) bool) {
		for start, end := 0, 1; end <= len(names); end++ {
			a := names[start]
			if end < len(names) && a.kind != specName && a.kind == names[end].kind && a.text == names[end].text && a.number == names[end].number {
				continue
			}
			if !yield(names[start:end]) {
				return
			}
			start = end
		}
	}
}

func (s *lineScanner) occurrenceAt(first, last int, name string) occurrence {
	start, end := s.text.words[first].start, s.text.words[last].end
	o := newOccurrence(s.Text, start, end, name)
	if !s.knowsTitle {
		s.title, s.knowsTitle = findTestTitle(s.Line, s.inTestFile), true
	}
	o.title, o.inTitle = s.title, start >= s.title.start && end <= s.title.end
	if s.previousEnd > 0 && s.previousEnd <= o.start && o.start-s.previousEnd < nearby {
		o.sincePrevious = s.Text[s.previousEnd:o.start]
	}
	return o
}

// addReference looks for a name in what stands just before it. In "Spec: cart, Requirement: Tax › Rounding",
// Tax must be in cart, and Rounding is the scenario of Tax if that has one of this name.
func (s *lineScanner) addReference(ref reference) {
	const reach = 30 // bytes: room for a label, but not for a clause
	follows := ref.start-s.previousEnd <= reach
	if !follows {
		s.owners = nil
	}
	if s.owners != nil {
		ref.candidates = filter(ref.candidates, func(n *name) bool { return slices.Contains(s.owners, n.baseline) })
	}
	if follows && len(s.references) > 0 {
		previous := map[address]bool{}
		for _, n := range s.references[len(s.references)-1].candidates {
			previous[n.requirement] = true
		}
		ref.candidates = prefer(ref.candidates, func(n *name) bool { return n.kind == scenarioName && previous[n.requirement] })
	}
	s.references, s.previousEnd = append(s.references, ref), ref.end
}
