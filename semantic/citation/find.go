package citation

import (
	"maps"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// IsArchived reports whether a file is in the archive of an openspec folder. Nothing there is a citation.
func IsArchived(path string) bool { return strings.Contains("/"+path, "/openspec/changes/archive/") }

// Find fills in the citations. It takes the lines that match Patterns, by file and in order; one
// line is enough for a file that IsArchived. It calls read for the specs among those files: all
// that are not archived, and those of the archive that a cited change makes it need.
func (im *Impact) Find(files [][]Line, read func(path string) (*mdspec.Spec, error)) error {
	f := &finder{
		catalog: newCatalog(im), read: read, specs: map[string]*mdspec.Spec{}, specsWanted: map[string]*Spec{},
		deltasByChange: map[changeID][]string{}, archiveByBaseline: map[string][]string{}, declared: map[string][]*Requirement{},
	}
	files = slices.DeleteFunc(slices.Clone(files), func(lines []Line) bool { return len(lines) == 0 })
	for _, lines := range files {
		err := f.addFile(lines[0].Path)
		if err != nil {
			return err
		}
	}
	for i := range im.Specs {
		f.specsWanted[im.Specs[i].Path] = &im.Specs[i]
	}
	f.addOthers(im, f.specs)
	for _, lines := range files {
		if !IsArchived(lines[0].Path) {
			f.findIn(lines)
		}
	}
	return f.err
}

// A finder holds what is known of the project.
type finder struct {
	*catalog
	read func(path string) (*mdspec.Spec, error)
	err  error
	// specs has the baselines and the open deltas, and specsWanted the baselines that are looked for, by path.
	specs       map[string]*mdspec.Spec
	specsWanted map[string]*Spec
	// These two list the paths of deltas in order, which for the archive is that of their dates.
	deltasByChange    map[changeID][]string
	archiveByBaseline map[string][]string
	// declared keeps the results of declaredBy.
	declared map[string][]*Requirement
}

type changeID struct{ root, id string }

func (f *finder) addFile(path string) (err error) {
	if !mdspec.IsSpec(path) {
		return nil
	}
	at := mdspec.Locate(path)
	if id := (changeID{at.Root, at.Change}); at.Change != "" && !at.Misplaced {
		f.deltasByChange[id] = append(f.deltasByChange[id], path)
	}
	if !IsArchived(path) {
		f.specs[path], err = f.read(path)
	} else if !at.Misplaced {
		f.archiveByBaseline[at.Baseline()] = append(f.archiveByBaseline[at.Baseline()], path)
	}
	return err
}

// A citingFile is one file whose references are being resolved.
type citingFile struct {
	*finder
	path   string
	at     mdspec.Location
	isTest bool
	// named is what the file names anywhere. A spec names itself.
	named scope
}

// A scope is what a line or a file names. It decides between parts that share a name.
type scope struct {
	baselines    map[string]bool
	requirements map[address]bool
}

func (f *finder) findIn(lines []Line) {
	path := lines[0].Path
	file := citingFile{finder: f, path: path, at: mdspec.Locate(path), isTest: isTestFile(path), named: scope{map[string]bool{}, map[address]bool{}}}
	if f.specs[path] != nil {
		file.named.baselines[baselineOf(path)] = true
		lines = withoutDeclarations(lines, f.specs[path])
	}
	scanned := make([]scannedLine, len(lines))
	for i, line := range lines {
		scanned[i] = f.scanLine(line, file.isTest)
		maps.Copy(file.named.baselines, scanned[i].labelledSpecs)
		for _, ref := range scanned[i].paths {
			for _, delta := range f.deltasOf(ref) {
				file.named.baselines[baselineOf(delta)] = true
			}
		}
	}
	for _, line := range scanned {
		maps.Copy(file.named.requirements, file.scopeOf(line).requirements)
	}
	for _, line := range scanned {
		file.citeNames(line)
		file.citePaths(line)
	}
}

// withoutDeclarations drops the lines of a spec that give a name and do not cite it: headings, and a delta's lists.
func withoutDeclarations(lines []Line, spec *mdspec.Spec) []Line {
	declares := map[int]bool{}
	for _, mention := range spec.Delta(mdspec.Lenient).Mentions() {
		declares[mention.Line] = true
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line Line) bool {
		return declares[line.Number] || strings.HasPrefix(strings.TrimSpace(line.Text), "#")
	})
}

