package rewrite

import (
	"cmp"
	"fmt"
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
	checked, err := check.Projects(f.Differ, projects, check.Request{Changes: f.Changes, SkipArchive: true})
	if err != nil {
		return nil, err
	}
	report := &semantic.ChangeReport{Report: semantic.Report{Coverage: checked.Coverage}}
	for _, project := range projects {
		if err := f.start(project, checked, report).fix(); err != nil {
			return nil, err
		}
	}
	report.Notes = append(report.Notes, f.outcome(report))
	return report, nil
}

// outcome counts the changes and baselines that are repaired, and those that still have a fault.
func (f Fix) outcome(report *semantic.ChangeReport) string {
	repaired, left := map[string]bool{}, map[string]bool{}
	for _, file := range report.Files {
		repaired[owner(file.Path)] = true
	}
	for _, fault := range report.Faults {
		left[owner(fault.Path)] = true
		delete(repaired, owner(fault.Path))
	}
	if len(repaired)+len(left) == 0 {
		return "there is nothing to repair"
	}
	counts := fmt.Sprintf("changes and baselines: %d repaired, %d left to mend by hand", len(repaired), len(left))
	if f.DryRun {
		counts += "; this was a dry run, so nothing was written"
	}
	return counts
}

// A fixRun is a Fix under way in one project.
type fixRun struct {
	Fix
	project *source.Project
	// changes has the sorted ids of those that are to be repaired.
	changes []string
	// files has the repairs so far, and found the findings that are left.
	files source.Overlay
	found []finding.Finding
	// done has the steps of the repairs of each file.
	done   map[string][]string
	report *semantic.ChangeReport
}

// start takes one project's share of a check.
func (f Fix) start(project *source.Project, checked *semantic.Check, report *semantic.ChangeReport) *fixRun {
	r := &fixRun{Fix: f, project: project, report: report, done: map[string][]string{}}
	r.files = source.Overlay{Snapshot: project, Edited: map[string]*mdspec.Spec{}}
	r.found = slices.DeleteFunc(slices.Clone(checked.Findings), func(x finding.Finding) bool { return mdspec.LocateWithin(x.Path).Root != project.Root })
	for _, v := range checked.Verdicts {
		if v.Root == project.Root {
			r.changes = append(r.changes, v.Change)
		}
	}
	slices.Sort(r.changes)
	return r
}

// owner returns what is repaired as a whole: the folder of the change that holds a path, or else the path itself.
func owner(file string) string {
	if at := mdspec.LocateWithin(file); at.Change != "" {
		return path.Join(at.Root, "changes", at.Change)
	}
	return file
}

func isFault(f finding.Finding) bool {
	return f.Severity == finding.Error || f.Rule == finding.StaleDelta
}

func (r *fixRun) fix() error {
	wasFaulty := map[string]bool{}
	for _, f := range r.found {
		wasFaulty[owner(f.Path)] = wasFaulty[owner(f.Path)] || isFault(f)
	}
	// Each round removes a fault. The limit is only there so that no input can keep two repairs undoing each other.
	const mostRounds = 20
	for round, edited := 1, r.repair(); len(edited) > 0; round, edited = round+1, r.repair() {
		if round > mostRounds {
			return fmt.Errorf("the repairs of %s come to no end, so nothing was written", edited[0])
		}
		if err := r.checkAgain(edited); err != nil {
			return err
		}
	}
	if err := r.recordBases(); err != nil {
		return err
	}
	byOwner := map[string][]string{}
	for _, file := range slices.Sorted(maps.Keys(r.files.Edited)) {
		byOwner[owner(file)] = append(byOwner[owner(file)], file)
	}
	faults := slices.DeleteFunc(r.found, func(f finding.Finding) bool { return !isFault(f) })
	for _, name := range slices.Sorted(maps.Keys(byOwner)) {
		isOwn := func(f finding.Finding) bool { return owner(f.Path) == name }
		if i := slices.IndexFunc(faults, isOwn); i >= 0 && !wasFaulty[name] {
			r.report.Notes = append(r.report.Notes, name+" is left as it is, since its repair would bring a fault: "+faults[i].Fact)
			faults = slices.DeleteFunc(faults, isOwn)
		} else if err := r.write(byOwner[name]); err != nil {
			return err
		}
	}
	r.report.Faults = append(r.report.Faults, faults...)
	return nil
}

