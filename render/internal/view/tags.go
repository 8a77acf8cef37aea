package view

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// Reasons holds what makes a part differ besides its name and its text. JSON
// gives them as fields, and the other formats as tags. A pair is zero unless its values differ.
type Reasons struct {
	// WasUnder and NowUnder name the sections of one file that the part moved between.
	WasUnder, NowUnder string
	// LevelBefore and LevelAfter are the levels of the heading.
	LevelBefore, LevelAfter int
	// LabelBefore and LabelAfter are the keywords of the heading.
	LabelBefore, LabelAfter string
	// RenamedTo is the name of a requirement in the file that it moved to, if that is a new name.
	RenamedTo string
}

// ReasonsFor returns the reasons of one part.
func ReasonsFor(d *semantic.PartDiff) Reasons {
	var r Reasons
	if d.WasUnder != nil {
		r.WasUnder, r.NowUnder = d.WasUnder.Name, d.NowUnder.Name
	}
	if d.Op == semantic.Modified && d.Before.Level != d.After.Level {
		r.LevelBefore, r.LevelAfter = int(d.Before.Level), int(d.After.Level)
	}
	if d.Op == semantic.Modified && !strings.EqualFold(d.Before.Label, d.After.Label) {
		r.LabelBefore, r.LabelAfter = d.Before.Label, d.After.Label
	}
	if d.MovedTo != "" && d.Before.Name != d.After.Name {
		r.RenamedTo = d.After.Name
	}
	return r
}

// Redeclared reports whether a requirement went from one section of a delta to another, as from ADDED to MODIFIED.
func Redeclared(f *semantic.File, d *semantic.PartDiff) bool {
	return f.Kind.ComparesDeltas() && d.Op == semantic.Modified && d.Before.Op != d.After.Op && d.After.Op != mdspec.NoOperation
}

// partTags returns what there is to say of a part besides its text.
func partTags(f *semantic.File, d *semantic.PartDiff, r Reasons) []string {
	var tags []string
	if d.Side != "" {
		tags = append(tags, "conflict: "+d.Side)
	}
	if f.Kind.ComparesDeltas() && d.IsRequirement() && d.Part().Op != mdspec.NoOperation {
		tags = append(tags, declarationTag(f, d))
	}
	if d.Renamed && d.Part().Kind != mdspec.Title {
		tags = append(tags, "renamed")
	}
	if d.Duplicate {
		tags = append(tags, "duplicate dropped, the other copy stays")
	}
	if d.MovedFrom != "" {
		tags = append(tags, "moved from "+d.MovedFrom)
	}
	if r.RenamedTo != "" {
		tags = append(tags, "moved to "+d.MovedTo+` as "`+r.RenamedTo+`"`)
	} else if d.MovedTo != "" {
		tags = append(tags, "moved to "+d.MovedTo)
	}
	if r.LevelBefore != r.LevelAfter {
		tags = append(tags, "heading level "+strconv.Itoa(r.LevelBefore)+" → "+strconv.Itoa(r.LevelAfter))
	}
	if d.WasUnder != nil {
		tags = append(tags, `moved from "`+r.WasUnder+`" to "`+r.NowUnder+`"`)
	}
	if d.Reordered {
		tags = append(tags, "scenarios reordered")
	}
	return tags
}

// declarationTag names the section of a delta that a requirement stands in.
func declarationTag(f *semantic.File, d *semantic.PartDiff) string {
	switch operation := d.Part().Op.String(); {
	case Redeclared(f, d):
		return cmp.Or(d.Before.Op.String(), "undeclared") + " → " + operation
	case d.Op == semantic.Removed:
		return "no longer declared " + operation
	default:
		return "declared " + operation
	}
}
