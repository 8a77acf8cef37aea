package git

import (
	"fmt"
	"slices"
	"strings"
)

// A Place is where a folder stands in its repository.
type Place struct {
	// Up leads from the folder to the top of the worktree, and Prefix from there to the folder.
	Up, Prefix string
	Shallow    bool
}

// Place locates the folder. It fails outside a repository.
func (g Git) Place() (Place, error) {
	out, err := g.line("rev-parse", "--is-shallow-repository", "--show-prefix")
	shallow, prefix, _ := strings.Cut(out, "\n")
	return Place{Up: strings.Repeat("../", strings.Count(prefix, "/")), Prefix: prefix, Shallow: shallow == "true"}, err
}

// HasNoCommit reports whether HEAD is a branch that has no commit yet.
func (g Git) HasNoCommit() bool {
	_, err := g.line("rev-parse", "--quiet", "--verify", "HEAD")
	return exited(err, 1)
}

// EmptyTree returns the id of the tree with no files, which depends on the object format.
func (g Git) EmptyTree() (string, error) { return g.line("hash-object", "-t", "tree", "--stdin") }

// Untracked lists the files that are neither tracked nor ignored, from the top of the worktree.
func (g Git) Untracked(pathspecs []string) ([]string, error) {
	return g.names(append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--"}, pathspecs...)...)
}

// Files lists what a revision or the index has under some folders, all given from the top of the worktree.
func (g Git) Files(at Endpoint, folders []string) ([]string, error) {
	if at != Index {
		return g.names(append([]string{"ls-tree", "-r", "-z", "--name-only", "--full-tree", string(at), "--"}, folders...)...)
	}
	files, err := g.names(append([]string{"ls-files", "-z", "--full-name", "--"}, Exactly(folders...)...)...)
	return slices.Compact(files), err // a path in conflict is listed for each side
}

// Exactly returns pathspecs for paths from the top of the worktree, whatever characters they have.
func Exactly(paths ...string) []string {
	pathspecs := make([]string, len(paths))
	for i, path := range paths {
		pathspecs[i] = ":(top,literal)" + path
	}
	return pathspecs
}

// Path returns the absolute path of a file in the git folder, such as "hooks", which may be configured to lie elsewhere.
func (g Git) Path(name string) (string, error) {
	return g.line("rev-parse", "--path-format=absolute", "--git-path", name)
}

// CommonDir returns the absolute path of the git folder that all worktrees share.
func (g Git) CommonDir() (string, error) {
	return g.line("rev-parse", "--path-format=absolute", "--git-common-dir")
}

// Top returns the absolute path of the worktree.
func (g Git) Top() (string, error) { return g.line("rev-parse", "--show-toplevel") }

// Refs lists the names that a revision may start with, or none outside a repository.
func (g Git) Refs() []string {
	out, err := g.output("for-each-ref", "--format=%(refname:short)")
	if err != nil {
		return nil
	}
	return append(strings.Fields(out), "HEAD")
}

// Attribute returns the value that each of some files has for an attribute.
func (g Git) Attribute(name string, files []string) (values []string, err error) {
	const perCall = 100 // a command line has its limits
	for some := range slices.Chunk(files, perCall) {
		fields, err := g.names(append([]string{"check-attr", "-z", name, "--"}, some...)...)
		if err != nil {
			return nil, err
		}
		for record := range slices.Chunk(fields, 3) {
			values = append(values, record[len(record)-1])
		}
	}
	return values, nil
}

// Pager returns the shell command of the user's pager.
func (g Git) Pager() (string, error) { return g.line("var", "GIT_PAGER") }

// CheckRevision refuses a revision that git would take for an option.
func CheckRevision(revision string) error {
	if revision == "" || strings.HasPrefix(revision, "-") {
		return fmt.Errorf("%q is not a revision", revision)
	}
	return nil
}
