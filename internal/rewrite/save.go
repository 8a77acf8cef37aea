// Package rewrite is the only code that writes specs to disk. It carries out the
// commands merge-file, resolve, rebase, delta and fix: it fetches the texts, has the
// packages under semantic make the new one, and saves that.
//
// Each file is replaced in one step, and no link is followed out of the project.
package rewrite

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/atomicfile"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// save writes a file that must lie inside a folder, and makes the folders above it.
func save(folder, name, content string) error {
	target, err := resolveInside(folder, name)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return fmt.Errorf("writing %s: %w", name, err)
	}
	return atomicfile.Write(target, []byte(content), 0o666)
}

// A fileEdit is a file's name with its old and its new version. Either is nil if there is no file.
type fileEdit struct {
	name          string
	before, after *mdspec.Spec
}

// saveAll makes edits of files inside a folder. If one fails, it takes back those that it has made.
func saveAll(folder string, edits []fileEdit) error {
	// Deletions go last, so that text which moves is in some file at every moment.
	edits = slices.Concat(
		slices.DeleteFunc(slices.Clone(edits), func(e fileEdit) bool { return e.after == nil }),
		slices.DeleteFunc(slices.Clone(edits), func(e fileEdit) bool { return e.after != nil || e.before == nil }))
	for i, e := range edits {
		if err := saveOrDelete(folder, e.name, e.after); err != nil {
			for _, made := range edits[:i] {
				err = errors.Join(err, saveOrDelete(folder, made.name, made.before))
			}
			return err
		}
	}
	return nil
}

func saveOrDelete(folder, name string, spec *mdspec.Spec) error {
	if spec != nil {
		return save(folder, name, spec.Source)
	}
	_, err := resolveInside(folder, name)
	if err == nil {
		err = os.Remove(name)
	}
	if err == nil {
		_ = os.Remove(filepath.Dir(name)) // only an empty folder goes
	}
	return err
}

// resolveInside follows the links in a file's name, and fails if they lead out of the folder. The file need not exist.
func resolveInside(folder, name string) (string, error) {
	path, inside := source.PathInside(folder, name)
	if !inside {
		return "", fmt.Errorf("%s leads out of the project through a link, so it is not written", name)
	}
	return folder + string(filepath.Separator) + filepath.FromSlash(path), nil
}
