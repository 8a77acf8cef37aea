package git

import "path/filepath"

// ConfiguredHooks lists the names of the enabled hooks for an event such as
// "pre-commit". Each may have a hook.<name>.command. A git that does not run
// such hooks has no "hook list" either, and gives none.
func (g Git) ConfiguredHooks(event string) []string {
	names, err := g.names("hook", "list", "-z", event)
	if err != nil {
		return nil
	}
	// A disabled hook is listed as "disabled\t<name>", which names no hook.
	return names
}

// IsTracked reports whether the repository that holds a file tracks it. That
// need not be g's repository: hooks may live in a submodule, or among dotfiles.
// If git cannot tell, the answer is yes.
func (g Git) IsTracked(file string) bool {
	g.dir = filepath.Dir(file)
	const notARepository = 128
	inWorktree, err := g.line("rev-parse", "--is-inside-work-tree")
	if inWorktree == "false" || exited(err, notARepository) {
		return false
	}
	listed, err := g.names("ls-files", "-z", "--", filepath.Base(file))
	return len(listed) > 0 || err != nil
}
