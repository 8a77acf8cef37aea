package install

import (
	"regexp"
	"runtime"

	"github.com/git-specdiff/git-specdiff/internal/driver"
)

const diffDriverKey = "diff.openspec.command"

// trustExitCode makes git 2.46 and later ask the driver whether a spec differs, where they would assume so.
var trustExitCode = setting{"diff.openspec.trustExitCode", "true"}

// diffScript is the diff driver's command, after program.lookup has set $p. Git appends "$@" to it.
//
// Under trustExitCode, git takes status 0 for "the same" and 1 for "differs, and
// the patch is printed". But an older release or an empty file always exits with 0, and a version
// manager's shim fails with 1. So the program is asked to add 100 to its status,
// and any other status stops git.
const diffScript = `drive() { ` + driver.ScriptVariable + `=1 "$p" "$@"; ` +
	`case $? in 100) exit 0 ;; 101) exit 1 ;; 102) exit 2 ;; esac; ` +
	`echo 'git-specdiff is missing, too old or failed; run git again with --no-ext-diff' >&2; exit 2; }; drive`

var diffScriptPattern = scriptPattern(diffScript)

func (s *scope) planDiffDriver() (plan, error) {
	driver := setting{diffDriverKey, s.program.lookup + diffScript}
	if runtime.GOOS == "windows" && s.program.onPath { // where a shell for each spec would be slow
		driver.Value = programName
	}
	if textconv := s.config.Get("diff.openspec.textconv"); textconv != "" && s.config.Get(driver.Key) == "" {
		return leftAlone(driver.Key, textconv), nil
	}
	return s.planCommand(driver, diffScriptPattern+"|"+commandPattern(""))
}

// planTrustExitCode adds that setting only beside diffScript, which makes it safe. It keeps a value that the user chose.
func (s *scope) planTrustExitCode() (plan, error) {
	if s.config.Get(trustExitCode.Key) != "" || !regexp.MustCompile(diffScriptPattern).MatchString(s.config.Get(diffDriverKey)) {
		return plan{}, nil
	}
	return s.planNewSettings(trustExitCode)
}
