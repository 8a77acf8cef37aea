package install

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

const recordName = "specdiff-install.json"

// A scope is what is being set up: one repository or, under --global, the user's own files.
type scope struct {
	git git.Git
	// top is the top of the worktree, or "" under --global.
	top            string
	configFile     string
	attributesFile string
	// hooksDir is the folder where git looks for hooks, or "" under --global with no core.hooksPath.
	hooksDir string
	// usesGlobalHooks reports that this repository shares hooksDir with all of the user's.
	usesGlobalHooks bool

	config  git.Config
	record  *record
	program program
}

// A NoRepositoryError says why there is no repository to set up.
type NoRepositoryError struct{ Reason error }

func (e NoRepositoryError) Error() string {
	return e.Reason.Error() + " (--global sets up all repositories)"
}

// inScope runs work while no other install or uninstall can change the same scope.
func (s Setup) inScope(work func(*scope) error) error {
	find := repositoryScope
	if s.Global {
		find = userScope
	}
	scope, err := find(s.Git)
	if err != nil {
		return err
	}
	if !s.DryRun {
		// The record's own folder may not exist yet.
		unlock, err := lock(scope.configFile + ".specdiff")
		if err != nil {
			return err
		}
		defer unlock()
	}
	err = cmp.Or(scope.loadConfig(), scope.record.load())
	if err != nil {
		return err
	}
	return work(scope)
}

func (s *scope) loadConfig() (err error) {
	s.config, err = s.git.Config() // under --global too, to report a file that git cannot parse
	if s.top == "" {
		s.config = s.git.GlobalConfig()
	} else if s.config.Get("core.hooksPath") != "" {
		s.usesGlobalHooks = filepath.FromSlash(s.git.GlobalPath("core.hooksPath")) == s.hooksDir
	}
	return err
}

func repositoryScope(g git.Git) (*scope, error) {
	top, err := g.Top()
	if err != nil {
		return nil, NoRepositoryError{err}
	}
	gitDir, gitDirErr := g.CommonDir()
	hooksDir, hooksDirErr := g.Path("hooks")
	return &scope{
		git: g, top: filepath.FromSlash(top), hooksDir: filepath.FromSlash(hooksDir),
		configFile: filepath.Join(gitDir, "config"), attributesFile: filepath.Join(top, ".gitattributes"),
		record: &record{file: filepath.Join(gitDir, recordName), base: filepath.Dir(gitDir)},
	}, cmp.Or(gitDirErr, hooksDirErr)
}

// userScope finds the user's files where git looks for them.
func userScope(g git.Git) (*scope, error) {
	home, err := os.UserHomeDir()
	home = cmp.Or(os.Getenv("HOME"), home)
	if home == "" {
		return nil, err
	}
	xdgDir := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git")
	configFile, xdgConfigFile := filepath.Join(home, ".gitconfig"), filepath.Join(xdgDir, "config")
	if !exists(configFile) && exists(xdgConfigFile) {
		configFile = xdgConfigFile
	}
	configFile = cmp.Or(os.Getenv("GIT_CONFIG_GLOBAL"), configFile)
	if configFile == os.DevNull {
		return nil, errors.New("GIT_CONFIG_GLOBAL turns the user's config off")
	}
	hooksDir := g.GlobalPath("core.hooksPath")
	if !filepath.IsAbs(hooksDir) {
		hooksDir = "" // a relative path is a different folder in each repository
	}
	return &scope{
		git: g, configFile: configFile, hooksDir: hooksDir,
		attributesFile: cmp.Or(g.GlobalPath("core.attributesFile"), filepath.Join(xdgDir, "attributes")),
		record:         &record{file: filepath.Join(xdgDir, recordName), base: home},
	}, nil
}
