package review

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// Files compares two files or two folders, with no repository. Two files count as specs whatever their names.
func (r *Reviewer) Files(old, fresh string) (*semantic.Report, error) {
	oldIsFolder, freshIsFolder := IsFolder(old), IsFolder(fresh)
	switch {
	case oldIsFolder && freshIsFolder:
		return r.Folders(old, fresh, filepath.ToSlash(fresh))
	case oldIsFolder:
		old = filepath.Join(old, filepath.Base(fresh))
	case freshIsFolder:
		fresh = filepath.Join(fresh, filepath.Base(old))
	}
	label := fresh
	if git.IsNullFile(fresh) {
		label = old
	}
	label = filepath.ToSlash(label)
	if from := mdspec.Locate(filepath.ToSlash(old)); from.Root != "" && from.Change == "" && isOpenDelta(label) {
		return r.previewFile(old, fresh, label)
	}
	return r.versions(pair{oldPath: label, path: label, before: fromFile(old), after: fromFile(fresh)})
}

// previewFile applies a delta to a baseline. Compared as whole specs, they would lack all that the delta leaves alone.
func (r *Reviewer) previewFile(baselineFile, deltaFile, label string) (*semantic.Report, error) {
	baseline, baselineErr := ReadSpec(baselineFile)
	delta, deltaErr := ReadSpec(deltaFile)
	if err := cmp.Or(baselineErr, deltaErr); err != nil {
		return nil, err
	}
	return &semantic.Report{Files: []*semantic.File{semantic.Preview(label, baseline, delta, r.opts)}}, nil
}

// FilePair compares the two files that git hands to a diff driver or a difftool.
// It returns no report if they are not a spec's. As git does not say which
// revisions they come from, a delta shows the operations that it declares.
func (r *Reviewer) FilePair(p git.FilePair) (*semantic.Report, error) {
	named := mdspec.IsSpec(p.Old.Path) || mdspec.IsSpec(p.New.Path)
	if !named && !mdspec.IsMarkdown(p.Old.Path) && !mdspec.IsMarkdown(p.New.Path) || p.Old.Mode == git.ModeSubmodule || p.New.Mode == git.ModeSubmodule {
		return nil, nil
	}
	read := func(side git.Side, name string) (*mdspec.Spec, error) {
		if !side.Exists() {
			return nil, nil
		}
		return readAs(side.Path, name)
	}
	before, oldErr := read(p.Old, p.OldFile)
	after, newErr := read(p.New, p.NewFile)
	hasRequirement := func(s *mdspec.Spec) bool { return s != nil && len(s.Requirements) > 0 }
	if err := cmp.Or(oldErr, newErr); !named && !hasRequirement(before) && !hasRequirement(after) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return r.versions(pair{oldPath: p.Old.Path, path: p.New.Path, before: loaded(before), after: loaded(after), notes: notes(p.Change)})
}

// versions compares one pair on its own.
func (r *Reviewer) versions(p pair) (*semantic.Report, error) {
	return assembly{Reviewer: r}.report([]pair{p})
}

func loaded(s *mdspec.Spec) loader { return func() (*mdspec.Spec, error) { return s, nil } }

func fromFile(name string) loader {
	if git.IsNullFile(name) {
		return nothing
	}
	return func() (*mdspec.Spec, error) { return ReadSpec(name) }
}

// IsFolder reports whether a name leads to a folder.
func IsFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// Folders compares the specs in two folders. The report's paths start with label.
func (r *Reviewer) Folders(old, fresh, label string) (*semantic.Report, error) {
	folders := [2]string{old, fresh}
	names := map[string][2]string{} // a path's file on each side
	for side, folder := range folders {
		err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == ".git" && entry.IsDir() {
				return fs.SkipDir
			}
			if file := filepath.Join(folder, name); err == nil && !entry.IsDir() && !IsFolder(file) {
				both := names[name]
				both[side] = file
				names[name] = both
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("reading %s: %w", folder, err)
		}
	}
	var pairs []pair
	otherFiles := 0
	for _, name := range slices.Sorted(maps.Keys(names)) {
		both, shown := names[name], path.Join(label, name)
		if mdspec.IsSpec(shown) {
			pairs = append(pairs, pair{oldPath: shown, path: shown, before: fromName(both[0]), after: fromName(both[1])})
		} else if !sameContent(both[0], both[1]) {
			otherFiles++
		}
	}
	report, err := assembly{Reviewer: r}.report(pairs)
	if err == nil {
		report.OtherFiles = otherFiles
	}
	return report, err
}

func fromName(name string) loader {
	if name == "" {
		return nothing
	}
	return fromFile(name)
}

func sameContent(a, b string) bool {
	x, errX := os.ReadFile(a)
	y, errY := os.ReadFile(b)
	return errX == nil && errY == nil && slices.Equal(x, y)
}
