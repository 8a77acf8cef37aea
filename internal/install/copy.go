package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// A program in node_modules does not last: people delete that folder, a linked worktree
// has none, and npx clears its cache. What npm puts on PATH is a launcher that starts Node.
// So install keeps a copy of such a program beside its record, and git runs only that.
const copyName = "specdiff-bin/" + programName

// copyInGitFolder is shell code that leaves the copy's path in $p. It holds no absolute
// path, so the repository may move, and it starts a process only in a linked worktree or a subfolder.
const copyInGitFolder = `p=.git/` + copyName + `; [ -d .git ] || p=$(git rev-parse --git-common-dir)/` + copyName + `; `

// copyProgram returns the scope's copy, which need not exist.
func (s *scope) copyProgram() program {
	path := filepath.ToSlash(filepath.Join(filepath.Dir(s.record.file), copyName))
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if s.top == "" {
		return program{path: path, isCopy: true, lookup: "p=" + quote(path) + "; "}
	}
	return program{path: path, isCopy: true, lookup: copyInGitFolder}
}

// updateCopy makes the copy the same as the running program.
func (s Setup) updateCopy(scope *scope, self string) error {
	running, err := readFile(self)
	if err != nil {
		return err
	}
	current, err := readFile(filepath.FromSlash(scope.program.path))
	if err != nil || current.content == running.content {
		return err
	}
	if !s.DryRun {
		err = errors.Join(os.MkdirAll(filepath.Dir(current.name), 0o777), writeFile(current.name, running.content, 0o777))
	}
	if err == nil {
		s.report(scope, "program", "copy it to", current.name)
	}
	return err
}

// removeCopy removes the copy, unless git's config still has a use for it.
func (s Setup) removeCopy(scope *scope) error {
	copied := scope.copyProgram()
	config, err := readFile(scope.configFile)
	if err != nil || s.DryRun || strings.Contains(config.content, copyName) {
		return err
	}
	err = os.Remove(copied.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil {
		removeEmptyFolders(copied.path, 1+scope.record.Folders)
		s.report(scope, "program", "removed", filepath.FromSlash(copied.path))
	}
	return err
}
