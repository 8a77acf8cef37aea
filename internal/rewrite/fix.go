package rewrite

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/repair"
	"github.com/git-specdiff/git-specdiff/semantic/stale"
)

// A Fix makes the repairs that the findings of check carry. One repair may uncover the next fault, so
// it repairs in memory and checks again until nothing is left to repair, and only then writes.
type Fix struct {
	*diff.Differ
	// Changes names some open changes. With none, every baseline and open change is repaired.
	Changes []string
	// AsWritten keeps a scenario dropped or renamed, where a block has it so.
	AsWritten bool
	DryRun    bool
}

// Run returns the edit of each file, with the errors and stale blocks that are left as the report's Faults.
func (f Fix) Run() (*semantic.ChangeReport, error) {
	f.Repo.Prepare()
	projects, err := f.Repo.AllProjects(nil)
	if err != nil {
		return nil, err
	}
	defer projects.Close()
	checked, err := check.Projects(f.Differ, projects, check.Request{Changes: f.Changes})
	if err != nil {
		return nil, err
	}
	report := &semantic.ChangeReport{}
	report.Coverage = checked.Coverage
	for _, project := range projects {
		found := slices.DeleteFunc(slices.Clone(checked.Findings), func(x finding.Finding) bool { return mdspec.Locate(x.Path+"/spec.md").Root != project.Root })
		run := fixRun{Fix: f, project: project, report: report, files: source.Overlay{Snapshot: project, Edited: map[string]*mdspec.Spec{}}, done: map[string][]string{}}
		for _, v := range checked.Verdicts {
			if v.Root == project.Root {
				run.changes = append(run.changes, v.Change)
			}
		}
		if err := run.fix(found); err != nil {
			return nil, err
		}
	}
	switch {
	case len(report.Files)+len(report.Faults) == 0:
		report.Notes = append(report.Notes, "there is nothing to repair")
	case len(report.Files) > 0 && f.DryRun:
		report.Notes = append(report.Notes, "this was a dry run, so nothing was written")
	}
	return report, nil
}

// A fixRun is a Fix under way in one project.
type fixRun struct {
	Fix
	project *source.Project
	// changes has the ids of those that are to be repaired.
	changes []string
	files   source.Overlay
	// done has the summaries of the repairs of each file.
	done   map[string][]string
	report *semantic.ChangeReport
}

// owner returns what is repaired as a whole: the folder of the change that holds a path, or else the path itself.
func owner(file string) string {
	if at := mdspec.Locate(file + "/spec.md"); at.Change != "" {
		return path.Join(at.Root, "changes", at.Change)
	}
	return file
}

func isFault(f finding.Finding) bool {
	return f.Severity == finding.Error || f.Rule == finding.StaleDelta
}

func (r *fixRun) fix(before []finding.Finding) error {
	found := before
	// Each round removes a fault. The limit is only there so that no input can keep two repairs undoing each other.
	const mostRounds = 20
	for range mostRounds {
		edited := r.repair(found)
		if len(edited) == 0 {
			break
		}
		var err error
		if found, err = r.checkAgain(found, edited); err != nil {
			return err
		}
	}
	byOwner := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(r.files.Edited)) {
		byOwner[owner(file)] = append(byOwner[owner(file)], file)
	}
	for _, name := range slices.Sorted(maps.Keys(byOwner)) {
		isOwn := func(f finding.Finding) bool { return owner(f.Path) == name }
		isOwnError := func(f finding.Finding) bool { return f.Severity == finding.Error && isOwn(f) }
		if i := slices.IndexFunc(found, isOwnError); i >= 0 && !slices.ContainsFunc(before, func(f finding.Finding) bool { return isFault(f) && isOwn(f) }) {
			r.report.Notes = append(r.report.Notes, name+" is left as it is, since its repair would end in an error: "+found[i].Fact)
			found = slices.DeleteFunc(found, isOwn)
		} else if err := r.write(byOwner[name], found); err != nil {
			return err
		}
	}
	r.report.Faults = append(r.report.Faults, slices.DeleteFunc(found, func(f finding.Finding) bool { return !isFault(f) })...)
	return nil
}

