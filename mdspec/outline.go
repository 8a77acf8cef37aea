package mdspec

import (
	"cmp"
	"strings"
)

// An outliner finds the headings of a text. It is a line scan, as OpenSpec's
// own reader is, so that both agree on where a requirement ends: a heading in
// a code fence is text, and one in an HTML comment still counts.
type outliner struct {
	*Spec
	dialect    Dialect
	line       int
	fence      fence
	fenceLine  int
	inComment  bool
	inConflict bool
	titled     bool
	op         Operation
	parent     Kind // of the last part that is no child
}

func (s *Spec) outline(d Dialect) {
	const bytesPerHeading = 32 // at the least, or a text of hashes would reserve too much
	s.parts = make([]Part, 0, 2+min(strings.Count(s.Text, "# "), len(s.Text)/bytesPerHeading))
	o := outliner{Spec: s, dialect: d, line: 1}
	for at := o.opening(); at < len(s.Text); o.line++ {
		line, _ := cutLine(s.Text[at:])
		if o.inComment || mayBeStructure(trimEither(line, ' ', '\t')) {
			o.read(line, at)
		}
		at += len(line) + 1
	}
	if o.fence.open() {
		s.UnclosedFence = o.fenceLine
	}
	s.link()
}

// mayBeStructure lets the scan pass over steps and prose at a glance.
func mayBeStructure(line string) bool {
	if line == "" {
		return false
	}
	switch line[0] {
	case '#', '`', '~', '<', '>', '=':
		return true
	case '-':
		return len(line) > 1 && line[1] == '-'
	}
	return false
}

// opening adds the front matter and the preamble, and returns where the scan starts.
func (o *outliner) opening() int {
	at := frontMatterLength(o.Text)
	if at > 0 {
		o.parts = append(o.parts, Part{Kind: FrontMatter, Line: 1})
		o.line += strings.Count(o.Text[:at], "\n")
	}
	o.parts = append(o.parts, Part{Kind: Preamble, Line: o.line, start: at})
	return at
}

func frontMatterLength(text string) int {
	at := 0
	for line := range strings.Lines(text) {
		rule := trimEnd(line) == "---"
		switch {
		case at == 0 && !rule, strings.HasPrefix(line, "##"):
			return 0
		case at > 0 && rule:
			return at + len(line)
		}
		at += len(line)
	}
	return 0
}

func (o *outliner) read(line string, at int) {
	text := trimEither(line, ' ', '\t')
	switch {
	case o.conflictMarker(line):
	case o.fence.open():
		if o.fence.closedBy(text) {
			o.fence = fence{}
		}
	case o.dialect.opensFence(text).open():
		o.fence, o.fenceLine = o.dialect.opensFence(text), o.line
	case Strict.opensFence(text).open():
		o.FalseFence = cmp.Or(o.FalseFence, o.line)
	case strings.HasPrefix(text, "<!--"):
		o.inComment = true
	case indentOf(line) > 3:
	case strings.HasPrefix(text, "#"):
		if p, ok := atxHeading(text); ok {
			o.add(p, at, o.line)
		}
	default:
		o.underline(text, at)
	}
	if o.inComment && strings.Contains(line, "-->") {
		o.inComment = false
	}
}

// conflictMarker records the lines that git writes around a conflict. A fence
// may hold an example of one, but an example names no real side.
func (o *outliner) conflictMarker(line string) bool {
	switch {
	case strings.HasPrefix(line, "<<<<<<< ") || line == "<<<<<<<":
		if o.fence.open() && o.fenceShowsConflict() {
			return false
		}
		o.Conflicts, o.inConflict = append(o.Conflicts, o.line), true
	case strings.HasPrefix(line, ">>>>>>> "):
		if !o.inConflict && o.fence.open() {
			return false
		}
		if !o.inConflict {
			o.Conflicts = append(o.Conflicts, o.line)
		}
		o.inConflict = false
	default:
		return o.inConflict && line == "======="
	}
	return true
}

// fenceShowsConflict reports whether the marker on this line opens the fence's
// content, as in an example, or the fence is one for diffs.
func (o *outliner) fenceShowsConflict() bool {
	return o.line == o.fenceLine+1 || o.fence.info == "diff"
}

// underline reads a setext heading: a lone line of text above "===" or "---".
// Inside a requirement OpenSpec does not see one, so there it stays text.
func (o *outliner) underline(text string, at int) {
	level := underlineLevel(text)
	last := &o.parts[len(o.parts)-1]
	if level == 0 || at == 0 || o.parent == Requirement || o.inComment {
		return
	}
	start := strings.LastIndexByte(o.Text[:at-1], '\n') + 1
	name := strings.TrimSpace(o.Text[start:at])
	first := o.line-1 == last.Line+int(last.headingLines)
	alone := first || start > last.start && strings.HasSuffix(strings.TrimRight(o.Text[:start-1], " \t"), "\n")
	if alone && name != "" && indentOf(o.Text[start:at]) == 0 && !startsBlock(name) && o.line-1 >= last.Line+int(last.headingLines) {
		o.add(Part{Name: name, Level: level, headingLines: 2}, start, o.line-1)
	}
}

func (o *outliner) add(p Part, at, line int) {
	if p.Level > 4 {
		return
	}
	p.start, p.Line, p.Commented = at, line, o.inComment
	o.classify(&p)
	if p.Level == 2 {
		o.op = p.Op
	}
	p.Op = o.op
	if !p.child() {
		o.parent = p.Kind
	}
	o.parts = append(o.parts, p)
}

func (o *outliner) classify(p *Part) {
	switch p.Level {
	case 1:
		if !o.titled {
			p.Kind, o.titled = Title, true
		}
	case 2:
		p.Kind, p.Op = sectionKind(p.Name)
	case 3:
		if p.cutLabel(requirementLabels) {
			p.Kind = Requirement
		} else if o.parent == Requirement && p.cutLabel(scenarioLabels) {
			p.Kind = Scenario
		}
	case 4:
		if p.cutLabel(scenarioLabels) || o.parent == Requirement {
			p.Kind = Scenario
		}
	}
}

func (p *Part) child() bool { return p.Level == 4 || p.Kind == Scenario }

// link gives each part its text and its children.
func (s *Spec) link() {
	end, parentEnd, children := len(s.Text), len(s.Text), 0
	for i := len(s.parts) - 1; i >= 0; i-- {
		p := &s.parts[i]
		p.Text = trimEnd(s.Text[p.start:end])
		p.Body, end = p.Content(), p.start
		p.bodyStart = p.start + len(p.Text) - len(p.Body)
		if p.child() {
			children++
			continue
		}
		p.Text, p.Children = trimEnd(s.Text[p.start:parentEnd]), s.parts[i+1:i+1+children]
		parentEnd, children = p.start, 0
	}
	if s.parts[0].Text == "" {
		s.parts = s.parts[1:]
	}
	s.inferRequirements()
	s.list()
}

func (s *Spec) list() {
	const usualChildren = 3
	room := len(s.parts)/usualChildren + usualChildren
	s.Outline, s.Requirements, s.Sections = make([]*Part, 0, room), make([]*Part, 0, room), make([]*Part, 0, usualChildren)
	for i := 0; i < len(s.parts); i += 1 + len(s.parts[i].Children) {
		switch p := &s.parts[i]; {
		case p.Kind == Requirement:
			s.Outline, s.Requirements = append(s.Outline, p), append(s.Requirements, p)
		case p.Text != "" && (p.Kind != Preamble || !onlyBaseComments(p.Text)):
			s.Outline, s.Sections = append(s.Outline, p), append(s.Sections, p)
		}
	}
}
