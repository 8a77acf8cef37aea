package git

import "strings"

// WorktreeFiles lists the files that are tracked, or are untracked and not ignored, from the top
// of the worktree. It does not search for untracked files in what the pattern unsearched matches.
func (g Git) WorktreeFiles(pathspecs []string, unsearched string) ([]string, error) {
	return g.names(append([]string{"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--exclude=" + unsearched, "--full-name", "--"}, pathspecs...)...)
}

// SkippedFiles lists the files of the index that a sparse checkout leaves out of the worktree, from its top.
func (g Git) SkippedFiles(pathspecs []string) ([]string, error) {
	tagged, err := g.names(append([]string{"ls-files", "-z", "-t", "--full-name", "--"}, pathspecs...)...)
	var skipped []string
	for _, entry := range tagged {
		if file, ok := strings.CutPrefix(entry, "S "); ok {
			skipped = append(skipped, file)
		}
	}
	return skipped, err
}
