package install

import (
	"path"
	"slices"
	"strings"
)

// This file guesses from the text of a user's hook what can safely be done to
// it. In doubt the answer is no, and install leaves the hook alone.

// ownPath matches the ways in which a shell script names its own file.
const ownPath = `(?:\$0|\$\{0\}|\$BASH_SOURCE|\$\{BASH_SOURCE(?:\[0\])?\})`

var (
	// ownFolder matches: dirname "$0", and dirname "$(readlink -f "$0")".
	ownFolder = lazyRegexp(`dirname (?:-- )?"?(?:\$\((?:readlink -f|realpath) (?:-- )?"?)?` + ownPath)
	// ownName matches: basename "$0".
	ownName = lazyRegexp(`basename (?:-- )?"?` + ownPath)
	// ownFileAsWord matches "$0" as a whole word, and so not in "$0".d/* or "$0: failed".
	ownFileAsWord = lazyRegexp(`(?m)` + ownPath + `["']?(?:[\s;)]|$)`)
	// ownFileToInterpreter matches: exec python3 "$0".
	ownFileToInterpreter = lazyRegexp(`\bexec["']* [^\n$]* "?` + ownPath + `"?(?:\s|$)`)
)

func isShellScript(content string) bool {
	firstLine, _, complete := strings.Cut(content, "\n")
	interpreter, hasShebang := strings.CutPrefix(firstLine, "#!")
	isShell := func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "ksh", "zsh"}, path.Base(word))
	}
	return complete && hasShebang && !strings.HasSuffix(firstLine, "\r") && slices.ContainsFunc(strings.Fields(interpreter), isShell)
}

// mayBePolyglot reports whether a shell script might hand its own file to
// another interpreter, to which added shell lines would be a syntax error.
func mayBePolyglot(script string) bool {
	script = ownFolder().ReplaceAllString(withoutComments(script), "")
	return ownFileAsWord().MatchString(ownName().ReplaceAllString(script, ""))
}

// acceptsShellLines reports whether shell lines can be added to a script.
func acceptsShellLines(script string) bool { return isShellScript(script) && !mayBePolyglot(script) }

// mayUseOwnName reports whether a hook might behave differently under another name in the same folder.
func mayUseOwnName(content string) bool {
	if strings.Contains(content, "\x00") {
		return false // a compiled program; its text says nothing
	}
	content = ownFileToInterpreter().ReplaceAllString(ownFolder().ReplaceAllString(content, ""), "")
	signs := []string{"$0", "${0", "BASH_SOURCE", "basename", "argv[0]", "argv0", "$PROGRAM_NAME", "__file__).name", "__file__).stem"}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(content, sign) })
}
