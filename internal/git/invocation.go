package git

import (
	"slices"
	"strings"
)

// An Invocation is what the command line of a running git says about the patch that it prints.
type Invocation struct {
	// Command is git's subcommand, such as "diff".
	Command string
	// Operands are the revisions and paths.
	Operands Args
	// Shaping holds the options that shape a file's patch, in order, each with its value joined to it.
	Shaping []string
	// Unsupported names the command, or an option, under which a driver cannot repeat git's patch.
	Unsupported string
	// Output is the file that --output names.
	Output string
	// Color is "always", "never" or "auto" if an option says so.
	Color string

	// arguments are all the words after Command.
	arguments []string
	// relative is the last of --relative, --relative=folder and --no-relative.
	relative                 string
	exitCode, quiet, noPatch bool
	// listsFiles reports an option such as --name-only, which takes the place of the patch unless that is asked for too.
	listsFiles, asksForPatch bool
}

var (
	// plumbingCommands ignore the settings that are meant for people, such as diff.noprefix.
	plumbingCommands = []string{"diff-tree", "diff-index", "diff-files"}
	// historyCommands have many more options, which choose commits and say how to show them.
	historyCommands = []string{"log", "show", "whatchanged", "reflog", "stash", "diff-tree"}
	patchCommands   = slices.Concat([]string{"diff"}, plumbingCommands, historyCommands)

	// globalOptions come before the subcommand. Git passes on their effect in the environment.
	globalOptions = Syntax(strings.Fields(`-C= -c= --git-dir= --work-tree= --namespace= --config-env= --super-prefix= --attr-source= --shallow-file=`))

	// shapingOptions change the patch of a pair of files.
	shapingOptions = slices.Concat(whitespaceOptions, lineOptions, Syntax(strings.Fields(`-R -B* --break-rewrites* -D --irreversible-delete
		-a --text --no-text --binary --textconv --no-textconv --full-index --no-full-index --abbrev* --no-abbrev --no-function-context
		--src-prefix= --dst-prefix= --line-prefix= --no-prefix --default-prefix --inter-hunk-context=
		--output-indicator-new= --output-indicator-old= --output-indicator-context= --ignore-blank-lines --no-ignore-matching-lines
		--minimal --patience --histogram --diff-algorithm= --anchored= --indent-heuristic --no-indent-heuristic
		--color* --no-color --color-moved* --no-color-moved --color-moved-ws= --no-color-moved-ws --ws-error-highlight=
		--submodule* --ignore-submodules*`)))
	// whitespaceOptions make git's exit status depend on what the patches hold.
	whitespaceOptions = Syntax(strings.Fields(`-w --ignore-all-space -b --ignore-space-change --ignore-space-at-eol --ignore-cr-at-eol
		-I= --ignore-matching-lines=`))
	// lineOptions ask for the lines of a file, which the view does not show.
	lineOptions = Syntax(strings.Fields(`-U* --unified* -W --function-context --word-diff* --word-diff-regex= --color-words*`))
	// patchFormatOptions switch the patch on.
	patchFormatOptions = Syntax(strings.Fields(`-p -u --patch --patch-with-raw --patch-with-stat --binary -U* --unified*`))

	// otherOptions choose the files, print something beside their patches, or do nothing outside git log.
	otherOptions = Syntax(strings.Fields(`-p -u --patch -s --no-patch --raw --patch-with-raw --patch-with-stat -z --check --summary
		--stat* --stat-width= --stat-name-width= --stat-graph-width= --stat-count= --numstat --shortstat --name-only --name-status
		-X* --dirstat* --dirstat-by-file* --cumulative --compact-summary --no-compact-summary
		-M* --find-renames* -C* --find-copies* --find-copies-harder --no-find-copies-harder --no-renames --rename-empty --no-rename-empty -l=
		-S= -G= --pickaxe-all --pickaxe-regex --find-object= --diff-filter= -O= --rotate-to= --skip-to= --max-depth= --follow --no-follow
		--relative* --no-relative --output= --exit-code --no-exit-code --quiet --no-quiet --ext-diff --no-ext-diff
		--cached --staged --merge-base --no-index --ita-invisible-in-index --ita-visible-in-index
		-0 -1 -2 -3 --base --ours --theirs -q -r -t -m -c --cc --combined-all-paths --diff-merges= --no-diff-merges
		--pretty* --format* --oneline --encoding= --first-parent --no-merges --no-commit-id --root`))
	// unsupportedOptions add to a patch, or cut it, in a way that a driver is not told.
	unsupportedOptions = Syntax{"--graph", "-L=", "--remerge-diff"}

	patchOptions = slices.Concat(shapingOptions, otherOptions, unsupportedOptions)
)

