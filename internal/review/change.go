package review

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// Change previews an open change, or all of them if id is "".
func (r *Reviewer) Change(id string) (*semantic.Report, error) {
	p, err := r.project()
	if err != nil {
		return nil, err
	}
	defer p.folder.Close()
	ids, err := p.changes(strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(id), "openspec/changes/"), "/"))
	if err != nil {
		return nil, err
	}
	paths, err := p.deltas([]string{p.root})
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_, wanted := slices.BinarySearch(ids, mdspec.Locate(path).Change)
		return !wanted
	})
	report, err := r.preview(p, paths)
	if err != nil {
		return nil, err
	}
	if report.Verdicts = semantic.Judge(ids, report.Files); len(ids) == 0 {
		report.Notes = append(report.Notes, "there is no open change")
	}
	return report, nil
}

// preview applies some deltas of the project to their baselines.
func (r *Reviewer) preview(p *project, paths []string) (*semantic.Report, error) {
	files := &cachedTree{tree: p}
	pairs := make([]pair, len(paths))
	for i, path := range paths {
		pairs[i] = pair{oldPath: path, path: path, before: nothing, after: func() (*mdspec.Spec, error) { return files.mustRead(path) }}
	}
	a := assembly{Reviewer: r, after: func() (tree, error) { return files, nil }, previews: true}
	a.tips = func() (old, fresh git.Endpoint, err error) {
		if p.noGit != nil {
			err = errNoHistory
		}
		return "HEAD", "HEAD", err
	}
	return a.report(pairs)
}

// Spec compares one capability's baseline on disk with HEAD or, given a change, with what that would make of it.
func (r *Reviewer) Spec(capability, change string) (*semantic.Report, error) {
	if err := checkName("capability", capability); err != nil {
		return nil, err
	}
	p, err := r.project()
	if err != nil && change != "" {
		return nil, fmt.Errorf("change spec not found: %w", err)
	} else if err != nil {
		return nil, err
	}
	defer p.folder.Close()
	if change == "" {
		return r.againstHead(p, mdspec.Location{Root: p.root, Capability: capability}.Baseline())
	}
	if err := checkName("change", change); err != nil {
		return nil, err
	}
	path := p.root + "/changes/" + change + "/specs/" + capability + "/spec.md"
	if delta, err := p.read(path); err != nil {
		return nil, err
	} else if delta == nil || !isOpenDelta(path) {
		return nil, fmt.Errorf("change spec not found: %s", path)
	}
	return r.preview(p, []string{path})
}

func (r *Reviewer) againstHead(p *project, path string) (*semantic.Report, error) {
	if p.noGit != nil {
		return nil, fmt.Errorf("git required for HEAD comparison: %w", p.noGit)
	}
	after, err := p.read(path)
	if err != nil {
		return nil, err
	}
	before, err := r.blobs.byPath("HEAD", path)
	if err != nil {
		return nil, err
	}
	if before == nil && after == nil {
		return nil, fmt.Errorf("spec not found, on disk or in HEAD: %s", path)
	}
	return r.versions(pair{oldPath: path, path: path, before: loaded(before), after: loaded(after)})
}