// repair makes those repairs that do not overlap, the merges of stale blocks first. It returns the files that they edit.
func (r *fixRun) repair(found []finding.Finding) []string {
	var stale, others []*finding.Repair
	for _, f := range found {
		if f.Repair != nil && f.Rule == finding.StaleDelta {
			stale = append(stale, f.Repair)
		} else if f.Repair != nil && r.AsWritten {
			others = append(others, cmp.Or(f.Repair.AsWritten, f.Repair))
		} else if f.Repair != nil {
			others = append(others, f.Repair)
		}
	}
	edits, models := map[string][]finding.Edit{}, map[string]*mdspec.Spec{}
	for _, next := range append(stale, others...) {
		if slices.ContainsFunc(next.Edits, func(e finding.Edit) bool {
			return slices.ContainsFunc(edits[e.Path], func(made finding.Edit) bool { return repair.Overlap(e, made) })
		}) {
			continue
		}
		for _, e := range next.Edits {
			edits[e.Path], models[e.Path] = append(edits[e.Path], e), next.Edits[0].File
			if !slices.Contains(r.done[e.Path], next.Summary) {
				r.done[e.Path] = append(r.done[e.Path], next.Summary)
			}
		}
	}
	for file := range edits {
		r.files.Edited[file] = repair.Apply(edits[file], models[file])
	}
	return slices.Collect(maps.Keys(edits))
}

// checkAgain replaces the findings that the edits of some files can have changed: those of their own changes and, for a baseline, of all its changes.
func (r *fixRun) checkAgain(found []finding.Finding, edited []string) ([]finding.Finding, error) {
	deltas, err := source.OpenDeltas(r.files, r.project.Root)
	if err != nil {
		return nil, err
	}
	scope, judged := diff.FolderScope(r.project), map[string]bool{}
	for _, file := range slices.Concat(edited, deltas) {
		if at := mdspec.Locate(file); slices.Contains(edited, file) || slices.Contains(edited, at.Baseline()) && slices.Contains(r.changes, at.Change) {
			judged[owner(file)] = true
		}
	}
	scope.New = source.Lazy(func() (source.Snapshot, error) { return r.files, nil })
	scope.Changes = slices.DeleteFunc(slices.Sorted(slices.Values(r.changes)), func(id string) bool { return !judged[path.Join(r.project.Root, "changes", id)] })
	checked, err := check.Survey(r.Differ, scope, slices.DeleteFunc(slices.Sorted(maps.Keys(judged)), func(file string) bool { return !mdspec.IsBaseline(file) }))
	if err != nil {
		return nil, err
	}
	r.report.Include(checked.Coverage)
	kept := slices.DeleteFunc(slices.Clone(found), func(f finding.Finding) bool { return judged[owner(f.Path)] })
	found = finding.Distinct(append(kept, checked.Findings...))
	slices.SortStableFunc(found, func(a, b finding.Finding) int { return cmp.Compare(a.Path, b.Path) })
	return found, nil
}

// write saves the files of one change, or one baseline, and adds their edits to the report.
func (r *fixRun) write(files []string, found []finding.Finding) error {
	var edits []fileEdit
	for _, file := range files {
		before, beforeErr := r.project.Read(file)
		baseline, baselineErr := r.files.Read(mdspec.Locate(file).Baseline())
		if err := cmp.Or(beforeErr, baselineErr); err != nil {
			return err
		}
		after := r.files.Edited[file]
		if after != nil && !mdspec.IsBaseline(file) {
			after = r.recordBases(file, before, baseline, found)
		}
		shown := semantic.Compare(file, before, after, r.Options)
		shown.Notes = []string{"repair: " + strings.Join(r.done[file], "; ")}
		r.report.Files, edits = append(r.report.Files, shown), append(edits, fileEdit{r.project.FileName(file), before, after})
	}
	if r.DryRun {
		return nil
	}
	return saveAll(r.project.FileName(""), edits)
}

// recordBases returns a repaired delta with the base of each block that was rewritten. A block
// that is still stale or blocked gets none, as that would say that its author has seen the baseline.
func (r *fixRun) recordBases(file string, before, baseline *mdspec.Spec, found []finding.Finding) *mdspec.Spec {
	after := r.files.Edited[file]
	editor := after.Edit()
	for _, block := range stale.Blocks(after, baseline) {
		old, target := before.Entry(block.Name), baseline.Entry(block.Target)
		rewritten := old.Whole != block.Whole || old.Op != after.Entry(block.Name).Op
		atFault := slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Path == file && f.Line == block.Line && isFault(f) })
		recorded := slices.Contains(after.BaseFingerprints(), mdspec.Fingerprint(target.Wording()))
		if rewritten && !atFault && !recorded && target.Part != nil && len(r.report.Skipped) == 0 {
			editor.SetBase(target)
		}
	}
	return mdspec.Parse(editor.Apply())
}
