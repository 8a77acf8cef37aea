package review

import (
	"errors"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A MODIFIED block is stale if its requirement was edited after the block was written. This file chooses the deltas
// to check, filehistory.go reads their commits, drafts.go finds what each author saw, and package history judges.

const uncheckedNote = "stale-delta could not be checked: "

const shallowHistory = "the history of a shallow clone is cut short (git fetch --unshallow)"

var errNoHistory = errors.New("there is no git history")

// A staleCandidate is a delta that modifies requirements, and so may undo later edits of them.
type staleCandidate struct {
	// file gets the findings, and effect is what the delta does, or did, to its baseline.
	file, effect *semantic.File
	delta        *mdspec.Spec
	// path is where the delta is in the commit that the history starts from.
	path string
}

func modifiesRequirement(d semantic.PartDiff) bool {
	return d.Op == semantic.Modified && d.IsRequirement() && d.MovedFrom == ""
}

func (r *reportInProgress) findStaleDeltas() error {
	if r.tips == nil {
		return nil
	}
	open, archived := r.staleCandidates()
	if len(open)+len(archived) == 0 {
		return nil
	}
	oldTip, newTip, err := r.tips()
	if errors.Is(err, errNoHistory) {
		r.report.Notes = append(r.report.Notes, uncheckedNote+err.Error())
		return nil
	} else if err != nil {
		return err
	}
	err = r.checkCandidates(newTip, open)
	if err != nil {
		return err
	}
	return r.checkCandidates(oldTip, archived)
}

// staleCandidates returns the deltas that are previewed, and those that the diff archives.
func (r *reportInProgress) staleCandidates() (open, archived []staleCandidate) {
	files := r.report.Files
	for i, f := range files {
		delta := r.versions[i].after
		if f.Kind == semantic.DeltaPreview && len(delta.Delta(mdspec.Lenient).Modified) > 0 {
			open = append(open, staleCandidate{file: f, effect: f, delta: delta, path: f.Path})
		} else if f.Kind == semantic.ArchivedDelta && f.OldPath != "" {
			j := slices.IndexFunc(files, func(baseline *semantic.File) bool { return baseline.Path == f.Baseline() })
			if j >= 0 && slices.ContainsFunc(files[j].Changes, modifiesRequirement) {
				archived = append(archived, staleCandidate{file: f, effect: files[j], delta: delta, path: f.OldPath})
			}
		}
	}
	return open, archived
}

// checkCandidates checks the candidates against the history that leads to tip. One that is
// neither committed there nor has a base comment was written against the present baseline.
func (r *reportInProgress) checkCandidates(tip git.Endpoint, candidates []staleCandidate) error {
	var checked []staleCandidate
	var deltas []openDelta
	for _, c := range candidates {
		id, err := r.repo.BlobID(tip, c.path)
		if err != nil {
			return err
		}
		if base, _ := c.delta.Base(); (id != "" || base != "") && c.effect.Before != nil {
			checked = append(checked, c)
			deltas = append(deltas, openDelta{deltaPaths{c.path, c.file.Baseline(), c.file.Root}, c.delta, c.effect.Before, presentBaseline})
		}
	}
	if len(checked) == 0 {
		return nil
	}
	isCommit, err := r.repo.IsCommit(tip)
	if !isCommit {
		return err
	}
	place, _ := r.repo.Place() // git has just answered, so this is a repository
	if place.Shallow {
		r.report.Notes = slices.Compact(append(r.report.Notes, uncheckedNote+shallowHistory))
		return nil
	}
	refreshes, err := refreshDeltas(r.repo, deltas, tip)
	for i, blocks := range refreshes {
		for _, block := range blocks {
			if checked[i].takesEffect(block.Block) {
				block.AddTo(checked[i].file)
			}
		}
	}
	return err
}

// takesEffect reports whether a block will replace its requirement, or did. If
// the baseline was edited by hand instead, archive-mismatch says so.
func (c staleCandidate) takesEffect(block mdspec.Entry) bool {
	return c.file.Kind != semantic.ArchivedDelta || semantic.Alike(block.Part, c.effect.After.Requirement(block.Name))
}
