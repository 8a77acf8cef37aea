package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file words what every format for people says of files and parts.

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

func sign(op semantic.Op) string { return [...]string{" ", "+", "-", "~", "→"}[op] }

// label returns the words before a part's name, such as "Requirement".
func label(p *mdspec.Part) string {
	switch {
	case p.Label != "":
		return p.Label
	case p.Kind == mdspec.Title:
		return "Title"
	case p.Kind == mdspec.Section:
		return "Section"
	case p.Kind == mdspec.FrontMatter:
		return "Front matter"
	case p.Kind == mdspec.Preamble:
		return "Opening text"
	}
	return ""
}

// title returns a part's label and name.
func title(p *mdspec.Part) string { return label(p) + colon(label(p), p.Name) + p.Name }

// colon returns what stands between a label and a name.
func colon(label, name string) string {
	if label == "" || name == "" {
		return ""
	}
	return ": "
}

// heading returns the label and name of a change, and the old name if that has changed.
func heading(c *semantic.PartDiff) (lead, oldName, name string) {
	switch p := c.Part(); {
	case c.Op == semantic.Modified && !strings.EqualFold(c.Before.Label, p.Label):
		return "", title(c.Before), title(p)
	case c.Renamed:
		return label(p), cmp.Or(c.Before.Name, "(no name)"), p.Name
	default:
		return label(p), "", p.Name
	}
}

// changeTags returns what there is to say of a change besides its text.
func changeTags(f *semantic.File, c *semantic.PartDiff) []string {
	var tags []string
	if f.Kind.ComparesDeltas() && c.IsRequirement() {
		tags = declaredTags(c)
	}
	if c.Renamed && c.Part().Kind != mdspec.Title {
		tags = append(tags, "renamed")
	}
	if c.MovedFrom != "" {
		tags = append(tags, "moved from "+c.MovedFrom)
	}
	if c.MovedTo != "" && c.Before.Name != c.After.Name {
		tags = append(tags, "moved to "+c.MovedTo+` as "`+c.After.Name+`"`)
	} else if c.MovedTo != "" {
		tags = append(tags, "moved to "+c.MovedTo)
	}
	if c.Op == semantic.Modified && c.Before.Level != c.After.Level {
		tags = append(tags, "heading level "+strconv.Itoa(int(c.Before.Level))+" → "+strconv.Itoa(int(c.After.Level)))
	}
	if c.WasUnder != nil {
		tags = append(tags, `moved from "`+c.WasUnder.Name+`" to "`+c.NowUnder.Name+`"`)
	}
	if c.Reordered {
		tags = append(tags, "scenarios reordered")
	}
	return tags
}

func declaredTags(c *semantic.PartDiff) []string {
	switch op := c.Part().Op; {
	case c.Op == semantic.Modified && c.Before.Op != op && op != mdspec.NoOperation:
		return []string{cmp.Or(c.Before.Op.String(), "undeclared") + " → " + op.String()}
	case op == mdspec.NoOperation:
		return nil
	case c.Op == semantic.Removed:
		return []string{"no longer declared " + op.String()}
	default:
		return []string{"declared " + op.String()}
	}
}

// shown reports whether a change has anything to show.
func shown(c *semantic.PartDiff) bool { return c.Op != semantic.Unchanged || c.Reordered }

func anyShown(changes []semantic.PartDiff) bool {
	for i := range changes {
		if shown(&changes[i]) {
			return true
		}
	}
	return false
}

// fileTags returns what there is to say of a file besides its changes.
func fileTags(f *semantic.File) []string {
	tags := slices.Concat(statusTags(f), f.Notes)
	if f.OldPath != "" && f.Kind != semantic.ArchivedDelta {
		tags = append(tags, "renamed from "+showPath(f.OldPath))
	}
	if f.Reordered {
		tags = append(tags, "reordered")
	}
	if len(f.ArchivedFrom) > 0 {
		tags = append(tags, "from change "+strings.Join(f.ArchivedFrom, ", "))
	}
	if f.Kind.HasOutcome() && !f.Merge.Applies {
		tags = append(tags, "does not apply")
	}
	if len(tags) == 0 && !f.Differs() && !anyShown(f.Changes) {
		tags = append(tags, "formatting only")
	}
	return tags
}

func statusTags(f *semantic.File) []string {
	noun := "spec"
	if f.Kind.ComparesDeltas() {
		noun = "delta"
	}
	switch preview := f.Kind == semantic.DeltaPreview; {
	case f.Binary():
		return []string{"binary, " + string(f.Status)}
	case f.Kind == semantic.ArchivedDelta:
		return []string{"archived"}
	case preview && f.Status == semantic.StatusAdded:
		return []string{"creates " + f.Capability}
	case preview && !f.Differs():
		return []string{"changes nothing in " + f.Capability}
	case preview:
		return []string{"against " + f.Capability}
	case f.Status == semantic.StatusAdded:
		return []string{"new " + noun}
	case f.Status == semantic.StatusDeleted && f.After != nil:
		return []string{"emptied"}
	case f.Status == semantic.StatusDeleted:
		return []string{"deleted"}
	}
	return nil
}

// listed returns the files worth a line: all but those that were named for comparison and are the same bytes.
func listed(r *semantic.Report) []*semantic.File {
	return slices.DeleteFunc(slices.Clone(r.Files), func(f *semantic.File) bool {
		return f.Identical() && f.OldPath == "" && len(f.Notes) == 0 && !f.Kind.HasOutcome() && f.Kind != semantic.ArchivedDelta
	})
}

// A tally is one figure of a file's heading, such as "+2".
type tally struct {
	op semantic.Op
	n  int
}

func (t tally) String() string { return sign(t.op) + strconv.Itoa(t.n) }

func tallies(n semantic.Counts) []tally {
	return slices.DeleteFunc([]tally{
		{semantic.Added, n.Added}, {semantic.Modified, n.Modified}, {semantic.Removed, n.Removed}, {semantic.MovedAway, n.MovedAway},
	}, func(t tally) bool { return t.n == 0 })
}

// asides returns the rest of a file's heading.
func asides(f *semantic.File, n semantic.Counts) []string {
	var all []string
	if n.Sections > 0 && f.Status == semantic.StatusModified {
		all = append(all, plural(n.Sections, "section"))
	}
	if n.Unchanged > 0 && f.Differs() {
		all = append(all, strconv.Itoa(n.Unchanged)+" unchanged")
	}
	return append(all, fileTags(f)...)
}

// unchangedChildren words the count of a modified part's children that are not shown, or returns "".
func unchangedChildren(c *semantic.PartDiff) string {
	n := 0
	for i := range c.Children {
		if c.Children[i].Op == semantic.Unchanged {
			n++
		}
	}
	if n == 0 {
		return ""
	} else if c.IsRequirement() {
		return plural(n, "scenario") + " unchanged"
	}
	return plural(n, "subsection") + " unchanged"
}

const leftOutTag = "not merged into the spec"

// briefs returns the short forms of some findings, each once.
func briefs(findings []finding.Finding) []string {
	const most = 12
	var texts []string
	for _, f := range findings {
		if f.Brief != "" && !slices.Contains(texts, f.Brief) {
			if len(texts) == most {
				return append(texts, "and more")
			}
			texts = append(texts, f.Brief)
		}
	}
	return texts
}

// shortName names a file by its capability, after its change if it is in one.
func shortName(f *semantic.File) string {
	if f.Root != "openspec" || !strings.HasSuffix(f.Path, "/spec.md") {
		return f.Path
	} else if f.Change != "" {
		return f.Change + " › " + f.Capability
	}
	return f.Capability
}
