package git

import "testing"

func TestNulIsTheNullFileOnlyOnWindows(t *testing.T) {
	for _, name := range []string{"nul", "NUL"} {
		if !isNullFileOn("windows", name) || isNullFileOn("linux", name) {
			t.Error(name)
		}
	}
}
