package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/git-specdiff/git-specdiff/internal/atomicfile"
)

// A snapshot is a file as it was when it was read.
type snapshot struct {
	name    string
	content string
	exists  bool
}

// readFile reads a file. It is no error if there is none.
func readFile(name string) (snapshot, error) {
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return snapshot{name: name}, nil
	}
	return snapshot{name: name, content: string(data), exists: err == nil}, err
}

// withLineEnds converts text to CRLF if the file uses that.
func (f snapshot) withLineEnds(text string) string {
	if strings.Contains(f.content, "\r\n") {
		return withCRLF(text)
	}
	return text
}

func withCRLF(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

// withoutComments drops the lines that start with "#".
func withoutComments(content string) string {
	var code strings.Builder
	for line := range strings.Lines(content) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			code.WriteString(line)
		}
	}
	return code.String()
}

// writeFile writes atomically, and through a link: config files often link into a dotfiles folder.
func writeFile(name, content string, perm fs.FileMode) error {
	return atomicfile.Write(resolveLink(name), []byte(content), perm)
}

func resolveLink(name string) string {
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return name
	}
	return target
}

// lock takes a file's lock as git does, by creating <name>.lock, so it also
// keeps "git config" out. It waits a while for another holder.
func lock(name string) (unlock func(), err error) {
	const patience, pause = 10 * time.Second, 10 * time.Millisecond
	name += ".lock"
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pause) {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return func() { _ = os.Remove(name) }, file.Close()
		} else if !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	}
	return nil, fmt.Errorf("%s exists; if no git or git-specdiff is running, delete it", name)
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func isLink(name string) bool {
	info, err := os.Lstat(name)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// isExecutable judges as git does: on Windows, any script is.
func isExecutable(name string) bool {
	info, err := os.Stat(name)
	return err == nil && (info.Mode()&0o100 != 0 || runtime.GOOS == "windows")
}

// setExecutable lets those who may read a file run it, or lets nobody.
func setExecutable(name string, executable bool) error {
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	perm := info.Mode().Perm() &^ 0o111
	if executable {
		perm |= (perm & 0o444) >> 2
	}
	return os.Chmod(name, perm)
}

// countMissingFolders counts the folders above a file that do not exist.
func countMissingFolders(name string) int {
	n := 0
	for dir := filepath.Dir(name); !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		n++
	}
	return n
}

// removeEmptyFolders removes up to count folders above a file, and stops at one that is not empty.
func removeEmptyFolders(name string, count int) {
	for range count {
		name = filepath.Dir(name)
		err := os.Remove(name)
		if err != nil {
			return
		}
	}
}

// relative returns a file's path from base if it lies below it, and otherwise the path as given.
func relative(base, file string) string {
	path, err := filepath.Rel(base, file)
	if err != nil || !filepath.IsLocal(path) {
		return file
	}
	return filepath.ToSlash(path)
}
