package install

import (
	"regexp"
	"strings"

	"github.com/git-specdiff/git-specdiff/hooks"
)

// programKey is the setting that holds the program's path. Teammates may share
// a hook script, so the script itself names no path.
const programKey = "specdiff.program"

// A hook is a git hook that runs the program.
type hook struct {
	name string
	// args are the program's arguments, as a shell script passes them.
	args string
	// script is one shell command, with no final line break. It also works under "sh -e".
	script string
}

// hookLookup is shell code that leaves the program's path in $specdiff. The copy comes first,
// since husky puts npm's launcher on PATH. The second release wrote only lookupOnPath.
const (
	lookupOnPath = `specdiff=$(command -v git-specdiff || git config specdiff.program)`
	hookLookup   = `specdiff=.git/` + copyName + `; [ -d .git ] || specdiff=$(git rev-parse --git-common-dir)/` + copyName + "\n" +
		`[ -s "$specdiff" ] || ` + lookupOnPath
)

// In both scripts the trap keeps the shell alive if it reports a crash to a closed pipe.
var hookOf = map[Part]hook{
	// Status 0 or 1 is the program's verdict. After anything else, or with no
	// program, the script blocks the commit only if there is a gate. Under
	// bool-or-str, git prints an empty value as "false".
	Hook: {name: "pre-commit", args: "hook", script: `( # git-specdiff: summarise the specs. Only specdiff.failOn can block the commit.
  trap : PIPE; unset GIT_CONFIG; export ` + hooks.GuardedVariable + `=1
` + indent(hookLookup, "  ") + `
  if [ -s "$specdiff" ]; then "$specdiff" hook; case $? in 0) exit 0 ;; 1) exit 1 ;; esac; fi
  case $(git config --type=bool-or-str --default=none specdiff.failOn) in false | [Nn][Oo][Nn][Ee]) exit 0 ;; esac
  echo "specdiff.failOn blocks this commit, as git-specdiff is missing or could not check it." >&2
  exit 1
) || exit`},

	Message: {name: "prepare-commit-msg", args: `hook prepare-commit-msg "$@"`, script: `( # git-specdiff: put a summary of the specs into the editor.
  trap : PIPE; unset GIT_CONFIG; export ` + hooks.GuardedVariable + `=1
` + indent(hookLookup, "  ") + `
  if [ -s "$specdiff" ]; then "$specdiff" hook prepare-commit-msg "$@"; fi
) || true`},
}

// hookCall matches a call of "git-specdiff hook" in a script or a hook manager's
// config, and our ids in the pre-commit framework. Group 1 or 2 is set for the
// message hook.
var hookCall = lazyRegexp(`specdiff(?:[^\s']*'|\.exe|\\?")? hook\b( prepare-commit-msg)?|id: ["']?specdiff(-message)?`)

// callsProgram reports whether a script runs "git-specdiff hook", however it came to.
func callsProgram(script string) bool { return hookCall().MatchString(withoutComments(script)) }

// isListedIn reports whether a config, which may list several hooks, runs the program for this one.
func (h hook) isListedIn(config string) bool {
	for _, call := range hookCall().FindAllStringSubmatch(withoutComments(config), -1) {
		isMessageHook := call[1] != "" || call[2] != ""
		if isMessageHook == (h == hookOf[Message]) {
			return true
		}
	}
	return false
}

// firstReleaseCall returns where a script has the command that the first release wrote for the hook, or -1.
func (h hook) firstReleaseCall(script string) (offset int, call string) {
	const program = "(?:" + programName + "|" + quotedPath + ")"
	pattern := regexp.MustCompile(`(?m)^[^#\n]*?(if command -v ` + program + ` >/dev/null 2>&1; then ` + program + " " + regexp.QuoteMeta(h.args) + `; fi(?: \|\| exit)?)(?:; exit; fi)?\r?$`)
	match := pattern.FindStringSubmatchIndex(script)
	if match == nil {
		return -1, ""
	}
	return match[2], script[match[2]:match[3]]
}

// selfCallVariable tells the two runs of a script apart; see beforeShellScript.
const selfCallVariable = "SPECDIFF_HOOK"

// beforeShellScript returns the lines to insert below a script's "#!" line. The
// script calls itself for its own part, so its name and folder stay the same,
// and it may exit or exec as it likes.
func (h hook) beforeShellScript() string {
	return "# git-specdiff: run the rest of this hook first, and then the summary.\n" +
		`if [ "${` + selfCallVariable + `-}" != "$0" ]; then` + "\n" +
		"  " + selfCallVariable + `=$0 "$0" "$@" || exit` + "\n" +
		indent(h.script, "  ") + "\n  exit\nfi\n"
}

// afterRenamedHook returns a script that runs the user's renamed hook, and then ours.
func (h hook) afterRenamedHook() string {
	return "#!/bin/sh\n" + `earlier=$(dirname "$0")/` + h.name + renamedSuffix + "\n" +
		`if [ -x "$earlier" ]; then "$earlier" "$@" || exit; fi` + "\n" + h.script + "\n"
}

func indent(text, prefix string) string { return prefix + strings.ReplaceAll(text, "\n", "\n"+prefix) }
