package source

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// FolderPairs pairs the specs of two folders by path, and counts the other files that differ.
// The paths of the pairs start with label.
func FolderPairs(oldFolder, newFolder, label string) (pairs []Pair, otherFiles int, err error) {
	oldFiles, err := filesUnder(oldFolder)
	if err != nil {
		return nil, 0, err
	}
	newFiles, err := filesUnder(newFolder)
	if err != nil {
		return nil, 0, err
	}
	all := maps.Clone(oldFiles)
	maps.Copy(all, newFiles)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if shown := path.Join(label, name); mdspec.IsSpec(shown) {
			pairs = append(pairs, PairAt(shown, fromFileIfAny(oldFiles[name]), fromFileIfAny(newFiles[name])))
		} else if !sameContent(oldFiles[name], newFiles[name]) {
			otherFiles++
		}
	}
	return pairs, otherFiles, nil
}

// filesUnder maps the path of each file in a folder to the name by which to open it.
func filesUnder(folder string) (map[string]string, error) {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if file := filepath.Join(folder, name); !entry.IsDir() && !IsFolder(file) {
			files[name] = file
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", folder, err)
	}
	return files, nil
}

func fromFileIfAny(name string) Loader {
	if name == "" {
		return Absent
	}
	return FromFile(name)
}

func sameContent(a, b string) bool {
	x, errX := os.ReadFile(a)
	y, errY := os.ReadFile(b)
	return errX == nil && errY == nil && bytes.Equal(x, y)
}