// ParseInvocation reads the arguments of git, from the first after the program's name.
func ParseInvocation(words []string) Invocation {
	for len(words) > 1 && strings.HasPrefix(words[0], "-") {
		if globalOptions.NeedsValue(words[0]) {
			words = words[1:]
		}
		words = words[1:]
	}
	in := Invocation{Operands: Args{Mixed: true}}
	if len(words) > 0 {
		in.Command, words = words[0], words[1:]
	}
	in.arguments = words
	if !slices.Contains(patchCommands, in.Command) {
		in.Unsupported = "git " + in.Command
	}
	for optionsEnded := false; len(words) > 0; {
		switch word := words[0]; {
		case word == "--":
			in.Operands.Paths, in.Operands.Mixed = words[1:], false
			return in
		case word == "--end-of-options":
			optionsEnded, words = true, words[1:]
		case optionsEnded || len(word) < 2 || word[0] != '-':
			in.Operands.Revisions, words = append(in.Operands.Revisions, word), words[1:]
		default:
			words = in.takeOption(words)
		}
	}
	return in
}

// takeOption reads the option that words start with, and returns the rest. Of
// a bundle such as -pU0 it takes one option and puts back the others.
func (in *Invocation) takeOption(words []string) []string {
	option, rest := words[0], words[1:]
	readsHistory := slices.Contains(historyCommands, in.Command)
	if !strings.HasPrefix(option, "--") && len(option) > 2 && patchOptions.has(option[:2]) && !isCount(option) {
		option, rest = option[:2], append([]string{"-" + option[2:]}, rest...)
	} else if !readsHistory {
		option = patchOptions.unabbreviated(option)
	}
	if len(rest) > 0 && (patchOptions.NeedsValue(option) || readsHistory && LogSyntax.NeedsValue(option)) {
		option, rest = joinValue(option, rest[0]), rest[1:]
	}
	switch {
	case shapingOptions.accepts(option):
		in.Shaping = append(in.Shaping, option)
	case unsupportedOptions.accepts(option), !readsHistory && !otherOptions.accepts(option):
		in.Unsupported = option
	}
	in.note(option)
	return rest
}

// unabbreviated completes a long option that starts exactly one of the syntax, as "git diff --no-index" does.
func (s Syntax) unabbreviated(option string) string {
	name, _, _ := strings.Cut(option, "=")
	if !strings.HasPrefix(name, "--") || s.accepts(option) {
		return option
	}
	matches := slices.DeleteFunc(slices.Clone(s), func(known string) bool { return !strings.HasPrefix(known, name) })
	if len(matches) != 1 {
		return option
	}
	return strings.TrimRight(matches[0], "=*") + option[len(name):]
}

// note records the options that the driver acts on itself.
func (in *Invocation) note(option string) {
	name, value, hasValue := strings.Cut(option, "=")
	switch name {
	case "--output":
		in.Output = value
		if in.Color != "always" { // git turns colour off for the file, whatever the config says
			in.Color, in.Shaping = "never", append(in.Shaping, "--no-color")
		}
	case "--color", "--color-words":
		in.Color = "always"
		if hasValue && name == "--color" {
			in.Color = strings.ToLower(value)
		}
	case "--no-color":
		in.Color = "never"
	case "--relative", "--no-relative":
		in.relative = option
	case "--cached", "--staged":
		in.Operands = in.Operands.With("--cached")
	case "--exit-code", "--no-exit-code":
		in.exitCode = name == "--exit-code"
	case "--quiet", "--no-quiet":
		in.quiet = name == "--quiet" && strings.HasPrefix(in.Command, "diff") // git log takes it for -s
	case "-s", "--no-patch":
		in.noPatch = true
	case "--name-only", "--name-status", "--raw":
		in.listsFiles = true
	}
	if patchFormatOptions.accepts(option) {
		in.noPatch, in.asksForPatch = false, true
	}
}

// Silent reports whether git prints no patch, and runs the driver only to learn whether the files differ.
func (in Invocation) Silent() bool {
	return in.quiet || in.noPatch || in.Command == "diff" && in.listsFiles && !in.asksForPatch
}

// ExitsWithDifference reports whether git's exit status will say if the pair differs. --no-index implies that.
func (in Invocation) ExitsWithDifference(p FilePair) bool {
	return in.exitCode || in.quiet || p.outsideRepository()
}

// IgnoresWhitespace reports whether files that differ may still have no patch.
func (in Invocation) IgnoresWhitespace() bool {
	return slices.ContainsFunc(in.Shaping, whitespaceOptions.accepts)
}

// AsksForLines reports whether an option such as -U or --word-diff was given.
func (in Invocation) AsksForLines() bool { return slices.ContainsFunc(in.Shaping, lineOptions.accepts) }

// Value returns the value last given to a long option that shapes the patch, or "".
func (in Invocation) Value(name string) string {
	for _, option := range slices.Backward(in.Shaping) {
		if value, found := strings.CutPrefix(option, name+"="); found {
			return value
		}
	}
	return ""
}

// WithColor returns the invocation with its use of colour decided. Words that only colour would mark get brackets instead.
func (in Invocation) WithColor(colored bool) Invocation {
	options := []string{"--color=always"}
	if !colored {
		options = []string{"--color=never"}
		if in.Value("--word-diff") == "color" || slices.ContainsFunc(in.Shaping, Syntax{"--color-words*"}.accepts) {
			options = append(options, "--word-diff=plain")
		}
	}
	in.Shaping = slices.Concat(in.Shaping, options)
	return in
}

// IsPlumbing reports whether the command ignores the settings that are meant for people.
func (in Invocation) IsPlumbing() bool { return slices.Contains(plumbingCommands, in.Command) }
