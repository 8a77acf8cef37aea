package review

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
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
func ReadSpec(name string) (*mdspec.Spec, error) {
	file, err := os.Open(name)
	return parseFile(name, file, err)
}

// ReadStandardInput reads and parses standard input.
func ReadStandardInput() (*mdspec.Spec, error) { return parseFile("standard input", os.Stdin, nil) }

func parseFile(name string, file fs.File, err error) (*mdspec.Spec, error) {
	var text strings.Builder
	if err == nil {
		defer file.Close()
		err = readAll(&text, file)
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return mdspec.Parse(text.String()), nil
}

func readAll(text *strings.Builder, file fs.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Size() <= MaxSize {
		text.Grow(int(info.Size()))
		_, err = io.Copy(text, io.LimitReader(file, MaxSize+1)) // a pipe has no size
	}
	if info.Size() > MaxSize || text.Len() > MaxSize {
		return ErrTooLarge
	}
	return err
}

// ifExists turns the error for a missing file into a nil spec.
func ifExists(s *mdspec.Spec, err error) (*mdspec.Spec, error) {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	return s, err
}
