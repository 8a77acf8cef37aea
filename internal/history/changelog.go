package history

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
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
	err = commits.walkBaselines(func(c reviewedCommit) error {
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
	}
	return log, err
}
