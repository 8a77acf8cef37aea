package review

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// MaxSize is the size in bytes of the largest spec that is compared.
const MaxSize = 32 << 20

// ErrTooLarge refuses a spec over MaxSize.
var ErrTooLarge = errors.New("larger than 32 MiB, the most that is compared as a spec")

// A loader returns one version of a spec, or nil if there is none.
type loader func() (*mdspec.Spec, error)

func nothing() (*mdspec.Spec, error) { return nil, nil }

// ReadSpec reads and parses a file.
func ReadSpec(name string) (*mdspec.Spec, error) { return readAs(name, name) }

// readAs is ReadSpec for a file that an error should call by its path in the repository.
func readAs(path, name string) (*mdspec.Spec, error) {
	file, err := os.Open(name)
	return parseFile(path, file, err)
}

// ReadStandardInput reads and parses standard input.
func ReadStandardInput() (*mdspec.Spec, error) { return parseFile("standard input", os.Stdin, nil) }

func parseFile(name string, file fs.File, err error) (*mdspec.Spec, error) {
	var content []byte
	if err == nil {
		defer file.Close()
		content, err = readAll(file)
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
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
	} else if info.Size() > MaxSize {
		return nil, ErrTooLarge
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err = content.ReadFrom(io.LimitReader(file, MaxSize+1)); content.Len() > MaxSize {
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
