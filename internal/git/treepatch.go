package git

import (
	"errors"
	"os"
	"path"
	"slices"
	"strings"
)

// hiddenFolder returns the folder that --relative has cut from the pair's paths, or "".
func (r PatchRequest) hiddenFolder() string {
	folder, named := strings.CutPrefix(r.relative, "--relative=")
	switch {
	case named:
		return folder
	case r.relative == "--relative":
		return StartFolder()
	case r.relative == "" && StartFolder() != "" && !r.IsPlumbing() && IsTrue(r.Config().Get("diff.relative")):
		return StartFolder()
	}
	return ""
}

// A treeComparison is a pair of files, laid out for git to compare again.
type treeComparison struct {
	// before and after hold the files of each side, as they are before -R swaps them.
	before, after []Side
	// inWorktree reports that after is the worktree.
	inWorktree bool
	options    []string
}

func (r PatchRequest) layOut() (treeComparison, error) {
	c := treeComparison{options: slices.Concat(r.Shaping, []string{"--no-relative"})}
	folder := r.hiddenFolder()
	if folder != "" {
		c.options = append(c.options, "--relative="+folder)
	}
	files := func(side Side, file string) []Side {
		if !side.Exists() {
			return nil
		}
		side.Path = path.Join(folder, side.Path)
		c.inWorktree = c.inWorktree || side.OnDisk() || isDirtySubmodule(side, file)
		return []Side{side}
	}
	c.before, c.after = files(r.Old, r.OldFile), files(r.New, r.NewFile)
	for file, side := range map[string]Side{r.OldFile: r.Old, r.NewFile: r.New} {
		if side.OnDisk() && strings.HasPrefix(side.Mode, "100") && file != path.Join(folder, side.Path) {
			return c, errors.New("a diff driver cannot tell where " + side.Path + " is")
		}
	}
	const anySimilarity = "=0.01%" // the caller has already judged the files alike
	switch r.relation() {
	case "rename":
		c.options = append(c.options, "--find-renames"+anySimilarity, "--diff-filter=R")
	case "copy":
		c.options = append(c.options, "--find-copies"+anySimilarity, "--find-copies-harder", "--diff-filter=C")
		c.after = append(c.after, c.before...)
	default:
		c.options = append(c.options, "--no-renames")
	}
	if r.reversed() {
		c.before, c.after = c.after, c.before
	}
	return c, nil
}

// isDirtySubmodule reports whether a side is a submodule with uncommitted edits, for which git still passes a commit's id.
func isDirtySubmodule(side Side, file string) bool {
	if side.Mode != ModeSubmodule {
		return false
	}
	content, err := os.ReadFile(file)
	return err == nil && strings.HasSuffix(string(content), "-dirty\n")
}

func (g Git) treePatch(r PatchRequest) (Patch, error) {
	c, err := r.layOut()
	if err != nil {
		return Patch{}, err
	}
	trees := newTreePack(max(r.Old.ID, r.New.ID))
	before, after := trees.add(c.before), ""
	if !c.inWorktree {
		after = trees.add(c.after)
	}
	folder, err := os.MkdirTemp("", "git-specdiff-")
	if err != nil {
		return Patch{}, err
	}
	defer os.RemoveAll(folder)
	variable, err := trees.save(folder)
	if err != nil {
		return Patch{}, err
	}
	g = g.withEnv(variable)
	var patch Patch
	if c.inWorktree {
		patch, err = g.worktreePatch(r, c, before)
	} else {
		patch, err = g.storedPatch(r, c, before, after)
	}
	if err == nil && patch.Text == "" && r.relation() != "" {
		err = errors.New("a diff driver cannot repeat this " + r.relation())
	}
	return patch, err
}

// storedPatch compares two trees.
func (g Git) storedPatch(r PatchRequest, c treeComparison, before, after string) (Patch, error) {
	switch {
	case r.IsPlumbing():
		return g.patch("diff-tree", append(c.options, before, after, "--"))
	case r.namesTwoFiles():
		before, after = before+":"+c.before[0].Path, after+":"+c.after[0].Path
	}
	return g.patch("diff", append(c.options, before, after, "--"))
}

// worktreePatch compares the tree before with the worktree.
func (g Git) worktreePatch(r PatchRequest, c treeComparison, before string) (Patch, error) {
	var paths []string
	for _, file := range slices.Concat(c.before, c.after) {
		paths = append(paths, file.Path)
	}
	command := "diff"
	if r.IsPlumbing() {
		command = "diff-index"
	}
	if !r.namesTwoFiles() {
		patch, err := g.patch(command, slices.Concat(c.options, []string{before, "--"}, Exactly(paths...)))
		if err != nil || !r.lacksASide(patch) {
			return patch, err
		}
	}
	// This is "git diff <blob> <file>", whose file need not be in the index.
	return g.patch("diff", slices.Concat(c.options, []string{before + ":" + paths[0], "--"}, Exactly(paths[1])))
}

// lacksASide reports whether a patch adds or deletes a file that the pair has on both sides.
func (p FilePair) lacksASide(patch Patch) bool {
	_, rest, _ := strings.Cut(patch.Text, "\n")
	secondLine, _, _ := strings.Cut(rest, "\n")
	return p.Old.Exists() && p.Old.Mode == p.New.Mode && p.relation() == "" && strings.Contains(secondLine, " file mode ")
}
