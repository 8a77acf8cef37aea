package install

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A manager is a tool that generates git's hooks from a config file, and would
// overwrite an edit to them. Install only prints what to add to that config.
type manager struct {
	name string
	// signature is in every hook that it generates.
	signature string
	// configFiles are in its order of preference. It reads only the first that exists.
	configFiles []string
	// entry returns the text to add to a config file.
	entry func(configFile string, h hook) string
	// outdatedEntry matches the entry that the first release advised.
	outdatedEntry string
}

var (
	lefthook = manager{
		name: "lefthook", signature: "call_lefthook", configFiles: lefthookFiles(), entry: lefthookEntry,
		outdatedEntry: `>/dev/null; then git-specdiff hook; fi`,
	}
	preCommitFramework = manager{
		name: "pre-commit", signature: "pre-commit.com", configFiles: []string{".pre-commit-config.yaml"}, entry: preCommitEntry,
		outdatedEntry: `entry: git-specdiff hook\s+language: system\s+always_run`,
	}
)

// adviseOnManager says what to add to a manager's config, if it has generated
// the hook script or, where there is no script yet, is going to.
func (s *scope) adviseOnManager(h hook, script string) (advice plan, managed bool) {
	for _, m := range []manager{lefthook, preCommitFramework} {
		config := s.configOf(m)
		if !strings.Contains(script, m.signature) && (script != "" || !config.exists) {
			continue
		}
		action := "Add this to "
		if h == hookOf[Hook] && regexp.MustCompile(m.outdatedEntry).MatchString(withoutComments(config.content)) {
			action = "Replace the specdiff entry with this in "
		} else if h.isListedIn(config.content) {
			return plan{}, true
		}
		return plan{remark: m.name + " owns the hooks here. " + action + relative(s.top, config.name) + ":\n" + m.entry(config.name, h)}, true
	}
	return plan{}, false
}

// configOf returns the config file that a manager reads or, if there is none, the one to create.
func (s *scope) configOf(m manager) snapshot {
	for _, name := range m.configFiles {
		file, _ := readFile(filepath.Join(s.top, name)) // the manager cannot use an unreadable one either
		if file.exists && s.top != "" {
			return file
		}
	}
	return snapshot{name: m.configFiles[0]}
}

func lefthookFiles() []string {
	var files []string
	for _, suffix := range []string{"", "-local"} {
		for _, extension := range []string{".yml", ".yaml", ".json", ".jsonc", ".toml"} {
			for _, name := range []string{"lefthook", ".lefthook", ".config/lefthook"} {
				files = append(files, name+suffix+extension)
			}
		}
	}
	return files
}

func lefthookEntry(configFile string, h hook) string {
	script := strings.ReplaceAll(h.script, `"$@"`, `"{1}"`)
	switch filepath.Ext(configFile) {
	case ".toml":
		return "[" + h.name + ".commands.specdiff]\nrun = '''\n" + script + "\n'''"
	case ".json", ".jsonc":
		return `"` + h.name + `": {"commands": {"specdiff": {"run": ` + strconv.Quote(script) + "}}}"
	}
	return h.name + ":\n  commands:\n    specdiff:\n      run: |\n" + indent(script, "        ")
}

// preCommitEntry runs our script, since the framework fails a hook whose program is missing.
func preCommitEntry(_ string, h hook) string {
	id, options := "specdiff", `
      stages: [pre-commit] # [commit] before pre-commit 3.2
      always_run: true
      pass_filenames: false
      verbose: true`
	if h == hookOf[Message] {
		id, options = "specdiff-message", `
      stages: [prepare-commit-msg] # and give the other hooks their own stages`
	}
	return `- repo: local
  hooks:
    - id: ` + id + `
      name: specdiff
      language: system` + options + `
      entry: sh -c
      args:
        - |
` + indent(h.script, "          ") + `
        - sh`
}
