package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// maxSize is the size in bytes of the largest spec that is compared.
const maxSize = 32 << 20

// ErrTooLarge refuses a spec over 32 MiB.
var ErrTooLarge = errors.New("larger than 32 MiB, the most that is compared as a spec")

// A Loader returns one version of a spec, or nil if there is none.
type Loader func() (*mdspec.Spec, error)

// Absent is the Loader of a version that does not exist.
func Absent() (*mdspec.Spec, error) { return nil, nil }

// Loaded returns a Loader for a version that has been read already.
func Loaded(s *mdspec.Spec) Loader { return func() (*mdspec.Spec, error) { return s, nil } }

// FromFile returns a Loader for a file. The null device stands for no file.
func FromFile(name string) Loader {
	if git.IsNullFile(name) {
		return Absent
	}
	return func() (*mdspec.Spec, error) { return ReadFile(name) }
}

// IsFolder reports whether a name leads to a folder.
func IsFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// ReadFile reads and parses a file.
func ReadFile(name string) (*mdspec.Spec, error) { return readFileAs(name, name) }

// readFileAs is ReadFile for a file that an error should call by its path in the repository.
func readFileAs(path, name string) (*mdspec.Spec, error) {
	file, err := os.Open(name)
	return parseFile(path, file, err)
}

// ReadStandardInput reads and parses standard input.
func ReadStandardInput() (*mdspec.Spec, error) { return parseFile("standard input", os.Stdin, nil) }

// parseFile takes the results of opening a file, and reads, closes and parses it.
func parseFile(name string, file fs.File, err error) (*mdspec.Spec, error) {
	var content []byte
	if err == nil {
		defer file.Close()
		content, err = readAll(file)
	}
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return mdspec.Parse(string(content)), nil
}

func readAll(file fs.File) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	} else if info.Size() > maxSize {
		return nil, ErrTooLarge
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = content.ReadFrom(io.LimitReader(file, maxSize+1))
	if content.Len() > maxSize {
		return nil, ErrTooLarge // a pipe has no size to go by
	}
	return content.Bytes(), err
}

// ifExists turns the error for a missing file into a nil spec.
func ifExists(s *mdspec.Spec, err error) (*mdspec.Spec, error) {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	return s, err
}

// LoadAll waits for specs that have all been asked for, so that git sends them without a pause.
func LoadAll(loaders ...Loader) ([]*mdspec.Spec, error) {
	specs := make([]*mdspec.Spec, len(loaders))
	for i, load := range loaders {
		spec, err := load()
		if err != nil {
			return nil, err
		}
		specs[i] = spec
	}
	return specs, nil
}

// From returns a Loader for a file of a snapshot.
func From(s Snapshot, path string) Loader {
	return func() (*mdspec.Spec, error) { return s.Read(path) }
}
