package rewrite

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/internal/stale"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// A Rebase brings open deltas up to date with their baselines.
type Rebase struct {
	Repo *source.Repo
	// Changes holds the ids of the changes, or none for all.
	Changes []string
	// Onto is the revision that has the baselines, or "" for the worktree.
	Onto   string
	DryRun bool
}

// A rebaseRun is a Rebase under way.
type rebaseRun struct {
	Rebase
	project *source.Project
	onto    git.Endpoint
	markers merge.Markers
	report  semantic.Report
	// conflicted has the deltas with conflict markers.
	conflicted []string
}

// Run rewrites the deltas that are stale. Its report has the edit of each, and notes on what is left to do by hand.
func (r Rebase) Run() (report *semantic.Report, conflicted bool, err error) {
	run := rebaseRun{Rebase: r, onto: git.Worktree}
	run.project, err = r.Repo.Project()
	if err != nil {
		return nil, false, err
	}
	defer run.project.Close()
	if r.Onto != "" {
		run.onto, err = r.Repo.Git.Commit(r.Onto)
		if err != nil {
			return nil, false, err
		}
	}
	paths, err := run.project.DeltasOf(r.Changes...)
	if err != nil {
		return nil, false, err
	}
	if run.project.NoGit == nil {
		committed, err := r.Repo.IsCommit("HEAD")
		if !committed {
			return nil, false, cmp.Or(err, errors.New("there is no commit yet, so git cannot tell what a delta was written against"))
		}
	}
	deltas, err := stale.RefreshDeltas(r.Repo, run.project, paths, run.onto)
	if err != nil {
		return nil, false, err
	}
	run.markers = merge.Markers{OursLabel: "delta", BaseLabel: "baseline as the author saw it", TheirsLabel: "baseline", ShowBase: showsBase(r.Repo.Git, "")}
	var outdated []stale.DeltaRefresh
	for _, d := range deltas {
		run.noteManualWork(d)
		if needsRewrite(d) {
			outdated = append(outdated, d)
		}
	}
	if err := run.rewrite(outdated); err != nil {
		return nil, false, err
	}
	for _, path := range run.conflicted {
		run.note(path + " is in conflict; edit it to keep the right text, and remove the markers")
	}
	if len(run.report.Files)+len(run.report.Notes) == 0 {
		run.note("every delta is up to date, as far as its commits and its base comment tell")
	} else if r.DryRun {
		run.note("this was a dry run, so nothing was written")
	}
	return &run.report, len(run.conflicted) > 0, nil
}

func (r *rebaseRun) note(text string) { r.report.Notes = append(r.report.Notes, text) }

// noteManualWork notes what a rebase cannot do for a delta.
func (r *rebaseRun) noteManualWork(d stale.DeltaRefresh) {
	switch {
	case len(d.Delta.Conflicts) > 0:
		r.conflicted = append(r.conflicted, d.Path)
	case d.Diverged:
		r.note(d.Path + " is left alone, as this branch has edits of its baseline that " + r.Onto + " lacks; merge the two, and rebase without --onto")
	default:
		for _, block := range d.Blocks {
			if block.Current == nil {
				r.note(d.Path + ": " + finding.Quote(block.Block.Name) + " " + r.describeMissingTarget(block))
			}
		}
	}
}

// needsRewrite reports whether a delta has a stale block that a rebase can merge.
func needsRewrite(d stale.DeltaRefresh) bool {
	return len(d.Delta.Conflicts) == 0 && slices.ContainsFunc(d.Blocks, func(block history.Refresh) bool { return block.Merge != nil })
}

// describeMissingTarget says why the baseline lacks the requirement that a block modifies.
func (r *rebaseRun) describeMissingTarget(block history.Refresh) string {
	if block.RenamedTo != "" {
		return "is a rename of what the baseline now calls " + finding.Quote(block.RenamedTo) + "; put that name after FROM, and rebase again"
	}
	var baselines source.Snapshot = r.project
	if r.onto != git.Worktree {
		baselines = r.Repo.Snapshot(r.onto)
	}
	paths, _ := source.Baselines(r.project, r.project.Root) // an unreadable folder only makes the note less exact
	for _, path := range paths {
		other, err := baselines.Read(path)
		if err == nil && other.Requirement(block.Block.Name) != nil {
			return "is now in the spec " + mdspec.Locate(path).Capability + "; move the block to a delta of that spec"
		}
	}
	if block.Seen != nil {
		return "has been removed from the baseline; drop the block, or put it under ADDED"
	}
	return "is not in the baseline, so it is left alone; git specdiff change says more"
}

// rewrite merges the stale blocks of some deltas, and records the baselines that they now follow.
func (r *rebaseRun) rewrite(deltas []stale.DeltaRefresh) error {
	ids, err := r.baselineIDs(deltas)
	if err != nil {
		return err
	}
	top, err := r.Repo.FileName("")
	if err != nil {
		return err
	}
	for i, d := range deltas {
		editor, conflicts := d.Delta.Edit(), 0
		for _, block := range d.Blocks {
			if block.Merge == nil {
				continue
			}
			if !block.Merge.Clean() {
				conflicts++
			}
			start := block.Block.Start
			editor.Replace(mdspec.Span{Start: start, End: start + len(block.Block.Wording())}, strings.TrimSuffix(block.Merge.Text(r.markers), "\n"))
		}
		// The comment speaks for every block. One that has lost its requirement has not caught up, and
		// would miss these edits once its author has fixed it. Only a conflict needs the comment even so.
		if ids != nil && (conflicts > 0 || !slices.ContainsFunc(d.Blocks, lostRequirement)) {
			editor.SetBase(ids[i])
		}
		content := editor.Apply()
		if !r.DryRun {
			if err := save(top, top+filepath.FromSlash(d.Path), content); err != nil {
				return err
			}
		}
		edit := semantic.Compare(d.Path, d.Delta, mdspec.Parse(content), semantic.Options{})
		edit.Notes = []string{"rebased"}
		if conflicts > 0 {
			edit.Notes, r.conflicted = []string{"rebased with conflicts"}, append(r.conflicted, d.Path)
		}
		r.report.Files = append(r.report.Files, edit)
	}
	return nil
}

func lostRequirement(block history.Refresh) bool { return block.Seen != nil && block.Current == nil }

// baselineIDs returns the blob id of each delta's baseline, or none in a dry run. A
// baseline in the worktree may not be committed yet, so it is stored for a later rebase to find.
func (r *rebaseRun) baselineIDs(deltas []stale.DeltaRefresh) (ids []string, err error) {
	if r.DryRun || len(deltas) == 0 {
		return nil, nil
	}
	found := make([]string, len(deltas)) // ids in a revision, or file names
	for i, d := range deltas {
		if baseline := mdspec.Locate(d.Path).Baseline(); r.onto == git.Worktree {
			found[i], err = r.Repo.FileName(baseline)
		} else {
			found[i], err = r.Repo.BlobID(r.onto, baseline)
		}
		if err != nil {
			return nil, err
		}
	}
	if r.onto == git.Worktree {
		return r.Repo.Git.StoreFiles(found)
	}
	return found, nil
}
