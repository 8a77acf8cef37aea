package diff

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
)

// EarlierDelta returns the old version of an open delta, or nil if the delta is new to its baseline.
func (v Versions) EarlierDelta(pair source.Pair) *mdspec.Spec {
	from, to := mdspec.Locate(pair.OldPath), mdspec.Locate(pair.Path)
	from.Change = to.Change // a renamed change still has the same delta
	if from != to {
		return nil
	}
	return v.Before
}

// applyDelta previews an open delta, or an edit of one, on top of the open changes that it depends on.
func (d *Diff) applyDelta(path string, before, after *mdspec.Spec) (*semantic.File, error) {
	at := mdspec.Locate(path)
	baseline, err := d.New.Read(at.Baseline())
	lacksTargets := len(delta.MissingTargets(baseline, after)) > 0
	var others []delta.Open
	if err == nil && !at.Misplaced && lacksTargets {
		others, err = d.OpenDeltasFor(at)
	}
	if err != nil {
		return nil, err
	}
	stacked, dependencies := delta.Stack(baseline, delta.Open{Change: at.Change, Delta: after}, others)
	if d.FindingsOnly && baseline != nil && !lacksTargets && len(d.Validate(baseline)) == 0 {
		excerpter, _ := d.excerpters.Get(baseline, func(s *mdspec.Spec) (*delta.Excerpter, error) { return delta.NewExcerpter(s), nil })
		stacked = excerpter.For(after)
	}
	var f *semantic.File
	if before.Empty() {
		f = semantic.Preview(path, stacked, after, d.Options)
	} else {
		f = semantic.CompareDeltas(path, stacked, before, after, d.Options)
	}
	f.DependOn(dependencies, baseline, before)
	if !f.Merge.Retirable {
		return f, nil
	}
	settings, err := source.ReadChangeSettings(d.New, at.Root, at.Change)
	if settings.RetireCapabilities && settings.Fault == "" {
		f.Retire()
	} else if settings.RetireCapabilities {
		f.Notes = append(f.Notes, "archive does not obey .openspec.yaml, as "+settings.Fault)
	}
	return f, err
}

// OpenDeltasFor returns the deltas that the open changes of the new side have for one capability.
func (s Scope) OpenDeltasFor(at mdspec.Location) ([]delta.Open, error) {
	files, err := s.New.List(at.Root + "/changes")
	suffix := "/specs/" + at.Capability + "/spec.md"
	var deltas []delta.Open
	for _, path := range files {
		if !strings.HasSuffix(path, suffix) {
			continue
		}
		other := mdspec.Locate(path)
		spec, _ := s.New.Read(path) // another change's unreadable file is for its own review to report
		if spec != nil && !other.Misplaced && other.Capability == at.Capability {
			deltas = append(deltas, delta.Open{Change: other.Change, Delta: spec})
		}
	}
	return deltas, err
}

// Validate is lint.Validate, but reads each baseline once. Callers must not edit the result.
func (d *Diff) Validate(baseline *mdspec.Spec) []finding.Finding {
	faults, _ := d.validated.Get(baseline, func(s *mdspec.Spec) ([]finding.Finding, error) { return lint.Validate(s), nil })
	return faults
}
