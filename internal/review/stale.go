package review

import (
	"cmp"
	"errors"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

const uncheckedNote = "stale-delta could not be checked: "

var errNoHistory = errors.New("there is no git history")

// A suspect is a delta that restates requirements, and so may undo later edits of them.
type suspect struct {
	// file takes the findings, and effect is what the delta does, or did, to its baseline.
	file, effect *semantic.File
	delta        *mdspec.Spec
	// path is where the delta is in the commit that the history starts from.
	path string
}

func restates(c semantic.PartDiff) bool {
	return c.Op == semantic.Modified && c.IsRequirement() && c.MovedFrom == ""
}

// suspects returns the deltas that are previewed, and those that the diff archives.
func suspects(files []*semantic.File, pairs []pair) (open, archived []suspect) {
	for i, f := range files {
		delta := pairs[i].read.after
		if f.Kind == semantic.DeltaPreview && slices.ContainsFunc(f.Changes, restates) {
			open = append(open, suspect{f, f, delta, f.Path})
		} else if f.Kind == semantic.ArchivedDelta && f.OldPath != "" {
			j := slices.IndexFunc(files, func(edit *semantic.File) bool { return edit.Path == f.Baseline() })
			if j >= 0 && slices.ContainsFunc(files[j].Changes, restates) {
				archived = append(archived, suspect{f, files[j], delta, f.OldPath})
			}
		}
	}
	return open, archived
}

func (a assembly) findAllStale(report *semantic.Report, pairs []pair) error {
	open, archived := suspects(report.Files, pairs)
	if len(open)+len(archived) == 0 {
		return nil
	}
	old, fresh, err := a.tips()
	if errors.Is(err, errNoHistory) {
		report.Notes = append(report.Notes, uncheckedNote+err.Error())
		return nil
	} else if err != nil {
		return err
	}
	return cmp.Or(a.findStale(fresh, open, report), a.findStale(old, archived, report))
}

// findStale reports the later edits of their baselines that some deltas undo, by the history that leads to tip.
func (r *Reviewer) findStale(tip git.Endpoint, all []suspect, report *semantic.Report) error {
	var committed []suspect
	for _, s := range all {
		if id, err := r.blobs.idOf(tip, s.path); err != nil {
			return err
		} else if id != "" {
			committed = append(committed, s)
		}
	}
	if len(committed) == 0 {
		return nil
	}
	if commit, err := r.blobs.isCommit(tip); !commit {
		return err
	}
	if place, _ := r.place(); place.Shallow {
		report.Notes = slices.Compact(append(report.Notes, uncheckedNote+"the history of a shallow clone is cut short (git fetch --unshallow)"))
		return nil
	}
	versions, err := r.lineage(tip, committed)
	if err != nil {
		return err
	}
	return each(len(committed), func(i int) error { return r.checkStale(committed[i], versions) })
}

func (r *Reviewer) checkStale(s suspect, versions lineage) error {
	for _, c := range s.effect.Changes {
		if !restates(c) {
			continue
		}
		drafts, first, err := r.drafts(c.After.Name, s.delta, versions[s.path])
		if err != nil {
			return err
		} else if first == nil || s.file.Kind == semantic.ArchivedDelta && !semantic.Alike(drafts[len(drafts)-1], c.After) {
			continue // what landed was merged by hand, and archive-mismatch says so
		}
		restatement := history.Restatement{Name: c.Before.Name, Drafts: drafts, Baseline: s.effect.Before}
		seen, edits, err := r.unseen(first, s.file.Baseline(), versions[s.file.Baseline()])
		if err == nil {
			restatement.Seen, err = r.load(seen, never)()
		}
		if err == nil && restatement.NeedsUpdates() {
			restatement.Updates, err = r.updates(edits)
		}
		if err != nil {
			return err
		}
		s.file.Findings = append(s.file.Findings, restatement.Stale()...)
	}
	return nil
}

// drafts returns the versions of a MODIFIED block, oldest first, and the commit that first had it, if any has.
func (r *Reviewer) drafts(name string, delta *mdspec.Spec, versions []revision) (drafts []*mdspec.Part, first *git.Commit, err error) {
	block := delta.Requirement(name)
	for i := 0; block != nil && block.Op == mdspec.Modify; i++ {
		if drafts = append(drafts, block); i > 0 {
			first = versions[i-1].commit
		}
		if i == len(versions) {
			break
		}
		earlier, err := r.load(versions[i].New, never)()
		if err != nil {
			return nil, nil, err
		}
		block, delta = history.Predecessor(earlier, delta, block.Name), earlier
	}
	slices.Reverse(drafts)
	return drafts, first, nil
}

// unseen returns the baseline that a commit's author saw, and the edits to it that they may not have.
func (r *Reviewer) unseen(written *git.Commit, path string, versions []revision) (seen git.Side, edits []revision, err error) {
	if seen.ID, err = r.baselineAt(written, path, versions); seen.ID != "" {
		seen.Path, seen.Mode = path, "100644"
	}
	for _, edit := range versions {
		if inTree := edit.New.ID == seen.ID; inTree && !edit.commit.Date.After(written.Date) {
			continue
		} else if inTree {
			seen = edit.Old // a rebase put this later edit into the commit's tree
		}
		edits = append(edits, edit)
	}
	return seen, edits, err
}

// updates reads the edits of a baseline.
func (r *Reviewer) updates(edits []revision) ([]history.Update, error) {
	loaders := make([][2]loader, len(edits))
	for i, edit := range edits {
		loaders[i] = [2]loader{r.load(edit.Old, never), r.load(edit.New, never)}
	}
	updates := make([]history.Update, len(edits))
	for i, edit := range edits {
		before, beforeErr := loaders[i][0]()
		after, afterErr := loaders[i][1]()
		if beforeErr != nil || afterErr != nil {
			return nil, cmp.Or(beforeErr, afterErr)
		}
		updates[i] = history.Update{Commit: header(edit.commit), Before: before, After: after}
	}
	return updates, nil
}
