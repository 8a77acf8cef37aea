package rewrite

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/internal/stale"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/amend"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// A DeltaWriter turns direct edits of baselines into the deltas of a change, which may exist already.
type DeltaWriter struct {
	*diff.Differ
	Change string
	// Old is the revision that has the unedited baselines.
	Old git.Endpoint
	// Restore asks to put back each baseline of which the deltas hold all edits. Nothing is then written if archive would refuse a delta.
	Restore bool
}

// A BaselineEdit is the direct edit of one baseline, with what a DeltaWriter made of it.
type BaselineEdit struct {
	semantic.DerivedDelta
	// Path is the delta's and Baseline the edited spec's, both from the top of the worktree.
	Path, Baseline string
	// Untracked reports that git does not know the baseline.
	Untracked bool
	// Conflict says why the edit does not merge with the change's delta, a line for each reason.
	Conflict error
	// Written reports that the delta's file holds the edit, and Restored that the baseline no longer does.
	Written, Restored bool
	// OtherVersion is "index" or "worktree" if the baseline was not restored since that has an edit which the delta lacks.
	OtherVersion string

	before, after *mdspec.Spec
}

// Write writes the deltas for the edits of baselines in a diff. After a conflict it writes none.
func (w DeltaWriter) Write(report *semantic.Report) ([]*BaselineEdit, error) {
	if err := source.CheckName("change", w.Change); err != nil || strings.Contains(w.Change, "/") || w.Change == "archive" || w.Change[0] == '.' {
		return nil, fmt.Errorf("%q is not the name of a change", w.Change)
	}
	edits, err := w.derive(report)
	if err != nil {
		return nil, err
	}
	top, err := w.Repo.FileName("")
	if err != nil {
		return nil, err
	}
	var files []fileEdit
	for _, e := range edits {
		if e.Text == "" {
			continue
		}
		file := fileEdit{name: top + filepath.FromSlash(e.Path)}
		if _, err := resolveInside(top, file.name); err != nil {
			return nil, err
		}
		if file.before, file.after, err = w.amend(e); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	if slices.ContainsFunc(edits, func(e *BaselineEdit) bool { return e.Conflict != nil || w.Restore && len(e.Blockers) > 0 }) {
		return edits, nil
	}
	if err := saveAll(top, files); err != nil {
		return nil, err
	}
	for _, e := range edits {
		e.Written = e.Text != ""
	}
	if w.Restore {
		if err := w.restore(top, edits); err != nil {
			return nil, fmt.Errorf("the deltas were written, but restoring the baselines failed: %w", err)
		}
	}
	return edits, nil
}

// derive makes a delta of each edit of a baseline, as if the change had none yet.
func (w DeltaWriter) derive(report *semantic.Report) ([]*BaselineEdit, error) {
	var edits []*BaselineEdit
	for _, f := range report.Files {
		if !slices.Contains(report.Untracked, f.Path) {
			edits = append(edits, &BaselineEdit{Baseline: f.Path, before: f.Before, after: f.After})
		}
	}
	old, worktree := w.Repo.Snapshot(w.Old), w.Repo.Snapshot(git.Worktree)
	for _, path := range report.Untracked {
		versions, err := source.LoadAll(source.From(old, path), source.From(worktree, path))
		if err != nil {
			return nil, err
		}
		edits = append(edits, &BaselineEdit{Baseline: path, Untracked: versions[0] == nil, before: versions[0], after: versions[1]})
	}
	edits = slices.DeleteFunc(edits, func(e *BaselineEdit) bool { return !mdspec.IsBaseline(e.Baseline) })
	for _, e := range edits {
		if after := e.after.OrEmpty(); e.before.OrEmpty().Binary || after.Binary || len(after.Conflicts) > 0 {
			return nil, fmt.Errorf("%s is not text, or has conflict markers", e.Baseline)
		}
		at := mdspec.Locate(e.Baseline)
		at.Change = w.Change
		e.Path, e.DerivedDelta = at.Delta(), semantic.DeriveDelta(at.Capability, e.before, e.after, w.Options)
		if e.Retirable {
			settings, err := source.ReadChangeSettings(worktree, at.Root, at.Change)
			if err != nil {
				return nil, err
			} else if settings.RetireCapabilities && settings.Fault == "" {
				e.Blockers = slices.DeleteFunc(e.Blockers, func(f finding.Finding) bool { return f.Rule == finding.SpecEmptied })
			}
		}
	}
	return slices.DeleteFunc(edits, func(e *BaselineEdit) bool { return e.Text == "" && e.Whole() }), nil
}

// amend returns the change's delta as it is, and with the edit. It sets the edit's Conflict.
func (w DeltaWriter) amend(e *BaselineEdit) (existing, amended *mdspec.Spec, err error) {
	if existing, err = w.Repo.Snapshot(git.Worktree).Read(e.Path); err != nil {
		return nil, nil, err
	}
	behind, err := w.blocksBehind(e, existing)
	var text string
	if text, e.Conflict = amend.Delta(existing, e.before, e.DerivedDelta); e.Conflict != nil {
		return nil, nil, err
	}
	editor := mdspec.Parse(text).Edit()
	for _, edit := range e.Edits {
		if edit.From != "" && edit.Block != "" && !slices.Contains(behind, edit.From) {
			editor.SetBase(e.before.Entry(edit.From))
		}
	}
	return existing, mdspec.Parse(editor.Apply()), err
}

// blocksBehind returns the requirements for which a delta has a block that is, or may be, stale.
// Merging an edit into such a block does not bring it up to date, so it must not get a new base.
func (w DeltaWriter) blocksBehind(e *BaselineEdit, existing *mdspec.Spec) (names []string, err error) {
	scope := diff.EndsScope(w.Repo, diff.Ends{Before: git.Worktree, After: git.Worktree})
	scope.New, scope.Incoming = w.Repo.Snapshot(w.Old), diff.Branch{Tip: w.Old}
	deltas, err := stale.OpenDeltas(w.Diff(scope, source.PairAt(e.Path, source.Absent, source.Loaded(existing))))
	if errors.As(err, new(diff.Unavailable)) {
		for _, at := range existing.Delta(mdspec.Lenient).Mentions() {
			names = append(names, at.Name)
		}
		return names, nil
	}
	for _, d := range deltas {
		for _, v := range d.Verdicts {
			if v.Stale() {
				names = append(names, v.Target)
			}
		}
	}
	return names, err
}

// restore puts back the baselines of which the deltas hold all edits, in the index and the worktree.
func (w DeltaWriter) restore(top string, edits []*BaselineEdit) error {
	var tracked []string
	var untracked []fileEdit
	index, worktree := w.Repo.Snapshot(git.Index), w.Repo.Snapshot(git.Worktree)
	for _, e := range edits {
		if !e.Whole() {
			continue
		}
		switch versions, err := source.LoadAll(source.From(index, e.Baseline), source.From(worktree, e.Baseline)); {
		case err != nil:
			return err
		case !e.includes(versions[0]):
			e.OtherVersion = "index"
		case !e.includes(versions[1]):
			e.OtherVersion = "worktree"
		case e.Untracked:
			e.Restored, untracked = true, append(untracked, fileEdit{name: top + filepath.FromSlash(e.Baseline), before: e.after})
		default:
			e.Restored, tracked = true, append(tracked, e.Baseline)
		}
	}
	if len(tracked) > 0 {
		if err := w.Repo.Git.Restore(w.Old, tracked); err != nil {
			return err
		}
	}
	return saveAll(top, untracked)
}

// includes reports whether the edit has all that another version of the baseline has changed.
func (e *BaselineEdit) includes(version *mdspec.Spec) bool {
	return version == nil || amend.Includes(e.after.OrEmpty().Text, e.before.OrEmpty().Text, version.Text)
}
