// Package amend merges a direct edit of a baseline into the delta that a change has for it already.
//
// It works requirement by requirement, with the unedited baseline as the base, and leaves the rest of the delta's bytes alone.
package amend

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// Delta returns the content of a delta that does all that the existing one did, and makes the derived edit too.
// The error has a line for each conflict.
func Delta(existing, baseline *mdspec.Spec, derived semantic.DerivedDelta) (string, error) {
	if existing.Empty() {
		return derived.Text, nil
	} else if !existing.IsDelta() || len(existing.Conflicts) > 0 {
		return "", errors.New("it has no delta section, or has conflict markers")
	}
	a := amender{existing: existing, baseline: baseline, operations: existing.Delta(mdspec.Lenient), editor: existing.Edit()}
	conflicts := []error{a.addOpening(mdspec.Parse(derived.Text))}
	var merged []delta.Edit
	for _, edit := range derived.Edits {
		own := a.declared(edit)
		if both, err := a.combine(own, edit); err != nil {
			conflicts = append(conflicts, fmt.Errorf("%s: %w", finding.Quote(cmp.Or(edit.From, edit.To)), err))
		} else {
			a.write(own, both)
			merged = append(merged, both)
		}
	}
	if err := errors.Join(conflicts...); err != nil {
		return "", err
	}
	text := delta.WithoutEmptiedSections(existing, a.added.AppendTo(mdspec.Parse(a.editor.Apply())))
	return text, prove(delta.Apply(baseline, mdspec.Parse(text)), merged, slices.Concat(delta.Apply(baseline, existing).Blockers(), derived.Blockers))
}

// prove fails unless an applied delta has made the edits, and has no blockers but the known ones.
func prove(result delta.Result, edits []delta.Edit, known []finding.Finding) error {
	var faults []error
	for _, blocker := range finding.Subtract(result.Blockers(), known, result.OldNames) {
		faults = append(faults, errors.New("with the edit, archive would refuse it: "+blocker.Fact))
	}
	archived := result.Spec.Entries(mdspec.Lenient)
	for _, edit := range edits {
		name := cmp.Or(edit.To, edit.From)
		got := entryCalled(archived, name)
		if len(faults) == 0 && ((got == nil) != (edit.To == "") || edit.Block != "" && !semantic.SameText(got.Wording(), edit.Block)) {
			faults = append(faults, errors.New(finding.Quote(name)+": another operation of the change undoes the edit"))
		}
	}
	return errors.Join(faults...)
}

func entryCalled(entries []mdspec.Entry, name string) *mdspec.Entry {
	if i := slices.IndexFunc(entries, func(e mdspec.Entry) bool { return e.Name == name }); i >= 0 {
		return &entries[i]
	}
	return nil
}

// A declaration is what the existing delta does to one requirement.
type declaration struct {
	// name is the one that the requirement ends with, or "" if it is removed.
	name string
	// block is its new text, or nil.
	block *mdspec.Entry
	// renamedTo is the TO line that follows its name, and removal is the line that removes it under that name. Each may be zero.
	renamedTo, removal mdspec.Mention
}

func (d declaration) replaces() bool { return d.removal.Line > 0 }

// declared finds what the existing delta does to the requirement of an edit.
func (a *amender) declared(edit delta.Edit) declaration {
	for _, r := range a.operations.Replaced() {
		if r.From.Name == edit.From {
			return declaration{r.Block.Name, &r.Block, r.To, r.Removal.Mention}
		}
	}
	d := declaration{name: cmp.Or(edit.From, edit.To)}
	for _, r := range a.operations.Renamed {
		if r.From.Name == d.name && r.To.Line > 0 {
			d.name, d.renamedTo = r.To.Name, r.To
		}
	}
	if edit.From != "" && slices.ContainsFunc(a.operations.Removed, func(r mdspec.Removal) bool { return r.Name == d.name }) {
		return declaration{}
	}
	d.block = entryCalled(slices.Concat(a.operations.Modified, a.operations.Added), d.name)
	return d
}

// combine returns the one edit that does both what the delta declares and what the new edit does.
func (a *amender) combine(own declaration, edit delta.Edit) (delta.Edit, error) {
	switch {
	case edit.From == "":
		if own.block != nil && !Includes(edit.Block, "", own.block.Wording()) {
			return edit, errors.New("the change has it too, with words that the edit lacks")
		}
		return edit, nil
	case own.name == "" && edit.To != "":
		return edit, errors.New("the change removes it")
	case own.name == "", own.name == edit.From && own.block == nil:
		return edit, nil
	case edit.To == "":
		return edit, errors.New("the edit removes it, but the change modifies or renames it")
	case edit.To == edit.From:
		edit.To = own.name
	case own.name != edit.From && own.name != edit.To:
		return edit, errors.New("the change renames it to " + finding.Quote(own.name) + ", and the edit to " + finding.Quote(edit.To))
	}
	var err error
	if own.block != nil {
		edit.Block, err = a.mergeBlocks(own, edit)
	} else if edit.Block != "" {
		edit.Block = delta.Retitle(edit.Block, edit.To)
	}
	edit.Replaces = edit.Replaces || own.replaces()
	return edit, err
}

// mergeBlocks merges the text that an edit gives a requirement with the delta's block for it.
func (a *amender) mergeBlocks(own declaration, edit delta.Edit) (string, error) {
	base := entryCalled(a.baseline.Entries(mdspec.Strict), edit.From)
	if own.block.Op == mdspec.Add && !own.replaces() && !semantic.SameText(own.block.Wording(), base.Wording()) {
		return "", errors.New("the change adds another requirement of that name")
	}
	if edit.Replaces && !own.replaces() && len(delta.DroppedScenarios(*base, *own.block)) > 0 {
		return "", errors.New("its MODIFIED block lacks a scenario, which would now be dropped too; run git specdiff fix first")
	}
	named := func(block string) string { return delta.Retitle(block, edit.To) }
	text, ok := mergeTexts(named(cmp.Or(edit.Block, base.Wording())), named(base.Wording()), named(own.block.Wording()))
	if !ok {
		return "", errors.New("the change and the edit both change the same text")
	}
	return strings.TrimSpace(text), nil
}

// mergeTexts merges two versions of a text. A conflict is settled only where ours has the edit of theirs, and goes further.
func mergeTexts(ours, base, theirs string) (text string, ok bool) {
	merged := merge.Requirement(ours, base, theirs)
	return merged.Text(merge.Markers{Favor: merge.FavorOurs}), merged.OursIncludesTheirs()
}

// Includes reports whether a text has every edit that leads from a base to another version.
func Includes(text, base, other string) bool {
	if base == "" {
		return semantic.SameText(text, other) || merge.Conflict{Ours: text, Theirs: other}.OursIncludesTheirs()
	}
	merged, ok := mergeTexts(text, base, other)
	return ok && semantic.SameText(merged, text)
}
