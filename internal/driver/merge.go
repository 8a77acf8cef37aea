package driver

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

// MergeOptions are the options of the calling git that bear on the merge of one file. The zero value asks for nothing.
type MergeOptions struct {
	// Favor is "ours", "theirs" or "union" if conflicts are to be settled that way.
	Favor string
	// Whitespace holds the strategy options that ignore white space, such as "ignore-space-change".
	Whitespace []string
	// Style is the value of --conflict.
	Style string
}

var (
	// mergeSyntax has, for each command that is understood, the options that matter here and all others that take a value.
	mergeSyntax = map[string]git.Syntax{
		"merge":       syntax(`-X= --strategy-option= -s= --strategy= -m= --message= -F= --file= --into-name= --cleanup= -S*`),
		"merge-tree":  syntax(`-X= --strategy-option= --merge-base=`),
		"cherry-pick": pickSyntax,
		"revert":      pickSyntax,
		"checkout":    syntax(`--conflict= -b= -B= --orphan= --pathspec-from-file= -t*`),
		"switch":      syntax(`--conflict= -c= --create= -C= --force-create= --orphan= -t*`),
		"restore":     syntax(`--conflict= -s= --source= --pathspec-from-file=`),
		"apply":       syntax(`-p= -C= --exclude= --include= --directory= --whitespace= --build-fake-ancestor= --ours --theirs --union`),
	}
	pickSyntax = syntax(`-X= --strategy-option= --strategy= -m= --mainline= --cleanup= --empty= -S*`)
)

// IsMergeFile reports whether a file is one of those that git writes out for a merge driver.
func IsMergeFile(name string) bool { return strings.HasPrefix(filepath.Base(name), ".merge_file_") }

// A MergeStage tells what git wants of the merge driver.
type MergeStage uint8

// The stages of a merge.
const (
	UnknownStage MergeStage = iota
	MergeOfBases            // git first combines several merge bases into a virtual one
	MergeOfSides
)

// StageOfMerge tells the stage by the size of the markers, which git makes at least two longer in a merge of bases.
func StageOfMerge(g git.Git, path string, markerSize int) MergeStage {
	usual, err := g.MarkerSize(path)
	switch {
	case err != nil || markerSize < usual:
		return UnknownStage
	case markerSize <= usual+1: // one longer if a rename collides with the file
		return MergeOfSides
	}
	return MergeOfBases
}

// ReadMergeOptions returns the options of the git that runs this program as the
// merge driver for a path. What cannot be learnt is left out, which leaves an ordinary conflict.
//
// The nearest git counts. Under "git pull" that is a merge or a rebase, and
// while --autostash puts edits back it is "git stash", which has no such options.
func ReadMergeOptions(g git.Git, path string, markerSize int) MergeOptions {
	caller, _ := findCaller()
	var o MergeOptions
	o.readStored(g, caller.commandLine)
	o.read(caller.commandLine)
	if o.Favor != "" && StageOfMerge(g, path, markerSize) != MergeOfSides { // git favours no side among bases
		o.Favor = ""
	}
	return o
}

// read takes the options from a command line.
func (o *MergeOptions) read(line commandLine) {
	known := mergeSyntax[line.command]
	// The strategy commands take "-X theirs" as "--theirs".
	isStrategy := strings.HasPrefix(line.command, "merge-recursive") || line.command == "merge-subtree"
	arguments, _ := known.Scan(line.words, git.Abbreviated)
	for _, option := range arguments {
		switch name := option.Name; {
		case isStrategy:
			o.addStrategyOption(name)
		case known == nil:
			return
		case strings.HasPrefix(name, "--no-strategy-"):
			o.Favor, o.Whitespace = "", nil
		case name == "--no-conflict":
			o.Style = ""
		case !known.Allows(option):
		case name == "-X", name == "--strategy-option":
			o.addStrategyOption(option.Value)
		case name == "--ours", name == "--theirs", name == "--union":
			o.Favor = name[len("--"):]
		case name == "--conflict":
			o.Style = option.Value
		}
	}
}

func (o *MergeOptions) addStrategyOption(option string) {
	switch option = strings.TrimPrefix(option, "--"); option {
	case "ours", "theirs":
		o.Favor = option
	case "ignore-space-change", "ignore-all-space", "ignore-space-at-eol", "ignore-cr-at-eol":
		o.Whitespace = append(o.Whitespace, option)
	}
}

// readStored takes the options that a command reads from a file before its command line:
// those of the branch's settings, or those that a rebase, a cherry-pick or a revert saved when it began.
func (o *MergeOptions) readStored(g git.Git, line commandLine) {
	switch line.command {
	case "merge":
		o.read(commandLine{"merge", splitWords(branchMergeOptions(g))})
	case "rebase":
		file, _ := g.Path("rebase-merge/strategy_opts")
		saved, _ := os.ReadFile(file) // there is no file if there are no options
		for _, option := range splitWords(string(saved)) {
			o.addStrategyOption(option)
		}
	case "cherry-pick", "revert":
		if !slices.Contains(line.words, "--continue") && !slices.Contains(line.words, "--skip") {
			return
		}
		file, _ := g.Path("sequencer/opts")
		saved, _ := g.ConfigFile(file)
		for _, s := range saved {
			if s.Key == "options.strategy-option" {
				o.addStrategyOption(s.Value)
			}
		}
	}
}

// branchMergeOptions returns the setting branch.<name>.mergeOptions of the current branch.
func branchMergeOptions(g git.Git) string {
	config, _ := g.Config()
	if !slices.ContainsFunc(config, func(s git.Setting) bool { return strings.HasSuffix(s.Key, ".mergeoptions") }) {
		return ""
	}
	return config.Last("branch." + g.Branch() + ".mergeoptions")
}

// splitWords splits stored options as git does, at white space that is not quoted or escaped.
// It then drops every quote and backslash, since no option or value that matters here has one.
func splitWords(text string) []string {
	words := regexp.MustCompile(`(?s)(\\.|'[^']*'|"(\\.|[^"\\])*"|[^\s'"\\])+`).FindAllString(text, -1)
	for i, word := range words {
		words[i] = strings.NewReplacer(`"`, "", `'`, "", `\`, "").Replace(word)
	}
	return words
}
