package review

import (
	"cmp"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// RequirementLog is Log for the commits that changed one requirement, with each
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
	t, err := r.thread(name, whole, args.Paths)
	if err != nil {
		return err
	}
	events, err := r.filter(t.events, args)
	if err != nil {
		return err
	}
	events = events[min(page.Skip, len(events)):]
	if events = events[:min(page.Count, len(events))]; page.Reverse {
		slices.Reverse(events)
	}
	for _, e := range events {
		report, err := r.review(r.request(e.commit, e.commit.Changes), false)
		if err == nil {
			err = visit(narrow(report, e.at))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Reviewer) thread(name string, whole git.Args, pathspecs []string) (*thread, error) {
	paths := background(func() (map[string]bool, error) { return r.pathsEver(whole, pathspecs) })
	l := loom{current: map[address]*thread{}}
	specs := whole
	specs.Paths = allMarkdown
	err := r.walk(specs, withoutOpenDeltas, l.take)
	reach, pathsErr := paths()
	if err != nil || pathsErr != nil {
		return nil, cmp.Or(err, pathsErr)
	}
	return l.find(name, reach)
}

// withoutOpenDeltas returns the changes that can bear on a baseline. An archived delta may declare a rename.
func withoutOpenDeltas(changes []git.Change) []git.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c git.Change) bool { return isOpenDelta(c.Old.Path) && isOpenDelta(c.New.Path) })
}

// pathsEver returns the files that pathspecs have ever matched, or nil if there are no pathspecs.
func (r *Reviewer) pathsEver(whole git.Args, pathspecs []string) (map[string]bool, error) {
	if whole.Paths = pathspecs; len(pathspecs) == 0 {
		return nil, nil
	}
	paths := map[string]bool{}
	return paths, r.Git.Log(whole.With("--no-renames"), func(commit *git.Commit) error {
		for _, c := range commit.Changes {
			paths[c.New.Path] = true
		}
		return nil
	})
}

// filter keeps the events of the commits that git log would list.
func (r *Reviewer) filter(events []event, args git.Args) ([]event, error) {
	if len(args.Flags)+len(args.Revisions) == 0 {
		return events, nil
	}
	listed := map[string]bool{}
	args.Paths = allMarkdown
	err := r.Git.Log(args, func(c *git.Commit) error {
		listed[c.ID] = true
		return nil
	})
	return slices.DeleteFunc(events, func(e event) bool { return !listed[e.commit.ID] }), err
}

// narrow cuts a commit's report down to one requirement, and to the archived changes that declare it.
func narrow(report *semantic.Report, at address) *semantic.Report {
	f := report.Files[slices.IndexFunc(report.Files, func(f *semantic.File) bool { return f.Path == at.path })]
	f.Changes = slices.DeleteFunc(f.Changes, func(c semantic.PartDiff) bool {
		return !c.IsRequirement() || c.Op == semantic.Unchanged || addressOf(f.Path, c.Part()) != at
	})
	f.Findings, f.Reordered = slices.DeleteFunc(f.Findings, func(x finding.Finding) bool { return mdspec.FoldName(x.Subject) != at.name }), false
	var declaring []string
	for _, delta := range report.Files {
		if delta.Kind == semantic.ArchivedDelta && delta.Baseline() == f.Path && slices.ContainsFunc(delta.After.Delta(mdspec.Lenient).Mentions(), func(m mdspec.Mention) bool {
			return mdspec.FoldName(m.Name) == at.name
		}) {
			declaring = append(declaring, delta.Change)
		}
	}
	if len(declaring) > 0 {
		f.ArchivedFrom = declaring
	}
	return &semantic.Report{Commit: report.Commit, Files: []*semantic.File{f}}
}
