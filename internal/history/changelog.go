package history

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/unsynced"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// Changelog lists the changes that the commits of a log archived, each with its net effect on the baselines, and the direct edits.
// Given paths, it has only the changes that edited those.
func (r *Reader) Changelog(args git.Args) (*history.Changelog, error) {
	args, err := r.Repo.Git.Separate(args)
	if err != nil {
		return nil, err
	}
	place := parallel.Start(r.Repo.Place)
	defer place() //nolint:errcheck // only waits, so that no process is left behind
	commits := r.openLog(args.With("--date-order"))
	defer commits.close()
	var builder history.ChangelogBuilder
	var newest string
	err = commits.walkBaselines(func(c reviewedCommit) error {
		newest = cmp.Or(newest, c.ID)
		changes, err := commits.changesOf(c.Commit)
		if err != nil {
			return err
		}
		deltas, err := changes.allDeltas()
		if err != nil {
			return err
		}
		baselines, archived := c.report.Files, changes.archived()
		builder.Read(c.report.Commit, archived, baselines, deltas)
		return changes.readProposals(slices.Concat(archived, deltas.BehindAny(baselines)))
	})
	if err != nil {
		return nil, err
	}
	log := builder.Changelog()
	if len(args.Paths) > 0 {
		log.Changes = slices.DeleteFunc(log.Changes, func(entry *history.ChangelogEntry) bool { return len(entry.Effects) == 0 })
	}
	where, err := place()
	if where.Shallow {
		log.Notes = append(log.Notes, shallowNote)
		return log, err
	}
	search := unsynced.Search{Differ: r.Differ, Scope: diff.CommitScope(r.Repo, newest)}
	if len(args.Revisions)+len(args.Flags) == 0 {
		search.AllTracks = builder.Tracks()
	}
	return log, cmp.Or(err, markNeverSynced(log.Changes, search))
}

// markNeverSynced judges the changes that had no effect.
func markNeverSynced(changes []*history.ChangelogEntry, search unsynced.Search) error {
	idle, roots := map[string]*history.ChangelogEntry{}, map[string]bool{}
	for _, entry := range changes {
		if folder := entry.Proposal.Folder; len(entry.Effects) == 0 {
			idle[folder], roots[mdspec.Locate(folder).Root] = entry, true
		}
	}
	for root := range roots {
		deltas, err := search.Find(root, func(folder string) bool { return idle[folder] != nil })
		if err != nil {
			return err
		}
		for _, delta := range deltas {
			idle[delta.Folder].NeverSynced = true
		}
	}
	return nil
}
