package semantic

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
)

// This file turns the previews of deltas into verdicts on their changes. A preview knows only
// a delta and a baseline, so a caller who knows the rest of the project amends it first.

// A Verdict tells whether archive would accept a whole change.
type Verdict struct {
	// Root is the path of the change's openspec folder.
	Root, Change string
	// Applies holds once the changes in DependsOn have been archived.
	Applies          bool
	Deltas, Blockers int
	DependsOn        []string
}

// Add gives the file a finding. If the file has one on that fault already, the
// new one takes its place: a rule that knows more gives better advice, or a repair.
func (f *File) Add(found finding.Finding) {
	for i, known := range f.Findings {
		known.Path = cmp.Or(known.Path, f.Path)
		if known.Identity() == found.Identity() {
			f.Findings[i] = found
			return
		}
	}
	f.Findings = append(f.Findings, found)
	if found.Blocks && f.Kind.IsApplied() {
		f.Merge.addBlockers(1)
	}
}

func (o *Application) addBlockers(n int) {
	o.Blockers += n
	o.Applies = o.Blockers == 0
}

// Retire amends the preview of a delta whose change may retire capabilities. It does nothing unless the outcome is Retirable.
func (f *File) Retire() {
	if f.Merge.Retirable && !f.Merge.Retires {
		f.Findings = slices.DeleteFunc(f.Findings, func(x finding.Finding) bool { return x.Rule == finding.SpecEmptied })
		f.Merge.Retires = true
		f.Merge.addBlockers(-1)
	}
}

// DependOn amends a preview that was made on the result of [delta.Stack]. It takes the baseline as it
// is now, and the delta's old version, which may be nil. A dependency that the old version had too raises no finding.
func (f *File) DependOn(dependencies []delta.Dependency, baseline, earlier *mdspec.Spec) {
	if len(dependencies) == 0 {
		return
	}
	f.Merge.BaselineExists = baseline != nil
	f.keepOwnBaselineFaults(lint.Validate(baseline))
	known := delta.MissingTargets(baseline, earlier)
	for _, d := range dependencies {
		f.Merge.DependsOn = append(f.Merge.DependsOn, d.Change)
		if !slices.ContainsFunc(known, func(at mdspec.Mention) bool { return at.Name == d.Target.Name }) {
			f.Findings = append(f.Findings, finding.DependsOnChange.About(d.Target,
				finding.Quote(d.Target.Name)+" is not in the baseline yet, but the open change "+d.Change+" adds it", "archive that one first"))
		}
	}
}

// keepOwnBaselineFaults drops the faults of a stacked baseline that the real one lacks, since
// they count against the changes that bring them. It gives the others their real lines.
func (f *File) keepOwnBaselineFaults(own []finding.Finding) {
	var kept []finding.Finding
	for _, x := range f.Findings {
		if x.Rule == finding.InvalidBaseline {
			i := slices.IndexFunc(own, func(fault finding.Finding) bool { return fault.Subject == x.Subject && fault.Advice == x.Advice })
			if i < 0 {
				f.Merge.addBlockers(-1)
				continue
			}
			x.Line = own[i].Line
		}
		kept = append(kept, x)
	}
	f.Findings = kept
}

// Judge completes the verdicts on the changes of one project from the previews of their deltas. Each comes with
// the number of blockers that its change has as a whole. They are returned in an order in which they can be archived.
// Changes that depend on each other in a circle get a blocker.
func Judge(changes []Verdict, previews []*File) []Verdict {
	j := judge{verdicts: map[string]*Verdict{}, previews: map[string][]*File{}, done: map[string]bool{}}
	for _, v := range changes {
		j.verdicts[v.Change] = &v
	}
	for _, f := range previews {
		if !f.Ignored {
			j.previews[f.Change] = append(j.previews[f.Change], f)
		}
	}
	for _, v := range changes {
		j.decide(v.Change, nil)
	}
	return j.ordered
}

type judge struct {
	verdicts map[string]*Verdict
	previews map[string][]*File
	done     map[string]bool
	ordered  []Verdict
}

// decide judges a change after those that it depends on. waiting lists the changes that depend on it in turn.
func (j *judge) decide(change string, waiting []string) {
	v := j.verdicts[change]
	if v == nil || j.done[change] {
		return
	}
	waiting = append(waiting, change)
	dependenciesApply := true
	for _, f := range j.previews[change] {
		for _, other := range f.Merge.DependsOn {
			v.DependsOn = append(v.DependsOn, other)
			if start := slices.Index(waiting, other); start >= 0 {
				f.Add(finding.InvalidChange.At(1, "the changes "+strings.Join(waiting[start:], ", ")+" each need another of them archived first", "make them one change"))
				continue
			}
			j.decide(other, waiting)
			dependenciesApply = dependenciesApply && (j.verdicts[other] == nil || j.verdicts[other].Applies)
		}
		v.Deltas++
		v.Blockers += f.Merge.Blockers
	}
	slices.Sort(v.DependsOn)
	v.DependsOn, v.Applies = slices.Compact(v.DependsOn), v.Blockers == 0 && dependenciesApply
	j.done[change], j.ordered = true, append(j.ordered, *v)
}
