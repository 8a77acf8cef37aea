package git

import (
	"strings"
	"testing"
)

func TestScan(t *testing.T) {
	syntax := Syntax{"-n=", "-U*", "-p", "--skip=", "--stat*", "--stat-width=", "--unified*"}
	for _, c := range []struct {
		shorthand  Shorthand
		line, want string
	}{
		{Exact, "-n 5 --skip -p a -- -n", "-n:5 --skip:-p a | -- -n"},
		{Exact, "-U 5 -pU0 --unif=2 --end-of-options -p", "-U: 5 -p:U0 --unif:2 --end-of-options: -p: |"},
		{Exact, "--skip -- --skip", "--skip:-- --skip:? |"},
		{Bundled, "-pqU0 -pn 5 -12 --unif -", "-p: -q: -U:0 -p: -n:5 -1:2 --unif: - |"},
		{Bundled, "--end-of-options -n 5 -- a", "-n 5 | -- a"},
		{Abbreviated, "--unif=2 --sk 1 --s --stat 9", "--unified:2 --skip:1 --s: --stat: 9 |"},
	} {
		arguments, tail := syntax.Scan(strings.Fields(c.line), c.shorthand)
		var got []string
		for _, arg := range arguments {
			switch {
			case arg.IsOperand():
				got = append(got, arg.Text)
			case arg.LacksValue:
				got = append(got, arg.Name+":?")
			default:
				got = append(got, arg.Name+":"+arg.Value)
			}
		}
		if got := strings.Join(append(append(got, "|"), tail...), " "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.line, got, c.want)
		}
	}
}
