package git

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// MergeOptions are the options of a running git that bear on the merge of one
// file, and that git does not pass to a merge driver. The zero value asks for nothing.
type MergeOptions struct {
	// Favor is "ours" or "theirs" if conflicts are to be settled with that side.
	Favor string
	// Whitespace holds the strategy options that ignore white space, such as "ignore-space-change".
	Whitespace []string
	// Style is the value of --conflict.
	Style string
}

var (
	// mergeSyntax has, for each command that is understood, the options that take a value.
	mergeSyntax = map[string]Syntax{
		"merge":       strings.Fields(`-X= --strategy-option= -s= --strategy= -m= --message= -F= --file= --into-name= --cleanup= -S*`),
		"merge-tree":  strings.Fields(`-X= --strategy-option= --merge-base=`),
		"cherry-pick": pickSyntax,
		"revert":      pickSyntax,
		"checkout":    strings.Fields(`--conflict= -b= -B= --orphan= --pathspec-from-file= -t*`),
		"switch":      strings.Fields(`--conflict= -c= --create= -C= --force-create= --orphan= -t*`),
		"restore":     strings.Fields(`--conflict= -s= --source= --pathspec-from-file=`),
	}
	pickSyntax = Syntax(strings.Fields(`-X= --strategy-option= --strategy= -m= --mainline= --cleanup= --empty= -S*`))
)

// IsMergeDriverFile reports whether a file is one of those that git lays out for a merge driver.
func IsMergeDriverFile(name string) bool {
	return strings.HasPrefix(filepath.Base(name), ".merge_file_")
}

// CallersMergeOptions returns the options of the git that runs this program as
// the merge driver for a path. What cannot be learnt is left out, which leaves an ordinary conflict.
//
// The nearest git counts. Under "git pull" that is a merge or a rebase, and
// while --autostash puts edits back it is "git stash", which has no such options.
func (g Git) CallersMergeOptions(path string, markerSize int) MergeOptions {
	var o MergeOptions
	caller, _ := FindCaller()
	switch words := caller.arguments; caller.Command {
	case "rebase":
		o.addStrategyOptions(g.rebaseStrategyOptions()...)
	case "merge":
		configured, known := g.branchMergeOptions()
		if known {
			o.read(mergeSyntax["merge"], configured)
			o.read(mergeSyntax["merge"], words)
		}
	case "cherry-pick", "revert":
		if slices.Contains(words, "--continue") || slices.Contains(words, "--skip") {
			o.addStrategyOptions(g.sequencerStrategyOptions()...)
		}
		o.read(pickSyntax, words)
	default:
		o.read(mergeSyntax[caller.Command], words)
	}
	if o.Favor != "" && !g.isFinalMerge(path, markerSize) {
		o.Favor = ""
	}
	return o
}

// isFinalMerge tells a merge of the two sides from a merge of several merge
// bases, in which git favours no side. There it makes the markers at least two longer.
func (g Git) isFinalMerge(path string, markerSize int) bool {
	usual, err := g.MarkerSize(path)
	return err == nil && (markerSize == usual || markerSize == usual+1) // one longer if a rename collides with the file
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

// read takes the options from a command's arguments.
func (o *MergeOptions) read(syntax Syntax, words []string) {
	for len(words) > 0 && words[0] != "--" && words[0] != "--end-of-options" {
		var name, value string
		name, value, words = syntax.cutOption(words)
		switch {
		case strings.HasPrefix(name, "--no-strategy-"):
			o.Favor, o.Whitespace = "", nil
		case name == "--no-conflict":
			o.Style = ""
		case !syntax.NeedsValue(name): // the command has no such option
		case name == "-X", name == "--strategy-option":
			o.addStrategyOptions(value)
		case name == "--conflict":
			o.Style = value
		}
	}
}

// cutOption reads the first of some words as git does. Of a bundle such as
// -qXours it returns the option that has a value. An operand has no name.
func (s Syntax) cutOption(words []string) (name, value string, rest []string) {
	word, rest, hasValue := words[0], words[1:], false
	if strings.HasPrefix(word, "--") {
		name, value, hasValue = strings.Cut(s.unabbreviated(word), "=")
	} else if strings.HasPrefix(word, "-") {
		at := strings.IndexFunc(word[1:], func(letter rune) bool { return s.accepts("-" + string(letter)) })
		if at >= 0 {
			name, value = "-"+word[at+1:at+2], word[at+2:]
			hasValue = value != ""
		}
	}
	if !hasValue && s.NeedsValue(name) && len(rest) > 0 {
		return name, rest[0], rest[1:]
	}
	return name, value, rest
}

func (o *MergeOptions) addStrategyOptions(options ...string) {
	for _, option := range options {
		switch option {
		case "ours", "theirs":
			o.Favor = option
		case "ignore-space-change", "ignore-all-space", "ignore-space-at-eol", "ignore-cr-at-eol":
			o.Whitespace = append(o.Whitespace, option)
		}
	}
}

// branchMergeOptions returns the words of branch.<name>.mergeOptions. They are not known if they need unquoting.
func (g Git) branchMergeOptions() (words []string, known bool) {
	config, err := g.Config()
	if !slices.ContainsFunc(config, func(s Setting) bool { return strings.HasSuffix(s.Key, ".mergeoptions") }) {
		return nil, err == nil
	}
	branch, _ := g.line("branch", "--show-current")
	options := ""
	for _, s := range config { // Config.Get would ignore the case of the branch's name
		if s.Key == "branch."+branch+".mergeoptions" {
			options = s.Value
		}
	}
	return strings.Fields(options), !strings.ContainsAny(options, `"'\`)
}

// rebaseStrategyOptions returns the options that a rebase saved when it began, for
// its own --continue. Versions of git differ in the quotes and dashes round each.
func (g Git) rebaseStrategyOptions() []string {
	file, _ := g.Path("rebase-merge/strategy_opts")
	saved, _ := os.ReadFile(file) // there is no file if there are no options
	options := strings.Fields(string(saved))
	for i, option := range options {
		options[i] = strings.Trim(option, `"'-`)
	}
	return options
}

// sequencerStrategyOptions returns the options that a cherry-pick or a revert of several commits saved when it began.
func (g Git) sequencerStrategyOptions() []string {
	file, _ := g.Path("sequencer/opts")
	options, _ := g.names("config", "-z", "--file", file, "--get-all", "options.strategy-option")
	return options
}
