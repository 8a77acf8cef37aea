package install

import (
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// A husky is a project's folder of husky scripts, which teammates share.
type husky struct {
	folder string // "" if the project does not use husky
	state  huskyState
}

type huskyState int

const (
	huskyInactive huskyState = iota // as in a fresh clone, before "npm install"
	husky8                          // git runs the scripts itself, so they must be executable
	husky9                          // git runs generated hooks in <folder>/_, which run the scripts with "sh -e"
)

func (s *scope) findHusky() husky {
	parent := filepath.Dir(s.hooksDir)
	switch {
	case filepath.Base(s.hooksDir) == "_" && (filepath.Base(parent) == ".husky" || exists(filepath.Join(s.hooksDir, "h"))):
		return husky{parent, husky9}
	case filepath.Base(s.hooksDir) == ".husky" || exists(filepath.Join(s.hooksDir, "_", "husky.sh")):
		return husky{s.hooksDir, husky8}
	case s.top != "" && s.config.Get("core.hooksPath") == "":
		return husky{s.futureHuskyFolder(), huskyInactive}
	}
	return husky{}
}

var huskyCommand = lazyRegexp(`\bhusky(?: install| init)?(?: ([\w./-]+))?`)

// huskyFoldersIn returns the folders that the scripts of a package.json give to husky, from the top of the worktree.
func huskyFoldersIn(packageJSON string) []string {
	var manifest struct {
		Scripts struct{ Prepare, Postinstall string }
	}
	_ = json.Unmarshal([]byte(packageJSON), &manifest) // a broken one runs no scripts
	var folders []string
	for _, command := range huskyCommand().FindAllStringSubmatch(manifest.Scripts.Prepare+"\n"+manifest.Scripts.Postinstall, -1) {
		if command[1] != "" {
			folders = append(folders, command[1])
		}
	}
	return folders
}

// futureHuskyFolder returns the folder that husky will use once it is installed, or "".
func (s *scope) futureHuskyFolder() string {
	files, _ := s.git.Files(git.Index, []string{""}) // without the list, only the usual folder is tried
	var named, nested []string
	ownsItsHusky := map[string]bool{}
	for _, file := range files {
		if path.Base(file) == "package.json" {
			manifest, _ := readFile(filepath.Join(s.top, file))
			ownsItsHusky[path.Dir(file)] = strings.Contains(manifest.content, "husky")
			named = append(named, huskyFoldersIn(manifest.content)...)
		} else if path.Base(path.Dir(file)) == ".husky" {
			nested = append(nested, path.Dir(file))
		}
	}
	candidates := slices.Concat(named, []string{".husky"})
	for _, folder := range nested {
		// A package that uses husky without naming this folder is a project of its own, such as a template.
		if !ownsItsHusky[path.Dir(folder)] {
			candidates = append(candidates, folder)
		}
	}
	for _, folder := range candidates {
		full := filepath.Join(s.top, folder)
		if filepath.IsLocal(folder) && isFolder(full) && resolveLink(full) == full {
			return full
		}
	}
	return ""
}

// huskyHeader starts a new script. Husky 8 needs the "#!" line, and leaves it to each script to obey HUSKY=0.
const huskyHeader = "#!/bin/sh -e\n" + `[ "${HUSKY-}" != 0 ] || exit 0` + "\n"

// planHuskyScript adds our command to husky's script for a hook.
func (s *scope) planHuskyScript(husky husky, h hook) (plan, error) {
	file, err := readFile(filepath.Join(husky.folder, h.name))
	if err != nil {
		return plan{}, err
	}
	offset, oldCall := h.firstReleaseCall(file.content)
	var e *edit
	switch {
	case isLink(file.name) && !callsProgram(file.content):
		return s.askUserToAdd(file, h, "is a link"), nil
	case !file.exists:
		e = file.append(huskyHeader + h.script + "\n")
		e.summary, e.perm = "write", 0o777
	case offset == 0 && strings.TrimSpace(file.content) == oldCall:
		e = file.replace(0, oldCall, huskyHeader+h.script)
		e.summary, e.MadeExecutable = "update", !isExecutable(file.name)
	case husky.state == husky8 && !isExecutable(file.name):
		return plan{remark: "left alone: " + relative(s.top, file.name) + " is not executable, so husky 8 never runs it. Run chmod +x on it, and install again"}, nil
	case offset >= 0:
		guard := statusGuard(file.content[offset+len(oldCall):])
		e = file.replace(offset, oldCall, file.withLineEnds(guard+h.script))
		e.summary = "update"
	case callsProgram(file.content):
		return s.planHookUpgrade(file, h), nil
	case husky.state == husky8 && !strings.Contains(file.content, "husky.sh"):
		return s.planHookFile(h) // an ordinary hook in husky's folder
	case mayBePolyglot(file.content) || strings.HasPrefix(file.content, "#!") && !isShellScript(strings.ReplaceAll(file.content, "\r", "")):
		return s.askUserToAdd(file, h, "is not a plain shell script"), nil
	default:
		e = addAsLastCommand(file, h.script)
		e.summary = "add the summary to"
	}
	return plan{edit: e}, nil
}

var finalCommand = lazyRegexp(`(?m)^(?:exit|exec)(?:\s|$)`)

// addAsLastCommand adds a command at the end of a script, or before an exit or exec that would skip it.
func addAsLastCommand(file snapshot, command string) *edit {
	final := finalCommand().FindStringIndex(file.content)
	if final == nil {
		return file.append(statusGuard("") + command + "\n")
	}
	offset := final[0]
	return file.replace(offset, "", file.withLineEnds(statusGuard(file.content[offset:])+command+"\n"))
}

// statusGuard returns the line to put before our command, given what follows it.
// Where the user's last command decided the script's status, it still must:
// "sh -e" does not stop when the first half of "lint && test" fails.
func statusGuard(after string) string {
	next := strings.TrimSpace(withoutComments(after))
	endsScript := next == "" || next == "exit" || next == "exit $?"
	if !endsScript {
		return ""
	}
	return "[ $? = 0 ] || exit 1\n"
}
