package history

import (
	"cmp"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// RequirementLog is Log for the commits that edited one requirement, with each
// report narrowed to it. The paths only say which requirement is meant, and the
// filters only which of its commits to list: it is followed through all of them,
// or a rename in a commit that is filtered out would lose it.
func (r *Reader) RequirementLog(name string, args git.Args, visit func(*semantic.Report) error) error {
	args, err := r.Repo.Git.Separate(args)
	if err != nil {
		return err
	}
	args, page, err := args.WithoutPaging()
	if err != nil {
		return err
	}
	whole, err := r.Repo.Git.WholeHistory(args)
	if err != nil {
		return err
	}
	waitForPaths := parallel.Start(func() (map[string]bool, error) { return pathsEverMatched(r.Repo.Git, whole, args.Paths) })
	log := r.openLog(whole)
	defer log.close()
	var tracker history.Tracker
	commits, trackErr := log.track(&tracker)
	paths, pathsErr := waitForPaths()
	if err := cmp.Or(trackErr, pathsErr); err != nil {
		return err
	}
	track, err := findRequirement(tracker.Tracks(), name, paths)
	if err != nil {
		return err
	}
	edited := map[string]history.Address{} // by commit
	for _, e := range track.Events {
		edited[e.Commit.ID] = e.At()
	}
	args.Paths = nil
	for _, at := range track.Addresses {
		args.Paths = append(args.Paths, git.Exactly(at.Path)...)
	}
	return walk[*semantic.Report]{
		log: git.Args{Flags: []string{"--date-order", "--full-history"}, Revisions: args.Revisions, Paths: args.Paths}.With(args.Flags...), page: page,
		counts: func(c *git.Commit) (bool, error) { return edited[c.ID] != history.Address{}, nil },
		start: func(c *git.Commit) func() (*semantic.Report, error) {
			return log.startRequirement(commits[c.ID], edited[c.ID])
		},
	}.run(r, visit)
}

// track has a tracker read the edits of the baselines in the log. It returns the commits, by id.
func (l specLog) track(tracker *history.Tracker) (map[string]*git.Commit, error) {
	commits := map[string]*git.Commit{}
	return commits, l.walkBaselines(func(c reviewedCommit) error {
		commits[c.ID] = c.Commit
		tracker.Read(c.report.Commit, history.EditsIn(c.report.Files))
		return nil
	})
}

// pathsEverMatched returns the files that pathspecs match anywhere in a history, or nil if there are no pathspecs.
func pathsEverMatched(g git.Git, whole git.Args, pathspecs []string) (map[string]bool, error) {
	if len(pathspecs) == 0 {
		return nil, nil
	}
	whole.Paths = pathspecs
	paths := map[string]bool{}
	err := g.Log(whole.With("--no-renames", "--full-history"), func(commit *git.Commit) error {
		for _, record := range commit.Records {
			paths[record.New.Path] = true
		}
		return nil
	})
	return paths, err
}

// startRequirement is startReview for what a commit did to one requirement, with the changes that declare it.
func (l specLog) startRequirement(commit *git.Commit, at history.Address) func() (*semantic.Report, error) {
	review := l.startBaselines(commit)
	changesBehind := newCommitChanges(l.Repo, commit.ID, commit.Records).requestBehind(commit.Records)
	return func() (*semantic.Report, error) {
		whole, err := review()
		if err != nil {
			return nil, err
		}
		report := &semantic.Report{Commit: whole.report.Commit}
		for _, f := range whole.report.Files {
			if f.Path == at.Path && f.Narrow(func(d *semantic.PartDiff) bool { return history.AddressOf(f.Path, d.Part()) == at }) {
				report.Files = append(report.Files, f)
			}
		}
		report.Proposals, err = changesBehind(report.Files)
		for _, f := range report.Files {
			f.ArchivedFrom = archivedIDs(report.Proposals)
		}
		return report, err
	}
}