// scopeOf returns the specs that a line mentions, and the requirements that it cites.
func (f citingFile) scopeOf(line scannedLine) scope {
	inLine := scope{baselines: line.mentionedSpecs}
	cited := map[address]bool{}
	for _, ref := range line.references {
		if n, ok := f.resolve(ref, inLine); ok && n.kind == requirementName {
			cited[n.requirement] = true
		}
	}
	inLine.requirements = cited
	return inLine
}

// resolve returns the one part that a reference means. Where several have its
// name, it goes by what the line names, then by what the file names, and then by the nearest openspec folder.
func (f citingFile) resolve(ref reference, inLine scope) (n name, ok bool) {
	names := ref.candidates
	if ref.baselines != nil {
		names = keep(names, func(n name) bool { return slices.Contains(ref.baselines, n.baseline) })
	}
	if ref.needsContext {
		names = keep(names, func(n name) bool { return f.named.baselines[n.baseline] || f.named.requirements[n.requirement] })
	}
	for _, prefers := range []func(name) bool{
		func(n name) bool { return inLine.baselines[n.baseline] },
		func(n name) bool { return n.kind == scenarioName && inLine.requirements[n.requirement] },
		func(n name) bool { return f.named.baselines[n.baseline] },
		func(n name) bool { return n.kind == scenarioName && f.named.requirements[n.requirement] },
		func(n name) bool { return mdspec.Locate(n.baseline).Root == f.rootMeant(f.path, "") },
	} {
		if isOnePart(names) {
			break
		}
		if preferred := keep(names, prefers); len(preferred) > 0 {
			names = preferred
		}
	}
	if len(names) == 0 || !isOnePart(names) {
		return n, false
	}
	// A name that is still valid does not dangle, as the number of a renamed requirement does not.
	valid := slices.IndexFunc(names, func(n name) bool { return !n.outdated })
	return names[max(valid, 0)], true
}

func keep(names []name, wanted func(name) bool) []name {
	return slices.DeleteFunc(slices.Clone(names), func(n name) bool { return !wanted(n) })
}

// isOnePart reports whether all names lead to one requirement. It and its scenario of the same name count as one.
func isOnePart(names []name) bool {
	return !slices.ContainsFunc(names, func(n name) bool { return n.requirement != names[0].requirement })
}

func (f citingFile) citeNames(line scannedLine) {
	inLine := f.scopeOf(line)
	for _, ref := range line.references {
		n, ok := f.resolve(ref, inLine)
		if ok && n.subject != nil && !f.isOwnText(f.wanted[n.requirement], line.Number) {
			c := f.citation(line, ref.start, ref.form)
			c.Dangling, c.name = n.outdated, n.whole
			n.subject.Citations = appendOnce(n.subject.Citations, c)
		}
	}
}

// citePaths counts the paths of a line, unless it goes on to name a part: the path then only says where that is.
func (f citingFile) citePaths(line scannedLine) {
	if len(line.references) > 0 {
		return
	}
	for _, ref := range line.paths {
		if ref.Change != "" && ref.Change == f.at.Change {
			continue
		}
		deltas := f.deltasOf(ref)
		for _, delta := range deltas {
			for _, r := range f.declaredBy(delta) {
				if !f.isOwnText(r, line.Number) {
					r.Citations = appendOnce(r.Citations, f.citation(line, ref.start, ByChange))
				}
			}
		}
		if spec := f.specsWanted[ref.baseline]; spec != nil && len(deltas) == 0 && spec.Path != baselineOf(f.path) {
			spec.Citations = appendOnce(spec.Citations, f.citation(line, ref.start, ByPath))
		}
	}
}

func (f citingFile) citation(line scannedLine, at int, form Form) Citation {
	return Citation{Line: Line{line.Path, line.Number, excerpt(line.Text, at)}, Form: form, InTest: f.isTest || line.isTitle}
}

// appendOnce keeps one citation for each line: the first, unless a later one dangles.
func appendOnce(all []Citation, c Citation) []Citation {
	last := len(all) - 1
	if last < 0 || all[last].Path != c.Path || all[last].Number != c.Number {
		return append(all, c)
	}
	if c.Dangling && !all[last].Dangling {
		all[last] = c
	}
	return all
}

// isOwnText reports whether a line is in a requirement, in a delta's copy of it, or in the change that edits it.
func (f citingFile) isOwnText(r *Requirement, line int) bool {
	if f.at.Change != "" && slices.Contains(r.changes, f.at.Change) {
		return true
	}
	outline := f.specs[f.path].OrEmpty().Outline
	next, _ := slices.BinarySearchFunc(outline, line+1, func(p *mdspec.Part, line int) int { return p.Line - line })
	return next > 0 && f.wanted[address{baselineOf(f.path), keyOf(outline[next-1].Name)}] == r
}
