package amend

import (
	"errors"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
)

// An amender collects the edits of one delta.
type amender struct {
	existing, baseline *mdspec.Spec
	operations         mdspec.Delta // those of existing
	// editor rewrites what the delta has, and added holds what it lacks.
	editor *mdspec.Editor
	added  delta.Operations
}

// addOpening copies the title and the Purpose of a new capability, above the delta's first section.
func (a *amender) addOpening(derived *mdspec.Spec) error {
	for _, kind := range []mdspec.Kind{mdspec.Title, mdspec.Purpose} {
		switch own, fresh := a.existing.Section(kind), derived.Section(kind); {
		case fresh == nil:
		case own == nil:
			first := slices.IndexFunc(a.existing.Sections, func(p *mdspec.Part) bool { return p.Kind >= mdspec.Purpose })
			a.editor.Insert(a.existing.Sections[first].Span().Start, fresh.Text)
		case !Includes(fresh.Text, "", own.Text):
			return errors.New("the change gives the new spec another title or Purpose")
		default:
			a.editor.Replace(own.Span(), fresh.Text)
		}
	}
	return nil
}

// write puts an edit in the place of what the delta declares about its requirement.
func (a *amender) write(own declaration, edit delta.Edit) {
	if block := own.block; block != nil {
		if edit.From != "" && block.Op != edit.Section() {
			a.editor.Remove(block.Span)
		} else {
			if !semantic.SameText(block.Wording(), edit.Block) {
				a.editor.Replace(block.WordingSpan(), edit.Block)
			}
			edit.Block = ""
		}
	}
	switch temporary := mdspec.TemporaryName(edit.To); {
	case own.name == "": // it is removed already
	case own.renamedTo.Line == 0:
		a.added.Add(edit)
	case own.replaces() && own.name != edit.To:
		a.editor.Replace(a.existing.NameSpan(own.renamedTo), temporary)
		a.editor.Replace(a.existing.NameSpan(own.removal), temporary)
	case edit.Replaces && !own.replaces():
		a.editor.Replace(a.existing.NameSpan(own.renamedTo), temporary)
		a.added.Remove(temporary)
		fallthrough
	default:
		a.added.AddBlock(edit)
	}
}
