package install

import "testing"

func TestWhatCanBeDoneToAUsersHook(t *testing.T) {
	for _, c := range []struct {
		body                   string
		addLines, renameIsSafe bool
	}{
		{`npm test`, true, true},
		{`. "$(dirname -- "$0")/common.sh"`, true, true},
		{`cd "$(dirname "$(readlink -f "$0")")"`, true, true},
		{`cd "$(dirname "${BASH_SOURCE[0]}")"`, true, true},
		{`exec run-hook "$(basename "$0")" "$@"`, true, false},
		{`for hook in "$0".d/*; do "$hook"; done`, true, false},
		{`echo "$0: failed"; awk '{print $0}'`, true, false},
		{"# \\\nexec tclsh \"$0\" \"$@\"", false, true},
		{"''':'\nexec python3 \"$0\" \"$@\"\n'''", false, true},
		{`"exec" "python3" "$0" "$@"`, false, true},
		{`':' //; exec node "$0" "$@"`, false, true},
		{`exec perl -x $0`, false, true},
		{`self=$0; exec ruby -x "$self"`, false, false},
		{`exec python3 "$(realpath "$0")"`, false, false},
		{"exec python3 \"$0\"\nprint(sys.argv[0])", false, false},
	} {
		script := "#!/bin/sh\n" + c.body + "\n"
		addLines, renameIsSafe := acceptsShellLines(script), !mayUseOwnName(script)
		if addLines != c.addLines || renameIsSafe != c.renameIsSafe {
			t.Errorf("%q: add lines %v, rename %v; want %v, %v", c.body, addLines, renameIsSafe, c.addLines, c.renameIsSafe)
		}
	}
}
