// Package rewrite is the only code that writes specs to disk. It carries out the
// commands merge-file, resolve, rebase and delta: it fetches the texts, has the
// packages under semantic make the new one, and saves that.
//
// Each file is replaced in one step, and no link is followed out of the project.
package rewrite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/git-specdiff/git-specdiff/internal/atomicfile"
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
	realFolder, err := resolve(folder)
	if err != nil {
		return "", err
	}
	target, err := resolve(name)
	if err != nil {
		return "", err
	}
	if inside, err := filepath.Rel(realFolder, target); err != nil || !filepath.IsLocal(inside) {
		return "", fmt.Errorf("%s leads out of the project through a link, so it is not written", name)
	}
	return target, nil
}

// resolve returns an absolute name with no link in the part that exists.
func resolve(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	_, err = os.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) && filepath.Dir(name) != name {
		folder, err := resolve(filepath.Dir(name))
		return filepath.Join(folder, filepath.Base(name)), err
	}
	return filepath.EvalSymlinks(name)
}
