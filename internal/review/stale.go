package review

import (
	"slices"
	"time"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// A revision is one commit's edit of one file.
type revision struct {
	commit *git.Commit
	git.Change
}

// A lineage is the history of some deltas and of their baselines, newest first, by present path.
type lineage map[string][]revision

// findStale reports the later edits of the baselines that the previewed deltas would undo.
func (r *Reviewer) findStale(p *project, files tree, report *semantic.Report) error {
	suspects := slices.DeleteFunc(slices.Clone(report.Files), func(f *semantic.File) bool {
		return f.Merge == nil || !f.Merge.BaselineExists || !slices.ContainsFunc(f.Changes, restates)
	})
	if len(suspects) == 0 {
		return nil
	}
	if place, _ := r.place(); p.noGit != nil || place.Shallow {
		why := "the history of a shallow clone is cut short (git fetch --unshallow)"
		if p.noGit != nil {
			why = "there is no git history"
		}
		report.Notes = append(report.Notes, "stale-delta could not be checked: "+why)
		return nil
	}
	history, err := r.lineage(p.root, suspects)
	if err != nil {
		return err
	}
	return each(len(suspects), func(i int) error { return r.checkStale(suspects[i], files, history) })
}

func restates(c semantic.Change) bool { return c.Op == semantic.Modified && c.IsRequirement() }

// lineage walks back, with one git log, until it has seen every committed delta being written.
func (r *Reviewer) lineage(root string, deltas []*semantic.File) (lineage, error) {
	present := map[string]string{} // a followed file's path at this point of the walk → its path now
	unborn := 0
	for _, f := range deltas {
		committed, err := r.blobs.byPath("HEAD", f.Path)
		if err != nil {
			return nil, err
		} else if committed != nil {
			present[f.Path], present[f.Baseline()] = f.Path, f.Baseline()
			unborn++
		}
	}
	history := lineage{}
	if unborn == 0 {
		return history, nil
	}
	oldest := time.Now()
	args := git.Args{Flags: []string{"-M", "--no-follow", "--date-order"}, Paths: git.Exactly(root+"/changes", root+"/specs")}
	args.Paths = append(args.Paths, ":(top,literal,exclude)"+root+"/changes/archive")
	return history, r.Git.Log(args, func(commit *git.Commit) error {
		if unborn == 0 && !commit.Date.After(oldest) {
			return git.ErrStop
		}
		changes, _ := specChanges(commit.Changes)
		for _, c := range changes {
			path, followed := present[c.New.Path]
			if !followed {
				continue
			}
			history[path] = append(history[path], revision{commit, c})
			if delete(present, c.New.Path); c.Old.Exists() || !isOpenDelta(path) {
				present[c.Old.Path] = path
			} else if unborn--; commit.Date.Before(oldest) {
				oldest = commit.Date
			}
		}
		return nil
	})
}

func (r *Reviewer) checkStale(f *semantic.File, files tree, history lineage) error {
	delta, err := files.read(f.Path)
	if err != nil {
		return err
	}
	for _, c := range f.Changes {
		if !restates(c) {
			continue
		}
		drafts, first, err := r.drafts(c.After.Name, delta, history[f.Path])
		if err != nil {
			return err
		} else if first == nil {
			continue
		}
		baselines, err := r.baselinesSince(first, f, history[f.Baseline()])
		if err != nil {
			return err
		}
		f.Findings = append(f.Findings, semantic.Restatement{Name: c.Before.Name, Drafts: drafts, Baselines: baselines}.Stale()...)
	}
	return nil
}

// drafts returns the versions of a MODIFIED block, oldest first, and the commit that first had it, if any has.
func (r *Reviewer) drafts(name string, delta *mdspec.Spec, history []revision) (drafts []*mdspec.Part, first *git.Commit, err error) {
	for i := -1; i < len(history); i++ {
		if i >= 0 {
			if delta, err = r.load(history[i].New, never)(); err != nil {
				return nil, nil, err
			}
		}
		block := delta.Requirement(name)
		if block == nil || block.Op != mdspec.Modify {
			break
		}
		if drafts = append(drafts, block); i >= 0 {
			first = history[i].commit
		}
	}
	slices.Reverse(drafts)
	return drafts, first, nil
}

// baselinesSince returns the versions of a delta's baseline, from the one that the given commit's author saw.
func (r *Reviewer) baselinesSince(written *git.Commit, f *semantic.File, history []revision) ([]semantic.Version, error) {
	seen, err := r.blobs.byPath(git.Endpoint(written.ID), f.Baseline())
	if err != nil {
		return nil, err
	}
	versions := []semantic.Version{{Spec: f.Before}}
	reached := false
	for _, edit := range history {
		after, err := r.load(edit.New, never)()
		if err != nil {
			return nil, err
		}
		// An edit in the commit's own tree was still made later if a rebase put it there.
		reached = reached || seen != nil && after != nil && after.Source == seen.Source
		if reached && !edit.commit.Date.After(written.Date) {
			break
		}
		if versions = append(versions, semantic.Version{Spec: after, Commit: header(edit.commit)}); reached || seen == nil && edit.Old.Path != edit.New.Path {
			if seen, err = r.load(edit.Old, never)(); err != nil {
				return nil, err
			}
		}
	}
	versions = append(versions, semantic.Version{Spec: seen})
	slices.Reverse(versions)
	return versions, nil
}
