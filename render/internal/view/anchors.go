package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file relates findings to the parts that they are about, and names the places that a page can link to.

// A partIndex finds the top-level part that a finding on a whole file is about.
type partIndex struct {
	path   string
	byLine map[int]*semantic.PartDiff
	byName map[string]*semantic.PartDiff
}

func newPartIndex(f *semantic.File) partIndex {
	x := partIndex{f.Path, map[int]*semantic.PartDiff{}, map[string]*semantic.PartDiff{}}
	if len(f.Findings) == 0 {
		return x
	}
	for i := range f.Changes {
		d := &f.Changes[i]
		x.byName[d.Part().Name] = d
		// A removed part has the line of its neighbour, except in a preview, where it has that of its operation.
		if d.IsRequirement() && (d.Op != semantic.Removed && d.Op != semantic.MovedAway || f.Kind == semantic.DeltaPreview) {
			x.byLine[d.Line] = d
			for _, child := range d.Part().Children {
				if d.Op != semantic.Removed {
					x.byLine[child.Line] = d
				}
			}
		}
	}
	delete(x.byLine, 0)
	delete(x.byName, "")
	return x
}

// partOf returns nil for a finding that is about no part.
func (x partIndex) partOf(f finding.Finding) *semantic.PartDiff {
	if f.Subject == "" || f.Path != "" && f.Path != x.path {
		return x.byName[f.Subject]
	}
	return cmp.Or(x.byLine[f.Line], x.byName[f.Subject])
}

func blockersByPart(f *semantic.File) map[*semantic.PartDiff][]finding.Finding {
	if !finding.AnyBlocks(f.Findings) {
		return nil
	}
	index, blockers := newPartIndex(f), map[*semantic.PartDiff][]finding.Finding{}
	for _, found := range f.Findings {
		d := index.partOf(found)
		if d != nil && !IsShown(d) {
			d = nil
		}
		if found.Blocks {
			blockers[d] = append(blockers[d], found)
		}
	}
	return blockers
}

// OtherBlockers returns the blockers that none of Parts has.
func (f *File) OtherBlockers() []Finding { return NewFindings(f.blockers[nil]) }

// Anchors names the files and parts of a report, as in "accounts--reset-link--late-click". A name is made of
// the change, the capability and the headings, so it stays the same whatever else the report has.
// The methods return "" for what the report does not show.
type Anchors struct {
	taken    map[string]int
	files    map[*semantic.File]string
	parts    map[*semantic.PartDiff]string
	changes  map[changeID]string
	findings map[findingKey]string
}

type findingKey struct {
	rule, path, subject string
	line                int
}

// NewAnchors names some files and all that they show.
func NewAnchors(files []File) *Anchors {
	a := &Anchors{
		taken: map[string]int{}, files: map[*semantic.File]string{}, parts: map[*semantic.PartDiff]string{},
		changes: map[changeID]string{}, findings: map[findingKey]string{},
	}
	for i := range files {
		a.addFile(&files[i])
	}
	for _, f := range slices.Backward(files) {
		if isRefused(f.source) {
			a.changes[changeOf(f.source.Location)] = cmp.Or(a.firstBlocked(&f), a.File(&f))
		}
	}
	return a
}

func (a *Anchors) addFile(f *File) {
	words := strings.Split(f.ShortName, " › ")
	for i := range words {
		words[i] = slug(words[i])
	}
	anchor, change := a.unique(strings.Join(words, "--")), changeOf(f.source.Location)
	a.files[f.source], a.changes[change] = anchor, cmp.Or(a.changes[change], anchor)
	for part := range f.Parts() {
		a.addPart(part, anchor)
	}
	if unchanged := f.Unchanged(); unchanged.Phrase != "" {
		for i := range unchanged.diffs {
			if d := &unchanged.diffs[i]; unchanged.includes(d) {
				a.parts[d] = a.unique(anchor + "--" + slug(d.Part().Name))
			}
		}
	}
	index := newPartIndex(f.source)
	for _, found := range f.source.Findings {
		a.addFindings(f, cmp.Or(a.parts[index.partOf(found)], anchor), found)
	}
	for i := range f.source.Changes {
		d := &f.source.Changes[i]
		a.addFindings(f, cmp.Or(a.parts[d], anchor), d.Findings...)
		for j := range d.Children {
			a.addFindings(f, cmp.Or(a.parts[&d.Children[j]], a.parts[d], anchor), d.Children[j].Findings...)
		}
	}
}

func (a *Anchors) addPart(p Part, parent string) {
	a.parts[p.diff] = a.unique(parent + "--" + slug(cmp.Or(p.Name, p.Label)))
	for _, child := range p.Children {
		a.addPart(child, a.parts[p.diff])
	}
}

func (a *Anchors) addFindings(f *File, anchor string, findings ...finding.Finding) {
	for _, found := range findings {
		key := findingKey{found.ID, cmp.Or(found.Path, f.Path), found.Subject, found.Line}
		a.findings[key] = cmp.Or(a.findings[key], anchor)
	}
}

func (a *Anchors) firstBlocked(f *File) string {
	for part := range f.Parts() {
		if part.Blockers != nil {
			return a.Part(&part)
		}
	}
	return ""
}

// unique numbers a name from its second use on. No slug has a dot.
func (a *Anchors) unique(name string) string {
	a.taken[name]++
	if n := a.taken[name]; n > 1 {
		return name + "." + strconv.Itoa(n)
	}
	return name
}

// slug returns the words of a text in lower case, joined by hyphens.
func slug(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
	return cmp.Or(strings.Join(words, "-"), "unnamed")
}

// File returns the anchor of a file.
func (a *Anchors) File(f *File) string { return a.files[f.source] }

// Part returns the anchor of a part.
func (a *Anchors) Part(p *Part) string { return a.parts[p.diff] }

// Excerpt returns the anchor of an unchanged requirement.
func (a *Anchors) Excerpt(e Excerpt) string { return a.parts[e.diff] }

// Change returns the anchor of a change's first blocker, or else of its first delta.
func (a *Anchors) Change(v Verdict) string { return a.changes[v.id] }

// Finding returns the anchor of the smallest shown part that has the finding.
func (a *Anchors) Finding(f Finding) string {
	return a.findings[findingKey{f.ID, f.Path, f.subject, f.Line}]
}
