// Package rewrite is the only code that writes specs to disk. It carries out the
// commands merge-file, resolve, rebase and delta: it fetches the texts, has the
// packages under semantic make the new one, and saves that.
//
// Each file is replaced in one step, and no link is followed out of the project.
package rewrite

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/git-specdiff/git-specdiff/internal/atomicfile"
	"github.com/git-specdiff/git-specdiff/internal/source"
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

// resolveInside follows the links in a file's name, and fails if they lead out of the folder. The file need not exist.
func resolveInside(folder, name string) (string, error) {
	path, inside := source.PathInside(folder, name)
	if !inside {
		return "", fmt.Errorf("%s leads out of the project through a link, so it is not written", name)
	}
	return folder + string(filepath.Separator) + filepath.FromSlash(path), nil
}
