package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

const programName = "git-specdiff"

// A site is the files that a set-up touches: a repository's, or a user's.
type site struct {
	git    git.Git
	config git.Config
	record *record
	// top is the worktree, and "" for a user. hooks is "" if a user has no common folder for them.
	top, configFile, attributesFile, hooks string
	// sharesHooks reports that a repository uses the hooks of all the user's repositories.
	sharesHooks bool
	// program is how a shell calls this program.
	program string
}

func (s Setup) locate() (at *site, err error) {
	if s.Global {
		return userSite(s.Git)
	}
	at = &site{git: s.Git}
	if at.top, err = s.Git.Top(); err != nil {
		return nil, fmt.Errorf("%w (--global sets up all repositories)", err)
	}
	at.top, at.attributesFile = filepath.FromSlash(at.top), filepath.Join(at.top, ".gitattributes")
	common, commonErr := s.Git.CommonDir()
	hooks, hooksErr := s.Git.Path("hooks")
	config, configErr := s.Git.Config()
	if err := cmp.Or(commonErr, hooksErr, configErr); err != nil {
		return nil, err
	}
	at.hooks, at.config, at.configFile = filepath.FromSlash(hooks), config, filepath.Join(common, "config")
	at.sharesHooks = config.Get("core.hooksPath") != "" && s.Git.GlobalPath("core.hooksPath") == hooks
	at.record, err = loadRecord(filepath.Join(common, "specdiff-install.json"), filepath.Dir(common))
	return at, err
}

// userSite finds the user's files where git looks for them.
func userSite(g git.Git) (*site, error) {
	home, err := os.UserHomeDir()
	if home = cmp.Or(os.Getenv("HOME"), home); home == "" {
		return nil, err
	}
	if _, err := g.Config(); err != nil {
		return nil, err
	}
	folder := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	at := &site{
		git: g, config: g.GlobalConfig(), configFile: filepath.Join(home, ".gitconfig"),
		attributesFile: cmp.Or(g.GlobalPath("core.attributesFile"), filepath.Join(folder, "attributes")),
	}
	if other := filepath.Join(folder, "config"); !exists(at.configFile) && exists(other) {
		at.configFile = other
	}
	if at.configFile = cmp.Or(os.Getenv("GIT_CONFIG_GLOBAL"), at.configFile); at.configFile == os.DevNull {
		return nil, errors.New("GIT_CONFIG_GLOBAL turns the user's config off")
	}
	if hooks := g.GlobalPath("core.hooksPath"); filepath.IsAbs(hooks) {
		at.hooks = hooks
	}
	at.record, err = loadRecord(filepath.Join(folder, "specdiff-install.json"), home)
	return at, err
}

// findProgram returns the program's name if that finds it, and otherwise its quoted path: git diff dies on a driver that it cannot run.
func findProgram() (string, error) {
	if _, err := exec.LookPath(programName); err == nil {
		return programName, nil
	}
	self, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("finding this program: %w", err)
	} else if strings.Contains(self, "go-build") {
		return "", errors.New("this program will be gone after \"go run\"; use \"go install\" first")
	}
	return "'" + strings.ReplaceAll(filepath.ToSlash(self), "'", `'\''`) + "'", nil
}
