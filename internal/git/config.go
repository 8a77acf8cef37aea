package git

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// A Setting is one line of git's config. Its key is in lower case but for any subsection.
type Setting struct{ Key, Value string }

// Config is git's settings in the order that git reads them, so a later one overrides an earlier one.
type Config []Setting

// Config reads all settings with one process.
func (g Git) Config() (Config, error) { return g.settings("config", "-z", "--list") }

// ConfigFile reads the settings of one file.
func (g Git) ConfigFile(file string) (Config, error) {
	return g.settings("config", "-z", "--file", file, "--list")
}

// Colors returns the color.diff.* settings as terminal escape sequences.
func (g Git) Colors() (Config, error) {
	return g.settings("config", "-z", "--type=color", "--get-regexp", `^color\.diff\.`)
}

func (g Git) settings(args ...string) (Config, error) {
	records, err := g.names(args...)
	config := make(Config, len(records))
	for i, record := range records {
		key, value, valued := strings.Cut(record, "\n")
		if !valued {
			value = "true"
		}
		config[i] = Setting{key, value}
	}
	return config, err
}

// Get returns the value of the first of the keys that is set, or "".
func (c Config) Get(keys ...string) string {
	for _, key := range keys {
		for _, s := range slices.Backward(c) {
			if strings.EqualFold(s.Key, key) {
				return s.Value
			}
		}
	}
	return ""
}

// Last returns the value of whichever key is set last, for keys that are names of one setting.
// An empty value comes back as "false", which is how git reads it for a switch.
func (c Config) Last(keys ...string) string {
	for _, s := range slices.Backward(c) {
		if slices.Contains(keys, s.Key) {
			return cmp.Or(s.Value, "false")
		}
	}
	return ""
}

// Pager returns the shell command of git's pager. Of the commands given, the first that has a pager.<command>
// setting decides. The result is "cat" for no pager, and "" for the default that git was built with.
func (c Config) Pager(commands ...string) string {
	own := ""
	for _, command := range commands {
		own = cmp.Or(own, c.Last("pager."+command))
	}
	if IsFalse(own) {
		return "cat"
	} else if IsTrue(own) {
		own = ""
	}
	if pager, set := os.LookupEnv("GIT_PAGER"); set {
		return cmp.Or(pager, "cat")
	}
	if own == "" && c.Last("core.pager") != "" {
		return cmp.Or(c.Get("core.pager"), "cat")
	}
	return cmp.Or(own, os.Getenv("PAGER"))
}

// HasPrefix reports whether any key starts with prefix.
func (c Config) HasPrefix(prefix string) bool {
	return slices.ContainsFunc(c, func(s Setting) bool { return strings.HasPrefix(s.Key, prefix) })
}

// Partial reports whether the repository is a partial clone.
func (c Config) Partial() bool {
	return slices.ContainsFunc(c, func(s Setting) bool {
		return s.Key == "extensions.partialclone" || strings.HasSuffix(s.Key, ".promisor") && !IsFalse(s.Value)
	})
}

// IsFalse reports whether a value is one of git's words for no.
func IsFalse(value string) bool {
	return slices.Contains([]string{"false", "no", "off", "0", "never"}, strings.ToLower(value))
}

// IsTrue reports whether a value is one of git's words for yes.
func IsTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}

// GlobalConfig reads the user's own settings. It is no error if there are none.
func (g Git) GlobalConfig() Config {
	config, _ := g.settings("config", "-z", "--global", "--includes", "--list")
	return config
}

// GlobalPath returns a setting of the user's that names a file, with "~" expanded, or "".
func (g Git) GlobalPath(key string) string {
	path, _ := g.line("config", "--global", "--includes", "--type=path", "--get", key)
	return path
}

// Unset removes a setting from a config file, if it still has that value.
func (g Git) Unset(file string, s Setting) error {
	const notSet = 5
	if _, err := g.output("config", "--file", file, "--fixed-value", "--unset-all", s.Key, s.Value); !exited(err, notSet) {
		return err
	}
	return nil
}

// MarkerSize returns the length of conflict markers in a file.
func (g Git) MarkerSize(path string) (int, error) {
	const byDefault = 7
	values, err := g.Attribute("conflict-marker-size", []string{path})
	if err != nil {
		return 0, err
	}
	size, _ := strconv.Atoi(values[0]) // 0 if it is "unspecified"
	if size <= 0 {
		return byDefault, nil
	}
	return size, nil
}

// Branch returns the name of the current branch, or "HEAD" if there is none.
func (g Git) Branch() string {
	branch, _ := g.line("branch", "--show-current")
	return cmp.Or(branch, "HEAD")
}

// IsOlderThan reports whether git's version is known to be below major.minor.
func (g Git) IsOlderThan(major, minor int) bool {
	version := make([]int, 2)
	line, _ := g.line("version")
	_, err := fmt.Sscanf(line, "git version %d.%d", &version[0], &version[1])
	return err == nil && slices.Compare(version, []int{major, minor}) < 0
}
