package install

import "strings"

const mergeDriverKey = "merge.openspec.driver"

// mergeScript is the merge driver's command, after program.lookup has set $p.
//
// Git takes whatever is in %A as the result and adds no markers, so a driver
// that only fails would drop their side without a trace. The script therefore
// falls back to git's own text merge. Git quotes %P and the labels itself.
const mergeScript = `trap : PIPE TERM; ` + // older git takes the death of this shell for a conflict
	// A shell would run an empty file as a script that succeeds.
	`if [ -s "$(command -v "$p")" ]; then ` +
	`"$p" merge-file --marker-size=%L --path=%P -L %X -L %S -L %Y %A %O %B; ` +
	// Status 1 with no markers is not the program's; a version manager's shim fails so.
	`case $? in 0) exit 0 ;; 1) grep -q '<\{%L\}' %A; [ $? = 1 ] || exit 1 ;; esac; fi; ` +
	`echo 'git-specdiff is missing or failed, so git merges this spec by lines.' >&2; ` +
	// Git before 2.44 leaves the labels as they are written.
	`set -- %X %S %Y; [ "$1" != %%X ] || set --; ` +
	// Git refuses a binary file with status 255. Its own merge then keeps ours, as a conflict.
	`git merge-file -p %A %O %B >/dev/null; [ $? != 255 ] || exit 1; ` +
	`git merge-file --marker-size=%L -L "${1:-ours}" -L "${2:-base}" -L "${3:-theirs}" %A %O %B && exit; ` +
	// A status up to 127 counts conflicts. After any other, %A may be cut short, and without it git aborts the merge.
	`[ $? -le 127 ] || rm -f %A; exit 1`

func (s *scope) planMergeDriver() (plan, error) {
	driver := setting{mergeDriverKey, strings.ReplaceAll(s.program.lookup, "%", "%%") + mergeScript}
	name := setting{"merge.openspec.name", "OpenSpec specs, by requirement"}
	if s.config.Get(driver.Key, name.Key) == "" {
		return s.planNewSettings(name, driver) // in one edit, as a name with no driver makes every merge fail
	}
	return s.planCommand(driver, scriptPattern(mergeScript))
}

func (s *scope) planMergeAttribute() (plan, error) {
	if driver := s.config.Get(mergeDriverKey); driver != "" && !strings.Contains(driver, "specdiff") {
		return plan{remark: "left alone: the attribute merge=openspec would send specs to that driver"}, nil
	}
	planned, err := s.planAttribute("merge")
	// Specs with no attribute go to the default driver.
	if driver := s.config.Get("merge.default"); planned.edit != nil && driver != "" && driver != "text" && driver != "openspec" {
		return refuseAttribute("merge", "merge.default is "+driver), err
	}
	return planned, err
}
