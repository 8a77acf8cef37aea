package git

import (
	"strings"
	"testing"
)

func TestTheOptionsThatShapeAPatchAreFound(t *testing.T) {
	for _, c := range []struct{ line, shaping, unsupported string }{
		{"-C diff -c a=b --no-pager diff -pwU0 HEAD -- -b", "-w -U0", ""},
		{"diff -S -w -RG -b --src-prefix -U1", "-R --src-prefix=-U1", ""},
		{"diff --end-of-options -w", "", ""},
		{"diff --no-index --ignore-all --unif=2 a b", "--ignore-all-space --unified=2", ""},
		{"diff --option-of-a-later-git", "", "--option-of-a-later-git"},
		{"log -10 --author -w --oneline -b", "-b", ""},
		{"log -L 1,2:a", "", "-L1,2:a"},
		{"range-diff", "", "git range-diff"},
	} {
		got := ParseInvocation(strings.Fields(c.line))
		if strings.Join(got.Shaping, " ") != c.shaping || got.Unsupported != c.unsupported {
			t.Errorf("%s: %+v", c.line, got)
		}
	}
}

func TestNulIsTheNullFileOnlyOnWindows(t *testing.T) {
	for _, name := range []string{"nul", "NUL"} {
		if !isNullFileOn("windows", name) || isNullFileOn("linux", name) {
			t.Error(name)
		}
	}
}
