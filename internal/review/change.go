package review

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// PreviewChanges previews an open change, or all of them if id is "".
func (r *Reviewer) PreviewChanges(id string) (*semantic.Report, error) {
	project, err := r.repo.Project()
	if err != nil {
		return nil, err
	}
	defer project.Close()
	ids, err := project.OpenChanges(strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(id), "openspec/changes/"), "/"))
	if err != nil {
		return nil, err
	}
	paths, err := project.OpenDeltas(project.Root)
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_, wanted := slices.BinarySearch(ids, mdspec.Locate(path).Change)
		return !wanted
	})
	report, err := previewDeltas(r.builder, project, paths...)
	if err != nil {
		return nil, err
	}
	report.Verdicts = semantic.Judge(ids, report.Files)
	if len(ids) == 0 {
		report.Notes = append(report.Notes, "there is no open change")
	}
	return report, nil
}

// previewDeltas applies some deltas of a project to their baselines.
func previewDeltas(builder reportBuilder, project *source.Project, paths ...string) (*semantic.Report, error) {
	tree := source.Cached(project)
	pairs := make([]source.Pair, len(paths))
	for i, path := range paths {
		pairs[i] = source.PairAt(path, source.Absent, func() (*mdspec.Spec, error) {
			delta, err := tree.Read(path)
			if delta == nil && err == nil { // it was listed, so it is a broken link
				err = fmt.Errorf("reading %s: %w", path, fs.ErrNotExist)
			}
			return delta, err
		})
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

// Spec compares one capability's baseline on disk with HEAD or, given a change, with what that would make of it.
func (r *Reviewer) Spec(capability, change string) (*semantic.Report, error) {
	if err := source.CheckName("capability", capability); err != nil {
		return nil, err
	}
	project, err := r.repo.Project()
	if err != nil && change != "" {
		return nil, fmt.Errorf("change spec not found: %w", err)
	} else if err != nil {
		return nil, err
	}
	defer project.Close()
	if change == "" {
		return compareWithHead(r.builder, project, mdspec.Location{Root: project.Root, Capability: capability}.Baseline())
	}
	if err := source.CheckName("change", change); err != nil {
		return nil, err
	}
	path := project.Root + "/changes/" + change + "/specs/" + capability + "/spec.md"
	delta, err := project.Read(path)
	if err != nil {
		return nil, err
	}
	if delta == nil || !source.IsOpenDelta(path) {
		return nil, fmt.Errorf("change spec not found: %s", path)
	}
	return previewDeltas(r.builder, project, path)
}

func compareWithHead(builder reportBuilder, project *source.Project, path string) (*semantic.Report, error) {
	if project.NoGit != nil {
		return nil, fmt.Errorf("git required for HEAD comparison: %w", project.NoGit)
	}
	after, err := project.Read(path)
	if err != nil {
		return nil, err
	}
	before, err := builder.repo.Read("HEAD", path)
	if err != nil {
		return nil, err
	}
	if before == nil && after == nil {
		return nil, fmt.Errorf("spec not found, on disk or in HEAD: %s", path)
	}
	return builder.build(source.PairAt(path, source.Loaded(before), source.Loaded(after)))
}

// ChangeIDs lists the open changes of the nearest project. It is for completion, and so ignores errors.
func (r *Reviewer) ChangeIDs() []string {
	project, err := r.repo.Project()
	if err != nil {
		return nil
	}
	defer project.Close()
	ids, _ := project.OpenChanges("")
	return ids
}

// Capabilities lists the baselines of the nearest project. It is for completion, and so ignores errors.
func (r *Reviewer) Capabilities() []string {
	project, err := r.repo.Project()
	if err != nil {
		return nil
	}
	defer project.Close()
	names, _ := project.Capabilities()
	return names
}
