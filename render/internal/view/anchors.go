package view

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/git-specdiff/git-specdiff/mdspec"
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
	anchor, change := a.unique(fileSlug(f.ShortName)), changeOf(f.source.Location)
	a.files[f.source], a.changes[change] = anchor, cmp.Or(a.changes[change], anchor)
	// The new version has the parts that a report on one requirement leaves out.
	names, listsUnchanged := newSiblings(f.source.After.OrEmpty().Requirements, f.source.Changes), f.Unchanged().Phrase != ""
	for i := range f.source.Changes {
		if d := &f.source.Changes[i]; f.detail != Stat && IsShown(d) || listsUnchanged && d.IsRequirement() {
			a.addPart(d, anchor, names)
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
			child, target := &d.Children[j], cmp.Or(a.parts[d], anchor)
			if f.detail == Full && IsShown(child) || f.detail == Summary && inSummary(d, child) {
				target = cmp.Or(a.parts[child], target)
			}
			a.addFindings(f, target, child.Findings...)
		}
	}
}

// addPart names a part and its children. It names the unchanged ones too, so that the number of a repeated name does not depend on which one is edited.
func (a *Anchors) addPart(d *semantic.PartDiff, parent string, names siblings) {
	a.parts[d] = a.unique(parent + "--" + names.linkName(d.Part()))
	if len(d.Children) > 0 {
		names = newSiblings(nil, d.Children)
		for i := range d.Children {
			a.addPart(&d.Children[i], a.parts[d], names)
		}
	}
}

func (a *Anchors) addFindings(f *File, anchor string, findings ...finding.Finding) {
	for _, found := range findings {
		key := findingKey{found.ID, cmp.Or(found.Path, f.Path), found.Subject, found.Line}
		a.findings[key] = cmp.Or(a.findings[key], anchor)
	}
}

func (a *Anchors) firstBlocked(f *File) string {
	for i := range f.source.Changes {
		if d := &f.source.Changes[i]; f.blockers[d] != nil {
			return a.parts[d]
		}
	}
	return ""
}

// unique numbers a name from its second use on. No slug ends in a dot and a number.
func (a *Anchors) unique(name string) string {
	a.taken[name]++
	if n := a.taken[name]; n > 1 {
		return name + "." + strconv.Itoa(n)
	}
	return name
}

// File returns the anchor of a file.
func (a *Anchors) File(f *File) string { return a.files[f.source] }

// Unchanged returns the anchor of a file's unchanged requirements, or that of the file if it lists none.
func (a *Anchors) Unchanged(f *File) string {
	if f.Unchanged().Phrase == "" {
		return a.File(f)
	}
	return a.File(f) + ".unchanged"
}

// Part returns the anchor of a part.
func (a *Anchors) Part(p *Part) string { return a.parts[p.diff] }

// Excerpts returns the anchors of some excerpts, given that of their parent. Call it once for each list.
func (a *Anchors) Excerpts(excerpts []Excerpt, parent string) []string {
	if parent == "" || len(excerpts) == 0 {
		return make([]string, len(excerpts))
	}
	anchors, parts := make([]string, len(excerpts)), make([]*mdspec.Part, len(excerpts))
	for i, e := range excerpts {
		parts[i] = e.part
	}
	names := sync.OnceValue(func() siblings { return newSiblings(parts, nil) })
	for i, e := range excerpts {
		if anchors[i] = a.parts[e.diff]; anchors[i] == "" {
			anchors[i] = a.unique(parent + "--" + names().linkName(e.part))
		}
	}
	return anchors
}

// Change returns the anchor of a change's first blocker, or else of its first delta or finding.
func (a *Anchors) Change(v Verdict) string { return a.changes[v.id] }

// A LinkedFinding is a finding and the place that it leads to.
type LinkedFinding struct {
	Finding
	// Anchor is that of the smallest shown part that has the finding.
	Anchor string
	// OwnsAnchor reports that the page does not show the finding's file, so that the finding itself stands for its part.
	OwnsAnchor bool
}

// Link gives each finding an anchor. A change that shows no delta leads to its first blocker, or else to its first finding.
func (a *Anchors) Link(findings []Finding) []LinkedFinding {
	linked, firstBlockers := make([]LinkedFinding, len(findings)), map[changeID]string{}
	for i, f := range findings {
		linked[i] = LinkedFinding{Finding: f, Anchor: cmp.Or(a.parts[f.diff], a.findings[findingKey{f.ID, f.Path, f.subject, f.Line}])}
		if linked[i].Anchor == "" {
			name := fileSlug(f.ShortPath())
			if f.subject != "" {
				name += "--" + slug(f.subject)
			}
			linked[i].Anchor, linked[i].OwnsAnchor = a.unique(name), true
		}
		if f.Blocks {
			for _, id := range f.changes() {
				firstBlockers[id] = cmp.Or(firstBlockers[id], linked[i].Anchor)
			}
		}
	}
	for _, f := range linked {
		for _, id := range f.changes() {
			a.changes[id] = cmp.Or(a.changes[id], firstBlockers[id], f.Anchor)
		}
	}
	return linked
}

// changes returns the changes that a finding is in or is related to.
func (f Finding) changes() (ids []changeID) {
	for _, at := range append([]finding.Place{{Path: f.Path}}, f.related...) {
		ids = append(ids, changeOf(mdspec.LocateWithin(at.Path)))
	}
	return ids
}
