package driver

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// A Call is the arguments with which git runs a diff driver for one file.
type Call struct {
	git.FilePair
	// relation is "rename" or "copy" if the new file is that of the old one.
	relation string
	// noIndex reports that the files come from "git diff --no-index".
	noIndex bool
}

// CalledByGit reports whether git has run this program as a diff driver or a difftool.
func CalledByGit() bool { return os.Getenv("GIT_DIFF_PATH_COUNTER") != "" }

// ParseCall recognises the arguments of a diff driver: one for a path in conflict, or
//
//	path old-file old-id old-mode new-file new-id new-mode [new-path [header]]
//
// It must see them before any flag is parsed, since a path may be "-x" or "hook".
func ParseCall(args []string) (c Call, ok bool) {
	if len(args) == 1 {
		c.New.Path, c.Unmerged = args[0], true
		return c, CalledByGit()
	}
	if len(args) < 7 || len(args) > 9 || !isMode(args[3]) || !isMode(args[6]) {
		return c, false
	}
	side := func(id, mode string) git.Side {
		if mode == "." {
			return git.Side{Path: args[0], Mode: git.ModeAbsent}
		}
		return git.Side{Path: args[0], Mode: mode, ID: id}
	}
	c.OldFile, c.Old = args[1], side(args[2], args[3])
	c.NewFile, c.New = args[4], side(args[5], args[6])
	if len(args) > 7 {
		c.noIndex = c.Old.OnDisk() && c.New.OnDisk()
		if c.New.Exists() {
			c.New.Path = args[7]
		}
	}
	if len(args) > 8 {
		c.relation = relationIn(args[8])
	}
	if !c.Old.Exists() {
		c.Old.Path = c.New.Path
	}
	return c, true
}

func isMode(word string) bool {
	return word == "." || len(word) == 6 && strings.Trim(word, "01234567") == ""
}

// relationIn returns "rename" or "copy" for a header such as "similarity index 90%\nrename from a\n…", or else "".
// Each line may start with a colour or a --line-prefix.
func relationIn(header string) string {
	first, rest, _ := strings.Cut(header, "\n")
	prefix, _, similar := strings.Cut(first, "similarity index ")
	relation, _, _ := strings.Cut(strings.TrimPrefix(rest, prefix), " from ")
	if similar && (relation == "rename" || relation == "copy") {
		return relation
	}
	return ""
}

// namesTwoFiles reports whether the user named two unrelated files, as in "git diff HEAD:a HEAD:b".
func (c Call) namesTwoFiles() bool { return c.Old.Path != c.New.Path && c.relation == "" }

// startFolder returns the folder where the user ran git. It leads from the top of the worktree, where git runs a driver.
func startFolder() string { return os.Getenv("GIT_PREFIX") }

// fromStartFolder returns the name by which a driver finds a file on git's command line.
func fromStartFolder(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return startFolder() + name
}
