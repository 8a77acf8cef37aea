package repair

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file makes edits, and applies them. A part is inserted and removed together with the blank
// line above it, so the edits of neighbouring parts touch and do not overlap.

// A document is a file to edit. Its Spec is nil if it does not exist yet.
type document struct {
	path string
	*mdspec.Spec
}

// editable reports whether it is plain where each part of the file starts and ends.
func (d document) editable() bool {
	s := d.OrEmpty()
	return s.IsUTF8Text() && len(s.Conflicts)+s.UnclosedFence+s.FalseFence == 0 && !slices.ContainsFunc(s.Parts(), func(p mdspec.Part) bool { return p.Commented })
}

func (d document) replace(span mdspec.Span, text string) finding.Edit {
	return finding.Edit{Path: d.path, Span: span, Text: text}
}

// insert puts a part between the text above an offset and the text below it.
func (d document) insert(offset int, text string) finding.Edit {
	at := d.TextEnd(offset)
	if at == 0 {
		return d.replace(mdspec.Span{}, text+"\n\n")
	}
	return d.replace(mdspec.Span{Start: at, End: at}, "\n\n"+text)
}

func (d document) remove(span mdspec.Span) finding.Edit {
	return d.replace(mdspec.Span{Start: d.TextEnd(span.Start), End: d.TextEnd(span.End)}, "")
}

// declare appends operations to a delta, in sections of their own. Archive reads a section that
// appears twice, so each such edit is right by itself, and Apply joins the sections.
func (d document) declare(operations delta.Operations) finding.Edit {
	end := d.TextEnd(len(d.OrEmpty().Text))
	return d.replace(mdspec.Span{Start: end, End: end}, "\n\n"+strings.TrimSpace(operations.AppendTo(nil)))
}

// rename puts another name in the place of one on a line.
func (d document) rename(at mdspec.Mention, name string) finding.Edit {
	return d.replace(d.NameSpan(at), name)
}

// edited returns a spec with some edits made.
func edited(s *mdspec.Spec, edits ...finding.Edit) *mdspec.Spec {
	if len(edits) == 0 {
		return s
	}
	editor := s.Edit()
	for _, e := range edits {
		editor.Replace(e.Span, e.Text)
	}
	return mdspec.Parse(editor.Apply())
}

// Overlap reports whether two edits cannot both be made. Different insertions at one place can.
func Overlap(a, b finding.Edit) bool {
	return a == b || a.Path == b.Path && a.Span.Start < b.Span.End && b.Span.Start < a.Span.End
}

// Apply makes edits of one file, which must not overlap. In a delta, what is appended goes into the section of its
// operation, and a section that is left empty goes. It returns nil for a delta that has only a title left.
// A new file is saved as the model is.
func Apply(edits []finding.Edit, model *mdspec.Spec) *mdspec.Spec {
	d := document{edits[0].Path, edits[0].File}
	if mdspec.Locate(d.path).Change == "" {
		return edited(d.Spec, edits...)
	}
	var inPlace []finding.Edit
	var appended delta.Operations
	for _, e := range edits {
		if !strings.HasPrefix(e.Text, "\n\n## ") || e.Span.Start != d.TextEnd(len(d.OrEmpty().Text)) {
			inPlace = append(inPlace, e)
			continue
		}
		for _, s := range mdspec.Parse(e.Text).Chapters() {
			appended[s.Op] = append(appended[s.Op], s.Below)
		}
	}
	result := mdspec.Parse(delta.WithoutEmptiedSections(d.Spec, appended.AppendTo(edited(d.Spec, inPlace...))))
	switch {
	case !slices.ContainsFunc(result.Outline, hasMoreThanTitle):
		return nil
	case d.Spec == nil:
		return edited(model, d.replace(mdspec.Span{End: len(model.Text)}, strings.TrimSpace(result.Text)+"\n"))
	}
	return edited(result, d.replace(mdspec.Span{End: max(0, blankLinesAtTop(result.Text)-blankLinesAtTop(d.Text))}, ""))
}

func blankLinesAtTop(text string) int { return len(text) - len(strings.TrimLeft(text, "\n")) }

func hasMoreThanTitle(p *mdspec.Part) bool {
	return p.Kind != mdspec.Title || len(p.Blocks())+len(p.Children) > 0
}
