package git

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// telltales are in any config text that could give Preferences something: the
// names that it is asked for, and the ways in which one file pulls in another.
var telltales = []string{"color", "pager", "noprefix", "[specdiff", "specdiff.", "promisor", "partialclone", "include", "worktreeconfig"}

// Preferences returns the settings on colour, paging, patches, partial clones and this program.
//
// Git starts a diff driver anew for each file, and asking git for its config
// is a quarter of such a run. So where it is plain that nothing of the kind is
// set, git is not asked. This interprets no config: any doubt is left to git.
func (g Git) Preferences() (Config, error) {
	files, known := g.configFiles()
	if !known || tells(os.Getenv("GIT_CONFIG_PARAMETERS")) {
		return g.Config()
	}
	for _, file := range files {
		if text, err := os.ReadFile(file); tells(string(text)) || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return g.Config()
		}
	}
	return nil, nil
}

func tells(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(telltales, func(word string) bool { return strings.Contains(text, word) })
}

// configFiles lists every file that git reads here, if this is the top of a plain clone and git is the system's.
func (g Git) configFiles() (files []string, known bool) {
	for _, name := range []string{"GIT_DIR", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_CONFIG_COUNT"} {
		if os.Getenv(name) != "" {
			return nil, false
		}
	}
	local, home := filepath.Join(g.dir, ".git", "config"), os.Getenv("HOME")
	if _, err := os.Stat(local); err != nil || home == "" || runtime.GOOS != "linux" {
		return nil, false
	}
	files = []string{local, os.Getenv("GIT_CONFIG_GLOBAL")}
	if files[1] == "" {
		files = []string{local, home + "/.gitconfig", cmp.Or(os.Getenv("XDG_CONFIG_HOME"), home+"/.config") + "/git/config"}
	}
	if IsTrue(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		return files, true
	}
	execPath := os.Getenv("GIT_EXEC_PATH")
	return append(files, cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig")), execPath == "/usr/lib/git-core" || execPath == "/usr/libexec/git-core"
}
