package install

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// readFile returns a file's content, and whether there is one.
func readFile(name string) (content string, exists bool, err error) {
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return string(data), err == nil, err
}

// writeFile replaces a file at one stroke, through a link if it is one. An
// existing file keeps its mode. The temporary name is git's lock on the file,
// so a git that is writing its config at the same time is not overwritten.
func writeFile(name, content string, mode fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	file, err := os.OpenFile(name+".lock", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("writing %s: %w", name, err)
	}
	if info, statErr := os.Stat(name); statErr == nil {
		err = file.Chmod(info.Mode().Perm())
	}
	_, writeErr := file.WriteString(content)
	if err = cmp.Or(err, writeErr, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), name)
	}
	if err != nil {
		_ = os.Remove(file.Name())
		return fmt.Errorf("writing %s: %w", name, err)
	}
	return nil
}

// missingFolders counts the folders above a file that do not exist.
func missingFolders(name string) int {
	n := 0
	for dir := filepath.Dir(name); !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		n++
	}
	return n
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// removeFile removes a file, and as many folders above it as were made for it and are empty.
func removeFile(name string, folders int) error {
	if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for ; folders > 0 && os.Remove(filepath.Dir(name)) == nil; folders-- {
		name = filepath.Dir(name)
	}
	return nil
}
