//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectOnly checks a file's content and permissions, and that it is alone in its folder.
func expectOnly(t *testing.T, name, content string, perm fs.FileMode) {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	info, err := os.Stat(name)
	must(t, err)
	entries, err := os.ReadDir(filepath.Dir(name))
	must(t, err)
	if string(data) != content || info.Mode() != perm || len(entries) != 1 {
		t.Errorf("got %q, %v, among %v; want %q, %v, alone", data, info.Mode(), entries, content, perm)
	}
}

func TestOnlyANewFileFollowsTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	name := filepath.Join(t.TempDir(), "file")
	must(t, Write(name, []byte("first"), 0o666))
	expectOnly(t, name, "first", 0o640)

	must(t, os.Chmod(name, 0o775))
	must(t, Write(name, []byte("second"), 0o600))
	expectOnly(t, name, "second", 0o775)
}

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	name := filepath.Join(t.TempDir(), "file")
	must(t, Write(name, []byte("old"), 0o600))

	// A limit on file size stands in for a full disk.
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 4, Max: usual.Max}))
	err := Write(name, []byte("more than four bytes"), 0o600)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))

	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v, want %v", err, syscall.EFBIG)
	}
	expectOnly(t, name, "old", 0o600)
}

func TestALinkIsRefused(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	must(t, Write(target, []byte("old"), 0o600))
	must(t, os.Symlink(target, link))
	err := Write(link, []byte("new"), 0o600)
	if !errors.Is(err, ErrNotRegular) {
		t.Errorf("got %v, want %v", err, ErrNotRegular)
	}
	expectOnly(t, target, "old", 0o600)
}
