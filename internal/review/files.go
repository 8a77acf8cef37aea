package review

import (
	"cmp"
	"path/filepath"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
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
	if from := mdspec.Locate(filepath.ToSlash(oldName)); from.Root != "" && from.Change == "" && source.IsOpenDelta(label) {
		return previewFile(oldName, newName, label, r.builder.opts)
	}
	return r.builder.build(source.PairAt(label, source.FromFile(oldName), source.FromFile(newName)))
}

// previewFile applies a delta to a baseline. Compared as whole specs, all that the delta leaves alone would seem removed.
func previewFile(baselineFile, deltaFile, label string, opts semantic.Options) (*semantic.Report, error) {
	baseline, baselineErr := source.ReadFile(baselineFile)
	delta, deltaErr := source.ReadFile(deltaFile)
	if err := cmp.Or(baselineErr, deltaErr); err != nil {
		return nil, err
	}
	return &semantic.Report{Files: []*semantic.File{semantic.Preview(label, baseline, delta, opts)}}, nil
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
