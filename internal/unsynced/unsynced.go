// Package unsynced has the rule never-synced, whose answer the changelog uses too: which archived deltas never reached a baseline.
//
// A false alarm costs more than a miss, so a trace of any one requirement clears its delta. The
// files at hand clear nearly all. A baseline's history is read only for the deltas that are left.
package unsynced

import (
	"fmt"
	"slices"
	"sync"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/parallel"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// InProject is the rule. It has one finding for each change, on the first of its deltas that never reached a baseline.
func InProject(d *diff.Diff) (found []finding.Finding, err error) {
	if !d.WantsAllOn(d.Folder.Root + "/changes/archive") {
		return nil, nil
	}
	scope := d.Scope
	scope.New = d.Folder // the history is that of HEAD, and so lacks what a merge would bring
	deltas, err := Search{Differ: d.Differ, Scope: scope}.Find(d.Folder.Root, d.WantsAllOn)
	for i, delta := range deltas {
		what := "its text for " + finding.Quote(delta.blocks[0].Name)
		if others := len(delta.blocks) - 1; others > 0 {
			what += fmt.Sprintf(" and %d more", others)
		}
		if i > 0 && deltas[i-1].Folder == delta.Folder {
			last := &found[len(found)-1]
			last.Details = append(last.Details, "nor did "+what+", in "+delta.Capability)
			continue
		}
		f := finding.About(delta.blocks[0].Mention(), delta.Change+" is archived, but "+what+" never reached the baseline",
			"copy that in, or delete the delta if it was dropped on purpose")
		f.Path = delta.path
		found = append(found, f)
	}
	return found, err
}

// A Delta is an archived delta.
type Delta struct {
	mdspec.Location
	// Folder is that of its change.
	Folder string

	path string
	// read fills in the rest, once.
	read func()
	// blocks has the requirements that it adds or modifies, and targets those that it modifies, renames or removes.
	blocks  []mdspec.Entry
	targets []mdspec.Mention
}

// A Search looks at the new side of a scope.
type Search struct {
	*diff.Differ
	diff.Scope
	// AllTracks is the whole history of every baseline, if the caller has read that already, or else nil.
	AllTracks []*history.Track
}

// An archive is the archived changes of one project.
type archive struct {
	Search
	byCapability map[string][]*Delta
	baselines    func() []string
	// names has the folded name of each requirement of every baseline.
	names  func() map[string]bool
	tracks parallel.OnceByKey[string, []*history.Track] // by baseline
}

// Find returns the deltas that never reached a baseline, among those in the wanted folders of a project's
// archive. They are sorted by path. It may return a [diff.Unavailable].
func (s Search) Find(root string, wanted func(folder string) bool) ([]*Delta, error) {
	a := &archive{Search: s, byCapability: map[string][]*Delta{}}
	a.baselines = sync.OnceValue(func() []string {
		paths, _ := source.Baselines(a.New, root)
		return paths
	})
	a.names = sync.OnceValue(a.requirementNames)
	paths, _ := a.New.List(root + "/changes/archive")
	var deltas []*Delta
	for _, path := range paths {
		if at := mdspec.Locate(path); at.Archived && !at.Misplaced {
			delta := a.add(path, at)
			if wanted(delta.Folder) {
				deltas = append(deltas, delta)
			}
		}
	}
	err := parallel.For(len(deltas), func(i int) error {
		cleared, err := a.clears(deltas[i])
		if cleared {
			deltas[i] = nil
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(deltas, func(delta *Delta) bool { return delta == nil }), nil
}

func (a *archive) add(path string, at mdspec.Location) *Delta {
	delta := &Delta{Location: at, Folder: semantic.ProposalOf(path).Folder, path: path}
	delta.read = sync.OnceFunc(func() {
		operations := a.spec(path).Delta(mdspec.Lenient).Net()
		delta.blocks = slices.Concat(operations.Added, operations.Modified)
		operations.Added = nil
		delta.targets = operations.Mentions()
	})
	a.byCapability[at.Capability] = append(a.byCapability[at.Capability], delta)
	return delta
}

// spec takes a file that cannot be read for an empty one: an old archive must not keep a project from being checked.
func (a *archive) spec(path string) *mdspec.Spec {
	spec, _ := a.New.Read(path)
	return spec.OrEmpty()
}

func (a *archive) requirementNames() map[string]bool {
	names := map[string]bool{}
	for _, path := range a.baselines() {
		for _, p := range a.spec(path).Requirements {
			names[mdspec.FoldName(p.Name)] = true
		}
	}
	return names
}
