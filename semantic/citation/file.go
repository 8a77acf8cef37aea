package citation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file turns what the lines of one file refer to into citations.

// A citingFile is one file whose references are being resolved.
type citingFile struct {
	*search
	path   string
	at     mdspec.Location
	isTest bool
	// namedSpecs and namedRequirements are what the file names in any of its lines. A spec names itself.
	namedSpecs        map[string]bool
	namedRequirements map[address]bool
}

func (s *search) citeIn(lines []Line) {
	path := lines[0].Path
	f := citingFile{
		search: s, path: path, at: mdspec.Locate(path), isTest: isTestFile(path),
		namedSpecs: map[string]bool{}, namedRequirements: map[address]bool{},
	}
	if spec := s.specs[path]; spec != nil {
		f.namedSpecs[baselineOf(path)] = true
		lines = withoutDeclarations(lines, spec)
	}
	var scanned []scannedLine
	var text splitText
	for _, line := range lines {
		if found := s.scanLine(line, f.isTest, &text); found.paths != nil || found.references != nil || found.namedSpecs != nil {
			scanned = append(scanned, found)
			f.noteSpecs(found)
		}
	}
	for _, line := range scanned {
		f.noteRequirements(line)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, line := range scanned {
		f.citeNames(line)
		if len(line.references) == 0 { // beside a name, a path only says where that name is
			f.citePaths(line)
		}
	}
}

// withoutDeclarations drops the lines of a spec that give a name and do not cite it: headings, and a delta's lists.
func withoutDeclarations(lines []Line, spec *mdspec.Spec) []Line {
	declares := map[int]bool{}
	for _, mention := range spec.Delta(mdspec.Lenient).Mentions() {
		declares[mention.Line] = true
	}
	return slices.DeleteFunc(lines, func(line Line) bool {
		return declares[line.Number] || strings.HasPrefix(strings.TrimSpace(line.Text), "#")
	})
}

// noteSpecs records the specs that a line names, itself or through the path of a change.
func (f citingFile) noteSpecs(line scannedLine) {
	for _, baseline := range line.namedSpecs {
		f.namedSpecs[baseline] = true
	}
	for _, ref := range line.paths {
		for _, delta := range f.deltasOf(ref) {
			f.namedSpecs[baselineOf(delta)] = true
		}
	}
}

// noteRequirements records the requirements that a line cites.
func (f citingFile) noteRequirements(line scannedLine) {
	for _, ref := range line.references {
		if !slices.ContainsFunc(ref.candidates, func(n *name) bool { return n.kind == requirementName }) {
			continue
		}
		// The pattern selects a title with only unwanted names just when there are many wanted ones, so that must not count.
		if n, ok := f.resolve(ref); ok && n.kind == requirementName && (n.subject != nil || !ref.inTitle) {
			f.namedRequirements[n.requirement] = true
		}
	}
}

// resolve returns the one part that a reference means. Where several have its name, that is the one whose
// spec and requirement the file names, or else the one in the nearest project. If several are left, it is none.
func (f citingFile) resolve(ref reference) (n *name, ok bool) {
	names := ref.candidates
	if ref.needsContext {
		names = filter(names, func(n *name) bool { return f.namedSpecs[n.baseline] || f.namedRequirements[n.requirement] })
	}
	names = prefer(names, func(n *name) bool { return f.namedSpecs[n.baseline] })
	names = prefer(names, func(n *name) bool { return n.kind == scenarioName && f.namedRequirements[n.requirement] })
	if !isOneRequirement(names) {
		nearest := f.rootMeant(f.path, "")
		names = filter(names, func(n *name) bool { return n.root == nearest })
	}
	if !isOneRequirement(names) {
		return nil, false
	}
	names = prefer(names, func(n *name) bool { return n.subject != nil })
	// A renamed requirement that keeps its number has it in the old name and in the new. The new one counts.
	return prefer(names, func(n *name) bool { return !n.outdated })[0], true
}

func (f citingFile) citeNames(line scannedLine) {
	for _, ref := range line.references {
		n, ok := f.resolve(ref)
		if ok && n.subject != nil && !f.isOwnText(f.wanted[n.requirement], line.Number) {
			c := f.citation(line, ref.start, ref.form)
			c.Dangling, c.name = n.outdated, n.whole
			n.subject.Citations = insert(n.subject.Citations, c)
		}
	}
}

func (f citingFile) citePaths(line scannedLine) {
	for _, ref := range line.paths {
		if ref.Change != "" && ref.Change == f.at.Change {
			continue
		}
		if deltas := f.deltasOf(ref); deltas != nil {
			f.citeChange(f.changeOf(deltas), line, ref.start)
		} else if spec := f.wantedSpecs[ref.baseline]; spec != nil && spec.Path != baselineOf(f.path) {
			spec.Citations = insert(spec.Citations, f.citation(line, ref.start, ByPath))
		}
	}
}

// citeChange lists a line once: under the one wanted requirement that a change declares, or else under the change.
func (f citingFile) citeChange(change *Change, line scannedLine, at int) {
	if !slices.ContainsFunc(change.Requirements, func(r *Requirement) bool { return !f.isOwnText(r, line.Number) }) {
		return
	}
	citations := &change.Citations
	if len(change.Requirements) == 1 {
		citations = &change.Requirements[0].Citations
	}
	*citations = insert(*citations, f.citation(line, at, ByChange))
}

func (f citingFile) citation(line scannedLine, at int, form Form) Citation {
	return Citation{Line: Line{line.Path, line.Number, excerpt(line.Text, at)}, Form: form, InTest: f.isTest || findTestTitle(line.Line, false) != testTitle{}}
}

// insert keeps citations in order, and one for each line: the first, unless a later one dangles.
func insert(all []Citation, c Citation) []Citation {
	i, found := slices.BinarySearchFunc(all, c, func(a, b Citation) int { return cmp.Or(cmp.Compare(a.Path, b.Path), a.Number-b.Number) })
	if !found {
		return slices.Insert(all, i, c)
	}
	if c.Dangling && !all[i].Dangling {
		all[i] = c
	}
	return all
}

// isOwnText reports whether a line is in a requirement, in a delta's copy of it, or in the change that edits it.
func (f citingFile) isOwnText(r *Requirement, line int) bool {
	if f.at.Change != "" && slices.Contains(r.editedBy, f.at.Change) {
		return true
	}
	outline := f.specs[f.path].OrEmpty().Outline
	next, _ := slices.BinarySearchFunc(outline, line+1, func(p *mdspec.Part, line int) int { return p.Line - line })
	return next > 0 && f.wanted[address{baselineOf(f.path), keyOf(outline[next-1].Name)}] == r
}
