package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// A Version is a requirement as one commit has it. The zero value stands for one that is not there.
type Version struct {
	Name, Text string
	// Op is the section that it stands in, if its file is a delta.
	Op mdspec.Operation
}

// Exists reports whether the requirement is there.
func (v Version) Exists() bool { return v.Text != "" }

// newVersion copies the strings, or they would keep the whole of their file in memory.
func newVersion(p *mdspec.Part, text string) Version {
	return Version{strings.Clone(p.Name), strings.Clone(text), p.Op}
}

// An Edit is what one commit did to one requirement.
type Edit struct {
	// OldPath differs from Path if the requirement was moved, or its file was renamed.
	OldPath, Path string
	Before, After Version

	// addressOnly reports that nothing changed but the path of the file or the spelling of the name.
	addressOnly bool
	// leavesNamesake reports that the requirement was removed, and that another of its name stays.
	leavesNamesake bool
}

// name returns the name that the requirement was left with, or removed under.
func (e Edit) name() string { return cmp.Or(e.After.Name, e.Before.Name) }

// At returns where the edit left the requirement, or removed it from.
func (e Edit) At() Address { return Address{e.Path, mdspec.FoldName(e.name())} }

// EditsIn returns the edits that the comparisons of one commit show.
func EditsIn(files []*semantic.File) []Edit {
	var edits []Edit
	for _, f := range files {
		for _, d := range requirementDiffs(f) {
			if d.Op == semantic.Unchanged && f.OldPath == "" && d.Before.Name == d.After.Name {
				continue
			}
			e := Edit{OldPath: cmp.Or(d.MovedFrom, f.PathBefore()), Path: f.Path, addressOnly: d.Op == semantic.Unchanged}
			if d.Before != nil {
				e.Before = newVersion(d.Before, d.Before.Text)
			}
			if d.Op == semantic.Removed {
				e.leavesNamesake = f.After.Requirement(d.Before.Name) != nil
			} else {
				e.After = newVersion(d.After, d.After.Text)
			}
			edits = append(edits, e)
		}
	}
	return edits
}

// requirementDiffs returns the diffs of a file's requirements, dropped copies included. One that moved away is left to the file that it entered.
func requirementDiffs(f *semantic.File) []*semantic.PartDiff {
	diffs := make([]*semantic.PartDiff, 0, len(f.Changes))
	for i := range f.Changes {
		if d := &f.Changes[i]; d.IsRequirement() && d.Op != semantic.MovedAway || d.Duplicate {
			diffs = append(diffs, d)
		}
	}
	return diffs
}

// EditsBetween returns the edits that lead from one version of a file to another. It pairs requirements as a
// comparison does, but compares no words, so a new layout counts as an edit. Each text is all that archive would replace.
func EditsBetween(before, after *mdspec.Spec) []Edit {
	old, fresh := blocksOf(before), blocksOf(after)
	// A commit leaves most of a file alone, and the requirements at either end need no matching.
	for len(old) > 0 && len(fresh) > 0 && sameBlock(old[0], fresh[0]) {
		old, fresh = old[1:], fresh[1:]
	}
	for len(old) > 0 && len(fresh) > 0 && sameBlock(old[len(old)-1], fresh[len(fresh)-1]) {
		old, fresh = old[:len(old)-1], fresh[:len(fresh)-1]
	}
	matching := match.Parts(partsOf(old), partsOf(fresh), match.Options{ByContent: true})
	var edits []Edit
	for j, i := range matching.Predecessor {
		if i == match.None {
			edits = append(edits, Edit{After: VersionOf(fresh[j])})
		} else if !sameBlock(old[i], fresh[j]) {
			edits = append(edits, Edit{Before: VersionOf(old[i]), After: VersionOf(fresh[j])})
		}
	}
	for i, j := range matching.Successor {
		if j == match.None {
			edits = append(edits, Edit{Before: VersionOf(old[i]), leavesNamesake: after.Requirement(old[i].Name) != nil})
		}
	}
	return edits
}

// VersionOf returns a requirement with all the text that archive would replace.
func VersionOf(e mdspec.Entry) Version { return newVersion(e.Part, e.Wording()) }

// blocksOf returns the requirements of a baseline, or those that a delta adds or modifies.
func blocksOf(spec *mdspec.Spec) []mdspec.Entry {
	return slices.DeleteFunc(spec.Entries(mdspec.Lenient), func(e mdspec.Entry) bool { return e.Op == mdspec.Remove || e.Op == mdspec.Rename })
}

func sameBlock(a, b mdspec.Entry) bool { return a.Op == b.Op && a.Wording() == b.Wording() }

func partsOf(entries []mdspec.Entry) []*mdspec.Part {
	parts := make([]*mdspec.Part, len(entries))
	for i, e := range entries {
		parts[i] = e.Part
	}
	return parts
}
