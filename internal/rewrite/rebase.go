package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/internal/stale"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// A Rebase brings open deltas up to date with their baselines.
type Rebase struct {
	*diff.Differ
	// Changes holds the ids of the changes, or none for all.
	Changes []string
	// Onto is the revision that has the baselines, or "" for the worktree.
	Onto string
	// Keep records the base of each stale block, and merges nothing into it.
	Keep   bool
	DryRun bool
}

// A rebaseRun is a Rebase under way.
type rebaseRun struct {
	Rebase
	// scope has the project as its Folder, and the baselines on its New side.
	scope   diff.Scope
	markers merge.Markers
	report  semantic.Report
	// conflicted has the deltas with conflict markers.
	conflicted []string
}

// Run rewrites the deltas that are stale. Its report has the edit of each, and notes on what is left to do by hand.
func (r Rebase) Run() (report *semantic.Report, conflicted bool, err error) {
	project, err := r.Repo.Project()
	if err != nil {
		return nil, false, err
	}
	defer project.Close()
	run := rebaseRun{Rebase: r, scope: diff.FolderScope(project)}
	run.markers = merge.Markers{OursLabel: "delta", BaseLabel: "baseline as the author saw it", TheirsLabel: "baseline", ShowBase: showsBase(r.Repo.Git, "")}
	deltas, err := run.judge()
	for i := 0; i < len(deltas) && err == nil; i++ {
		err = run.rebase(deltas[i])
	}
	if err != nil {
		return nil, false, err
	}
	for _, path := range run.conflicted {
		run.note(path + " is in conflict; edit it to keep the right text, and remove the markers")
	}
	if len(run.report.Files)+len(run.report.Notes) == 0 {
		run.note("every delta is up to date")
	} else if r.DryRun {
		run.note("this was a dry run, so nothing was written")
	} else if r.Onto != "" && len(run.report.Files) > 0 {
		run.note("these deltas now fit " + r.Onto + ", so merge that before you archive them")
	}
	return &run.report, len(run.conflicted) > 0, nil
}

func (r *rebaseRun) note(text string) { r.report.Notes = append(r.report.Notes, text) }

// judge returns the verdicts that the rule stale-delta is made of.
func (r *rebaseRun) judge() ([]*stale.Delta, error) {
	project := r.scope.Folder
	paths, err := project.DeltasOf(r.Changes...)
	if err != nil {
		return nil, err
	}
	if project.NoGit != nil {
		return nil, fmt.Errorf("git history tells what a delta was written against: %w", project.NoGit)
	}
	if head, err := r.Repo.CommitID("HEAD"); head == "" {
		return nil, cmp.Or(err, errors.New("there is no commit yet, so git cannot tell what a delta was written against"))
	}
	pairs := r.scope.Whole(paths...)
	if r.Onto != "" {
		tip, err := r.Repo.Git.Commit(r.Onto)
		if err != nil {
			return nil, err
		}
		r.scope.New, r.scope.Incoming = r.Repo.Snapshot(tip), diff.Branch{Name: r.Onto, Tip: tip}
	}
	deltas, err := stale.OpenDeltas(r.Diff(r.scope, pairs...))
	if err != nil || r.Onto == "" {
		return deltas, err
	}
	return r.withoutDiverged(deltas)
}

// withoutDiverged leaves out the deltas whose baselines this branch has edited since it left the other.
func (r *rebaseRun) withoutDiverged(deltas []*stale.Delta) (kept []*stale.Delta, err error) {
	fork, err := r.Repo.Git.MergeBase("HEAD", r.scope.Incoming.Tip)
	if err != nil {
		return nil, err
	}
	for _, d := range deltas {
		path := mdspec.Locate(d.Path).Baseline()
		baselines, err := source.LoadAll(source.From(r.Repo.Snapshot("HEAD"), path), source.From(r.Repo.Snapshot(fork), path))
		if err != nil {
			return nil, err
		}
		if baselines[0].OrEmpty().Text == baselines[1].OrEmpty().Text {
			kept = append(kept, d)
		} else {
			r.note(d.Path + " is left alone, as this branch has edits of its baseline that " + r.Onto + " lacks; merge the two, and rebase without --onto")
		}
	}
	return kept, nil
}

// rebase merges the stale blocks of a delta, and notes what it cannot do.
func (r *rebaseRun) rebase(d *stale.Delta) error {
	if len(d.Spec.Conflicts) > 0 {
		r.conflicted = append(r.conflicted, d.Path)
		return nil
	}
	var edits []finding.Edit
	conflicts := false
	for _, v := range d.Verdicts {
		switch {
		case v.Current == nil:
			r.note(d.Path + ": " + finding.Quote(v.Name) + " " + r.describeMissingTarget(v))
		case v.Stale() && r.Keep:
			edits = append(edits, v.BaseEdit(d.Path))
			r.note(d.Path + ": " + finding.Quote(v.Name) + " is kept as it is, so archiving it will undo the edits that it lacks")
		case v.Stale():
			edits, conflicts = append(edits, v.BaseEdit(d.Path), v.MergeEdit(d.Path, r.markers)), conflicts || !v.Merge.Clean()
		}
	}
	if len(edits) == 0 {
		return nil
	}
	editor := d.Spec.Edit()
	for _, edit := range edits {
		editor.Replace(edit.Span, edit.Text)
	}
	return r.write(d, editor.Apply(), conflicts)
}

// write saves a rebased delta, and adds its edit to the report.
func (r *rebaseRun) write(d *stale.Delta, content string, conflicts bool) error {
	edit := semantic.Compare(d.Path, d.Spec, mdspec.Parse(content), semantic.Options{})
	edit.Notes = []string{"rebased"}
	if r.Keep {
		edit.Notes = []string{"base recorded"}
	} else if conflicts {
		edit.Notes, r.conflicted = []string{"rebased with conflicts"}, append(r.conflicted, d.Path)
	}
	r.report.Files = append(r.report.Files, edit)
	top, err := r.Repo.FileName("")
	if err != nil || r.DryRun {
		return err
	}
	return save(top, top+filepath.FromSlash(d.Path), content)
}

// describeMissingTarget says why the baseline lacks the requirement that a block modifies.
func (r *rebaseRun) describeMissingTarget(v stale.Verdict) string {
	if v.RenamedTo != "" {
		return "is a rename of what the baseline now calls " + finding.Quote(v.RenamedTo) + "; put that name after FROM, and rebase again"
	}
	paths, _ := source.Baselines(r.scope.New, r.scope.Folder.Root) // an unreadable folder only makes the note less exact
	for _, path := range paths {
		other, err := r.scope.New.Read(path)
		if err == nil && other.Requirement(v.Name) != nil {
			return "is now in the spec " + mdspec.Locate(path).Capability + "; move the block to a delta of that spec"
		}
	}
	if v.TargetGone {
		return "has been removed from the baseline; drop the block, or put it under ADDED"
	}
	return "is not in the baseline, so it is left alone; git specdiff change says more"
}
