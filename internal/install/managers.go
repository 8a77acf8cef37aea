package install

import (
	"path/filepath"
	"strings"
)

// A manager is a tool that generates git's hooks from a config file, and would overwrite an edit to them.
type manager struct {
	name string
	// signature is in every hook that it generates.
	signature string
	files     []string
	// preCommit and message are the lines for its config.
	preCommit, message string
}

var managers = []manager{
	{
		name: "lefthook", signature: "call_lefthook",
		files: []string{"lefthook.yml", ".lefthook.yml", "lefthook.yaml", ".lefthook.yaml", ".config/lefthook.yml"},
		preCommit: `pre-commit:
  commands:
    specdiff:
      run: if command -v git-specdiff >/dev/null; then git-specdiff hook; fi`,
		message: `prepare-commit-msg:
  commands:
    specdiff:
      run: if command -v git-specdiff >/dev/null; then git-specdiff hook prepare-commit-msg {1}; fi`,
	},
	{
		name: "pre-commit", signature: "pre-commit.com",
		files: []string{".pre-commit-config.yaml"},
		preCommit: `- repo: local
  hooks:
    - id: specdiff
      name: specdiff
      entry: git-specdiff hook
      language: system
      always_run: true
      pass_filenames: false
      verbose: true`,
		message: `- repo: local
  hooks:
    - id: specdiff-message
      name: specdiff
      entry: git-specdiff hook prepare-commit-msg
      language: system
      stages: [prepare-commit-msg] # and give the other hooks their own stages`,
	},
}

// planManaged gives the lines to add, if a manager owns the hook or, with none there yet, is going to.
func (at *site) planManaged(hook, content string) (outcome, bool) {
	for _, m := range managers {
		file, config := m.files[0], ""
		for _, name := range m.files {
			if text, found, _ := readFile(filepath.Join(at.top, name)); found && at.top != "" {
				file, config = name, text
			}
		}
		if !strings.Contains(content, m.signature) && (content != "" || config == "") {
			continue
		}
		lines, present := m.preCommit, callsUs(config)
		if hook != "pre-commit" {
			lines, present = m.message, present && strings.Contains(config, hook)
		}
		if present {
			return alreadyThere, true
		}
		return outcome{remark: m.name + " owns the hooks here. Add this to " + file + ":\n" + lines}, true
	}
	return outcome{}, false
}
