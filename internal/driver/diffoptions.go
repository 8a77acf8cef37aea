package driver

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

var (
	// plumbingCommands ignore the settings that are meant for people, such as diff.noprefix.
	plumbingCommands = []string{"diff-tree", "diff-index", "diff-files"}
	// historyCommands have many more options, which choose commits and say how to show them.
	historyCommands = []string{"log", "show", "whatchanged", "reflog", "stash", "diff-tree"}

	// shapingSyntax has the options that change the patch of a pair of files.
	shapingSyntax = slices.Concat(whitespaceSyntax, lineSyntax, syntax(`-R -B* --break-rewrites* -D --irreversible-delete
		-a --text --no-text --binary --textconv --no-textconv --full-index --no-full-index --abbrev* --no-abbrev --no-function-context
		--src-prefix= --dst-prefix= --line-prefix= --no-prefix --default-prefix --inter-hunk-context=
		--output-indicator-new= --output-indicator-old= --output-indicator-context= --ignore-blank-lines --no-ignore-matching-lines
		--minimal --patience --histogram --diff-algorithm= --anchored= --indent-heuristic --no-indent-heuristic
		--color* --no-color --color-moved* --no-color-moved --color-moved-ws= --no-color-moved-ws --ws-error-highlight=
		--submodule* --ignore-submodules*`))
	// whitespaceSyntax has those that make git's exit status depend on what the patches hold.
	whitespaceSyntax = syntax(`-w --ignore-all-space -b --ignore-space-change --ignore-space-at-eol --ignore-cr-at-eol
		-I= --ignore-matching-lines=`)
	// lineSyntax has those that ask for the lines of a file, which the view does not show.
	lineSyntax = syntax(`-U* --unified* -W --function-context --word-diff* --word-diff-regex= --color-words*`)
	// patchFormatSyntax has those that switch the patch on.
	patchFormatSyntax = syntax(`-p -u --patch --patch-with-raw --patch-with-stat --binary -U* --unified*`)

	// otherSyntax has those that choose the files, print something beside their patches, or do nothing outside git log.
	otherSyntax = syntax(`-p -u --patch -s --no-patch --raw --patch-with-raw --patch-with-stat -z --check --summary
		--stat* --stat-width= --stat-name-width= --stat-graph-width= --stat-count= --numstat --shortstat --name-only --name-status
		-X* --dirstat* --dirstat-by-file* --cumulative --compact-summary --no-compact-summary
		-M* --find-renames* -C* --find-copies* --find-copies-harder --no-find-copies-harder --no-renames --rename-empty --no-rename-empty -l=
		-S= -G= --pickaxe-all --pickaxe-regex --find-object= --diff-filter= -O= --rotate-to= --skip-to= --max-depth= --follow --no-follow
		--relative* --no-relative --output= --exit-code --no-exit-code --quiet --no-quiet --ext-diff --no-ext-diff
		--cached --staged --merge-base --no-index --ita-invisible-in-index --ita-visible-in-index
		-0 -1 -2 -3 --base --ours --theirs -q -r -t -m -c --cc --combined-all-paths --diff-merges= --no-diff-merges
		--pretty* --format* --oneline --encoding= --first-parent --no-merges --no-commit-id --root`)
	// unsupportedSyntax has those that add to a patch, or cut it, in a way that a driver is not told.
	unsupportedSyntax = syntax(`--graph -L= --remerge-diff`)

	diffSyntax = slices.Concat(shapingSyntax, otherSyntax, unsupportedSyntax)
)

// diffOptions is what the calling git's command line says about the patch that it prints.
type diffOptions struct {
	command string
	// given holds every option, in order.
	given    []git.Argument
	operands git.Args
	// shaping holds the options that change a file's patch, as words to pass on to git.
	shaping []string
	// unsupported names the command, or an option, under which a driver cannot repeat git's patch.
	unsupported string
	// color is "always", "never" or "auto" if an option says so.
	color string
}

