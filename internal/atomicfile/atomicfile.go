// Package atomicfile replaces a file in one step, so that a reader or a crash
// sees all of the old content or all of the new. It touches only that file and
// a temporary one in the same folder.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// ErrNotRegular means that the name is a symbolic link, a folder or a device.
var ErrNotRegular = errors.New("not a regular file")

// Write is like os.WriteFile, but atomic. An existing file keeps its
// permissions, and a new one gets perm, less the umask. After an error the file
// is as it was, and no temporary file is left.
//
// Write refuses a symbolic link, which might lead anywhere. A caller that
// trusts the link resolves it first.
func Write(name string, data []byte, perm fs.FileMode) error {
	err := replace(name, data, perm)
	if err != nil {
		return fmt.Errorf("writing %s: %w", name, err)
	}
	return nil
}

func replace(name string, data []byte, perm fs.FileMode) error {
	existing, err := os.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !existing.Mode().IsRegular():
		return ErrNotRegular
	default:
		perm = existing.Mode().Perm()
	}
	// os.CreateTemp would ignore perm and the umask.
	tempName := filepath.Join(filepath.Dir(name), fmt.Sprintf(".specdiff-%016x.tmp", rand.Uint64()))
	temp, err := os.OpenFile(tempName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err == nil && existing != nil {
		err = temp.Chmod(perm) // the umask may have removed bits
	}
	err = cmp.Or(err, temp.Sync(), temp.Close())
	if err == nil {
		err = os.Rename(tempName, name)
	}
	if err != nil {
		_ = os.Remove(tempName) // the first error is the one to report
	}
	return err
}
