package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// follows reports whether something about the result is as the sides have it. has tells which versions count.
// Text that a side added must be as it is there, and older text as a side changed it, if one did.
func follows[T comparable](value [4]T, has [4]bool) bool {
	if !has[base] {
		return (!has[ours] || value[result] == value[ours]) && (!has[theirs] || value[result] == value[theirs])
	}
	if value[result] == value[base] {
		return value[ours] == value[base] && value[theirs] == value[base]
	}
	return value[result] == value[ours] || value[result] == value[theirs]
}

// valuesIn reads a value off each version of a place.
func valuesIn[T comparable](p place, read func(side, *mdspec.Part) T) (values [4]T, has [4]bool) {
	for v, part := range p {
		if has[v] = part != nil; has[v] {
			values[v] = read(side(v), part)
		}
	}
	return values, has
}

// sectionsOf returns the heading above each part: the last one of level 1 or 2, or of level 3 with no text of its own.
func sectionsOf(outline []*mdspec.Part) map[*mdspec.Part]*mdspec.Part {
	sections := make(map[*mdspec.Part]*mdspec.Part, len(outline))
	var section, group *mdspec.Part
	for _, p := range outline {
		switch {
		case p.Level <= 2:
			section, group = p, nil
		case p.Kind == mdspec.Section && p.Content() == "":
			sections[p], group = section, p
		default:
			sections[p] = cmp.Or(group, section)
		}
	}
	return sections
}

// checkSection finds a part that has come under another heading. A new part may
// follow its neighbours to a renamed heading or into "## Requirements", but not to another operation.
func (c *checker) checkSection(p place) {
	section := c.sections[result][p[result]]
	if section == nil {
		return
	}
	headings, has := valuesIn(p, func(v side, part *mdspec.Part) (name string) {
		if above := c.sections[v][part]; above != nil {
			name = above.Name
		}
		return name
	})
	if follows(headings, has) {
		return
	}
	meant := cmp.Or(headings[ours], headings[theirs])
	renamed := !slices.ContainsFunc(c.specs[result].Sections, func(s *mdspec.Part) bool { return s.Name == meant })
	if section.Kind != mdspec.RequirementList && (!renamed || p[result].Op != cmp.Or(p[:]...).Op) {
		c.fail(p, "the other side's edits would put it under another heading")
	}
}

// checkCommentAbove finds a comment that has been parted from the heading below it, or has come to stand above another.
func (c *checker) checkCommentAbove(p place) {
	comments, has := valuesIn(p, func(v side, part *mdspec.Part) string { return c.commentAbove(v, part, p[base] == nil) })
	if !has[result] || follows(comments, has) {
		return
	}
	const reason = "a comment would stand above another heading"
	c.fail(p, reason)
	for _, s := range editedSides {
		if comments[s] != "" {
			c.failAt(s, p[s].Line-1, reason)
		}
	}
}

// commentAbove returns the comment that ends above a part, even with a blank line between them. Such a one
// may as well be about the text above it, so for a new part only one that holds its requirement counts.
func (c *checker) commentAbove(v side, p *mdspec.Part, isNew bool) string {
	above := strings.TrimRight(c.specs[v].Text[:p.Span().Start], " \t\n")
	if p.Level < 3 || !strings.HasSuffix(above, "-->") {
		return ""
	}
	start := max(strings.LastIndex(above, "<!--"), 0)
	hangsOnTextAbove := !strings.HasSuffix(above[:start], "\n\n") && len(above)+1 < p.Span().Start
	switch comment := above[start:]; {
	case p.Level > 3 && strings.Contains(comment, "\n### "):
		return "-->"
	case isNew || hangsOnTextAbove || strings.Contains(comment, "\n#"):
		return ""
	default:
		return mdspec.Squeeze(comment)
	}
}