func readDiffOptions(line commandLine) diffOptions {
	o := diffOptions{command: line.command}
	known, shorthand := diffSyntax, git.Abbreviated
	if o.showsCommits() {
		known, shorthand = slices.Concat(diffSyntax, git.LogSyntax), git.Bundled
	} else if o.command != "diff" && !o.isPlumbing() {
		o.unsupported = "git " + o.command
	}
	arguments, tail := known.Scan(line.words, shorthand)
	for _, arg := range arguments {
		if arg.IsOperand() {
			o.operands.Revisions = append(o.operands.Revisions, arg.Text)
		} else {
			o.add(arg)
		}
	}
	o.operands = o.operands.WithTail(tail).When(o.has("--cached", "--staged"), "--cached")
	return o
}

func (o *diffOptions) add(option git.Argument) {
	o.given = append(o.given, option)
	switch {
	case shapingSyntax.Allows(option):
		o.shaping = append(o.shaping, option.Text)
	case unsupportedSyntax.Allows(option), !o.showsCommits() && !otherSyntax.Allows(option):
		o.unsupported = option.Text
	}
	switch {
	case option.Text == "--color", option.Name == "--color-words":
		o.color = "always"
	case option.Name == "--color":
		o.color = strings.ToLower(option.Value)
	case option.Name == "--no-color":
		o.color = "never"
	case option.Name == "--output" && o.color != "always": // git turns colour off for the file, whatever the config says
		o.color, o.shaping = "never", append(o.shaping, "--no-color")
	}
}

// last returns the last option that has one of the names, or the zero Argument.
func (o diffOptions) last(names ...string) git.Argument {
	for _, option := range slices.Backward(o.given) {
		if slices.Contains(names, option.Name) {
			return option
		}
	}
	return git.Argument{}
}

func (o diffOptions) has(names ...string) bool { return o.last(names...).Name != "" }

// isOn reports whether a switch such as "quiet" was given, and not undone by "--no-quiet".
func (o diffOptions) isOn(name string) bool { return o.last("--"+name, "--no-"+name).Name == "--"+name }

func (o diffOptions) hasAny(s git.Syntax) bool { return slices.ContainsFunc(o.given, s.Allows) }

func (o diffOptions) isPlumbing() bool { return slices.Contains(plumbingCommands, o.command) }

func (o diffOptions) showsCommits() bool { return slices.Contains(historyCommands, o.command) }

// quiet reports whether --quiet asks for the exit status alone. To git log it means only --no-patch.
func (o diffOptions) quiet() bool { return o.isOn("quiet") && strings.HasPrefix(o.command, "diff") }

// printsNoPatch reports whether git runs the driver only to learn whether the files differ.
func (o diffOptions) printsNoPatch() bool {
	noPatch := o.command == "diff" && o.has("--name-only", "--name-status", "--raw")
	for _, option := range o.given {
		noPatch = option.Name == "-s" || option.Name == "--no-patch" || noPatch && !patchFormatSyntax.Allows(option)
	}
	return noPatch || o.quiet()
}

// joinsCommits reports whether the patch of one commit follows that of the last with no line between them.
func (o diffOptions) joinsCommits() bool {
	format := o.last("--format", "--pretty")
	isEmpty := format.Value == "" && format.Text != format.Name || format.Value == "format:" || format.Value == "tformat:"
	return o.showsCommits() && (isEmpty || o.has("--no-commit-id"))
}

// withColor returns the options with colour turned on or off. Words that only colour would mark get brackets instead.
func (o diffOptions) withColor(colored bool) diffOptions {
	more := []string{"--color=always"}
	if !colored {
		more = []string{"--color=never"}
		if o.last("--word-diff").Value == "color" || o.has("--color-words") {
			more = append(more, "--word-diff=plain")
		}
	}
	o.shaping = slices.Concat(o.shaping, more)
	return o
}
