package git

import (
	"errors"
	"slices"
	"strings"
)

// In returns a Git for another folder.
func (g Git) In(dir string) Git {
	g.dir = dir
	return g
}

// MergeFiles returns git's text merge of three files, and whether it has no conflict. It changes no file.
func (g Git) MergeFiles(options []string, ours, base, theirs string) (merged string, clean bool, err error) {
	const mostConflicts = 127 // the exit status counts them
	merged, err = g.output(slices.Concat([]string{"merge-file", "--stdout"}, options, []string{"--", ours, base, theirs})...)
	var failed *Error
	if errors.As(err, &failed) && failed.Status > 0 && failed.Status <= mostConflicts {
		return merged, false, nil
	}
	return merged, err == nil, err
}

// MergeFilesWith returns git's text merge of three files under strategy options,
// or an error if it has a conflict. "git merge-file" takes none, so this merges trees in a scratch repository.
func (g Git) MergeFilesWith(strategyOptions []string, ours, base, theirs string) (string, error) {
	r, err := g.newScratchRepository()
	if err != nil {
		return "", err
	}
	defer r.remove()
	var trees [3]string
	for i, name := range []string{base, theirs, ours} { // ours stays in the index
		trees[i], err = r.treeOfFile(name)
		if err != nil {
			return "", err
		}
	}
	args := []string{"merge-recursive"}
	for _, option := range strategyOptions {
		args = append(args, "--"+option)
	}
	_, err = r.run(append(args, trees[0], "--", trees[2], trees[1])...)
	if err != nil {
		return "", err
	}
	return r.run("cat-file", "blob", ":"+scratchFile)
}

// An UnmergedFile is a path that a merge left in conflict. A version that does not exist is the zero Side.
type UnmergedFile struct {
	// Path leads from the top of the worktree.
	Path               string
	Base, Ours, Theirs Side
}

// Unmerged lists the files in conflict that match the pathspecs, or all of them.
func (g Git) Unmerged(pathspecs []string) ([]UnmergedFile, error) {
	if len(pathspecs) == 0 {
		pathspecs = Exactly("")
	}
	records, err := g.names(append([]string{"ls-files", "-z", "--unmerged", "--full-name", "--"}, pathspecs...)...)
	var files []UnmergedFile
	for _, record := range records {
		header, path, _ := strings.Cut(record, "\t")
		mode, rest, _ := strings.Cut(header, " ")
		id, stage, _ := strings.Cut(rest, " ")
		if len(files) == 0 || files[len(files)-1].Path != path {
			files = append(files, UnmergedFile{Path: path})
		}
		switch file, side := &files[len(files)-1], (Side{Path: path, Mode: mode, ID: id}); stage {
		case "1":
			file.Base = side
		case "2":
			file.Ours = side
		case "3":
			file.Theirs = side
		}
	}
	return files, err
}

// CheckedOut returns a blob's content as git would write it to the worktree at that path.
func (g Git) CheckedOut(object, path string) (string, error) {
	return g.output("cat-file", "--filters", "--path="+path, object)
}

// Stage puts files of the worktree into the index, which marks their conflicts as resolved.
func (g Git) Stage(paths []string) error {
	_, err := g.output(append([]string{"update-index", "--"}, paths...)...)
	return err
}

// Restore makes the index and the worktree have a revision's version of some files, whose paths are from the top.
func (g Git) Restore(source Endpoint, paths []string) error {
	_, err := g.output(append([]string{"restore", "--source=" + string(source), "--staged", "--worktree", "--"}, Exactly(paths...)...)...)
	return err
}
