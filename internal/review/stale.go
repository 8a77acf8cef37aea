package review

import (
	"errors"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// A MODIFIED block replaces a whole requirement. It is stale if the requirement was edited after
// the block was written, since archiving it undoes that edit. This file chooses the deltas to check,
// filehistory.go reads their commits, drafts.go finds what each block's author saw, and package history judges.

const uncheckedNote = "stale-delta could not be checked: "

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
		if f.Kind == semantic.DeltaPreview && slices.ContainsFunc(f.Changes, modifiesRequirement) {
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

// checkCandidates checks the candidates that are committed at tip, against the history that leads there.
func (r *reportInProgress) checkCandidates(tip git.Endpoint, candidates []staleCandidate) error {
	var committed []staleCandidate
	var paths []deltaPaths
	for _, c := range candidates {
		id, err := r.repo.BlobID(tip, c.path)
		if err != nil {
			return err
		}
		if id != "" {
			committed = append(committed, c)
			paths = append(paths, deltaPaths{delta: c.path, baseline: c.file.Baseline(), root: c.file.Root})
		}
	}
	if len(committed) == 0 {
		return nil
	}
	isCommit, err := r.repo.IsCommit(tip)
	if !isCommit {
		return err
	}
	place, _ := r.repo.Place() // git has just answered, so this is a repository
	if place.Shallow {
		r.report.Notes = slices.Compact(append(r.report.Notes, uncheckedNote+"the history of a shallow clone is cut short (git fetch --unshallow)"))
		return nil
	}
	edits, err := readFileHistories(r.repo, tip, paths)
	if err != nil {
		return err
	}
	return inParallel(len(committed), func(i int) error {
		past, err := loadDeltaHistory(r.repo, committed[i].delta, paths[i], edits)
		if err != nil {
			return err
		}
		return committed[i].check(past)
	})
}

// check adds a finding to the delta for each edit of the baseline that one of its blocks would undo.
func (c staleCandidate) check(past deltaHistory) error {
	for _, d := range c.effect.Changes {
		if !modifiesRequirement(d) {
			continue
		}
		drafts, firstCommit := past.drafts(d.After.Name)
		if firstCommit == nil {
			continue // the block is not committed, so it was written against the present baseline
		}
		if c.file.Kind == semantic.ArchivedDelta && !semantic.Alike(drafts[len(drafts)-1], d.After) {
			continue // the baseline was edited by hand, and archive-mismatch says so
		}
		seen, unseenEdits, err := past.baselineSeenBy(firstCommit)
		if err != nil {
			return err
		}
		restatement := history.Restatement{Name: d.Before.Name, Drafts: drafts, Seen: seen, Baseline: c.effect.Before}
		if restatement.NeedsUpdates() {
			restatement.Updates, err = past.loadUpdates(unseenEdits)
			if err != nil {
				return err
			}
		}
		c.file.Findings = append(c.file.Findings, restatement.Stale()...)
	}
	return nil
}
