package review

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// RequirementLog is Log for the commits that edited one requirement, with each
// report narrowed to it. The paths only say which requirement is meant, and the
// filters only which of its commits to list: it is followed through all of them,
// or a rename in a commit that is filtered out would lose it.
func (r *Reviewer) RequirementLog(name string, args git.Args, visit func(*semantic.Report) error) error {
	args, err := r.Git.Separate(args)
	if err != nil {
		return err
	}
	args, page, err := args.WithoutPaging()
	if err != nil {
		return err
	}
	whole, err := r.Git.WholeHistory(args)
	if err != nil {
		return err
	}
	waitForPaths := startAsync(func() (map[string]bool, error) { return pathsEverMatched(r.Git, whole, args.Paths) })
	tracks, commits, trackErr := trackRequirements(r.commits, whole)
	paths, pathsErr := waitForPaths()
	if err := cmp.Or(trackErr, pathsErr); err != nil {
		return err
	}
	track, err := findRequirement(tracks, name, paths)
	if err != nil {
		return err
	}
	events, err := listedEvents(r.Git, track.Events, args)
	if err != nil {
		return err
	}
	for _, event := range paged(events, page) {
		report, err := r.commits.review(commits[event.Commit.ID])
		if err == nil {
			err = visit(narrow(report, event.At))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// trackRequirements follows the requirements of all baselines through a history. It also returns the commits, by id.
func trackRequirements(reviewer commitReviewer, whole git.Args) ([]*history.Track, map[string]*git.Commit, error) {
	var tracker history.Tracker
	commits := map[string]*git.Commit{}
	whole.Paths = allMarkdown
	err := reviewer.walk(whole, withoutOpenDeltas, func(commit *git.Commit, report *semantic.Report) error {
		commits[commit.ID] = commit
		tracker.Read(report.Commit, slices.DeleteFunc(report.Files, func(f *semantic.File) bool { return f.Change != "" }))
		return nil
	})
	return tracker.Tracks(), commits, err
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
	err := g.Log(whole.With("--no-renames"), func(commit *git.Commit) error {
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
	err := g.Log(args, func(commit *git.Commit) error {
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

// narrow cuts a commit's report down to one requirement, and to the archived changes that declare it.
func narrow(report *semantic.Report, at history.Address) *semantic.Report {
	f := report.Files[slices.IndexFunc(report.Files, func(f *semantic.File) bool { return f.Path == at.Path })]
	f.Changes = slices.DeleteFunc(f.Changes, func(d semantic.PartDiff) bool {
		return !d.IsRequirement() || d.Op == semantic.Unchanged || history.AddressOf(f.Path, d.Part()) != at
	})
	f.Findings = slices.DeleteFunc(f.Findings, func(x finding.Finding) bool { return mdspec.FoldName(x.Subject) != at.Name })
	f.Reordered = false
	namesIt := func(m mdspec.Mention) bool { return mdspec.FoldName(m.Name) == at.Name }
	var declaring []string
	for _, delta := range report.Files {
		if delta.Kind == semantic.ArchivedDelta && delta.Baseline() == f.Path && slices.ContainsFunc(delta.After.Delta(mdspec.Lenient).Mentions(), namesIt) {
			declaring = append(declaring, delta.Change)
		}
	}
	if len(declaring) > 0 {
		f.ArchivedFrom = declaring
	}
	return &semantic.Report{Commit: report.Commit, Files: []*semantic.File{f}}
}
