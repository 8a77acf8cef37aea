package git

import (
	"fmt"
	"slices"
	"strings"
)

// Args are the user's arguments for git diff or git log.
type Args struct {
	// Flags holds each option, with its value joined to it.
	Flags     []string
	Revisions []string
	Paths     []string
	// Mixed reports that there was no "--", so that Revisions may end in paths.
	Mixed bool
}

// The options that a user may pass on to git. None of them changes the format of its raw output.
var (
	DiffSyntax = Syntax(strings.Fields(`-1 -2 -3 --base --ours --theirs --ita-invisible-in-index --ita-visible-in-index ` + selecting))
	ShowSyntax = Syntax(strings.Fields(selecting))
	LogSyntax  = Syntax(strings.Fields(`-n= --max-count= --skip= --since= --after= --until= --before= --since-as-filter=
		--author= --committer= --grep= --all-match --invert-grep -i --regexp-ignore-case -E --extended-regexp
		-F --fixed-strings -P --perl-regexp --basic-regexp --merges --no-merges --min-parents= --max-parents=
		--first-parent --all --branches* --tags* --remotes* --glob= --exclude= --not --ancestry-path*
		--full-history --simplify-merges --cherry-pick --left-only --right-only --no-walk* --follow --full-diff
		--reverse --topo-order --date-order --author-date-order ` + selecting))
)

// selecting has the options that choose the files of a diff.
const selecting = `-M* --find-renames* -l= --diff-filter= -S= -G= --pickaxe-regex --pickaxe-all -O=
	--ignore-submodules* --no-ext-diff --no-textconv --no-relative`

// Parse sorts arguments into flags, revisions and paths, and refuses by name any flag outside the syntax.
func (s Syntax) Parse(words []string) (Args, error) {
	var a Args
	arguments, tail := s.Scan(words, Exact)
	for _, arg := range arguments {
		switch {
		case arg.IsOperand() || arg.Text == "--not" && s.Allows(arg): // --not applies to the revisions after it
			a.Revisions = append(a.Revisions, arg.Text)
		case arg.LacksValue:
			return a, fmt.Errorf("option %s needs a value", arg.Name)
		case s.Allows(arg):
			a.Flags = append(a.Flags, arg.Text)
		default:
			name, _, _ := strings.Cut(arg.Text, "=")
			return a, fmt.Errorf("option %s is not supported; see git specdiff -h", name)
		}
	}
	return a.WithTail(tail), nil
}

// WithTail returns the arguments with the paths in the tail that Scan left.
func (a Args) WithTail(tail []string) Args {
	if a.Mixed = len(tail) == 0; !a.Mixed {
		a.Paths = tail[1:]
	}
	return a
}

// Has reports whether any of the flags was given.
func (a Args) Has(flags ...string) bool {
	return slices.ContainsFunc(a.Flags, func(f string) bool { return slices.Contains(flags, f) })
}

// With returns the arguments with more flags ahead of their own.
func (a Args) With(flags ...string) Args {
	a.Flags = slices.Concat(flags, a.Flags)
	return a
}

// When is With for a flag that is given only if wanted.
func (a Args) When(wanted bool, flag string) Args {
	if wanted {
		return a.With(flag)
	}
	return a
}

func (a Args) words() []string {
	if a.Mixed {
		return slices.Concat(a.Flags, a.Revisions)
	}
	return slices.Concat(a.Flags, a.Revisions, []string{"--"}, a.Paths)
}

// Separate has git tell the revisions from the paths, where no "--" did.
func (g Git) Separate(a Args) (Args, error) {
	if a.Mixed && len(a.Revisions) > 0 {
		paths, err := g.output(append([]string{"rev-parse", "--no-revs", "--no-flags"}, a.Revisions...)...)
		if err != nil {
			return a, err
		}
		n := len(a.Revisions)
		for ; n > 0 && strings.HasSuffix(paths, a.Revisions[n-1]+"\n"); n-- {
			paths = strings.TrimSuffix(paths, a.Revisions[n-1]+"\n")
		}
		a.Revisions, a.Paths = a.Revisions[:n:n], a.Revisions[n:]
	}
	a.Mixed = false
	return a, nil
}
