package diff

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
func (d *Differ) Files(oldName, newName string) (*Diff, error) {
	oldIsFolder, newIsFolder := source.IsFolder(oldName), source.IsFolder(newName)
	switch {
	case oldIsFolder && newIsFolder:
		return d.Folders(oldName, newName, filepath.ToSlash(newName))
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
	pair := source.PairAt(label, source.Loaded(before), source.Loaded(after))
	if !isBaselineAndDelta(placeOf(oldName), placeOf(newName), before, after) {
		return d.Diff(TextScope(), pair), nil
	}
	// Compared as whole specs, all that the delta leaves alone would seem removed.
	f := semantic.Preview(placeOf(newName), before, after, d.Options)
	f.Path = label
	for i := range f.Findings {
		if f.Findings[i].Rule == finding.InvalidBaseline {
			f.Findings[i].Path = filepath.ToSlash(oldName)
		}
	}
	preview := d.Diff(TextScope(), pair)
	preview.Inputs = Baselines
	preview.Comparison = func() (*Comparison, error) { return &Comparison{Files: []*semantic.File{f}}, nil }
	return preview, nil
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

// Folders compares the specs in two folders. The report's paths start with label.
func (d *Differ) Folders(oldFolder, newFolder, label string) (*Diff, error) {
	pairs, otherFiles, err := source.FolderPairs(oldFolder, newFolder, label)
	if err != nil {
		return nil, err
	}
	diff := d.Diff(TextScope(), pairs...)
	diff.OtherFiles = otherFiles
	return diff, nil
}
