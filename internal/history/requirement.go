package history

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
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
	reviewer, log, done := r.forHistory(whole)
	defer done()
	tracks, commits, trackErr := trackRequirements(reviewer, log)
	paths, pathsErr := waitForPaths()
	if err := cmp.Or(trackErr, pathsErr); err != nil {
		return err
	}
	track, err := findRequirement(tracks, name, paths)
	if err != nil {
		return err
	}
	events, err := listedEvents(r.Repo.Git, track.Events, args)
	if err != nil {
		return err
	}
	for _, event := range paged(events, page) {
		report, err := reviewer.reviewRequirement(commits[event.Commit.ID], event.At)
		if err == nil {
			err = visit(report)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// trackRequirements follows the requirements of all baselines through a history. It also returns the commits, by id.
func trackRequirements(reviewer Reader, whole git.Args) ([]*history.Track, map[string]*git.Commit, error) {
	var tracker history.Tracker
	commits := map[string]*git.Commit{}
	err := reviewer.walk(whole, withoutOpenDeltas, func(commit *git.Commit, report *semantic.Report) error {
		commits[commit.ID] = commit
		tracker.Read(report.Commit, onlyBaselines(report.Files))
		return nil
	})
	return tracker.Tracks(), commits, err
}

// onlyBaselines drops the deltas from some files, in place.
func onlyBaselines(files []*semantic.File) []*semantic.File {
	return slices.DeleteFunc(files, func(f *semantic.File) bool { return f.Change != "" })
}

// withoutOpenDeltas returns the records that can bear on a baseline. An archived delta can, as it may declare a rename.
func withoutOpenDeltas(records []git.Record) []git.Record {
	return slices.DeleteFunc(slices.Clone(records), func(record git.Record) bool {
		return source.IsOpenDelta(record.Old.Path) && source.IsOpenDelta(record.New.Path)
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

// listedEvents keeps the events of the commits that git log would list.
func listedEvents(g git.Git, events []history.Event, args git.Args) ([]history.Event, error) {
	if len(args.Flags)+len(args.Revisions) == 0 {
		return events, nil
	}
	listed := map[string]bool{}
	args.Paths = allMarkdown
	err := g.Log(args.With("--full-history"), func(commit *git.Commit) error {
		listed[commit.ID] = true
		return nil
	})
	return slices.DeleteFunc(events, func(e history.Event) bool { return !listed[e.Commit.ID] }), err
}

// paged applies git log's --skip, --max-count and --reverse.
func paged(events []history.Event, page git.Paging) []history.Event {
	events = events[min(page.Skip, len(events)):]
	events = events[:min(page.Count, len(events))]
	if page.Reverse {
		slices.Reverse(events)
	}
	return events
}

// reviewRequirement reports on what a commit did to one requirement, and on the changes that declare it.
func (c Reader) reviewRequirement(commit *git.Commit, at history.Address) (*semantic.Report, error) {
	whole, err := c.reviewRequested(c.request(commit, withoutOpenDeltas(commit.Records)))
	if err != nil {
		return nil, err
	}
	report := &semantic.Report{Commit: whole.Commit}
	for _, f := range whole.Files {
		if f.Path == at.Path && f.Narrow(func(d *semantic.PartDiff) bool { return history.AddressOf(f.Path, d.Part()) == at }) {
			report.Files = append(report.Files, f)
		}
	}
	report.Proposals, err = newCommitChanges(c.Repo, commit.ID, commit.Records).behind(report.Files)
	for _, f := range report.Files {
		f.ArchivedFrom = archivedIDs(report.Proposals)
	}
	return report, err
}
