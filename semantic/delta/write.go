package delta

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// Operations is the content of a delta that is yet to be written.
type Operations struct {
	// Purpose is the whole section, heading included. Archive uses it only for a new capability.
	Purpose string
	// Added and Modified hold whole requirements, and Removed names.
	Added, Modified, Removed []string
	Renamed                  []mdspec.Renaming
}

// Replace puts a whole requirement, which has the name to, in the place of the baseline's requirement from.
// Unlike a MODIFIED block, it may drop and rename scenarios. See mdspec.Replacement.
func (o *Operations) Replace(from, to, block string) {
	temporary := mdspec.TemporaryName(to)
	o.Renamed = append(o.Renamed, mdspec.Renaming{From: mdspec.Mention{Name: from}, To: mdspec.Mention{Name: temporary}})
	o.Removed = append(o.Removed, temporary)
	o.Added = append(o.Added, block)
}

// Text writes the delta. It is empty if there is no operation.
func (o Operations) Text() string {
	heading := func(name string) string { return "### Requirement: " + name }
	var removed, renamed []string
	for _, name := range o.Removed {
		removed = append(removed, heading(name))
	}
	for _, r := range o.Renamed {
		renamed = append(renamed, "- FROM: `"+heading(r.From.Name)+"`\n- TO: `"+heading(r.To.Name)+"`")
	}
	var paragraphs []string
	for op, blocks := range [...][]string{mdspec.Add: o.Added, mdspec.Modify: o.Modified, mdspec.Remove: removed, mdspec.Rename: renamed} {
		if len(blocks) > 0 {
			paragraphs = append(append(paragraphs, "## "+mdspec.Operation(op).String()+" Requirements"), blocks...)
		}
	}
	if len(paragraphs) == 0 {
		return ""
	}
	return strings.TrimLeft(o.Purpose+"\n\n"+strings.Join(paragraphs, "\n\n")+"\n", "\n")
}
