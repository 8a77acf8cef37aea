package source

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// PathInside follows all links in two file names, and returns the path of the second from the first, if it is in there.
// The second need not exist.
func PathInside(folder, name string) (path string, inside bool) {
	realFolder, folderErr := realName(folder)
	target, targetErr := realName(name)
	relative, err := filepath.Rel(realFolder, target)
	return filepath.ToSlash(relative), cmp.Or(folderErr, targetErr, err) == nil && filepath.IsLocal(relative)
}

// realName returns an absolute name that has no link in the part that exists. A broken link is an error.
func realName(name string) (string, error) {
	if !filepath.IsAbs(name) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		name = here + string(filepath.Separator) + name // filepath.Abs would cancel ".." against a link
	}
	_, err := os.Lstat(name)
	if folder, file := filepath.Split(name); errors.Is(err, fs.ErrNotExist) && file != "" {
		folder, err = realName(folder[:max(len(folder)-1, 1)])
		return filepath.Join(folder, file), err
	}
	return filepath.EvalSymlinks(name)
}
