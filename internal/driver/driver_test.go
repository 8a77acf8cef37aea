package driver

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/internal/git"
)

func TestParseCall(t *testing.T) {
	stored := func(path, id string) git.Side { return git.Side{Path: path, Mode: "100644", ID: id} }
	for _, c := range []struct {
		args       string
		old, fresh git.Side
		relation   string
		noIndex    bool
	}{
		{"-x|f|1|100644|g|2|100644", stored("-x", "1"), stored("-x", "2"), "", false},
		{"a|/dev/null|.|.|g|2|100644", git.Side{Path: "a", Mode: git.ModeAbsent}, stored("a", "2"), "", false},
		{"a|f|1|100644|g|2|100644|b|> similarity index 90%\n> copy from a\n", stored("a", "1"), stored("b", "2"), "copy", false},
		{"a|a|0|100644|b|0|100644|b|index 1..2\n", stored("a", "0"), stored("b", "0"), "", true},
	} {
		got, ok := ParseCall(strings.Split(c.args, "|"))
		if !ok || got.Old != c.old || got.New != c.fresh || got.relation != c.relation || got.noIndex != c.noIndex {
			t.Errorf("%q: %+v", c.args, got)
		}
	}
	t.Setenv("GIT_DIFF_PATH_COUNTER", "")
	for _, args := range []string{"hook", "log -p -n 1 HEAD -- a"} {
		if _, ok := ParseCall(strings.Fields(args)); ok {
			t.Errorf("%q is taken for git's call", args)
		}
	}
}

func TestTheOptionsThatShapeAPatchAreFound(t *testing.T) {
	for _, c := range []struct{ line, shaping, unsupported string }{
		{"git -C diff -c a=b --no-pager diff -pwU0 HEAD -- -b", "-w -U0", ""},
		{"git diff -S -w -RG -b --src-prefix -U1", "-R --src-prefix=-U1", ""},
		{"git diff --end-of-options -w", "", ""},
		{"git diff --no-index --ignore-all --unif=2 a b", "--ignore-all-space --unified=2", ""},
		{"git diff --option-of-a-later-git", "", "--option-of-a-later-git"},
		{"git log -10 --author -w --oneline -b", "-b", ""},
		{"git log -L 1,2:a", "", "-L1,2:a"},
		{"git range-diff", "", "git range-diff"},
		{"/libexec/git-diff-tree.exe -w", "-w", ""},
	} {
		got := readDiffOptions(parseCommandLine(strings.Fields(c.line)))
		if strings.Join(got.shaping, " ") != c.shaping || got.unsupported != c.unsupported {
			t.Errorf("%s: %+v", c.line, got)
		}
	}
}

func TestPrintsNoPatch(t *testing.T) {
	for line, want := range map[string]bool{
		"git diff": false, "git diff --quiet -p": true, "git diff --quiet --no-quiet": false, "git diff -p -s": true,
		"git diff -s -U1": false, "git diff --raw": true, "git diff -p --raw": false, "git log --quiet -p": false,
	} {
		if got := readDiffOptions(parseCommandLine(strings.Fields(line))).printsNoPatch(); got != want {
			t.Errorf("%s: %v", line, got)
		}
	}
}

func TestMergeOptionsAreReadFromACommandLine(t *testing.T) {
	for line, want := range map[string]MergeOptions{
		"git merge -qXours -m -Xtheirs side":                  {Favor: "ours"},
		"git merge -Xours --no-strategy-option":               {},
		"git merge --theirs":                                  {},
		"git-cherry-pick --strategy-o ignore-all-space":       {Whitespace: []string{"ignore-all-space"}},
		"git merge-recursive --theirs base -- --ours a":       {Favor: "theirs"},
		"git apply -3 --union --exclude --ours":               {Favor: "union"},
		"git checkout --theirs --conflict zdiff3 -- --ours a": {Style: "zdiff3"},
		"git stash pop -Xours":                                {},
	} {
		var got MergeOptions
		if got.read(parseCommandLine(strings.Fields(line))); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v", line, got)
		}
	}
}

func TestSplitWords(t *testing.T) {
	for text, want := range map[string][]string{
		"":                        nil,
		" '--theirs'\t\"ours\"\n": {"--theirs", "ours"},
		`-m "" -X a\ b #c`:        {"-m", "", "-X", "a b", "#c"},
		`"it's \" so"'\' -Xours`:  {"its  so", "-Xours"},
	} {
		if got := splitWords(text); !slices.Equal(got, want) {
			t.Errorf("%s: %q", text, got)
		}
	}
}
