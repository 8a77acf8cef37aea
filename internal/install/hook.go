package install

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/review"
)

// planHook plans how the named git hook comes to run the program with some
// arguments. A hook that is there runs first, since it may change what is
// staged, and its failure still stops the commit.
func (at *site) planHook(name, args string) (outcome, error) {
	if at.hooks == "" {
		return outcome{remark: "skipped: hooks belong to a repository; run git specdiff install --only=hook in each"}, nil
	}
	call := "if command -v " + at.program + " >/dev/null 2>&1; then " + at.program + " " + args + "; fi"
	if husky, ok := strings.CutSuffix(filepath.ToSlash(at.hooks), "/_"); ok && path.Base(husky) == ".husky" {
		return planHusky(filepath.Join(husky, name), call)
	}
	if husky := filepath.Join(at.top, ".husky"); at.top != "" && review.IsFolder(husky) && at.config.Get("core.hooksPath") == "" {
		return planHusky(filepath.Join(husky, name), call) // a fresh clone, where husky has yet to take over
	}
	e := &edit{File: filepath.Join(at.hooks, name), mode: 0o777, summary: "add the summary to"}
	content, _, err := readFile(e.File)
	if err != nil {
		return outcome{}, err
	}
	if callsUs(content) {
		return alreadyThere, nil
	} else if managed, ok := at.planManaged(name, content); ok {
		return managed, nil
	}
	info, err := os.Lstat(e.File)
	switch {
	case err != nil && !exists(at.hooks) || err != nil && review.IsFolder(at.hooks):
		e.Text, e.summary = "#!/bin/sh\n"+call+" || exit\n", "write"
	case err != nil:
		return outcome{remark: "skipped: core.hooksPath turns hooks off"}, nil //nolint:nilerr // that is the outcome
	case info.Mode().IsRegular() && isExecutable(info) && isShellScript(content):
		// The script calls itself for its own part, so that its name and folder stay what they were.
		e.offset = strings.IndexByte(content, '\n') + 1
		e.Text = "# git-specdiff: run the rest of this hook first, and then the summary.\n" +
			`if [ "${SPECDIFF_HOOK-}" != "$0" ]; then SPECDIFF_HOOK=$0 "$0" "$@" || exit; ` + call + "; exit; fi\n"
	case mayUseOwnName(content) || exists(e.File+asideSuffix):
		return outcome{remark: "left alone: " + relative(at.top, e.File) + " may depend on its name. Have it run:\n" + programName + " " + args}, nil
	default:
		e.SetAside, e.summary = true, "keep the old hook as "+name+asideSuffix+", and run it first from"
		e.Text = "#!/bin/sh\n" + `earlier=$(dirname "$0")/` + name + asideSuffix + "\n" +
			`if [ -x "$earlier" ]; then "$earlier" "$@" || exit; fi` + "\n" + call + "\n"
	}
	return outcome{edit: e}, nil
}

func callsUs(script string) bool {
	return slices.ContainsFunc(strings.Split(script, "\n"), func(line string) bool {
		calls := strings.Contains(line, "specdiff hook") || strings.Contains(line, "' hook") && strings.Contains(line, "specdiff") || strings.Contains(line, "id: specdiff")
		return calls && !strings.HasPrefix(strings.TrimSpace(line), "#")
	})
}

// mayUseOwnName reports whether a script might do something else, or nothing, under another name. Its folder stays the same.
func mayUseOwnName(script string) bool {
	script = strings.NewReplacer(`dirname "$0"`, "", `dirname -- "$0"`, "", `dirname $0`, "", `readlink -f "$0"`, "", `realpath "$0"`, "").Replace(script)
	signs := []string{"$0", "${0", "BASH_SOURCE", "basename", "argv[0]", "$PROGRAM_NAME", "__file__).name", "__file__).stem"}
	return !strings.Contains(script, "\x00") && slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(script, sign) })
}

// isExecutable judges as git does: on Windows, any script is.
func isExecutable(info os.FileInfo) bool { return info.Mode()&0o100 != 0 || filepath.Separator == '\\' }

func isShellScript(content string) bool {
	line, _, complete := strings.Cut(content, "\n")
	return complete && strings.HasPrefix(line, "#!") && !strings.HasSuffix(line, "\r") && slices.ContainsFunc(strings.Fields(line[2:]), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "ksh", "zsh"}, path.Base(word))
	})
}

// planHusky adds a line to the script that husky runs with "sh -e". The folder that git calls is husky's to regenerate.
func planHusky(file, call string) (outcome, error) {
	content, _, err := readFile(file)
	if err != nil || callsUs(content) {
		return alreadyThere, err
	}
	e := &edit{File: file, Text: call + "\n", offset: atEnd, mode: 0o666, summary: "add the summary to"}
	offset := 0
	for line := range strings.Lines(content) {
		if word, _, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " "); word == "exit" || word == "exec" {
			e.offset = offset // nothing after it would run
			break
		}
		offset += len(line)
	}
	return outcome{edit: e}, nil
}
