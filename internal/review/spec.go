package review

import (
	"fmt"

	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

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
	path := mdspec.Location{Root: project.Root, Change: change, Capability: capability}.Delta()
	delta, err := project.Read(path)
	if err != nil {
		return nil, err
	}
	if delta == nil || !source.IsOpenDelta(path) {
		return nil, fmt.Errorf("change spec not found: %s", path)
	}
	return previewDeltas(r.builder, project, project, path)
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