// repair makes those repairs that do not overlap, and returns the files that they edit. The merges of stale blocks
// go before the others. A delta whose baseline is repaired waits, as it must be judged against the result.
func (r *fixRun) repair() []string {
	var baselines, merges, others []*finding.Repair
	for _, f := range r.found {
		switch {
		case f.Repair == nil:
		case mdspec.IsBaseline(f.Repair.Edits[0].Path):
			baselines = append(baselines, f.Repair)
		case f.Rule == finding.StaleDelta:
			merges = append(merges, f.Repair)
		case r.AsWritten && f.Repair.AsWritten != nil:
			others = append(others, f.Repair.AsWritten)
		default:
			others = append(others, f.Repair)
		}
	}
	edits, models := map[string][]finding.Edit{}, map[string]*mdspec.Spec{}
	mustWait := func(e finding.Edit) bool {
		baseline := mdspec.Locate(e.Path).Baseline()
		return e.Path != baseline && edits[baseline] != nil || slices.ContainsFunc(edits[e.Path], func(made finding.Edit) bool { return repair.Overlap(e, made) })
	}
	for _, next := range slices.Concat(baselines, merges, others) {
		if slices.ContainsFunc(next.Edits, mustWait) {
			continue
		}
		for _, e := range next.Edits {
			edits[e.Path], models[e.Path] = append(edits[e.Path], e), next.Edits[0].File
			for _, step := range next.Steps {
				if !slices.Contains(r.done[e.Path], step) {
					r.done[e.Path] = append(r.done[e.Path], step)
				}
			}
		}
	}
	for file := range edits {
		r.files.Edited[file] = repair.Apply(edits[file], models[file])
	}
	return slices.Sorted(maps.Keys(edits))
}

// checkAgain replaces the findings that the edits of some files can have changed: those of their own changes and, for a baseline, of all its changes.
func (r *fixRun) checkAgain(edited []string) error {
	deltas, err := source.OpenDeltas(r.files, r.project.Root)
	if err != nil || len(edited) == 0 {
		return err
	}
	scope, judged := diff.FolderScope(r.project), map[string]bool{}
	for _, file := range slices.Concat(edited, deltas) {
		if slices.Contains(edited, file) || slices.Contains(edited, mdspec.Locate(file).Baseline()) {
			judged[owner(file)] = true
		}
	}
	scope.New = source.Lazy(func() (source.Snapshot, error) { return r.files, nil })
	scope.Changes = slices.DeleteFunc(slices.Clone(r.changes), func(id string) bool { return !judged[path.Join(r.project.Root, "changes", id)] })
	checked, err := check.Survey(r.Differ, scope, slices.DeleteFunc(slices.Clone(edited), func(file string) bool { return !mdspec.IsBaseline(file) }))
	if err != nil {
		return err
	}
	r.report.Include(checked.Coverage)
	r.found = finding.Distinct(append(slices.DeleteFunc(r.found, func(f finding.Finding) bool { return judged[owner(f.Path)] }), checked.Findings...))
	slices.SortStableFunc(r.found, func(a, b finding.Finding) int { return cmp.Compare(a.Path, b.Path) })
	return nil
}

// recordBases gives each rewritten block its base comment. One that is still stale or
// blocked, or could not be checked, gets none: that would say that its author has seen the baseline.
func (r *fixRun) recordBases() error {
	var shifted []string // the files whose findings are then on other lines
	for file, after := range r.files.Edited {
		if after == nil || mdspec.IsBaseline(file) || len(r.report.Skipped) > 0 {
			continue
		}
		before, beforeErr := r.project.Read(file)
		baseline, baselineErr := r.files.Read(mdspec.Locate(file).Baseline())
		if err := cmp.Or(beforeErr, baselineErr); err != nil {
			return err
		}
		faults := slices.DeleteFunc(slices.Clone(r.found), func(f finding.Finding) bool { return f.Path != file || !isFault(f) })
		editor := after.Edit()
		for _, block := range stale.Blocks(after, baseline) {
			old, target := before.Entry(block.Name), baseline.Entry(block.Target)
			rewritten := old.Whole != block.Whole || old.Op != after.Entry(block.Name).Op
			atFault := slices.ContainsFunc(faults, func(f finding.Finding) bool { return f.Line == block.Line })
			if rewritten && !atFault && target.Part != nil && !slices.Contains(after.BaseFingerprints(), mdspec.Fingerprint(target.Wording())) {
				editor.SetBase(target)
			}
		}
		r.files.Edited[file] = mdspec.Parse(editor.Apply())
		if len(faults) > 0 && r.files.Edited[file].Text != after.Text {
			shifted = append(shifted, file)
		}
	}
	return r.checkAgain(shifted)
}

// write saves the files of one change, or one baseline, and adds their edits to the report.
func (r *fixRun) write(files []string) error {
	var edits []fileEdit
	for _, file := range files {
		before, err := r.project.Read(file)
		if err != nil {
			return err
		}
		shown := semantic.Compare(file, before, r.files.Edited[file], r.Options)
		shown.Notes = []string{"repair: " + strings.Join(r.done[file], "; ")}
		r.report.Files, edits = append(r.report.Files, shown), append(edits, fileEdit{r.project.FileName(file), before, r.files.Edited[file]})
	}
	if r.DryRun {
		return nil
	}
	return saveAll(r.project.FileName(""), edits)
}
