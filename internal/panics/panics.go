// Package panics keeps a fault of this program from stopping a commit, a git diff, a merge or a server.
package panics

import "fmt"

// AsError calls work, and turns a panic in it into an error.
func AsError(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error: %v", fault)
		}
	}()
	return work()
}
