package delta

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// An Edit is all that a delta does to one requirement.
type Edit struct {
	// From is its name in the baseline, or "" if it is added. To is its new name, or "" if it is removed.
	From, To string
	// Block is its whole new text, or "" if only its name changes.
	Block string
	// Replaces asks for an [mdspec.Replacement], which may drop and rename scenarios.
	Replaces bool
}

// Section returns the operation under which the Block goes.
func (e Edit) Section() mdspec.Operation {
	if e.From == "" || e.Replaces {
		return mdspec.Add
	}
	return mdspec.Modify
}

// Operations holds text that is yet to be written into a delta, by its section.
type Operations [mdspec.Rename + 1][]string

// Add adds the operations that make an edit.
func (o *Operations) Add(e Edit) {
	o.AddBlock(e)
	switch {
	case e.Replaces:
		o.Rename(e.From, mdspec.TemporaryName(e.To))
		o.Remove(mdspec.TemporaryName(e.To))
	case e.To == "":
		o.Remove(e.From)
	case e.From != "" && e.From != e.To:
		o.Rename(e.From, e.To)
	}
}

// AddBlock adds only the block of an edit, if it has one.
func (o *Operations) AddBlock(e Edit) {
	if e.Block != "" {
		o[e.Section()] = append(o[e.Section()], e.Block)
	}
}

// Remove adds the removal of a requirement.
func (o *Operations) Remove(name string) { o[mdspec.Remove] = append(o[mdspec.Remove], Heading(name)) }

// Rename adds a FROM and TO pair.
func (o *Operations) Rename(from, to string) {
	o[mdspec.Rename] = append(o[mdspec.Rename], "- FROM: `"+Heading(from)+"`\n- TO: `"+Heading(to)+"`")
}

// Heading returns the heading of a requirement.
func Heading(name string) string { return "### Requirement: " + name }

// Retitle gives the text of a requirement another name, unless it has that one.
func Retitle(block, name string) string {
	if mdspec.Parse(block).Requirement(name) != nil {
		return block
	}
	return retitled(block, name, "Requirement")
}

// DroppedScenarios returns the scenarios of a requirement that a new version lacks. A MODIFIED block may lack none.
func DroppedScenarios(was, is mdspec.Entry) []string { return missing(&was, is.Scenarios) }

// AppendTo returns the content of a delta, which may be nil, with the operations at the end of
// their sections. A section that it lacks goes at its end.
func (o *Operations) AppendTo(delta *mdspec.Spec) string {
	for op, texts := range o {
		if len(texts) == 0 {
			continue
		}
		editor := delta.Edit()
		end, found := sectionEnd(delta.OrEmpty(), mdspec.Operation(op))
		if !found {
			editor.Insert(end, "## "+mdspec.Operation(op).String()+" Requirements")
		}
		for _, text := range texts {
			editor.Insert(end, text)
		}
		delta = mdspec.Parse(editor.Apply())
	}
	return delta.OrEmpty().Source
}

// sectionEnd returns where the first section of an operation ends, or else where the delta does.
func sectionEnd(delta *mdspec.Spec, op mdspec.Operation) (end int, found bool) {
	for _, c := range delta.Chapters() {
		if c.Op == op && mdspec.Strict.Reads(c.Part) {
			return c.Whole.End, true
		}
	}
	return len(delta.Text), false
}

// WithoutEmptiedSections takes the new content of a delta, and leaves out each section of which only the heading is left.
func WithoutEmptiedSections(before *mdspec.Spec, content string) string {
	after := mdspec.Parse(content)
	for _, c := range after.Chapters() {
		isEmpty := func(other mdspec.Chapter) bool { return other.Op == c.Op && other.Below == "" }
		if c.Kind != mdspec.OperationList || !isEmpty(c) || slices.ContainsFunc(before.Chapters(), isEmpty) {
			continue
		}
		if above := strings.TrimRight(after.Text[:c.Whole.Start], "\n"); c.Whole.End == len(after.Text) && above != "" {
			c.Whole.Start = len(above) + 1 // the blank line above the last section goes with it
		}
		editor := after.Edit()
		editor.Remove(c.Whole)
		return WithoutEmptiedSections(before, editor.Apply())
	}
	return content
}
