package git

import "fmt"

// Commit returns the id of the one commit that a user's revision names.
func (g Git) Commit(revision string) (Endpoint, error) {
	if err := CheckRevision(revision); err != nil {
		return "", err
	}
	id, err := g.line("rev-parse", "--quiet", "--verify", revision) // a suffix would be part of the text in ":/text"
	if err == nil {
		id, err = g.line("rev-parse", "--quiet", "--verify", id+"^{commit}")
	}
	if exited(err, 1) {
		err = fmt.Errorf("%q is not a commit", revision)
	}
	return Endpoint(id), err
}

// MergeBase returns the newest commit that two others have in common. Further commits count as merged into the second.
func (g Git) MergeBase(a, b Endpoint, merged ...string) (Endpoint, error) {
	id, err := g.line(append([]string{"merge-base", string(a), string(b)}, merged...)...)
	if exited(err, 1) {
		err = fmt.Errorf("%.8s and %.8s have no history in common", a, b)
	}
	return Endpoint(id), err
}
