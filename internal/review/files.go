package review

import (
	"cmp"
	"path/filepath"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// Files compares two files or two folders, with no repository. Two files count as specs whatever their names.
func (r *Reviewer) Files(oldName, newName string) (*semantic.Report, error) {
	oldIsFolder, newIsFolder := source.IsFolder(oldName), source.IsFolder(newName)
	switch {
	case oldIsFolder && newIsFolder:
		return r.Folders(oldName, newName, filepath.ToSlash(newName))
	case oldIsFolder:
		oldName = filepath.Join(oldName, filepath.Base(newName))
	case newIsFolder:
		newName = filepath.Join(newName, filepath.Base(oldName))
	}
	label := filepath.ToSlash(newName)
	if git.IsNullFile(newName) {
		label = filepath.ToSlash(oldName)
	}
	before, oldErr := source.FromFile(oldName)()
	after, newErr := source.FromFile(newName)()
	if err := cmp.Or(oldErr, newErr); err != nil {
		return nil, err
	}
	if !isBaselineAndDelta(placeOf(oldName), placeOf(newName), before, after) {
		return r.builder.build(source.PairAt(label, source.Loaded(before), source.Loaded(after)))
	}
	// Compared as whole specs, all that the delta leaves alone would seem removed.
	f := semantic.Preview(placeOf(newName), before, after, r.builder.opts)
	f.Path = label
	for i := range f.Findings {
		if f.Findings[i].Rule == finding.InvalidBaseline {
			f.Findings[i].Path = filepath.ToSlash(oldName)
		}
	}
	return &semantic.Report{Files: []*semantic.File{f}}, nil
}

// placeOf returns a file's name, made absolute if it does not lead through an openspec folder as it is.
func placeOf(name string) string {
	absolute, err := filepath.Abs(name)
	if err != nil || mdspec.Locate(filepath.ToSlash(name)).Root != "" {
		return filepath.ToSlash(name)
	}
	return filepath.ToSlash(absolute)
}

// isBaselineAndDelta judges each of two files by its place in a project, or by its content if it is in none.
func isBaselineAndDelta(oldPath, newPath string, before, after *mdspec.Spec) bool {
	from := mdspec.Locate(oldPath)
	isBaseline, isDelta := from.Change == "", source.IsOpenDelta(newPath)
	if from.Root == "" {
		isBaseline = !before.Empty() && !before.IsOnlyDelta()
	}
	if mdspec.Locate(newPath).Root == "" {
		isDelta = after.IsOnlyDelta()
	}
	return isBaseline && isDelta
}

// FilePair compares the two files that git hands to a diff driver or a difftool.
// It returns no report if they are not a spec's. As git does not say which
// revisions they come from, a delta shows the operations that it declares.
func (r *Reviewer) FilePair(files git.FilePair) (*semantic.Report, error) {
	pair, err := source.DriverPair(files)
	if pair == nil {
		return nil, err
	}
	return r.builder.build(*pair)
}

// Folders compares the specs in two folders. The report's paths start with label.
func (r *Reviewer) Folders(oldFolder, newFolder, label string) (*semantic.Report, error) {
	pairs, otherFiles, err := source.FolderPairs(oldFolder, newFolder, label)
	if err != nil {
		return nil, err
	}
	report, err := r.builder.build(pairs...)
	if err != nil {
		return nil, err
	}
	report.OtherFiles = otherFiles
	return report, nil
}
