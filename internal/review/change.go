package review

import (
	"cmp"
	"errors"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// PreviewChanges previews an open change, or all of them if id is "".
func (r *Reviewer) PreviewChanges(id string) (*semantic.ChangeReport, error) {
	projects, err := r.repo.NearestProjects()
	if err != nil {
		return nil, err
	}
	defer projects.Close()
	report := &semantic.ChangeReport{AllChanges: id == ""}
	var names []string
	if id != "" {
		names = []string{id}
	}
	var notFound error
	for _, project := range projects {
		ids, err := project.FindOpenChanges(names...)
		if errors.Is(err, source.ErrNoSuchChange) {
			notFound = cmp.Or(notFound, err)
			continue
		} else if err != nil {
			return nil, err
		}
		changes, err := r.judgeChanges(r.builder, project, ids, nil)
		if err == nil && id != "" {
			err = r.judgeDependencies(project, &changes.Verdicts[0])
		}
		if err != nil {
			return nil, err
		}
		report.Append(changes)
	}
	if len(report.Verdicts) > 0 {
		return report, nil
	}
	report.Notes = append(report.Notes, "there is no open change")
	return report, notFound
}

// judgeChanges previews some open changes of a project, and gives a verdict on each. target may be nil.
func (r *Reviewer) judgeChanges(builder reportBuilder, project *source.Project, ids []string, target *mergeTarget) (*semantic.ChangeReport, error) {
	paths, err := source.OpenDeltas(project, project.Root)
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_, wanted := slices.BinarySearch(ids, mdspec.Locate(path).Change)
		return !wanted || project.IsBrokenLink(path)
	})
	builder.judgesChanges = true
	report, err := previewDeltas(builder, project, project, paths...)
	if err == nil && target != nil {
		err = r.addFindingsAfterMerge(report, builder, project, target)
	}
	if err != nil {
		return nil, err
	}
	verdicts := make([]semantic.Verdict, len(ids))
	faults := make([][]finding.Finding, len(ids))
	err = parallel.For(len(ids), func(i int) (err error) {
		faults[i], err = faultsOfChange(project, ids[i])
		verdicts[i] = semantic.Verdict{Root: project.Root, Change: ids[i], Blockers: finding.CountBlockers(faults[i])}
		return err
	})
	if err != nil {
		return nil, err
	}
	return &semantic.ChangeReport{Report: *report, Faults: slices.Concat(faults...), Verdicts: semantic.Judge(verdicts, report.Files)}, nil
}

func faultsOfChange(project *source.Project, id string) ([]finding.Finding, error) {
	change, err := readChangeFolder(project, project.Root, id)
	if err != nil {
		return nil, err
	}
	faults, err := change.faults()
	return append(faults, change.faultsOnDisk(project)...), err
}

// judgeDependencies corrects the verdict on a change that was judged alone, if one that it depends on does not apply.
func (r *Reviewer) judgeDependencies(project *source.Project, verdict *semantic.Verdict) error {
	ids := []string{verdict.Change}
	for needed := verdict.DependsOn; verdict.Applies && len(needed) > 0; {
		ids = append(ids, needed...)
		slices.Sort(ids)
		ids = slices.Compact(ids)
		report, err := r.judgeChanges(r.builder, project, ids, nil)
		if err != nil {
			return err
		}
		needed = nil
		for _, v := range report.Verdicts {
			verdict.Applies = verdict.Applies && v.Applies
			needed = append(needed, v.DependsOn...)
		}
		needed = slices.DeleteFunc(needed, func(id string) bool { return slices.Contains(ids, id) })
	}
	return nil
}

// previewDeltas applies some deltas of a project to their baselines, as a tree has both.
func previewDeltas(builder reportBuilder, project *source.Project, tree source.Tree, paths ...string) (*semantic.Report, error) {
	pairs := make([]source.Pair, len(paths))
	for i, path := range paths {
		pairs[i] = source.PairAt(path, source.Absent, func() (*mdspec.Spec, error) { return tree.Read(path) })
	}
	builder.previewAll = true
	builder.newTree = func() (source.Tree, error) { return tree, nil }
	builder.tips = func() (oldTip, newTip git.Endpoint, err error) {
		if project.NoGit != nil {
			return "", "", errNoHistory
		}
		return "HEAD", "HEAD", nil
	}
	return builder.build(pairs...)
}
