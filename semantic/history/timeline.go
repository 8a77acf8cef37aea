package history

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/internal/match"
)

// A Timeline holds the edits of one baseline, by requirement. It is built once
// for all the deltas of that baseline, and keeps only the text that was edited. The zero value is empty.
type Timeline struct {
	// edits lists each name's edits, oldest first. A rename is under both of its names.
	edits map[string][]requirementEdit
	steps int
}

// A requirementEdit is what one commit did to one requirement.
type requirementEdit struct {
	// step counts the commits before it.
	step   int
	commit *semantic.Commit
	// oldName and before are empty if the commit added the requirement.
	oldName, name string
	before, after string
}

// Add takes the next commit that edited the baseline, going forward in time.
func (t *Timeline) Add(commit *semantic.Commit, before, after *mdspec.Spec) {
	if t.edits == nil {
		t.edits = map[string][]requirementEdit{}
	}
	old := map[string]string{}
	for _, e := range before.Entries(mdspec.Lenient) {
		old[e.Name] = e.Wording()
	}
	oldNames := sync.OnceValue(func() map[string]string { return renames(before, after) })
	for _, e := range after.Entries(mdspec.Lenient) {
		oldName := e.Name
		if _, kept := old[oldName]; !kept {
			oldName = oldNames()[e.Name]
		}
		if old[oldName] == e.Wording() {
			continue
		}
		// The copies let go of the two files.
		edit := requirementEdit{t.steps, commit, strings.Clone(oldName), strings.Clone(e.Name), strings.Clone(old[oldName]), strings.Clone(e.Wording())}
		t.edits[edit.name] = append(t.edits[edit.name], edit)
		if oldName != "" && oldName != e.Name {
			t.edits[edit.oldName] = append(t.edits[edit.oldName], edit)
		}
	}
	t.steps++
}

// renames returns the old name of each renamed requirement by its new one.
func renames(before, after *mdspec.Spec) map[string]string {
	old, fresh := before.OrEmpty().Requirements, after.OrEmpty().Requirements
	oldNames := map[string]string{}
	for j, i := range match.Parts(old, fresh, match.Options{ByContent: true}).Predecessor {
		if i != match.None && old[i].Name != fresh[j].Name {
			oldNames[fresh[j].Name] = old[i].Name
		}
	}
	return oldNames
}

// leadingTo returns the edits that led to the requirement which now has a name, newest first, through any renames.
func (t *Timeline) leadingTo(name string) iter.Seq[requirementEdit] {
	return func(yield func(requirementEdit) bool) {
		edits := t.edits[name]
		for len(edits) > 0 {
			e := edits[len(edits)-1]
			edits = edits[:len(edits)-1]
			if e.name != name {
				continue // another requirement gave this name up
			}
			if !yield(e) {
				return
			}
			if e.oldName != name && e.oldName != "" {
				name = e.oldName
				edits = t.edits[name][:slices.IndexFunc(t.edits[name], func(earlier requirementEdit) bool { return earlier.step == e.step })]
			}
		}
	}
}

// lastName returns what a requirement is called after its renames in the steps that count.
func (t *Timeline) lastName(name string, counts func(step int) bool) string {
	for from := 0; ; {
		i := slices.IndexFunc(t.edits[name], func(e requirementEdit) bool { return e.step >= from && e.name != name && counts(e.step) })
		if i < 0 {
			return name
		}
		name, from = t.edits[name][i].name, t.edits[name][i].step+1
	}
}
