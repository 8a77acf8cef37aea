package install

import (
	"regexp"
	"sync"
)

// lazyRegexp compiles a pattern on first use. The diff driver starts once for each file, and would pay for it every time.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
