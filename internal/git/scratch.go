package git

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A scratchRepository is an empty repository in a temporary folder, for questions
// that git answers only inside one. None of the user's config or hooks apply in it.
type scratchRepository struct{ git Git }

func (g Git) newScratchRepository() (scratchRepository, error) {
	dir, err := os.MkdirTemp("", "specdiff-")
	if err != nil {
		return scratchRepository{}, fmt.Errorf("making a temporary repository: %w", err)
	}
	g.dir = dir
	r := scratchRepository{g}
	_, err = r.run("init", "--quiet", "--template=")
	if err != nil {
		r.remove()
	}
	return r, err
}

func (r scratchRepository) remove() { _ = os.RemoveAll(r.git.dir) }

func (r scratchRepository) run(args ...string) (string, error) {
	p, err := r.git.command(args...)
	if err != nil {
		return "", err
	}
	// A hook inherits GIT_DIR, GIT_INDEX_FILE and others that lead to the user's repository.
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "GIT_") && !strings.HasPrefix(variable, "GIT_TEXTDOMAINDIR=")
	})
	p.cmd.Env = slices.Concat(env, []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=/dev/null", "GIT_EDITOR=:"})
	var out strings.Builder
	p.cmd.Stdout = &out
	err = p.explain(p.cmd.Run())
	return out.String(), err
}

const scratchFile = "file"

// treeOfFile stages a copy of a file as scratchFile, and returns the tree of the index.
func (r scratchRepository) treeOfFile(name string) (string, error) {
	content, err := os.ReadFile(name)
	if err != nil {
		return "", err
	}
	err = os.WriteFile(filepath.Join(r.git.dir, scratchFile), content, 0o600)
	if err != nil {
		return "", err
	}
	_, err = r.run("-c", "core.attributesFile="+NullFile, "add", "--force", scratchFile)
	if err != nil {
		return "", err
	}
	tree, err := r.run("write-tree")
	return strings.TrimSpace(tree), err
}

// AttributeFrom returns the value that one attributes file gives a path, in a list as Attribute does.
func (g Git) AttributeFrom(attributesFile, name, path string) ([]string, error) {
	r, err := g.newScratchRepository()
	if err != nil {
		return nil, err
	}
	defer r.remove()
	out, err := r.run("-c", "core.attributesFile="+attributesFile, "check-attr", name, "--", path)
	return []string{strings.TrimPrefix(strings.TrimSpace(out), path+": "+name+": ")}, err
}

// HintCommentMark is the comment character in the result of StripHints. No translation uses it.
const HintCommentMark = "|"

// StripHints returns the paragraphs with which "git commit" says, in the user's
// language, that it will drop comment lines. There is one for a commit that
// needs a message, and one for --allow-empty-message.
func (g Git) StripHints() ([]string, error) {
	r, err := g.newScratchRepository()
	if err != nil {
		return nil, err
	}
	defer r.remove()
	var hints []string
	for _, option := range []string{"--no-allow-empty-message", "--allow-empty-message"} {
		// The first commit is aborted for its empty message, after git has written the template.
		_, commitErr := r.run("-c", "user.name=specdiff", "-c", "user.email=specdiff@example.com", "-c", "maintenance.auto=false",
			"-c", "core.commentChar="+HintCommentMark, "commit", "--allow-empty", "--cleanup=strip", option)
		template, err := os.ReadFile(filepath.Join(r.git.dir, ".git", "COMMIT_EDITMSG"))
		hint, _, found := strings.Cut(strings.TrimLeft(string(template), "\n"), "\n"+HintCommentMark+"\n")
		if !found {
			return nil, fmt.Errorf("git wrote no commit template: %w", cmp.Or(err, commitErr, errors.ErrUnsupported))
		}
		hints = append(hints, hint+"\n")
	}
	return hints, nil
}
