package check

import (
	"cmp"
	"errors"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Run compares a diff, and adds the findings of every rule whose needs its scope meets.
// A finding on a change as a whole goes to the first delta that the diff adds to it.
func Run(d *diff.Diff) (*semantic.Report, error) {
	report, onChanges, err := runRules(d)
	for _, found := range onChanges {
		first := slices.IndexFunc(report.Files, func(f *semantic.File) bool {
			return f.Kind == semantic.DeltaPreview && changeOf(f.Location) == found.change
		})
		if first >= 0 {
			report.Files[first].Add(found.Finding)
		}
	}
	return report, err
}

// runRules adds each finding to its file, and returns those on whole changes.
func runRules(d *diff.Diff) (report *semantic.Report, onChanges []result, err error) {
	runnable := slices.DeleteFunc(slices.Clone(rules), func(r rule) bool { return !d.Has(r.needs) })
	found, unavailable := make([][]result, len(runnable)), make([]diff.Unavailable, len(runnable))
	// The rules that wait for git are last in the table. They start first, and the files are compared meanwhile.
	waitForReport := parallel.Start(d.Report)
	err = parallel.For(len(runnable), func(task int) (err error) {
		i := len(runnable) - 1 - task
		found[i], err = runnable[i].find(d)
		if errors.As(err, &unavailable[i]) {
			return nil
		}
		return err
	})
	report, reportErr := waitForReport()
	if err := cmp.Or(err, reportErr); err != nil {
		return nil, nil, err
	}
	report.Rules = RulesFor(d.Inputs)
	files := map[string]*semantic.File{}
	for _, f := range report.Files {
		files[f.Path] = f
	}
	for i, r := range runnable {
		if unavailable[i] != "" {
			report.Skip(r.Rule, string(unavailable[i]))
		}
		for _, x := range found[i] {
			if x.Rule == (finding.Rule{}) {
				x.Rule = r.Rule
			}
			if x.change == (changeID{}) {
				files[x.Path].Add(x.Finding)
			} else {
				onChanges = append(onChanges, x)
			}
		}
	}
	return report, onChanges, advise(d, report, onChanges)
}
