package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file is the gate of a pull request. It judges each project as a merge with the base would leave it,
// and then sorts the findings. One that the base has too is old. A new one is the branch's own, unless it is
// in a change that the branch leaves alone. The findings of the branch's diff, such as removals, are its own too.

func judgeBranch(differ *diff.Differ, projects source.Projects, request Request, selections []selection) (*semantic.Check, error) {
	base, err := differ.FindBranch(request.Base)
	if err != nil {
		return nil, err
	}
	allRoots := len(request.Paths)+len(request.Changes) == 0
	waitForBranch := parallel.Start(func() (*branch, error) { return readBranch(differ, base, projects, allRoots) })
	defer waitForBranch() //nolint:errcheck // only waits, so that no process is left behind
	all := &semantic.Check{Base: base.Name, BaseIsAhead: base.IsAhead()}
	for _, s := range selections {
		if !request.All {
			s.OnlyErrors = func(path string) bool {
				b, err := waitForBranch()
				return err == nil && !b.affects(path, s.Folder)
			}
		}
		merged, err := s.afterMerge(differ, base, waitForBranch)
		b, branchErr := waitForBranch()
		if err = cmp.Or(err, branchErr); err == nil && !request.All {
			err = b.setAsideWhatIsNotOwn(merged, s.Folder)
		}
		if err == nil {
			err = b.addDiff(merged, s)
		}
		if err != nil {
			return nil, err
		}
		all.Append(merged)
	}
	b, err := waitForBranch()
	if err != nil {
		return nil, err
	}
	for _, f := range b.report.Files {
		if inNoProject := !slices.ContainsFunc(projects, func(p *source.Project) bool { return p.Root == f.Root }); allRoots && inNoProject && f.After == nil {
			all.Diff.Files, all.Findings = append(all.Diff.Files, f), append(all.Findings, f.AllFindings()...)
		}
	}
	all.Notes = append(all.Notes, b.notesOnMerge(all.Diff.Files)...)
	return all, nil
}

// afterMerge surveys the selection as a merge with the base would leave it. That may have added or archived changes.
func (s selection) afterMerge(differ *diff.Differ, base diff.Branch, waitForBranch func() (*branch, error)) (*semantic.Check, error) {
	if !base.IsAhead() {
		return s.survey(differ)
	}
	b, err := waitForBranch()
	if err != nil {
		return nil, err
	}
	merged := b.merged
	merged.Ours.Files = s.New
	s.New, s.Incoming = source.Lazy(func() (source.Snapshot, error) { return merged, nil }), base
	open, err := source.ChangesWithFiles(s.New, s.Folder.Root)
	if err != nil {
		return nil, err
	}
	s.Changes = slices.DeleteFunc(open, func(id string) bool { return s.Has(diff.NamedChanges) && !slices.Contains(s.Changes, id) })
	return s.survey(differ)
}

// setAsideWhatIsNotOwn leaves a survey with the findings that the branch brings, and the verdicts on its changes.
func (b *branch) setAsideWhatIsNotOwn(check *semantic.Check, project *source.Project) error {
	byPath := map[string][]finding.Finding{}
	var paths, suspects []string
	for _, f := range check.Findings {
		if byPath[f.Path] = append(byPath[f.Path], f); len(byPath[f.Path]) == 1 {
			paths = append(paths, f.Path)
		}
	}
	for _, path := range paths {
		if b.affects(path, project) || slices.ContainsFunc(byPath[path], b.mayCause) {
			suspects = append(suspects, path)
		}
	}
	known, err := b.findingsOfBase(project, suspects, byPath)
	if err != nil {
		return err
	}
	check.Findings = nil
	for _, path := range paths {
		if slices.Contains(suspects, path) {
			b.sort(check, byPath[path], known[b.pathInBase(path)])
		} else {
			check.Old = append(check.Old, byPath[path]...)
		}
	}
	check.Verdicts = slices.DeleteFunc(check.Verdicts, func(v semantic.Verdict) bool { return !b.changes[changeID{v.Root, v.Change}] })
	if len(check.Verdicts) == 0 {
		check.Skipped = nil // no finding of a skipped rule could have been the branch's own
	}
	return nil
}

