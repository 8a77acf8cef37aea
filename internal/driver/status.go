package driver

import (
	"errors"
	"os"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// reportsDifference reports whether the driver is to exit with 1, which git may take to mean that the files differ.
//
// Git does so since 2.46, under trustExitCode. Otherwise it goes by the ids of the files, and that
// fails when white space is ignored: before 2.46 it then assumes that they are the same, and since
// 2.46 that they differ. If that would make git's own exit status wrong, the result is an error.
func (d *Diff) reportsDifference() (bool, error) {
	statusMatters := d.options.isOn("exit-code") || d.options.quiet() || d.call.noIndex || d.callerErr != nil
	ignoresWhitespace := d.options.hasAny(whitespaceSyntax)
	if !statusMatters && !ignoresWhitespace {
		return false, nil
	}
	config, err := d.config()
	if err != nil {
		return false, err
	}
	isNewGit := func() bool { return !d.git.IsOlderThan(2, 46) }
	trusted := git.IsTrue(d.trustSetting(config)) && isNewGit()
	if !trusted && (!statusMatters || !ignoresWhitespace) {
		return false, nil
	}
	differs, err := d.differs()
	switch {
	case err != nil || trusted:
		return differs, err
	case differs != isNewGit():
		return false, errors.New("this git gives a wrong exit status when a diff driver runs and white space is ignored")
	}
	return false, nil
}

// differs returns what --exit-code would say of the file with no driver.
func (d *Diff) differs() (bool, error) {
	if d.call.Unmerged {
		return true, nil
	}
	patch, err := d.patch()
	if err != nil && !d.options.hasAny(whitespaceSyntax) {
		return true, nil // git found the files to differ before it called the driver
	}
	return patch.Differs, err
}

// trustSetting returns the value of trustExitCode that goes with the setting by which git found the driver.
func (d *Diff) trustSetting(config git.Config) string {
	driver := "openspec"
	if !InScript() {
		names, _ := d.git.Attribute("diff", []string{d.call.Old.Path}) // this fails outside a repository
		switch {
		case len(names) == 1 && config.Get("diff."+names[0]+".command") != "":
			driver = names[0]
		case os.Getenv("GIT_EXTERNAL_DIFF") != "":
			return os.Getenv("GIT_EXTERNAL_DIFF_TRUST_EXIT_CODE")
		case config.Get("diff.external") != "":
			return config.Get("diff.trustExitCode")
		}
	}
	return config.Get("diff." + driver + ".trustExitCode")
}