// sort shares out the findings on one file, given those that the base has on it.
func (b *branch) sort(check *semantic.Check, found, known []finding.Finding) {
	change, inChange := changeHolding(found[0].Path)
	if b.changes[change] { // whoever edits a change answers for its stale blocks, however old
		known = slices.DeleteFunc(known, func(f finding.Finding) bool { return f.Rule == finding.StaleDelta })
	}
	fresh, old := finding.Split(found, known, b.oldNames(found[0].Path))
	check.Old = append(check.Old, old...)
	for _, f := range fresh {
		if !inChange || b.changes[change] {
			check.Findings = append(check.Findings, f)
		} else if f.Blocks || f.Rule == finding.StaleDelta {
			check.InOtherChanges = append(check.InOtherChanges, f)
		}
	}
}

// findingsOfBase surveys the base, but only the baselines and changes that some paths are in. It returns the findings by path.
func (b *branch) findingsOfBase(project *source.Project, paths []string, merged map[string][]finding.Finding) (map[string][]finding.Finding, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	if root := mdspec.Locate(b.pathInBase(paths[0])).Root; root != "" && root != project.Root { // the branch has moved the project
		moved := *project
		moved.Root, project = root, &moved
	}
	scope := b.AtTip(project, b.base)
	baselines, baselinesErr := source.Baselines(scope.New, project.Root)
	changes, changesErr := source.ChangesWithFiles(scope.New, project.Root)
	wantedFiles, wantedChanges, mayHaveBeenStale := map[string]bool{}, map[string]bool{}, map[string]bool{}
	scope.OnlyErrors = func(path string) bool { return !mayHaveBeenStale[path] }
	for _, path := range paths {
		old, _ := changeHolding(b.pathInBase(path))
		wantedFiles[b.pathInBase(path)], wantedChanges[old.name] = true, true
		isStale := slices.ContainsFunc(merged[path], func(f finding.Finding) bool { return f.Rule == finding.StaleDelta })
		mayHaveBeenStale[b.pathInBase(path)] = isStale && !b.changes[old] // only the base's history tells whether this branch made it so
	}
	scope.Changes = slices.DeleteFunc(changes, func(id string) bool { return !wantedChanges[id] })
	check, err := Survey(b.Differ, scope, slices.DeleteFunc(baselines, func(path string) bool { return !wantedFiles[path] }))
	if err := cmp.Or(baselinesErr, changesErr, err); err != nil {
		return nil, err
	}
	known := map[string][]finding.Finding{}
	for _, f := range check.Findings {
		known[f.Path] = append(known[f.Path], f)
	}
	return known, nil
}

// oldNames gives the old name of each part that the branch renames in a file, by its new one.
func (b *branch) oldNames(path string) map[string]string {
	if i := slices.IndexFunc(b.report.Files, func(f *semantic.File) bool { return f.Path == path }); i >= 0 {
		return b.report.Files[i].OldNames()
	}
	return nil
}

// addDiff adds the branch's diff of a selection to its survey: the wording, the reason
// for each change, and the findings on baselines and on the deltas that it archives.
func (b *branch) addDiff(check *semantic.Check, s selection) error {
	own, err := s.Folder.RealPaths()
	if err != nil {
		return err
	}
	baselines, err := s.baselines()
	selected := func(path string) bool {
		at := mdspec.Locate(path)
		inProject := slices.ContainsFunc(own, func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") })
		return inProject && (!s.Has(diff.NamedChanges) || slices.Contains(s.Changes, at.Change) || slices.Contains(baselines, path))
	}
	for _, f := range b.report.Files {
		if !selected(f.Path) {
			continue
		}
		check.Diff.Files = append(check.Diff.Files, f)
		if !f.Kind.IsApplied() { // the survey has judged the open deltas, on the merged baselines
			reported := slices.DeleteFunc(slices.Clone(check.Findings), func(x finding.Finding) bool { return x.Path != f.Path })
			check.Findings = append(check.Findings, finding.Subtract(f.AllFindings(), reported, nil)...)
		}
	}
	var paths []string
	for _, record := range b.records {
		if record.New.Exists() && selected(record.New.Path) {
			paths = append(paths, record.New.Path)
		}
	}
	check.Findings = append(check.Findings, slices.DeleteFunc(slices.Clone(b.late), func(f finding.Finding) bool { return !selected(f.Path) })...)
	proposals, proposalsErr := diff.ReadProposals(s.New, paths)
	check.Diff.Proposals = proposals
	check.Include(b.report.Coverage)
	return cmp.Or(err, proposalsErr)
}
